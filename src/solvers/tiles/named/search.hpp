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
  std::string_view order{};  ///< Empty for the usual one.
  Onlooker* onlooker = nullptr;
};

Solution search_packed(const NamedSearch& search);
Solution search_inline(const NamedSearch& search);
Solution search_allocated(const NamedSearch& search);
Solution search_with_patterns(const PatternProblem& problem, const NamedSearch& search);

template <class P>
RelayOf<P> relay_for(const NamedSearch& search) {
  return RelayOf<P>(search.onlooker, [&goal = search.goal](const StateOf<P>& state) {
    std::vector<Tile> tiles(goal.tiles().size());
    for (int square = 0; square < std::ssize(tiles); ++square)
      tiles[square] = static_cast<Tile>(P::tile_on(state, square, goal));
    return look_of(Board(goal.shape(), std::move(tiles)));
  });
}

template <class P>
struct BothWays : P {
  BothWays(const P& problem, const NamedSearch& search) : P(problem), back(search.start, search.heuristic) {}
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
  P problem(search.goal, search.heuristic);
  if (!search.order.empty()) problem.try_moves_in(search.order);
  const auto start = problem.state_of(search.start);
  const auto goal = problem.state_of(search.goal);
  if (search.strategy.algorithm == Algorithm::bidirectional && search.heuristic != Heuristic::none) {
    const BothWays<P> informed(problem, search);
    return search_once(*make_bidirectional_search(informed, search.strategy, relay_for<P>(search)), start, goal,
                       search);
  }
  return search_once(*make_search(problem, search.strategy, relay_for<P>(search)), start, goal, search);
}

}  // namespace orienteer::tiles
