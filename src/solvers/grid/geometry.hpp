#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "orienteer/solvers/grid/map.hpp"

namespace orienteer::grid {

/// The square root of 2, rounded down to 30 binary places. Sums of it are exact, so equal paths tie exactly, and paths
/// that differ by fewer than 20,000 diagonal steps are ordered rightly. A route's cost is worked out afresh from its
/// path.
inline constexpr double diagonal = 1518500249.0 / (1 << 30);

/// A cell in four bytes.
struct Spot {
  static Spot of(Cell cell) { return {static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.y)}; }
  [[nodiscard]] Cell cell() const { return {x, y}; }
  bool operator==(const Spot&) const = default;

  std::int16_t x;
  std::int16_t y;
};

constexpr int sign_of(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

inline double octile(Cell a, Cell b) {
  const int across = std::abs(a.x - b.x);
  const int down = std::abs(a.y - b.y);
  return std::max(across, down) + (diagonal - 1) * std::min(across, down);
}

inline double straight_line(Cell a, Cell b) {
  const double across = a.x - b.x;
  const double down = a.y - b.y;
  return std::sqrt(across * across + down * down);
}

/// The next cell on the way that takes its diagonal steps first.
constexpr Cell step_towards(Cell from, Cell to) {
  return {from.x + sign_of(to.x - from.x), from.y + sign_of(to.y - from.y)};
}

/// Whether a diagonal step is open without cutting a corner.
inline bool can_step(const BitGrid& open, Cell from, int dx, int dy) {
  const std::ptrdiff_t at = open.place(from.x, from.y);
  const std::ptrdiff_t below = at + dy * open.stride;
  return (open.ahead(at + dx) & open.ahead(below) & open.ahead(below + dx) & 1U) != 0;
}

/// Reading a row of bits in the direction of `Step`, 1 or -1.
template <int Step>
struct Scan {
  static std::uint64_t read(const BitGrid& bits, std::ptrdiff_t at) {
    return Step > 0 ? bits.ahead(at) : bits.behind(at);
  }
  /// The bits as seen from one cell earlier.
  static constexpr std::uint64_t delayed(std::uint64_t bits) { return Step > 0 ? bits << 1 : bits >> 1; }
  static int first(std::uint64_t bits) { return Step > 0 ? std::countr_zero(bits) : std::countl_zero(bits); }

  /// Each read covers this many cells past the one it starts from.
  static constexpr int reach = BitGrid::window - 1;
  static constexpr std::uint64_t covered =
      delayed(Step > 0 ? ~std::uint64_t{0} >> (64 - reach) : ~std::uint64_t{0} << (64 - reach));
};

}  // namespace orienteer::grid
