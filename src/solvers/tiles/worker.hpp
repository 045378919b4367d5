#pragma once

#include <functional>

#include "solvers/tiles/climber.hpp"
#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/pursuit.hpp"

namespace orienteer::tiles {

inline cluster::Team& team_of(const Options& options) {
  return options.team != nullptr ? *options.team : cluster::Team::of_one();
}

/// Whether the work must be in a form that can be saved or sent.
inline bool is_shared(const Options& options) { return !options.checkpoint.empty() || team_of(options).size() > 1; }

/// Whether the search for one board is an IDA* that may take its subtrees in any order.
inline bool is_divisible(const Options& options) {
  const Algorithm algorithm = options.strategy.algorithm;
  return !options.strategy.ties && options.order.empty() && options.onlooker == nullptr &&
         (algorithm == Algorithm::idastar ||
          (algorithm == Algorithm::automatic && options.heuristic != Heuristic::none));
}

/// What one thread needs to solve boards. Most are settled by a short opening, which one process does alone.
class Worker {
 public:
  Worker(const Options& options, TableStore& store, Ladder& ladder)
      : options_(options), store_(store), ladder_(ladder), climber_(store, ladder) {}

  Solution solve(const Board& start, const Board& goal, const Limits& limits, const std::function<unsigned()>& threads);

  Standing open(const Board& start, const Board& goal, Run& run);
  /// For a standing that goes on. All ranks of the company call this together.
  void go_on(const Board& start, const Board& goal, Standing& standing, Run& run, const Company& company);

 private:
  Standing choose_and_search(const Board& start, const Board& goal, Run& run);
  Standing open_large(const NamedSearch& search);
  [[nodiscard]] Heuristic heuristic_for(Algorithm algorithm, int squares) const;
  Solution search_as_named(const NamedSearch& search);
  Solution search_with_tables(const NamedSearch& search);

  const Options& options_;
  TableStore& store_;
  Ladder& ladder_;
  Climber climber_;
};

}  // namespace orienteer::tiles
