#pragma once

// Link with orienteer::mpi.

#include "orienteer/cluster/team.hpp"

namespace orienteer::cluster {

/// All the ranks that mpirun or srun started. It starts and ends MPI, unless the program has started it already; use it
/// from the thread that did so.
class MpiTeam final : public Team {
 public:
  MpiTeam();
  /// While an exception is passing it does not wait for the other ranks, and the launcher ends them when this one
  /// exits.
  ~MpiTeam() override;

  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override { return size_; }
  [[nodiscard]] unsigned ranks_here() const override { return ranks_here_; }
  std::vector<std::string> exchange(std::string_view message) override;

  /// Ends all ranks at once.
  [[noreturn]] static void abort(int exit_status);

 private:
  unsigned rank_ = 0;
  unsigned size_ = 1;
  unsigned ranks_here_ = 1;
  bool started_mpi_ = false;
};

}  // namespace orienteer::cluster
