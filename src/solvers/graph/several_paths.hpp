#pragma once

#include <cstddef>
#include <vector>

#include "solvers/graph/problem.hpp"

namespace orienteer::graph {

/// For each vertex, the cost to the nearest of the problem's goals. The problem needs its backward arcs.
Stop distances_to_goals(const GraphProblem& problem, Budget& budget, std::vector<double>& distances,
                        Counters& counters);

/// These fill in the route's paths, outcome and counters.
void list_optimal_paths(const GraphProblem& problem, std::size_t most, const Limits& limits, Route& route);
void list_shortest_paths(const GraphProblem& problem, std::size_t count, Budget& budget, Route& route);

}  // namespace orienteer::graph
