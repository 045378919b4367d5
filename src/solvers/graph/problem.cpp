#include "solvers/graph/problem.hpp"

namespace orienteer::graph {

std::unique_ptr<AnySearch<GraphProblem>> make_graph_search(const GraphProblem& problem, const Strategy& strategy,
                                                           RelayOf<GraphProblem> relay) {
  return make_search(problem, strategy, std::move(relay));
}

}  // namespace orienteer::graph
