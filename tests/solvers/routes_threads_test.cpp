#include <gtest/gtest.h>

#include "orienteer/solvers/graph.hpp"
#include "support/maps.hpp"

namespace orienteer {
namespace {

template <class Router, class Query>
void expect_threads_agree(Router shared, Router alone, const std::vector<Query>& queries) {
  std::size_t delivered = 0;
  shared.find_all(queries, {}, [&](std::size_t index, const auto& route) {
    EXPECT_EQ(index, delivered++);
    EXPECT_DOUBLE_EQ(route.cost, alone.find(queries[index].from, queries[index].to).cost);
  });
  EXPECT_EQ(delivered, queries.size());
}

TEST(RouteThreads, ShareAMapAndWhatIsPreparedForIt) {
  std::mt19937 random(3);
  for (int maps = 0; maps < 5; ++maps) {
    const grid::Map map = grid::random_map(random);
    std::vector<grid::Query> queries(500);
    for (auto& query : queries) query = {grid::random_open_cell(map, random), grid::random_open_cell(map, random)};
    expect_threads_agree(grid::Router(map, {.threads = 4}), grid::Router(map, {{Algorithm::jps}}), queries);
  }
}

TEST(RouteThreads, ShareAGraph) {
  std::mt19937 random(4);
  const auto any = [&] { return static_cast<Vertex>(random() % 500); };
  std::vector<graph::Edge> edges(1500);
  for (auto& edge : edges) edge = {any(), any(), 1.0 * any(), true};
  std::vector<graph::Query> queries(500);
  for (auto& query : queries) query = {any(), any()};
  const graph::Graph graph(graph::Names::numbered(500), edges);
  expect_threads_agree(graph::Router(graph, {.threads = 4}), graph::Router(graph, {{Algorithm::ucs}}), queries);
}

}  // namespace
}  // namespace orienteer
