// A tour of points, a tour with one-way distances, and three nets on a small chip.

#include <iostream>
#include <orienteer/solvers/chip.hpp>
#include <orienteer/solvers/tsp.hpp>

int main() {
  using namespace orienteer;
  const tsp::Instance holes({{0, 0}, {3, 4}, {3, 0}, {0, 4}});
  const tsp::Solution drilling = tsp::solve(holes, {}, {.seconds = 1});
  std::cout << "drill " << drilling.cost << (drilling.optimal ? " (optimal):" : ":");
  for (const tsp::City hole : drilling.tour) std::cout << ' ' << hole;

  const tsp::Instance streets(3, {0, 9, 1.5, 1, 0, 9, 9, 1, 0});
  std::cout << "\ndrive " << tsp::solve(streets).cost << '\n';

  chip::Design design{.width = 5, .height = 3, .vertical_capacity = 2, .horizontal_capacity = 1};
  for (const int id : {0, 1, 2}) design.nets.push_back({"bus", id, {{0, 1}, {4, 1}}});
  const chip::Routing routing = chip::route(design);
  std::cout << "overflow " << routing.overflow << ", wirelength " << routing.wirelength << '\n';
}
