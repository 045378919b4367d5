#pragma once

// How the entries of a pattern table are numbered.
//
// An entry says where the pattern's tiles are and which region of the other squares holds the blank (a
// zero-aware table, after Clausecker and Reinefeld). Entries with the same occupied squares and region make up a
// row, and within it the rank numbers the order in which the tiles come, square by square. A move along a row of
// the board keeps that order, and a move along a column passes at most three tiles.

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "solvers/tiles/packed_board.hpp"

namespace orienteer::tiles {

/// A bit for each square.
using Squares = std::uint32_t;

inline constexpr int max_pattern_tiles = 8;

/// Which tiles a table is about. They are numbered from 0 in the order of their homes.
struct Pattern {
  Shape shape;    ///< At most four columns.
  int blank = 0;  ///< The blank's home.
  Squares homes = 0;

  [[nodiscard]] int tiles() const { return std::popcount(homes); }
  auto operator<=>(const Pattern&) const = default;
};

inline constexpr std::array<int, max_pattern_tiles + 1> factorial = {1, 1, 2, 6, 24, 120, 720, 5040, 40320};

/// What the rank gains when `mover` goes from just before `passed` to just after it. The rank is the sum, over
/// the pairs that are out of order, of the factorial of the greater tile.
constexpr int rank_gain(int mover, int passed) { return mover < passed ? factorial[passed] : -factorial[mover]; }

/// The pattern's tiles in the order they come on the board.
using TileOrder = std::array<std::uint8_t, max_pattern_tiles>;

int rank_of(const TileOrder& order, int tiles);

/// Moves the tile at place `from` of the order to place `to`, and returns what the rank gains.
int move_in_order(TileOrder& order, int from, int to);

/// How many of the squares come before `square`.
inline int place_among(Squares squares, int square) { return std::popcount(squares & ((1U << square) - 1)); }

class PatternIndex {
 public:
  explicit PatternIndex(const Pattern& pattern);

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t words_per_row() const { return words_per_row_; }
  [[nodiscard]] std::size_t words() const { return rows_ * words_per_row_; }

  [[nodiscard]] std::size_t row(Squares occupied, int blank) const {
    const std::uint64_t set = sets_[first_set_[occupied >> 8] + place_of_low_byte[occupied & 255U]];
    return (set >> first_row_shift) + (set >> (region_bits * blank) & 7U);
  }

  /// The free squares that the blank can get to.
  [[nodiscard]] Squares region(Squares occupied, int blank) const;

  /// Calls `visit(from, to)` for each slide of a pattern tile into the region, until one returns true.
  bool any_slide(Squares occupied, Squares region, auto visit) const {
    for (; region != 0; region &= region - 1) {
      const int to = std::countr_zero(region);
      for (Squares movers = adjacent_[to] & occupied; movers != 0; movers &= movers - 1) {
        if (visit(std::countr_zero(movers), to)) return true;
      }
    }
    return false;
  }

  /// Calls `visit(occupied, region)` for each row in turn.
  void for_each_row(auto visit) const {
    const Squares all = (1U << pattern_.shape.squares()) - 1;
    for (Squares occupied = (1U << pattern_.tiles()) - 1; occupied <= all; occupied = next_set(occupied)) {
      for (Squares rest = all & ~occupied; rest != 0;) {
        const Squares found = region(occupied, std::countr_zero(rest));
        visit(occupied, found);
        rest &= ~found;
      }
    }
  }

  /// The parity of the distance of every entry with these squares occupied.
  [[nodiscard]] int parity(Squares occupied) const { return std::popcount((occupied ^ pattern_.homes) & dark_) % 2; }

 private:
  static constexpr int region_bits = 3;
  static constexpr int first_row_shift = region_bits * PackedBoard::capacity;

  /// Among the bytes with as many bits set.
  static constexpr std::array<std::uint8_t, 256> place_of_low_byte = [] {
    std::array<std::uint8_t, 256> places{};
    std::array<std::uint8_t, 9> counts{};
    for (unsigned byte = 0; byte < places.size(); ++byte) places[byte] = counts[std::popcount(byte)]++;
    return places;
  }();

  /// The next greater number with as many bits set.
  static Squares next_set(Squares set) {
    const Squares carried = set + (set & (0 - set));
    return carried | (set ^ carried) >> (2 + std::countr_zero(set));
  }

  Pattern pattern_;
  std::size_t rows_ = 0;
  std::size_t words_per_row_;
  Squares dark_ = 0;
  std::array<Squares, PackedBoard::capacity> adjacent_{};
  std::array<std::uint16_t, 256> first_set_{};  // By the high byte of the occupied squares.
  std::vector<std::uint64_t> sets_;             // Each set's first row, and the region of each square.
};

}  // namespace orienteer::tiles
