#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/patterns/problem.hpp"

namespace orienteer::tiles {

Solution search_with_patterns(const PatternProblem& problem, const NamedSearch& search) {
  const auto start = problem.state_of(search.start, search.goal);
  return search_once(*make_informed_search(problem, search.strategy), start, start, search);  // No goal is needed.
}

}  // namespace orienteer::tiles
