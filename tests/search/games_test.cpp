#include "orienteer/search/games.hpp"

#include <gtest/gtest.h>

#include <random>

namespace orienteer::games_test {
namespace {

/// Moves lead to higher numbers, so lines of play meet and all end. A player may have several turns in a row.
struct RandomGame {
  using State = int;
  using Action = int;

  explicit RandomGame(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const int size = 2 + below(24);
    for (int node = 0; node < size; ++node) {
      auto& after = next.emplace_back();
      for (int count = node + 1 == size || (node > 0 && below(5) == 0) ? 0 : 1 + below(4); count > 0; --count)
        after.push_back(node + 1 + below(std::min(6, size - node - 1)));
      scores.push_back(below(11) - 5);
      players.push_back(below(2));
    }
    for (int node = 0; node < size; ++node) {
      const int score = value(node, size);
      ranges.push_back({score - below(12), score + below(12)});
    }
  }

  void moves(int node, auto&& emit) const {
    for (const int each : next[node]) emit(each, each, node % 2 * scores[each]);
  }
  [[nodiscard]] std::optional<int> outcome(int node) const {
    return next[node].empty() ? std::optional(scores[node]) : std::nullopt;
  }
  [[nodiscard]] int evaluate(int node) const { return scores[node]; }
  [[nodiscard]] int player(int node) const { return players[node]; }
  [[nodiscard]] ScoreRange<int> bounds(int node) const { return ranges[node]; }

  [[nodiscard]] int value_of_move(int node, int to, int depth) const {
    return (players[to] == players[node] ? 1 : -1) * value(to, depth - 1);
  }
  [[nodiscard]] int value(int node, int depth) const {
    int best = depth == 0 || next[node].empty() ? scores[node] : -100;
    for (const int each : next[node]) best = depth == 0 ? best : std::max(best, value_of_move(node, each, depth));
    return best;
  }

  std::vector<std::vector<int>> next;
  std::vector<int> scores;
  std::vector<int> players;
  std::vector<ScoreRange<int>> ranges;
};

TEST(Games, SteppingIsRunning) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    const RandomGame game(seed);
    GameSearch search(game, 0, GameMethod::alpha_beta);
    while (search.step()) {
    }
    EXPECT_EQ(search.result().score, game.value(0, 100));
  }
}

TEST(Games, EveryMethodAgreesWithPlainRecursion) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const RandomGame game(seed);
    const int truth = game.value(0, 99);
    for (const auto method : {GameMethod::minimax, GameMethod::alpha_beta, GameMethod::deepening, GameMethod::solve}) {
      GameSearch search(game, 0, method);
      while (search.run({.nodes = 2}).stopped == Stop::nodes)
        ASSERT_TRUE(search.result().proved.lower <= truth && truth <= search.result().proved.upper);
      const auto found = search.result();
      ASSERT_TRUE(found && found.optimal);
      ASSERT_EQ(found.score, truth);
      ASSERT_EQ(game.value_of_move(0, found.move, 99), truth);
      search.reset(1, GameMethod::solve);  // With the table as it is.
      ASSERT_EQ(search.run().score, game.value(1, 99));
    }
    const auto whole = minimax(game, 0, {}, {.depth = 3});
    const auto pruned = alpha_beta(game, 0, {}, {.depth = 3});
    EXPECT_EQ(whole.score, game.value(0, 3));
    EXPECT_EQ(pruned.score, whole.score);
    EXPECT_EQ(pruned.line, whole.line);
    EXPECT_LE(pruned.expanded, whole.expanded);
    for (const auto& each : {whole, pruned, best_move(game, 0, {}, {.depth = 3})})
      EXPECT_TRUE(each.optimal ? each.score == truth : each.stopped == Stop::depth);
  }
}

/// Whoever takes the last stone wins.
struct Stones {
  using State = int;
  void moves(int left, auto&& emit) const {
    for (int taken = 1; taken <= std::min(most, left); ++taken) emit(left - taken);
  }
  static std::optional<int> outcome(int left) { return left == 0 ? std::optional(-1) : std::nullopt; }
  int most = 3;
};

TEST(Games, LimitsLongGamesAndFaults) {
  EXPECT_EQ(solve_game(Stones{}, 1001).line, std::vector{1000});
  EXPECT_EQ(alpha_beta(Stones{1}, 100'000).line.size(), 100'000U);
  const auto hurried = best_move(Stones{}, 1000, {.nodes = 100});
  EXPECT_TRUE(hurried && !hurried.optimal && hurried.stopped == Stop::nodes && hurried.depth > 3);
  EXPECT_EQ(solve_game(Stones{}, 1000, {.seconds = 0}).status, Status::limit);
  EXPECT_EQ(minimax(Stones{1}, 1'000'000, {.memory = 100'000}).stopped, Stop::memory);
  EXPECT_EQ(minimax(Stones{}, 0).score, -1);
  EXPECT_THROW(minimax(Stones{0}, 5), SearchError);
  EXPECT_THROW(minimax(Stones{}, 5, {}, {.depth = 0}), SearchError);
}

}  // namespace
}  // namespace orienteer::games_test
