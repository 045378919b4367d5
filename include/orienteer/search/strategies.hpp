#pragma once

// Each strategy in one call. `start` is a state, or `any_of(states)`. To stop and resume, to step, or to
// reuse memory across queries, make the search object that the call makes.

#include <cstddef>
#include <utility>

#include "orienteer/search/anytime.hpp"
#include "orienteer/search/beam.hpp"
#include "orienteer/search/best_first.hpp"
#include "orienteer/search/bidirectional.hpp"
#include "orienteer/search/depth_first.hpp"

namespace orienteer {

/// The fewest steps.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> breadth_first(const P& problem, const Start& start, const Limits& limits = {},
                          const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, BreadthFirst{}, options, watcher).run(limits);
}

/// Some path, reaching no state twice.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> depth_first(const P& problem, const Start& start, const Limits& limits = {},
                        const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, DepthFirst{}, options, watcher).run(limits);
}

/// The cheapest path, with no heuristic: Dijkstra's algorithm.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> uniform_cost(const P& problem, const Start& start, const Limits& limits = {},
                         const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, UniformCost{}, options, watcher).run(limits);
}

/// Some path, by the least estimate first.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> greedy(const P& problem, const Start& start, const Limits& limits = {},
                   const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, Greedy{}, options, watcher).run(limits);
}

/// The cheapest path, if the heuristic never overestimates.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> astar(const P& problem, const Start& start, const Limits& limits = {}, const BestFirstOptions& options = {},
                  Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, AStar{}, options, watcher).run(limits);
}

/// A path within `weight` times the optimum, if the heuristic never overestimates.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> weighted_astar(const P& problem, const Start& start, double weight, const Limits& limits = {},
                           const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, WeightedAStar(weight), options, watcher).run(limits);
}

/// Some path, by the least `evaluate(state, g)` first.
template <class P, class Start = StateOf<P>, class Evaluate, class Watcher = Observer>
ResultOf<P> algorithm_a(const P& problem, const Start& start, Evaluate evaluate, const Limits& limits = {},
                        const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BestFirstSearch(problem, start, AlgorithmA(std::move(evaluate)), options, watcher).run(limits);
}

/// Better and better paths, each given to `on_better(result)` with its lower bound, ending with the cheapest.
template <class P, class Start = StateOf<P>, class OnBetter, class Watcher = Observer>
ResultOf<P> anytime_astar(const P& problem, const Start& start, double weight, OnBetter on_better,
                          const Limits& limits = {}, const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return AnytimeSearch(problem, start, weight, std::move(on_better), options, watcher).run(limits);
}

/// Some path of at most `depth` steps.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> depth_limited(const P& problem, const Start& start, std::size_t depth, const Limits& limits = {},
                          const DepthFirstOptions& options = {}, Watcher&& watcher = {}) {
  return DepthFirstSearch(problem, start, DepthLimited{depth}, options, watcher).run(limits);
}

/// The fewest steps, in little memory.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> iterative_deepening(const P& problem, const Start& start, const Limits& limits = {},
                                const DepthFirstOptions& options = {}, Watcher&& watcher = {}) {
  return DepthFirstSearch(problem, start, IterativeDeepening{}, options, watcher).run(limits);
}

/// The cheapest path in little memory, if the heuristic never overestimates.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> idastar(const P& problem, const Start& start, const Limits& limits = {},
                    const DepthFirstOptions& options = {}, Watcher&& watcher = {}) {
  return DepthFirstSearch(problem, start, IdaStar{}, options, watcher).run(limits);
}

/// The cheapest path in little memory, with the best so far at a limit. An endless space needs a cost limit.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> branch_and_bound(const P& problem, const Start& start, const Limits& limits = {},
                             const DepthFirstOptions& options = {}, Watcher&& watcher = {}) {
  return DepthFirstSearch(problem, start, BranchAndBound{}, options, watcher).run(limits);
}

/// Some path, or none though one exists, keeping `width` nodes at each depth.
template <class P, class Start = StateOf<P>, class Watcher = Observer>
ResultOf<P> beam(const P& problem, const Start& start, std::size_t width, const Limits& limits = {},
                 Watcher&& watcher = {}) {
  return BeamSearch(problem, start, width, watcher).run(limits);
}

/// The cheapest path, searching from both ends.
template <class P, class Start = StateOf<P>, class Goal = StateOf<P>, class Watcher = Observer>
ResultOf<P> bidirectional(const P& problem, const Start& start, const Goal& goal, const Limits& limits = {},
                          const BestFirstOptions& options = {}, Watcher&& watcher = {}) {
  return BidirectionalSearch(problem, start, goal, options, watcher).run(limits);
}

}  // namespace orienteer
