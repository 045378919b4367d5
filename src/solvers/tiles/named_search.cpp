#include "solvers/tiles/named_search.hpp"

#include <optional>
#include <vector>

#include "solvers/common/any_search.hpp"
#include "solvers/tiles/problems/packed_problem.hpp"
#include "solvers/tiles/problems/wide_problem.hpp"
#include "solvers/tiles/solution_of.hpp"

namespace orienteer::tiles {
namespace {

struct NamedSearch {
  const Board& start;
  const Board& goal;
  const Strategy& strategy;
  const Options& options;
  Run& run;
};

/// Adds the estimate back to the start, which only bidirectional search uses.
template <class P>
struct BothWays : P {
  static constexpr bool takes_threads = true;

  BothWays(const NamedSearch& search, Heuristic kind) : P(search.goal, kind), has_heuristic(kind != Heuristic::none) {
    if (search.strategy.algorithm == Algorithm::bidirectional) back = std::make_unique<P>(search.start, kind);
  }
  [[nodiscard]] int heuristic_to_start(const StateOf<P>& state) const { return back->fresh_estimate(state); }

  bool has_heuristic;
  std::unique_ptr<const P> back;
};

/// `make` is one of the functions of any_search.hpp.
template <class P>
Solution search_with(const P& problem, const NamedSearch& search, auto make) {
  const Board& goal = search.goal;
  const auto look_of_state = [&goal](const StateOf<P>& state) {
    std::vector<Tile> tiles(goal.tiles().size());
    for (int square = 0; square < std::ssize(tiles); ++square)
      tiles[square] = static_cast<Tile>(P::tile_on(state, square, goal));
    return look_of(Board(goal.shape(), std::move(tiles)));
  };
  const auto engine = make(problem, search.strategy,
                           ObserverAdapterOf<P>(search.options.onlooker, look_of_state, move_namer<P>(goal.shape())));
  const auto first = problem.state_of(search.start, goal);
  const auto last = problem.state_of(goal, goal);
  engine->reset({&first, 1}, {&last, 1});
  return solution_of<P>(engine->run(search.run), goal.shape());
}

template <class Plain>
Solution search_without_databases(const NamedSearch& search, Heuristic heuristic) {
  BothWays<Plain> problem(search, heuristic);
  if (!search.options.order.empty()) problem.try_moves_in(search.options.order);
  return search_with(problem, search, make_search<BothWays<Plain>>);
}

Solution search_with_databases(const NamedSearch& search, const PatternProblem& shared) {
  std::optional<PatternProblem> reordered;  // Other threads may be using the shared one.
  if (!search.options.order.empty()) reordered.emplace(shared).try_moves_in(search.options.order);
  return search_with(reordered ? *reordered : shared, search, make_informed_search<PatternProblem>);
}

}  // namespace

Solution search_as_named(const Board& start, const Board& goal, const Strategy& strategy, const Estimator& estimator,
                         const Options& options, Run& run) {
  const NamedSearch search{start, goal, strategy, options, run};
  const std::size_t squares = goal.tiles().size();
  if (estimator.patterns) return search_with_databases(search, *estimator.patterns);
  if (squares <= PackedBoard::capacity) return search_without_databases<PackedProblem>(search, estimator.heuristic);
  if (squares <= InlineCells().size())
    return search_without_databases<WideProblem<InlineCells>>(search, estimator.heuristic);
  return search_without_databases<WideProblem<AllocatedCells>>(search, estimator.heuristic);
}

}  // namespace orienteer::tiles
