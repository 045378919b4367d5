#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/patterns/problem.hpp"

namespace orienteer::tiles {

Solution search_with_patterns(const PatternProblem& problem, const NamedSearch& search) {
  const auto start = problem.state_of(search.start, search.goal);
  std::optional<PatternProblem> reordered;  // Threads share the one given.
  if (!search.order.empty()) reordered.emplace(problem).try_moves_in(search.order);
  const auto engine =
      make_informed_search(reordered ? *reordered : problem, search.strategy, relay_for<PatternProblem>(search));
  return search_once(*engine, start, start, search);  // No goal is needed.
}

}  // namespace orienteer::tiles
