#pragma once

#include <barrier>
#include <string>
#include <thread>
#include <vector>

#include "orienteer/cluster/team.hpp"

namespace orienteer::testing {

/// Ranks that are threads of this process.
class ThreadTeam final : public cluster::Team {
 public:
  /// Calls `work(team)` on each of `size` ranks.
  static void run(unsigned size, auto work) {
    std::barrier<> barrier(size);
    std::vector<std::string> messages(size);
    std::vector<std::jthread> ranks(size);
    for (unsigned rank = 0; rank < size; ++rank) {
      ranks[rank] = std::jthread([&, rank] {
        ThreadTeam team(rank, barrier, messages);
        work(team);
      });
    }
  }

  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override { return static_cast<unsigned>(messages_.size()); }

  std::vector<std::string> exchange(std::string_view message) override {
    messages_[rank_] = message;
    barrier_.arrive_and_wait();
    std::vector<std::string> all = messages_;
    barrier_.arrive_and_wait();
    return all;
  }

 private:
  ThreadTeam(unsigned rank, std::barrier<>& barrier, std::vector<std::string>& messages)
      : rank_(rank), barrier_(barrier), messages_(messages) {}

  unsigned rank_;
  std::barrier<>& barrier_;
  std::vector<std::string>& messages_;
};

}  // namespace orienteer::testing
