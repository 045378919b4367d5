#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "orienteer/core/heuristic_report.hpp"
#include "orienteer/search/distances.hpp"

namespace orienteer {
namespace detail {

/// The steps among explored states, against their arrows.
template <class C>
struct StepsBack {
  using State = NodeId;
  using Cost = C;
  static constexpr std::size_t no_step = -1;
  struct Step {
    std::size_t earlier;  // The last step before this one that leads to the same node.
    NodeId from;
    Cost cost;
  };

  void add(NodeId from, NodeId to, Cost cost) {
    steps.push_back({std::exchange(last_step_to[to], steps.size()), from, cost});
  }

  void successors(NodeId node, auto&& emit) const {
    for (std::size_t at = last_step_to[node]; at != no_step; at = steps[at].earlier)
      emit(steps[at].from, steps[at].cost);
  }
  static NodeId index(NodeId node) { return node; }
  [[nodiscard]] NodeId index_count() const { return static_cast<NodeId>(last_step_to.size()); }

  std::vector<Step> steps;
  std::vector<std::size_t> last_step_to;
};

/// As estimate(), but one below zero is no error. It is given as it is, or as 0 if the Cost type has no sign.
template <class P>
CostOf<P> signed_estimate(const P& problem, const StateOf<P>& state, double* negative = nullptr) {
  const auto value = problem.heuristic(state);
  if (!(static_cast<double>(value) < 0)) return checked_estimate<CostOf<P>>(value, state);
  if (negative != nullptr) *negative = static_cast<double>(value);
  return std::is_signed_v<CostOf<P>> ? static_cast<CostOf<P>>(value) : CostOf<P>{0};
}

template <class P>
class HeuristicChecker {
  using State = StateOf<P>;
  using Cost = CostOf<P>;

  /// Towards the goals, without which no estimate can be judged, but not trusting a claim of a dead end.
  struct ByEstimate : Order {
    static constexpr bool keeps_first_path = true;
    static constexpr bool key_is_arbitrary = true;
    Cost key(const State& state, Cost /*g*/, Cost /*h*/) const { return signed_estimate(*problem, state); }
    const P* problem;
  };

  struct Selections : Observer {
    static constexpr bool wants_estimates() { return false; }
    static constexpr bool wants_dropped() { return false; }
    void on_select(const auto& visit) { ids.push_back(visit.id); }
    std::vector<NodeId> ids;
  };

 public:
  explicit HeuristicChecker(const P& problem)
      : problem_(problem), search_(without_goal(problem), AnyOf<State>{}, ByEstimate{{}, &problem}) {}

  /// Checks up to `most` states around the starts. Returns Stop::none if that is all there are.
  template <class Start>
  Stop examine(const Start& start, Budget& budget, std::uint64_t most) {
    search_.reset(start);
    const auto& nodes = search_.nodes();
    StepsBack<Cost> back;
    AnyOf<NodeId> goals;
    Stop stop = Stop::none;
    // The steps are checked a few nodes behind the search, so a limit stops both, and little that was explored is lost.
    do {
      const std::uint64_t turn = std::min<std::uint64_t>(most, 16);
      most -= turn;
      stop = search_.advance_untimed(budget, infinite_cost<Cost>, turn);
      for (NodeId id = back.index_count(); id < nodes.size(); ++id) {
        back.last_step_to.push_back(back.no_step);
        if (is_goal(problem_, nodes[id].state())) goals.states.push_back(id);
      }
      for (const NodeId id : search_.observer().ids) {
        if (nodes[id].closed()) check_steps_from(id, back);
      }
      search_.observer().ids.clear();
    } while (stop == Stop::nodes && most > 0);
    if (goals.states.empty()) return stop;

    // A search that was cut short has a moment more for the distances. Those that it settles in that time are right.
    const double seconds = (stop == Stop::interrupt ? 0 : std::max(0.0, budget.seconds_left())) + 0.25;
    const auto to_goal = distances(std::move(back), goals, {.seconds = seconds});
    for (const auto& [id, distance] : to_goal.list()) {
      const Cost guess = signed_estimate(problem_, nodes[id].state());
      if (is_worst(guess, distance, worst_excess_)) report.overestimate = {nodes[id].state(), guess, distance};
    }
    return stop == Stop::none ? to_goal.stopped() : stop;
  }

