#pragma once

// Which tables serve a goal. Tiles are renamed after their homes and the board is turned, so that the tables
// depend only on the shape and on the blank's home, up to symmetry.

#include <array>
#include <string>
#include <vector>

#include "solvers/tiles/patterns/index.hpp"

namespace orienteer::tiles {

inline constexpr std::size_t view_count = 2;
inline constexpr std::size_t max_patterns = 3;

/// One way to see the board as disjoint patterns that hold all the tiles. Their distances add up to an estimate.
struct ViewLayout {
  std::array<int, PackedBoard::capacity> square_of{};  ///< For each square of the user's board.
  std::vector<Pattern> patterns;
};

/// The second view is the mirror image of the first if the blank's home allows it, and so shares its tables.
/// Otherwise it divides the tiles in another way.
using Layout = std::array<ViewLayout, view_count>;

/// The sizes worth having for a shape, as the most tiles in one pattern, in rising order.
std::vector<int> pattern_sizes(Shape shape);

Layout layout_for(Shape shape, int blank, int pattern_size);

/// Each once.
std::vector<Pattern> patterns_in(const Layout& layout);

/// As "6-6-3".
std::string describe(const Layout& layout);

}  // namespace orienteer::tiles
