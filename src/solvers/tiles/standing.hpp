#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "orienteer/solvers/tiles/solver.hpp"
#include "solvers/tiles/large/attempt.hpp"

namespace orienteer::tiles {

/// How far the work on a board has got: the best that is known, and what is needed to go on.
struct Standing : Solution {
  bool goes_on = false;     ///< The opening did not settle it.
  std::uint64_t tries = 0;  ///< How often beams and IDA* have taken turns.
  std::string search{};     ///< A saved Deepening. The counters include its own.
  std::string searcher{};   ///< Names the problem that it searched.

  /// Counts the attempt, and keeps its solution if that is the best yet and within the budget's cost.
  void take(const Attempt& attempt, const Budget& budget);

  [[nodiscard]] bool is_proved() const { return status == Status::solved && std::ssize(moves) <= lower_bound + 1; }

  /// A limit that a later run may not meet has ended the work.
  [[nodiscard]] bool was_cut_short() const;

  /// For a message or a checkpoint.
  [[nodiscard]] std::string save() const;
  static Standing restored(std::string_view saved);
};

}  // namespace orienteer::tiles
