// Many queries on one map, a cell that changes, and a graph made in code.

#include <iostream>
#include <orienteer/solvers/graph.hpp>
#include <orienteer/solvers/grid.hpp>
#include <vector>

int main() {
  using namespace orienteer;
  grid::Map map(10, 3);
  grid::Router walker(map, {.moves = 4});
  std::cout << "straight: " << walker.find({0, 1}, {9, 1}).cost << '\n';
  map.set_open({5, 1}, false);
  std::cout << "round the crate: " << walker.find({0, 1}, {9, 1}).cost << '\n';

  graph::Names names;
  const std::vector<graph::Edge> roads = {{names.add("home"), names.add("bridge"), 2.5},
                                          {names.add("bridge"), names.add("work"), 4},
                                          {names.add("home"), names.add("work"), 9}};
  const graph::Graph town(std::move(names), roads);
  graph::Router driver(town);
  for (const Vertex stop : driver.find(town.names().at("home"), town.names().at("work")).path)
    std::cout << town.names()[stop] << ' ';
  std::cout << '\n';
}
