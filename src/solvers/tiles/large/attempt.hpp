#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "orienteer/core/result.hpp"
#include "orienteer/solvers/tiles/board.hpp"
#include "solvers/run.hpp"

namespace orienteer::tiles {

/// How hard to try for a short solution.
struct Effort {
  std::uint64_t nodes = 0;  ///< Roughly, and fewer on larger boards.
  std::uint64_t seed = 0;
  std::size_t sharers = 1;  ///< The attempts that draw on the same memory at once.

  /// The widest beam up to `wanted` that fits, which may be none.
  [[nodiscard]] std::size_t width_within(Budget& budget, std::size_t wanted, std::size_t bytes_a_place) const {
    constexpr std::size_t widest = std::size_t{1} << 20;
    constexpr std::size_t overhead = std::size_t{1} << 20;
    std::size_t width = std::min(wanted, widest);
    while (width > 0 && !budget.fits(sharers * (overhead + width * bytes_a_place))) width = width * 3 / 4;
    return width;
  }
};

/// What a try for a short solution came to.
struct Attempt : Counters {
  std::optional<std::string> moves{};
  Stop stop = Stop::none;
  bool went_line_by_line = false;
};

/// Solves a board of any size, unless the budget ends: by beam search where the effort allows and for as long as that
/// gains, and otherwise by placing an outer line, which leaves a smaller board. The goal must be within reach.
Attempt try_shrinking(const Board& start, const Board& goal, Effort effort, Run& run);

}  // namespace orienteer::tiles