  /// One of the states that were explored last: the first, or any.
  [[nodiscard]] const State& explored(bool is_any) {
    return search_.nodes()[is_any ? static_cast<NodeId>(random_() % search_.nodes().size()) : 0].state();
  }

  /// Where a random walk ends.
  State wander(State state, std::size_t length) {
    for (; length > 0; --length) {
      State chosen = state;
      std::uint64_t seen = 0;
      for_each_successor(problem_, state, [&](const State& next, Cost /*step*/, auto&& /*action*/) {
        if (random_() % ++seen == 0) chosen = next;
      });
      state = std::move(chosen);
    }
    return state;
  }

  HeuristicReport<State, Cost> report;

 private:
  void check_steps_from(NodeId id, StepsBack<Cost>& back) {
    const State& state = search_.nodes()[id].state();
    ++report.states;
    double negative = 0;
    const Cost before = signed_estimate(problem_, state, &negative);
    if (negative < (report.negative ? report.negative->estimate : 0)) report.negative = {state, negative};
    for_each_successor(problem_, state, [&](const State& next, Cost step, auto&& /*action*/) {
      const NodeId to = search_.nodes().find(search_.problem(), next);
      if (to != no_node) back.add(id, to, step);
      const Cost after = signed_estimate(problem_, next);
      if (is_worst(before, after < 0 ? static_cast<Cost>(after + step) : saturating_add(after, step), worst_drop_))
        report.drop = {state, next, before, after, step};
    });
  }

  static bool is_worst(Cost claimed, Cost allowed, Cost& worst) {
    // An estimate is worked out otherwise than a sum of steps, so it may differ by more than one rounding. Integers
    // are not rounded, so a difference of 1 always counts.
    if constexpr (std::floating_point<Cost>) {
      if (claimed - allowed < 1 || claimed > largest_exact_integer<Cost>)
        allowed += std::abs(allowed) * 16 * cost_tolerance<Cost>;
    }
    if (claimed <= allowed || claimed - allowed <= worst) return false;
    worst = static_cast<Cost>(claimed - allowed);
    return true;
  }

  const P& problem_;
  BestFirstSearch<WithoutGoal<const P&>, ByEstimate, Selections> search_;
  std::mt19937_64 random_{1};
  Cost worst_drop_ = 0;
  Cost worst_excess_ = 0;
};

}  // namespace detail

/// Whether the heuristic is admissible and consistent on the states that `start` leads to. It enumerates up to
/// `limits.nodes` of them (default 1,000,000). If there are more, it checks a quarter as many again around the ends of
/// random walks, which are the same each time.
template <class P, class Start = StateOf<P>>
HeuristicReport<StateOf<P>, CostOf<P>> check_heuristic(const P& problem, const Start& start, Limits limits = {}) {
  static_assert(HasHeuristic<P>, "orienteer: a problem needs `Cost heuristic(const State&) const` to have it checked");
  constexpr std::uint64_t sample_size = 1000;
  const std::uint64_t most = std::exchange(limits.nodes, std::nullopt).value_or(1'000'000);
  // The steps and distances take about twice the memory of the search.
  limits.memory = limits.memory.value_or(default_memory_limit()) / 3;
  Budget budget(limits);
  detail::HeuristicChecker<P> checker(problem);
  Stop stop = checker.examine(start, budget, most);
  checker.report.is_complete = stop == Stop::none;
  checker.report.stopped = stop;
  if (stop != Stop::nodes) return std::move(checker.report);
  const StateOf<P> origin = checker.explored(false);
  for (std::uint64_t sample = 0; stop == Stop::nodes && sample < most / 4 / sample_size; ++sample) {
    // Most walks drift on from the last sample, and some begin again, where a goal is more likely to be in reach.
    const StateOf<P>& from = sample % 3 == 0 ? origin : checker.explored(true);
    const Stop again = checker.examine(checker.wander(from, std::size_t{2} << sample % 10), budget, sample_size);
    if (again != Stop::none) checker.report.stopped = stop = again;
  }
  return std::move(checker.report);
}

}  // namespace orienteer
