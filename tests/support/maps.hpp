#pragma once

// Random maps, and their right answers by a plain Dijkstra that shares nothing with the engine.

#include <cmath>
#include <numbers>
#include <random>
#include <set>
#include <vector>

#include "orienteer/solvers/grid.hpp"

namespace orienteer::grid {

/// Scattered cells and long walls, on sides that straddle a word of bits.
inline Map random_map(std::mt19937& random, bool weighted = false) {
  const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
  const bool is_wide = below(2) == 0;
  Map map(1 + below(is_wide ? 140 : 20), 1 + below(is_wide ? 20 : 140));
  const int density = below(2) == 0 ? below(3) : below(40);
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x)
      map.set_cost({x, y}, below(100) < density ? blocked : weighted ? 0.25 * (1 + below(12)) : 1);
  }
  for (int walls = below(8); walls > 0; --walls) {
    const Cell step{below(3) - 1, below(2)};
    Cell at{below(map.width()), below(map.height())};
    for (int left = below(30); left > 0 && map.contains(at); --left, at = {at.x + step.x, at.y + step.y})
      map.set_open(at, false);
  }
  map.set_open({0, 0}, true);
  return map;
}

inline Cell random_open_cell(const Map& map, std::mt19937& random) {
  while (true) {
    const Cell cell{static_cast<int>(random() % map.width()), static_cast<int>(random() % map.height())};
    if (map.is_open(cell)) return cell;
  }
}

/// Infinite for a step that is not allowed.
inline double step_cost(const Map& map, const Options& options, Cell from, Cell to) {
  const int span = std::abs(from.x - to.x) + std::abs(from.y - to.y);
  if (span == 1) return map.cost(to);
  const int sides = (map.is_open({from.x, to.y}) ? 1 : 0) + (map.is_open({to.x, from.y}) ? 1 : 0);
  const bool is_allowed =
      span == 2 && from.x != to.x && from.y != to.y && options.moves == 8 && sides >= (options.cut_corners ? 1 : 2);
  return is_allowed ? std::numbers::sqrt2 * map.cost(to) : blocked;
}

inline std::vector<double> true_costs(const Map& map, const Options& options, Cell start) {
  std::vector<double> costs(map.size(), blocked);
  for (std::set<std::pair<double, Cell>> pending{{0, start}}; !pending.empty();) {
    const auto [cost, at] = pending.extract(pending.begin()).value();
    if (costs[map.index(at)] != blocked) continue;
    costs[map.index(at)] = cost;
    for (int around = 0; around < 9; ++around) {
      const Cell next{at.x + around % 3 - 1, at.y + around / 3 - 1};
      const double step = step_cost(map, options, at, next);
      if (step != blocked && costs[map.index(next)] == blocked) pending.emplace(cost + step, next);
    }
  }
  return costs;
}

}  // namespace orienteer::grid
