#pragma once

#include <cstdint>
#include <vector>

#include "orienteer/core/limits.hpp"
#include "orienteer/solvers/tiles/board.hpp"

namespace orienteer::tiles {

/// An automaton that refuses a move if it ends a sequence whose effect a shorter one has too, or an equally long
/// one that comes earlier in the order of moves (Taylor and Korf). One shortest solution always gets through.
///
/// A stage is a state's number times 16, plus a bit for each direction that is allowed in that state.
struct MoveFilter {
  static constexpr int stage_bits = 22;
  /// Sequences of this length only keep a move from being undone.
  static constexpr int shortest = 2;

  static constexpr std::size_t most_stages = std::size_t{direction_count} << (stage_bits - 4);

  /// Learns the sequences of up to `length` moves, or as many of the shortest as its stages can number.
  Stop build(Shape shape, int length, const Budget& budget);

  [[nodiscard]] std::uint32_t first_stage(int blank) const { return stages[blank]; }
  [[nodiscard]] std::uint32_t stage_after(std::uint32_t stage, unsigned direction) const {
    return stages[stage / 16 * direction_count + direction];
  }

  /// The first stage for each of 16 squares, which stand in for states 0 to 3, then four for each state.
  std::vector<std::uint32_t> stages;
};

}  // namespace orienteer::tiles
