#pragma once

// AND/OR search, each strategy in one call. and_or/graph.hpp says what such a problem is.

#include "orienteer/search/and_or/ao_star.hpp"
#include "orienteer/search/and_or/labelling.hpp"

namespace orienteer {

/// Some solution graph, by labelling nodes solved and unsolvable.
template <class P, class Watcher = Observer>
AndOrResultOf<P> problem_reduction(const P& problem, const StateOf<P>& start, const Limits& limits = {},
                                   const ReductionOptions& options = {}, Watcher&& watcher = {}) {
  return ReductionSearch<P, Watcher&>(problem, start, options, watcher).run(limits);
}

/// The cheapest solution graph, if the heuristic never overestimates.
template <class P, class Watcher = Observer>
AndOrResultOf<P> ao_star(const P& problem, const StateOf<P>& start, const Limits& limits = {},
                         Combine combine = Combine::sum, Watcher&& watcher = {}) {
  return AoStarSearch<P, Watcher&>(problem, start, combine, watcher).run(limits);
}

}  // namespace orienteer
