#pragma once

#include <cstdint>
#include <vector>

#include "orienteer/solvers/grid/map.hpp"

namespace orienteer::grid {

/// Which open cells are connected, worked out on whole runs of them. No diagonal step ever passes between two blocked
/// cells, so it is the same for every kind of move.
class Regions {
 public:
  explicit Regions(const BitGrid& open);

  [[nodiscard]] std::size_t open_cells() const { return open_cells_; }

  /// Both cells must be open.
  [[nodiscard]] bool connects(Cell a, Cell b) const { return region_of(a) == region_of(b); }

  /// Of the cells connected to `from`, the one nearest to `target` in a straight line.
  [[nodiscard]] Cell closest(Cell from, Cell target) const;

 private:
  struct Run {
    std::int16_t first;
    std::int16_t last;
    std::uint32_t region;  // While it is being built: an earlier run of the same region, or itself.
  };

  [[nodiscard]] std::uint32_t region_of(Cell cell) const;
  std::uint32_t root_of(std::uint32_t run);

  std::vector<Run> runs_;
  std::size_t open_cells_ = 0;
  std::vector<std::uint32_t> row_starts_{0};
};

}  // namespace orienteer::grid
