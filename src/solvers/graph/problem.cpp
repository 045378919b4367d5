#include "solvers/graph/problem.hpp"

namespace orienteer::graph {

std::unique_ptr<AnySearch<GraphProblem>> make_graph_search(const GraphProblem& problem, const Strategy& strategy) {
  return make_search(problem, strategy);
}

}  // namespace orienteer::graph
