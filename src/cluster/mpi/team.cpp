#include <mpi.h>

#include <chrono>
#include <climits>
#include <cstdlib>
#include <exception>
#include <thread>

#include "orienteer/cluster/mpi.hpp"

namespace orienteer::cluster {
namespace {

unsigned ask_about(int (*question)(MPI_Comm, int*), MPI_Comm ranks) {
  int answer = 0;
  question(ranks, &answer);
  return static_cast<unsigned>(answer);
}

/// MPI's own wait spins, which would take a core from a rank that is still working, or building tables for all.
void wait_quietly(MPI_Request request) {
  const auto began = Clock::now();
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
    if (const double waited = seconds_since(began); waited > 2e-4) {
      std::this_thread::sleep_for(std::chrono::duration<double>(std::min(waited / 100, 0.01)));
    }
  }
}

}  // namespace

MpiTeam::MpiTeam() {
  int answer = 0;
  MPI_Initialized(&answer);
  started_mpi_ = answer == 0;
  if (started_mpi_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &answer);
  rank_ = ask_about(MPI_Comm_rank, MPI_COMM_WORLD);
  size_ = ask_about(MPI_Comm_size, MPI_COMM_WORLD);
  MPI_Comm here = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &here);
  ranks_here_ = ask_about(MPI_Comm_size, here);
  MPI_Comm_free(&here);
}

MpiTeam::~MpiTeam() {
  // A rank that exits without this makes the launcher end the others.
  if (started_mpi_ && std::uncaught_exceptions() == 0) MPI_Finalize();
}

std::vector<std::string> MpiTeam::exchange(std::string_view message) {
  const std::uint64_t own_length = message.size();
  std::vector<std::uint64_t> lengths(size_);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&own_length, 1, MPI_UINT64_T, lengths.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD, &request);
  wait_quietly(request);

  std::vector<int> counts;
  std::vector<int> starts;
  std::uint64_t total = 0;
  for (const std::uint64_t length : lengths) {
    starts.push_back(static_cast<int>(total));
    counts.push_back(static_cast<int>(length));
    if ((total += length) > INT_MAX) throw InputError("the ranks have more than 2 GiB to tell each other at once");
  }
  std::string all(total, '\0');
  MPI_Allgatherv(message.data(), counts[rank_], MPI_BYTE, all.data(), counts.data(), starts.data(), MPI_BYTE,
                 MPI_COMM_WORLD);
  std::vector<std::string> messages(size_);
  for (unsigned rank = 0; rank < size_; ++rank) messages[rank] = all.substr(starts[rank], counts[rank]);
  return messages;
}

void MpiTeam::abort(int exit_status) {
  MPI_Abort(MPI_COMM_WORLD, exit_status);
  std::abort();
}

}  // namespace orienteer::cluster
