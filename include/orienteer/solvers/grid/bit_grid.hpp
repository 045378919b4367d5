#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "orienteer/core/hash.hpp"

namespace orienteer::grid {

/// A bit for each cell, row after row, with clear bits all round so that scans need no test for the edge.
struct BitGrid {
  /// How many bits of ahead() and behind() are good.
  static constexpr int window = 57;

  BitGrid(int columns, int rows)
      : width(columns), height(rows), stride((columns + 63) / 64 * 64 + 64), words((rows + 2) * stride / 64 + 3) {}

  /// Where a cell's bit is. The cell may be one step off the grid.
  [[nodiscard]] std::ptrdiff_t place(int x, int y) const { return (y + 1) * stride + x + 128; }

  [[nodiscard]] bool operator[](std::ptrdiff_t at) const { return (words[word_of(at)] >> (at & 63) & 1U) != 0; }

  void set(std::ptrdiff_t at, bool value) {
    std::uint64_t& word = words[word_of(at)];
    word = (word & ~(std::uint64_t{1} << (at & 63))) | std::uint64_t{value} << (at & 63);
  }

  /// The bits from a place on, with its own lowest.
  [[nodiscard]] std::uint64_t ahead(std::ptrdiff_t at) const { return eight_bytes(at >> 3) >> (at & 7); }
  /// The bits up to a place, with its own highest.
  [[nodiscard]] std::uint64_t behind(std::ptrdiff_t at) const { return eight_bytes((at >> 3) - 7) << (~at & 7); }

  [[nodiscard]] BitGrid transposed() const;

  static std::size_t word_of(std::ptrdiff_t at) { return static_cast<std::size_t>(at >> 6); }

  [[nodiscard]] std::uint64_t eight_bytes(std::ptrdiff_t first) const {
    return detail::load_bytes<std::uint64_t>(reinterpret_cast<const unsigned char*>(words.data()) + first);
  }

  int width;
  int height;
  std::ptrdiff_t stride;
  std::vector<std::uint64_t> words;
};

}  // namespace orienteer::grid
