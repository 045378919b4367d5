#include "solvers/tiles/large/attempt.hpp"

#include <random>

#include "solvers/tiles/large/descent.hpp"
#include "solvers/tiles/large/peeling.hpp"

namespace orienteer::tiles {
namespace {

/// Where one stage meets the next, a move may be undone at once.
std::string without_undone_moves(std::string moves) {
  const auto undoes = [](char a, char b) { return a + b == 'L' + 'R' || a + b == 'U' + 'D'; };
  std::size_t kept = 0;
  for (const char move : moves) {
    if (kept > 0 && undoes(moves[kept - 1], move)) {
      --kept;
    } else {
      moves[kept++] = move;
    }
  }
  moves.resize(kept);
  return moves;
}

}  // namespace

Attempt try_shrinking(const Board& start, const Board& goal, Effort effort, Run& run) {
  Attempt attempt;
  Remainder remainder(start, goal);
  // Only a strip many thousands of squares long is so far from its goal. Its solution would take gigabytes.
  if (remainder.distance > 1 << 28) attempt.stop = Stop::memory;
  std::mt19937_64 random(effort.seed);
  while (attempt.stop == Stop::none && remainder.distance > 0) {
    attempt.stop = descend(remainder, effort, run, attempt);
    if (attempt.stop != Stop::none || remainder.distance == 0) break;
    const std::size_t before = remainder.moves.size();
    const std::uint64_t nodes = run.budget.nodes_left();
    attempt.stop = peel_line(remainder, random() % 2 == 0, run.budget);
    attempt.expanded += nodes - run.budget.nodes_left();
    attempt.generated += nodes - run.budget.nodes_left();
    attempt.went_line_by_line |= remainder.moves.size() > before;
  }
  if (attempt.stop == Stop::none) attempt.moves = without_undone_moves(std::move(remainder.moves));
  return attempt;
}

}  // namespace orienteer::tiles
