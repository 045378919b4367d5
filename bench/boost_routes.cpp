// Boost.Graph on compressed rows, to compare with: boost_routes GRAPH COORDINATES QUERIES, with DIMACS files that are
// not gzipped. Prints "dijkstra-cost astar-cost dijkstra-seconds astar-seconds" for each query.

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

namespace {

struct Road {
  int length = 0;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Road, boost::no_property,
                                                 unsigned, unsigned>;

struct Reached {};

/// Boost.Graph has no other way to stop at a goal.
struct StopAt : boost::default_astar_visitor {
  void examine_vertex(unsigned vertex, const Graph& /*graph*/) const {
    if (vertex == goal) throw Reached{};
  }
  unsigned goal = 0;
};

double seconds_of(auto search) {
  const auto began = std::chrono::steady_clock::now();
  try {
    search();
  } catch (const Reached&) {  // NOLINT(bugprone-empty-catch): it is how the search ends
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// Calls `take(a, b, c)` for each line of three numbers after `letter`.
void for_each_record(const char* path, char letter, auto take) {
  std::ifstream file(path);
  for (char kind = 0; file >> kind; file.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (int a = 0, b = 0, c = 0; kind == letter && file >> a >> b >> c) take(a, b, c);
  }
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) return 2;
  std::vector<std::pair<unsigned, unsigned>> ends;
  std::vector<Road> roads;
  std::vector<std::pair<double, double>> points;
  for_each_record(arguments[1], 'a', [&](int from, int to, int length) {
    ends.emplace_back(from - 1, to - 1);
    roads.push_back({length});
  });
  for_each_record(arguments[2], 'v', [&](int /*node*/, int x, int y) { points.emplace_back(x, y); });
  const double shrink = std::cos(points.front().second * 1e-6 * M_PI / 180);
  const auto apart = [&](unsigned a, unsigned b) {
    const double x = (points[a].first - points[b].first) * shrink;
    const double y = points[a].second - points[b].second;
    return std::sqrt(x * x + y * y);
  };
  double scale = std::numeric_limits<double>::max();
  for (std::size_t at = 0; at < ends.size(); ++at)
    scale = std::min(scale, roads[at].length / (apart(ends[at].first, ends[at].second) + 1e-9));

  const Graph graph(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), roads.begin(),
                    static_cast<unsigned>(points.size()));
  std::vector<int> distances(points.size());
  std::vector<unsigned> parents(points.size());
  const auto by_vertex = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, graph));
  };
  std::ifstream queries(arguments[3]);
  for (unsigned start = 0, goal = 0; queries >> start >> goal;) {
    const StopAt stop{{}, --goal};
    const auto lengths = boost::weight_map(get(&Road::length, graph));
    const auto blind = seconds_of([&] {
      boost::dijkstra_shortest_paths(
          graph, start - 1,
          lengths.distance_map(by_vertex(distances)).predecessor_map(by_vertex(parents)).visitor(stop));
    });
    std::cout << distances[goal] << ' ';
    const auto informed = seconds_of([&] {
      const auto estimate = [&](unsigned vertex) { return static_cast<int>(scale * apart(vertex, goal)); };
      boost::astar_search(graph, start - 1, estimate,
                          lengths.distance_map(by_vertex(distances)).predecessor_map(by_vertex(parents)).visitor(stop));
    });
    std::cout << distances[goal] << ' ' << blind << ' ' << informed << '\n';
  }
}
