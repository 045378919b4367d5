#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

#include "support/boards.hpp"

namespace orienteer::tiles {
namespace {

Options with_threads(unsigned threads, Options options = plain_options()) {
  options.threads = threads;
  return options;
}

std::vector<Puzzle> random_puzzles(const Board& goal, std::size_t count) {
  std::mt19937_64 random(11);
  std::vector<Puzzle> puzzles(count, {"", goal});
  for (Puzzle& puzzle : puzzles) puzzle.start = random_board(goal, random);
  return puzzles;
}

TEST(TileThreads, OneBoardGetsTheSameMoves) {
  const Board goal({4, 4}, NamedGoal::blank_first);
  const Board start = parse_board("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15");
  const Options manhattan = plain_options(Algorithm::idastar, Heuristic::manhattan);
  EXPECT_EQ(solve(start, goal, with_threads(4, manhattan)).moves, solve(start, goal, manhattan).moves);
}

TEST(TileThreads, ListComesInOrderWithTheSameCosts) {
  const Board goal({2, 6}, NamedGoal::blank_last);
  const auto puzzles = random_puzzles(goal, 12);
  const auto costs = [&](unsigned threads) {
    std::vector<std::size_t> all;
    Solver(with_threads(threads)).solve_all(puzzles, goal, {}, [&](std::size_t index, const Solution& solution) {
      EXPECT_EQ(index, all.size());
      expect_leads_to(puzzles[index].start, solution, goal);
      all.push_back(solution.moves.size());
    });
    return all;
  };
  EXPECT_EQ(costs(4), costs(1));
}

TEST(TileThreads, CancellingOrThrowingEndsTheList) {
  const Board goal({3, 4}, NamedGoal::blank_last);
  const auto puzzles = random_puzzles(goal, 5000);
  std::atomic<bool> cancel = false;
  std::size_t delivered = 0;
  Solver solver(with_threads(3));
  solver.solve_all(puzzles, goal, {.cancel = &cancel},
                   [&](std::size_t /*index*/, const Solution& /*solution*/) { cancel = ++delivered > 0; });
  EXPECT_LT(delivered, puzzles.size());

  delivered = 0;
  const auto failing = [&](std::size_t /*index*/, const Solution& /*solution*/) {
    throw std::out_of_range(std::to_string(++delivered));
  };
  EXPECT_THROW(solver.solve_all(puzzles, goal, {}, failing), std::out_of_range);
  EXPECT_EQ(delivered, 1);
}

}  // namespace
}  // namespace orienteer::tiles
