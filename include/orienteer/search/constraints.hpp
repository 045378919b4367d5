#pragma once

// Constraint problems, each strategy in one call. constraints/model.hpp says how to state one.

#include <span>
#include <type_traits>

#include "orienteer/search/constraints/backtracking.hpp"
#include "orienteer/search/constraints/min_conflicts.hpp"

namespace orienteer {

/// The first solution, or proof that there is none.
template <class Watcher = Observer>
Solutions backtrack(const ConstraintModel& model, const Limits& limits = {}, const BacktrackingOptions& options = {},
                    Watcher&& watcher = {}) {
  return BacktrackingSearch<Watcher&>(model, options, watcher).run(limits);
}

/// The count is whole only if the result is `complete`.
template <class Watcher = Observer>
Solutions count_solutions(const ConstraintModel& model, const Limits& limits = {},
                          const BacktrackingOptions& options = {}, Watcher&& watcher = {}) {
  BacktrackingSearch<Watcher&> search(model, options, watcher);
  search.reset({}, all_solutions);
  return search.run(limits);
}

/// Calls `take(std::span<const int> values)` for each solution, until it returns false, if it returns anything.
template <class Take, class Watcher = Observer>
Solutions for_each_solution(const ConstraintModel& model, Take take, const Limits& limits = {},
                            const BacktrackingOptions& options = {}, Watcher&& watcher = {}) {
  BacktrackingSearch<Watcher&> search(model, options, watcher);
  search.reset({}, all_solutions);
  search.on_solution([&](std::span<const int> values) {
    if constexpr (std::is_void_v<decltype(take(values))>) {
      take(values);
      return true;
    } else {
      return static_cast<bool>(take(values));
    }
  });
  return search.run(limits);
}

/// Some solution, by repairing a complete assignment. Where there is none, only a limit ends it.
template <class Watcher = Observer>
Solutions min_conflicts(const ConstraintModel& model, const Limits& limits = {},
                        const MinConflictsOptions& options = {}, Watcher&& watcher = {}) {
  return MinConflictsSearch<Watcher&>(model, options, watcher).run(limits);
}

}  // namespace orienteer
