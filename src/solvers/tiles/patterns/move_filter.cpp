#include "solvers/tiles/patterns/move_filter.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_set>

#include "orienteer/search/best_first.hpp"
#include "orienteer/search/views.hpp"
#include "solvers/tiles/packed_problem.hpp"

namespace orienteer::tiles {
namespace {

/// Moves from a square, with the last in the lowest two bits.
struct Sequence {
  int length;
  int square;
  std::uint64_t moves;

  [[nodiscard]] int move(int at) const { return static_cast<int>(moves >> (2 * (length - 1 - at)) & 3U); }
  [[nodiscard]] std::uint64_t key() const { return (std::uint64_t{1} << (2 * length) | moves) << 4 | square; }
  auto operator<=>(const Sequence&) const = default;
};

/// Breadth-first search meets sequences by length and then in the order of moves, so those that it drops are the
/// redundant ones.
struct DropCollector : Observer {
  static constexpr bool wants_estimates = false;

  void on_select(const Visit<PackedBoard, int>& visit) { blank = visit.state.blank(); }

  void on_successor(const Visit<PackedBoard, int>& visit, Fate fate) {
    const auto direction = std::ranges::find(neighbours[blank], visit.state.blank()) - neighbours[blank].begin();
    const std::uint64_t parent = moves_to[visit.parent];
    const std::uint64_t moves = parent << 2 | direction;
    if (fate == Fate::added) {
      moves_to.push_back(moves);
    } else if (visit.g == 2 || direction != opposite(static_cast<int>(parent & 3U))) {
      dropped.push_back({visit.g, square, moves});
    }
  }

  const std::vector<std::array<int, direction_count>>& neighbours;
  std::vector<Sequence>& dropped;
  int square;
  int blank = 0;
  std::vector<std::uint64_t> moves_to{0};  // By node.
};

Stop find_redundant(Shape shape, int length, Budget budget, std::vector<Sequence>& dropped) {
  const auto neighbours = neighbours_of(shape);
  budget.set_nodes_left(Budget::no_node_limit);  // A node limit is about the user's own search.
  for (int square = 0; square < shape.squares(); ++square) {
    std::vector<Tile> tiles = Board(shape, NamedGoal::blank_first).tiles();
    std::swap(tiles[0], tiles[square]);
    const Board board(shape, tiles);
    BestFirstSearch search(detail::without_goal(PackedProblem(board, Heuristic::none)), PackedBoard::of(board),
                           BreadthFirst{}, {}, DropCollector{{}, neighbours, dropped, square});
    if (const Stop stop = search.advance(budget, length - 1); stop != Stop::cost && stop != Stop::none) return stop;
  }
  return Stop::none;
}

/// Shortest first, and none that ends in another.
std::vector<Sequence> minimal_among(std::vector<Sequence> dropped, Shape shape) {
  const auto neighbours = neighbours_of(shape);
  std::ranges::sort(dropped);
  std::unordered_set<std::uint64_t> known;
  const auto ends_in_another = [&](const Sequence& sequence) {
    for (Sequence rest = sequence; rest.length > MoveFilter::shortest;) {
      rest.square = neighbours[rest.square][rest.move(0)];
      rest.moves &= (std::uint64_t{1} << (2 * --rest.length)) - 1;
      if (known.contains(rest.key())) return true;
    }
    return false;
  };
  std::vector<Sequence> minimal;
  for (const Sequence& sequence : dropped) {
    if (ends_in_another(sequence)) continue;
    known.insert(sequence.key());
    minimal.push_back(sequence);
  }
  return minimal;
}

}  // namespace

Stop MoveFilter::build(Shape shape, int length, const Budget& budget) {
  std::vector<Sequence> redundant;
  if (const Stop stop = find_redundant(shape, length, budget, redundant); stop != Stop::none) return stop;

  constexpr std::uint32_t unknown = 0;
  constexpr std::uint32_t refused = 1;
  constexpr std::uint32_t first_root = PackedBoard::capacity / direction_count;

  // A tree of the sequences from each square, then Aho and Corasick's completion of it.
  std::vector<std::array<std::uint32_t, direction_count>> next(first_root + shape.squares());
  for (const Sequence& sequence : minimal_among(std::move(redundant), shape)) {
    if (next.size() + sequence.length > most_stages / direction_count) break;
    std::size_t state = first_root + sequence.square;
    for (int at = 0; at + 1 < sequence.length; ++at) {
      if (next[state][sequence.move(at)] == unknown) {
        next[state][sequence.move(at)] = static_cast<std::uint32_t>(next.size());
        next.emplace_back();
      }
      state = next[state][sequence.move(at)];
    }
    next[state][sequence.move(sequence.length - 1)] = refused;
  }

  struct Pending {
    std::uint32_t state;
    std::uint32_t fallback;  // The state for the longest proper suffix of its moves.
  };
  std::deque<Pending> pending;
  const auto complete = [&](std::uint32_t& target, std::uint32_t fallback) {
    if (target > refused) pending.push_back({target, fallback});
    if (target == unknown) target = fallback;
  };
  for (int square = 0; square < shape.squares(); ++square) {
    for (int direction = 0; direction < direction_count; ++direction) {
      const int to = shape.neighbour(square, direction);
      complete(next[first_root + square][direction], to == no_square ? refused : first_root + to);
    }
  }
  for (; !pending.empty(); pending.pop_front()) {
    const auto [state, fallback] = pending.front();
    for (int direction = 0; direction < direction_count; ++direction) {
      complete(next[state][direction], next[fallback][direction]);
    }
  }

  const auto stage_of = [&](std::uint32_t state) {
    std::uint32_t stage = state * 16;
    for (int direction = 0; direction < direction_count; ++direction) {
      if (next[state][direction] > refused) stage |= 1U << direction;
    }
    return stage;
  };
  stages.clear();
  for (const auto& targets : next) std::ranges::transform(targets, std::back_inserter(stages), stage_of);
  for (int square = 0; square < shape.squares(); ++square) stages[square] = stage_of(first_root + square);
  return Stop::none;
}

}  // namespace orienteer::tiles
