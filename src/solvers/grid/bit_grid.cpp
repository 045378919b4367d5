#include "orienteer/solvers/grid/bit_grid.hpp"

#include <algorithm>
#include <array>

namespace orienteer::grid {
namespace {

/// By exchanging the off-diagonal halves of ever smaller squares.
void transpose(std::array<std::uint64_t, 64>& block) {
  std::uint64_t mask = 0xFFFFFFFFU;
  for (std::size_t half = 32; half != 0; half /= 2, mask ^= mask << half) {
    for (std::size_t first = 0; first < block.size(); first += 2 * half) {
      for (std::size_t row = first; row < first + half; ++row) {
        const std::uint64_t difference = (block[row] >> half ^ block[row + half]) & mask;
        block[row] ^= difference << half;
        block[row + half] ^= difference;
      }
    }
  }
}

}  // namespace

BitGrid BitGrid::transposed() const {
  BitGrid turned(height, width);
  for (int top = 0; top < height; top += 64) {
    for (int left = 0; left < width; left += 64) {
      std::array<std::uint64_t, 64> block{};
      for (int y = top; y < std::min(top + 64, height); ++y) block[y - top] = words[word_of(place(left, y))];
      transpose(block);
      for (int x = left; x < std::min(left + 64, width); ++x)
        turned.words[word_of(turned.place(top, x))] = block[x - left];
    }
  }
  return turned;
}

}  // namespace orienteer::grid
