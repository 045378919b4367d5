#pragma once

#include <initializer_list>
#include <ranges>
#include <vector>

namespace orienteer {

/// Several states, given where a search takes one. A type of its own, since a State may be a vector too.
template <class State>
struct AnyOf {
  std::vector<State> states;
};

template <class State>
AnyOf<State> any_of(std::initializer_list<State> states) {
  return {states};
}

template <std::ranges::input_range States>
AnyOf<std::ranges::range_value_t<States>> any_of(const States& states) {
  return {{std::ranges::begin(states), std::ranges::end(states)}};
}

namespace detail {

/// Calls `visit(const State&)` for one state, or for each of an AnyOf.
template <class State, class Given, class Visit>
void for_each_state(const Given& given, Visit visit) {
  if constexpr (requires { []<class T>(const AnyOf<T>&) {}(given); }) {
    for (const auto& state : given.states) visit(State(state));
  } else {
    visit(State(given));
  }
}

}  // namespace detail
}  // namespace orienteer
