#pragma once

// Expanding blocks of packed boards under the Manhattan distance, with vector instructions.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "orienteer/core/block.hpp"
#include "solvers/tiles/packed_board.hpp"

namespace orienteer::tiles {

/// A node in a block is its board and a word of notes, whose fields start at these bits.
namespace notes {
inline constexpr int blank = 0;
inline constexpr int undo = 8;  ///< One bit, for the direction that would undo the last move.
inline constexpr int parent = 16;
inline constexpr int estimate = 32;
}  // namespace notes

/// Children come by groups of this many parents, and within a group by direction, whatever the vector width.
inline constexpr std::size_t parents_per_group = 4;

/// Byte tables that a vector shuffle can look up.
struct ManhattanTables {
  using Bytes = std::array<std::uint8_t, PackedBoard::capacity>;

  Bytes moves{};  ///< By the blank's square: a bit for each direction it can go in.
  /// For each direction of the blank, places are counted along the way the tile slides. The tile gets further
  /// from home if the blank's place is past that of its home.
  std::array<Bytes, direction_count> square_place{};
  std::array<Bytes, direction_count> home_place{};
  std::array<int, direction_count> step{};  ///< What each direction adds to the blank's square.
};

using ManhattanKernel = BlockExpansion (*)(const ManhattanTables&, Block<2> parents, Block<2> children, int allowance);

/// The kernels that this processor can run, best first. There may be none.
const std::vector<ManhattanKernel>& manhattan_kernels();

}  // namespace orienteer::tiles
