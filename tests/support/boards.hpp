#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <ostream>
#include <random>
#include <vector>

#include "orienteer/solvers/tiles.hpp"

namespace orienteer::tiles {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
inline void PrintTo(const Board& board, std::ostream* stream) { *stream << to_string(board); }

/// The moves that every board needs, by a breadth-first search that shares nothing with the engine.
inline std::map<std::vector<Tile>, int> all_distances(const Board& goal) {
  std::map<std::vector<Tile>, int> distances{{goal.tiles(), 0}};
  for (std::deque pending{goal}; !pending.empty(); pending.pop_front()) {
    for (int direction = 0; direction < direction_count; ++direction) {
      Board next = pending.front();
      if (next.shape().neighbour(next.blank(), direction) == no_square) continue;
      next.move(move_letters[direction]);
      if (distances.emplace(next.tiles(), distances[pending.front().tiles()] + 1).second) pending.push_back(next);
    }
  }
  return distances;
}

inline Board any_board(Shape shape, std::mt19937_64& random) {
  std::vector<Tile> tiles = Board(shape, NamedGoal::blank_first).tiles();
  std::ranges::shuffle(tiles, random);
  return {shape, tiles};
}

inline Board wandered(Board board, int moves, std::mt19937_64& random) {
  for (int last = -1; moves > 0;) {
    const auto direction = static_cast<int>(random() % direction_count);
    if (board.shape().neighbour(board.blank(), direction) == no_square || (direction ^ 2) == last) continue;
    board.move(move_letters[direction]);
    last = direction;
    --moves;
  }
  return board;
}

inline void expect_leads_to(Board board, const Solution& solution, const Board& goal) {
  EXPECT_EQ(solution.status, Status::solved);
  for (const char move : solution.moves) board.move(move);
  EXPECT_EQ(board, goal);
}

/// One thread and no cache.
inline Options plain_options(Algorithm algorithm = Algorithm::automatic, Heuristic heuristic = Heuristic::automatic) {
  return {.strategy = {algorithm}, .heuristic = heuristic, .threads = 1, .cache = {}};
}

}  // namespace orienteer::tiles
