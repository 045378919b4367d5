#pragma once

// One algorithm with one heuristic, exactly as named. Each kind of problem is compiled in a file of its own.

#include "orienteer/solvers/tiles/solver.hpp"
#include "solvers/run_strategy.hpp"
#include "solvers/tiles/solution_of.hpp"

namespace orienteer::tiles {

class PatternProblem;

struct NamedSearch {
  const Board& start;
  const Board& goal;
  const Strategy& strategy;
  Heuristic heuristic;
  Run& run;
};

Solution search_packed(const NamedSearch& search);
Solution search_inline(const NamedSearch& search);
Solution search_allocated(const NamedSearch& search);
Solution search_with_patterns(const PatternProblem& problem, const NamedSearch& search);

template <class P>
struct BothWays : P {
  explicit BothWays(const NamedSearch& search)
      : P(search.goal, search.heuristic), back(search.start, search.heuristic) {}
  [[nodiscard]] int heuristic_to_start(const StateOf<P>& state) const { return back.fresh_estimate(state); }

  P back;
};

template <class P>
Solution search_plainly(const NamedSearch& search) {
  const P problem(search.goal, search.heuristic);
  const auto start = problem.state_of(search.start);
  const auto from_both_ends = [&](const auto& two_way) {
    const BestFirstOptions options = best_first_options(search.strategy);
    return run_in_slices<true>(BidirectionalSearch(two_way, start, problem.state_of(search.goal), options), search.run);
  };
  const auto result = [&] {
    if (is_blind(search.strategy.algorithm)) return run_blind(problem, start, search.strategy, search.run);
    if (search.strategy.algorithm != Algorithm::bidirectional)
      return run_informed(problem, start, search.strategy, search.run);
    return search.heuristic == Heuristic::none ? from_both_ends(problem) : from_both_ends(BothWays<P>(search));
  }();
  return solution_of<P>(result, search.start.shape());
}

}  // namespace orienteer::tiles
