#pragma once

// One algorithm with one heuristic, exactly as named. Each kind of problem is compiled in a file of its own.

#include "orienteer/solvers/tiles/solver.hpp"
#include "solvers/any_search.hpp"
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
Solution search_once(AnySearch<P>& engine, const StateOf<P>& start, const StateOf<P>& goal, const NamedSearch& search) {
  engine.reset({&start, 1}, {&goal, 1});
  return solution_of<P>(engine.run(search.run), search.start.shape());
}

template <class P>
Solution search_plainly(const NamedSearch& search) {
  const P problem(search.goal, search.heuristic);
  const auto start = problem.state_of(search.start);
  const auto goal = problem.state_of(search.goal);
  if (search.strategy.algorithm == Algorithm::bidirectional && search.heuristic != Heuristic::none) {
    const BothWays<P> informed(search);
    return search_once(*make_bidirectional_search(informed, search.strategy), start, goal, search);
  }
  return search_once(*make_search(problem, search.strategy), start, goal, search);
}

}  // namespace orienteer::tiles
