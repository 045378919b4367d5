#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "orienteer/core/cost.hpp"
#include "orienteer/core/limits.hpp"
#include "orienteer/core/problem.hpp"

namespace orienteer {

enum class Status : std::uint8_t {
  solved,       ///< There is a path, though `stopped` may say that the search for a better one was cut short.
  unsolvable,   ///< No path exists.
  limit,        ///< A limit ended the search with no path; `stopped` says which.
  interrupted,  ///< It was cancelled with no path.
};

constexpr std::string_view to_string(Status status) {
  constexpr std::string_view names[] = {"solved", "unsolvable", "limit", "interrupted"};
  return names[static_cast<std::size_t>(status)];
}

constexpr Status status_of(bool has_path, Stop stop) {
  if (has_path) return Status::solved;
  if (stop == Stop::none) return Status::unsolvable;
  return stop == Stop::interrupt ? Status::interrupted : Status::limit;
}

/// Totals since the search was made or reset.
struct Counters {
  std::uint64_t expanded = 0;   ///< Nodes whose successors were asked for.
  std::uint64_t generated = 0;  ///< Successors produced, duplicates included and skipped moves not.
  std::uint64_t reopened = 0;   ///< Nodes moved from CLOSED back to OPEN.
  std::uint64_t stored = 0;     ///< The most nodes held at once.
  double seconds = 0;
};

template <class State, class Cost, class Action>
struct Path {
  std::vector<State> path;          ///< From a start to a goal, both included.
  std::vector<Action> actions;      ///< One a step, if the problem declares an Action.
  Cost cost = infinite_cost<Cost>;  ///< The sum of the steps.
};

template <class State, class Cost, class Action>
struct Result : Path<State, Cost, Action>, Counters {
  Status status = Status::limit;
  Stop stopped = Stop::none;
  bool optimal = false;  ///< No path is cheaper.
  Cost lower_bound = 0;  ///< No path costs less than this.
  /// `optimal`, `lower_bound` and `unsolvable` hold provided that the heuristic never overestimates.
  bool assumes_admissible = false;
  /// With no path: the way to the state with the least estimate, or without a heuristic to a recent one.
  std::vector<State> partial_path;

  explicit operator bool() const { return status == Status::solved; }
};

template <class P>
using PathOf = Path<StateOf<P>, CostOf<P>, ActionOf<P>>;
template <class P>
using ResultOf = Result<StateOf<P>, CostOf<P>, ActionOf<P>>;

namespace detail {

/// Fills in the actions and the cost of `found.path` by asking for each step again and taking the
/// cheapest of parallel edges. So no node stores an action, and the steps always add up to the cost.
/// Returns false if `Informed` and the heuristic overestimates what is left somewhere on the path.
template <bool Informed, class P>
bool price_path(const P& problem, PathOf<P>& found) {
  using Cost = CostOf<P>;
  constexpr bool has_actions = !std::is_same_v<ActionOf<P>, NoAction>;
  found.cost = 0;
  found.actions.clear();
  Cost greatest_f = 0;
  for (std::size_t at = 0;; ++at) {
    if constexpr (Informed) {
      greatest_f = std::max(greatest_f, saturating_add(found.cost, estimate(problem, found.path[at])));
    }
    if (at + 1 == found.path.size()) break;
    Cost step = 1;
    if constexpr (!has_actions && HasStepCost<P>) {
      step = problem.step_cost(found.path[at], found.path[at + 1]);
    } else if constexpr (has_actions || !HasUnitCost<P>) {
      step = infinite_cost<Cost>;
      if constexpr (has_actions) found.actions.emplace_back();
      for_each_successor(problem, found.path[at], [&](const auto& next, Cost cost, [[maybe_unused]] auto&& action) {
        if (cost >= step || !(next == found.path[at + 1])) return;
        step = cost;
        if constexpr (has_actions) found.actions.back() = std::forward<decltype(action)>(action);
      });
      if (step == infinite_cost<Cost>) {
        throw SearchError("`successors` does not give the step from " + describe(found.path[at]) + " to " +
                          describe(found.path[at + 1]) + " that the search took; it must answer alike each time");
      }
    }
    found.cost = add_costs(found.cost, step);
  }
  if constexpr (std::floating_point<Cost>) {
    // Each step of the sum may have been rounded.
    greatest_f *= 1 - static_cast<Cost>(found.path.size()) * std::numeric_limits<Cost>::epsilon();
  }
  return !cheaper(found.cost, greatest_f);
}

/// Completes a result that holds its path, if any, and its lower bound.
template <bool Informed, class P>
void conclude(const P& problem, ResultOf<P>& result, const Counters& counters, Stop stop) {
  static_cast<Counters&>(result) = counters;
  result.status = status_of(!result.path.empty(), stop);
  result.stopped = stop;
  constexpr bool is_in_doubt = Informed && HasHeuristic<P> && !IsAdmissible<P>;
  result.assumes_admissible = is_in_doubt;
  result.optimal = false;
  if (result.path.empty()) {
    result.actions.clear();
    result.cost = infinite_cost<CostOf<P>>;
    if (stop == Stop::none) result.lower_bound = result.cost;
  } else if (price_path<is_in_doubt>(problem, result)) {
    result.optimal = !cheaper(result.lower_bound, result.cost);
    if (result.optimal) result.lower_bound = result.cost;
  } else {
    result.lower_bound = 0;  // The bound came from a heuristic that this very path refutes.
  }
}

}  // namespace detail
}  // namespace orienteer
