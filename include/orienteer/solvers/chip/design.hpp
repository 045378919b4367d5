#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace orienteer::chip {

inline constexpr int longest_side = 30'000;
inline constexpr std::size_t most_cells = 25'000'000;

/// A tile of the routing grid, from (0, 0).
struct Cell {
  int x = 0;
  int y = 0;
  auto operator<=>(const Cell&) const = default;
};

/// Pins that must be connected.
struct Net {
  std::string name;
  std::int64_t id = 0;
  std::vector<Cell> pins;
};

struct Design {
  int width = 0;
  int height = 0;
  int vertical_capacity = 0;    ///< The wires that fit between (x, y) and (x, y + 1).
  int horizontal_capacity = 0;  ///< Between (x, y) and (x + 1, y).
  std::vector<Net> nets{};
};

/// Each throws InputError: for a size or a capacity that cannot be, and for a pin off the grid.
void check_grid(const Design& design);
void check_pin(const Design& design, const Net& net, Cell pin);

}  // namespace orienteer::chip
