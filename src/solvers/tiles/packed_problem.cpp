#include "solvers/tiles/packed_problem.hpp"

#include <algorithm>
#include <limits>

namespace orienteer::tiles {
namespace {

ManhattanTables make_tables(const PlainHeuristic& plain) {
  const Shape shape = plain.shape();
  ManhattanTables tables;
  tables.step = {-1, -shape.columns, 1, shape.columns};
  for (int direction = 0; direction < direction_count; ++direction) {
    const auto place_of = [&](PlainHeuristic::Spot spot) {
      const int coordinate = direction % 2 == 0 ? spot.column : spot.row;
      return static_cast<std::uint8_t>(direction < 2 ? coordinate : PackedBoard::capacity - coordinate);
    };
    for (int square = 0; square < shape.squares(); ++square) {
      if (shape.neighbour(square, direction) != no_square)
        tables.moves[square] |= static_cast<std::uint8_t>(1 << direction);
      tables.square_place[direction][square] = place_of({square / shape.columns, square % shape.columns});
    }
    for (int tile = 1; tile < shape.squares(); ++tile)
      tables.home_place[direction][tile] = place_of(plain.home_of(tile));
  }
  return tables;
}

}  // namespace

PackedProblem::PackedProblem(const Board& goal, Heuristic kind)
    : goal_(PackedBoard::of(goal)),
      plain_(goal, kind),
      neighbours_(neighbours_of(goal.shape())),
      tables_(make_tables(plain_)) {
  const int squares = goal.shape().squares();
  for (int square = 0; square < squares; ++square) {
    for (int tile = 1; tile < squares; ++tile) {
      const auto share = static_cast<std::uint8_t>(plain_.own_share(tile, square));
      for (int other = 0; other < squares; ++other) {
        pair_shares_[square / 2][square % 2 == 0 ? other << 4 | tile : tile << 4 | other] += share;
      }
    }
  }
  if (kind == Heuristic::manhattan && !manhattan_kernels().empty()) kernel_ = manhattan_kernels().front();
}

BlockExpansion PackedProblem::expand_without_vectors(Block<2> parents, Block<2> children, int allowance) const {
  // Listing the legal moves first leaves the second loop with no branch that is hard to predict.
  std::array<std::uint16_t, max_block_size * direction_count + 1> moves;  // NOLINT(*-member-init): filled below
  std::size_t count = 0;
  for (std::size_t first = 0; first < parents.size; first += parents_per_group) {
    for (std::size_t direction = 0; direction < direction_count; ++direction) {
      for (std::size_t at = first; at < std::min(first + parents_per_group, parents.size); ++at) {
        const std::uint64_t note = parents.columns[1][at];
        moves[count] = static_cast<std::uint16_t>(at * direction_count + direction);
        count += (tables_.moves[note & 15U] & ~(note >> notes::undo)) >> direction & 1U;
      }
    }
  }

  std::size_t kept = 0;
  auto least_excess_less_one = std::numeric_limits<unsigned>::max();
  for (std::size_t at = 0; at < count; ++at) {
    const std::uint64_t parent = moves[at] / direction_count;
    const int direction = moves[at] % direction_count;
    const auto [bits, note] = parents[parent];
    const PackedBoard board{bits};
    const auto blank = static_cast<int>(note & 15U);
    const int from = blank + tables_.step[direction];
    const PackedBoard child = board.slid(from, blank);
    const int h = static_cast<int>(note >> notes::estimate) + plain_.change(board, child, from, blank);
    children.set(kept, {child.bits, static_cast<std::uint64_t>(h) << notes::estimate | parent << notes::parent |
                                        1U << (notes::undo + opposite(direction)) | from});
    kept += h <= allowance ? 1 : 0;
    // For a child that is kept this wraps round to a huge number.
    least_excess_less_one = std::min(least_excess_less_one, static_cast<unsigned>(h - allowance - 1));
  }
  return {kept, count, static_cast<int>(least_excess_less_one + 1)};
}

}  // namespace orienteer::tiles
