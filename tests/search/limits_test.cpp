#include <gtest/gtest.h>

#include <atomic>
#include <string>

#include "orienteer/orienteer.hpp"
#include "support/problems.hpp"

namespace orienteer::testing {
namespace {

TEST(Limits, StoppedSearchGivesItsBoundAndPartialPath) {
  BestFirstSearch search(Plane{300}, {0, 0}, AStar{});
  const auto stopped = search.run({.nodes = 50'001});
  EXPECT_EQ(stopped.expanded, 50'001);
  EXPECT_GT(stopped.lower_bound, 300);
  EXPECT_LT(stopped.lower_bound, 600);
  EXPECT_EQ(stopped.partial_path.back()[0], 300);
  EXPECT_EQ(search.run().cost, 600);
}

TEST(Limits, TimeEndsAnEndlessSearch) {
  EXPECT_EQ(breadth_first(EndlessTree{}, 0, {.seconds = 0.01}).stopped, Stop::time);
  EXPECT_EQ(idastar(EndlessTree{}, 0, {.seconds = 0.01}).stopped, Stop::time);
}

TEST(Limits, MemoryCountsWhatStatesOwn) {
  const auto longer = [](const std::string& text, auto&& emit) { emit(text + std::string(100, 'a')); };
  const auto endless = problem<std::string>(longer, [](const std::string& /*text*/) { return false; });
  const Limits limits{.memory = 1U << 20};
  for (const auto& result :
       {astar(endless, "", limits), beam(endless, "", 1, limits), branch_and_bound(endless, "", limits)}) {
    EXPECT_EQ(result.stopped, Stop::memory);
    EXPECT_LT(result.expanded, 150);  // That many strings hold more than the limit.
  }
}

TEST(Limits, InvalidValuesAreErrors) {
  EXPECT_THROW(astar(Plane{1}, {0, 0}, {.seconds = -1}), SearchError);
  EXPECT_THROW(weighted_astar(Plane{1}, {0, 0}, 0.5), SearchError);
  EXPECT_THROW(beam(Plane{1}, {0, 0}, 0), SearchError);
  EXPECT_THROW(astar(Plane{1}, {0, 0}, {}, {.goal_test = GoalTest::exhaustive}), SearchError);
  EXPECT_THROW(astar(Plane{1}, {0, 0}, {}, {.depth_limit = 1}), SearchError);
}

TEST(Limits, StepsExpandOneNodeEach) {
  BestFirstSearch search(Plane{3}, {0, 0}, AStar{}, {.ties = Ties::oldest});
  std::uint64_t steps = 0;
  while (search.step()) EXPECT_EQ(search.counters().expanded, ++steps);
  EXPECT_EQ(search.result().cost, 6);
  EXPECT_FALSE(search.step());
}

TEST(Limits, ResetForgetsTheLastQuery) {
  BestFirstSearch best(Plane{5}, {0, 0}, AStar{});
  DepthFirstSearch deep(Plane{5}, {0, 0}, IdaStar{});
  const auto check = [](auto& search) {
    const auto first = search.run();
    search.reset({5, 2});
    EXPECT_EQ(search.run().cost, 3);
    search.reset({0, 0});
    const auto again = search.run();
    EXPECT_EQ(again.path, first.path);
    EXPECT_EQ(again.expanded, first.expanded);
  };
  check(best);
  check(deep);
}

/// An endless tree that cancels its own search, in the expansion that has this number.
struct CancellingTree {
  using State = std::uint64_t;

  void successors(State state, auto&& emit) const {
    if (++expansions == last_wanted) cancel = true;
    for (State child = 1; child <= width; ++child) emit(state * width + child);
  }
  static bool is_goal(State /*state*/) { return false; }
  static int heuristic(State /*state*/) { return 0; }

  State width;
  int last_wanted;
  mutable int expansions = 0;
  mutable std::atomic<bool> cancel = false;
};

TEST(Limits, NodesWithManySuccessorsAreNotBatched) {
  const CancellingTree tree{5000, 20};
  EXPECT_EQ(breadth_first(tree, 0, {.cancel = &tree.cancel}).stopped, Stop::interrupt);
  EXPECT_EQ(tree.expansions, 20);
}

TEST(Limits, HeuristicCheckStopsSoonAndKeepsItsWork) {
  const CancellingTree tree{2, 10'000};
  const auto report = check_heuristic(tree, 0, {.cancel = &tree.cancel});
  EXPECT_EQ(report.stopped, Stop::interrupt);
  EXPECT_LT(tree.expansions, 10'100);
  EXPECT_GT(report.states, 4900);  // Each is expanded twice: to explore it, and to check it.
}

TEST(Limits, ObserverChangesNoDecision) {
  struct Watching : Observer {};
  const auto plain = astar(Plane{300}, {0, 0});
  const auto watched = astar(Plane{300}, {0, 0}, {}, {}, Watching{});
  EXPECT_EQ(watched.path, plain.path);
  EXPECT_EQ(watched.expanded, plain.expanded);
  EXPECT_EQ(watched.generated, plain.generated);
}

}  // namespace
}  // namespace orienteer::testing
