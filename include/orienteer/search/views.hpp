#pragma once

// A problem seen another way, for strategies that are built on the OPEN/CLOSED procedure.

#include <cstdint>
#include <type_traits>
#include <utility>

#include "orienteer/core/problem.hpp"

namespace orienteer::detail {

/// The moves of a problem, with no goal and no heuristic. `Held` is the problem or a reference to it.
template <class Held>
struct Goalless {
  using P = std::remove_cvref_t<Held>;
  using State = StateOf<P>;
  using Cost = CostOf<P>;
  using Action = ActionOf<P>;
  static_assert(check_members<P>());

  void successors(const State& state, auto&& emit) const { base().successors(state, emit); }
  [[nodiscard]] bool is_goal(const State& /*state*/) const { return false; }
  [[nodiscard]] std::uint64_t hash(const State& state) const { return hash_state(base(), state); }
  [[nodiscard]] const P& base() const { return problem; }

  Held problem;
};

/// Goalless, keeping the problem's dense index.
template <class Held>
struct IndexedGoalless : Goalless<Held> {
  [[nodiscard]] auto index(const StateOf<Held>& state) const { return this->base().index(state); }
  [[nodiscard]] auto index_count() const { return this->base().index_count(); }
};

template <class Held>
using WithoutGoal = std::conditional_t<HasDenseIndex<Held>, IndexedGoalless<Held>, Goalless<Held>>;

template <class Held>
WithoutGoal<Held> without_goal(Held&& problem) {
  return {Goalless<Held>{std::forward<Held>(problem)}};
}

}  // namespace orienteer::detail
