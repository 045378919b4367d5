#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/graph.hpp"
#include "support/problems.hpp"

namespace orienteer::testing {
namespace {

using ::testing::ElementsAre;

struct VisitCount : Observer {
  void on_select(const auto& /*visit*/) { ++visits; }
  void on_iteration(double bound) { bounds.push_back(bound); }
  int visits = 0;
  std::vector<double> bounds;
};

TEST(Textbook, DepthLimitedVisitsTheWholeTreeOnce) {
  VisitCount count;
  EXPECT_EQ(depth_limited(EndlessTree{}, 0, 5, {}, {}, count).stopped, Stop::depth);
  EXPECT_EQ(count.visits, 111'111);
}

TEST(Textbook, IterativeDeepeningRepeatsLittle) {
  VisitCount count;
  const auto result = iterative_deepening(EndlessTree{}, 0, {.nodes = 12'345}, {}, count);
  EXPECT_EQ(count.visits, 123'456);
  EXPECT_EQ(result.generated, 123'450);
  EXPECT_THAT(count.bounds, ElementsAre(0, 1, 2, 3, 4, 5, 6));
}

TEST(Textbook, Hanoi) {
  EXPECT_EQ(distances(Hanoi{2, 3}, 0).list().size(), 9);
  EXPECT_EQ(breadth_first(Hanoi{2, 3}, 0).cost, 3);
  EXPECT_EQ(iterative_deepening(Hanoi{3, 3}, 0).cost, 7);
  const Hanoi large{10, 4};
  EXPECT_EQ(breadth_first(large, 0).cost, 49);
  EXPECT_EQ(uniform_cost(large, 0).cost, 49);
  EXPECT_EQ(bidirectional(large, 0, large.goal()).cost, 49);
}

std::vector<int> order_of_selection(auto order, Ties ties) {
  Selections seen;
  // Every node has f = 3.
  const WholeGraph graph{{{0, 1, 1}, {0, 2, 2}, {0, 3, 1}, {1, 4, 1}}, {}, {3, 2, 1, 2, 1}};
  BestFirstSearch(graph, 0, order, {.ties = ties}, seen).run();
  return seen.states;
}

TEST(Textbook, OrderOfSelection) {
  EXPECT_THAT(order_of_selection(AStar{}, Ties::oldest), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(order_of_selection(AStar{}, Ties::newest), ElementsAre(0, 3, 2, 1, 4));
  EXPECT_THAT(order_of_selection(AStar{}, Ties::deepest), ElementsAre(0, 2, 3, 1, 4));
  EXPECT_THAT(order_of_selection(BreadthFirst{}, Ties::any), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(order_of_selection(DepthFirst{}, Ties::any), ElementsAre(0, 1, 4, 2, 3));
}

TEST(Textbook, ExhaustedBeamIsALimit) {
  const WholeGraph graph{{{0, 1, 1}, {0, 2, 2}, {2, 3, 1}}, {3}};
  const auto narrow = beam(graph, 0, 1);
  EXPECT_EQ(narrow.status, Status::limit);
  EXPECT_EQ(narrow.stopped, Stop::beam);
  EXPECT_EQ(beam(graph, 0, 2).cost, 3);
}

TEST(Textbook, OptimalPathsAreMadeLazily) {
  auto paths = all_optimal_paths(Plane{40}, {0, 0});  // There are about 10^23.
  std::set<std::vector<Plane::State>> first;
  for (auto found = paths.begin(); first.size() < 100; ++found) {
    EXPECT_EQ((*found).cost, 80);
    ASSERT_TRUE(first.insert((*found).path).second);
  }
}

}  // namespace
}  // namespace orienteer::testing
