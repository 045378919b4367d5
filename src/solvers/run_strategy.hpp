#pragma once

// Turns a Strategy chosen at run time into one of the engine's searches.

#include <functional>
#include <utility>

#include "orienteer/search/strategies.hpp"
#include "orienteer/solvers/strategy.hpp"

namespace orienteer {

/// What a solver hands to a piece of long work.
struct Run {
  Budget budget;
  const OnProgress& on_progress;
  /// Asked again as the work goes on, since a batch frees threads towards its end.
  const std::function<unsigned()>& threads;

  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
};

/// Advances a search a tenth of a second at a time, which changes none of its decisions, and reports between
/// times. `HasQuickBound` says that its lower bound takes no pass over the nodes.
template <bool HasQuickBound>
auto run_in_slices(auto&& search, Run& run) {
  while (true) {
    if constexpr (requires { search.set_threads(1U); }) search.set_threads(run.threads());
    Budget slice = run.budget;
    slice.end_within(0.1);
    const Stop stop = search.advance(slice);
    run.budget.set_nodes_left(slice.nodes_left());
    if (stop != Stop::time || run.budget.seconds_left() <= 0) return search.result();
    Progress progress{"searching", search.counters().expanded};
    if constexpr (HasQuickBound) progress.lower_bound = static_cast<double>(search.lower_bound());
    run.report(progress);
  }
}

inline BestFirstOptions best_first_options(const Strategy& strategy) {
  return {strategy.ties.value_or(Ties::any), strategy.on_cheaper_path.value_or(OnCheaperPath::reopen),
          strategy.goal_test.value_or(GoalTest::selection)};
}

/// For the algorithms that is_blind() names.
template <class P, class Start>
ResultOf<P> run_blind(const P& problem, const Start& start, const Strategy& strategy, Run& run) {
  const BestFirstOptions options = best_first_options(strategy);
  switch (strategy.algorithm) {
    case Algorithm::bfs:
      return run_in_slices<false>(BestFirstSearch(problem, start, BreadthFirst{}, options), run);
    case Algorithm::dfs:
      return run_in_slices<false>(BestFirstSearch(problem, start, DepthFirst{}, options), run);
    case Algorithm::dls:
      return run_in_slices<false>(DepthFirstSearch(problem, start, DepthLimited{strategy.depth_limit.value_or(0)}),
                                  run);
    case Algorithm::ids:
      return run_in_slices<true>(DepthFirstSearch(problem, start, IterativeDeepening{}), run);
    default:
      return run_in_slices<true>(BestFirstSearch(problem, start, UniformCost{}, options), run);
  }
}

/// For the algorithms that go from the start alone with a heuristic.
template <class P, class Start>
ResultOf<P> run_informed(const P& problem, const Start& start, const Strategy& strategy, Run& run) {
  const BestFirstOptions options = best_first_options(strategy);
  switch (strategy.algorithm) {
    case Algorithm::greedy:
      return run_in_slices<false>(BestFirstSearch(problem, start, Greedy{}, options), run);
    case Algorithm::anytime:
      return run_in_slices<false>(
          AnytimeSearch(problem, start, strategy.weight.value_or(2), [](const auto& /*better*/) {}, options), run);
    case Algorithm::idastar:
      return run_in_slices<true>(DepthFirstSearch(problem, start, IdaStar{}, {strategy.ties.has_value()}), run);
    case Algorithm::branch_and_bound:
      return run_in_slices<false>(DepthFirstSearch(problem, start, BranchAndBound{}), run);
    case Algorithm::beam:
      return run_in_slices<false>(BeamSearch(problem, start, strategy.beam_width.value_or(1000)), run);
    default:
      if (const double weight = strategy.weight.value_or(1); weight != 1) {
        return run_in_slices<false>(BestFirstSearch(problem, start, WeightedAStar(weight), options), run);
      }
      return run_in_slices<true>(BestFirstSearch(problem, start, AStar{}, options), run);
  }
}

}  // namespace orienteer
