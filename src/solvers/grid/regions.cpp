#include "solvers/grid/regions.hpp"

#include <algorithm>
#include <bit>

#include "solvers/grid/geometry.hpp"

namespace orienteer::grid {

Regions::Regions(const BitGrid& open) {
  for (int y = 0; y < open.height; ++y) {
    std::size_t ended = runs_.size();
    for (int left = 0; left < open.width; left += 64) {
      const std::uint64_t* const word = &open.words[BitGrid::word_of(open.place(left, y))];
      for (std::uint64_t firsts = *word & ~(*word << 1 | word[-1] >> 63); firsts != 0; firsts &= firsts - 1) {
        runs_.push_back(
            {static_cast<std::int16_t>(left + std::countr_zero(firsts)), 0, static_cast<std::uint32_t>(runs_.size())});
      }
      for (std::uint64_t lasts = *word & ~(*word >> 1 | word[1] << 63); lasts != 0; lasts &= lasts - 1) {
        runs_[ended++].last = static_cast<std::int16_t>(left + std::countr_zero(lasts));
      }
    }
    row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    for (std::uint32_t above = row_starts_[std::max(0, y - 1)], below = row_starts_[y];
         above < row_starts_[y] && below < runs_.size();) {
      if (runs_[above].first <= runs_[below].last && runs_[below].first <= runs_[above].last) {
        const auto [earlier, later] = std::minmax({root_of(above), root_of(below)});
        runs_[later].region = earlier;
      }
      ++(runs_[above].last < runs_[below].last ? above : below);
    }
  }
  for (Run& run : runs_) {
    run.region = runs_[run.region].region;
    open_cells_ += run.last - run.first + 1;
  }
}

std::uint32_t Regions::root_of(std::uint32_t run) {
  while (runs_[run].region != run) run = runs_[run].region = runs_[runs_[run].region].region;
  return run;
}

std::uint32_t Regions::region_of(Cell cell) const {
  return std::ranges::lower_bound(runs_.begin() + row_starts_[cell.y], runs_.begin() + row_starts_[cell.y + 1], cell.x,
                                  {}, &Run::last)
      ->region;
}

Cell Regions::closest(Cell from, Cell target) const {
  const std::uint32_t region = region_of(from);
  const auto remoteness = [&](Cell cell) { return std::pair(straight_line(cell, target), octile(cell, from)); };
  Cell best = from;
  for (int y = 0; y + 1 < std::ssize(row_starts_); ++y) {
    if (std::abs(y - target.y) > straight_line(best, target)) continue;
    for (std::uint32_t at = row_starts_[y]; at < row_starts_[y + 1]; ++at) {
      const Cell cell{std::clamp<int>(target.x, runs_[at].first, runs_[at].last), y};
      if (runs_[at].region == region && remoteness(cell) < remoteness(best)) best = cell;
    }
  }
  return best;
}

}  // namespace orienteer::grid
