#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/patterns/problem.hpp"

namespace orienteer::tiles {

Solution search_with_patterns(const PatternProblem& problem, const NamedSearch& search) {
  const auto result = run_informed(problem, problem.state_of(search.start, search.goal), search.strategy, search.run);
  return solution_of<PatternProblem>(result, search.start.shape());
}

}  // namespace orienteer::tiles
