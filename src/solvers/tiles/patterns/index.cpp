#include "solvers/tiles/patterns/index.hpp"

#include <utility>

namespace orienteer::tiles {

int rank_of(const TileOrder& order, int tiles) {
  int rank = 0;
  unsigned later = 0;
  for (int place = tiles - 1; place >= 0; --place) {
    rank += factorial[order[place]] * place_among(later, order[place]);
    later |= 1U << order[place];
  }
  return rank;
}

int move_in_order(TileOrder& order, int from, int to) {
  const int step = from < to ? 1 : -1;
  int gain = 0;
  for (int place = from; place != to; place += step) {
    const int mover = order[place];
    const int passed = order[place + step];
    gain += step * (mover < passed ? factorial[passed] : -factorial[mover]);
    std::swap(order[place], order[place + step]);
  }
  return gain;
}

PatternIndex::PatternIndex(const Pattern& pattern)
    : pattern_(pattern),
      words_per_row_((factorial[pattern.tiles()] + 63) / 64),
      directories_(std::size_t{1} << pattern.shape.squares()) {
  const Shape shape = pattern.shape;
  const auto neighbours = neighbours_of(shape);
  for (int square = 0; square < shape.squares(); ++square) {
    if ((square / shape.columns + square % shape.columns) % 2 != 0) dark_ |= 1U << square;
    for (const int next : neighbours[square]) {
      if (next != no_square) adjacent_[square] |= 1U << next;
    }
  }
  Squares current = 0;
  for_each_row([&](Squares occupied, Squares region) {
    std::uint64_t& directory = directories_[occupied];
    if (std::exchange(current, occupied) != occupied) directory = rows_ << first_row_shift;
    const std::uint64_t number = rows_++ - (directory >> first_row_shift);
    for (; region != 0; region &= region - 1) directory |= number << (region_bits * std::countr_zero(region));
  });
}

Squares PatternIndex::region(Squares occupied, int blank) const {
  Squares found = 1U << blank;
  for (Squares pending = found; pending != 0;) {
    const Squares added = adjacent_[std::countr_zero(pending)] & ~(occupied | found);
    pending = (pending & (pending - 1)) | added;
    found |= added;
  }
  return found;
}

}  // namespace orienteer::tiles
