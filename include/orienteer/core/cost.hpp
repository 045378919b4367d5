#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

#include "orienteer/core/error.hpp"
#include "orienteer/core/system.hpp"

namespace orienteer {

/// The cost of no path. A heuristic returns it for a dead end.
template <class Cost>
inline constexpr Cost infinite_cost =
    std::numeric_limits<Cost>::has_infinity ? std::numeric_limits<Cost>::infinity() : std::numeric_limits<Cost>::max();

/// Floating costs closer than this, relatively, are equal: sums of the same steps in another order
/// must not reopen a node or start another iteration.
template <std::floating_point Cost>
inline constexpr Cost cost_tolerance = static_cast<Cost>(sizeof(Cost) <= sizeof(float) ? 5e-7 : 1e-13);

/// Whether `a` is less than `b` by more than rounding.
template <class Cost>
constexpr bool cheaper(Cost a, Cost b) {
  if constexpr (std::floating_point<Cost>) {
    return a < b * (1 - cost_tolerance<Cost>);
  } else {
    return a < b;
  }
}

/// A ceiling that shuts out `cost`, which must be above zero, and lets in whatever is clearly cheaper.
template <class Cost>
constexpr Cost just_below(Cost cost) {
  if constexpr (std::floating_point<Cost>) {
    return cost * (1 - 2 * cost_tolerance<Cost>);
  } else {
    return static_cast<Cost>(cost - 1);
  }
}

/// The sum of two costs that are not negative, or infinite_cost if it does not fit.
template <class Cost>
constexpr Cost saturating_add(Cost a, Cost b) {
  if constexpr (std::floating_point<Cost>) {
    return a + b;
  } else {
    return b >= infinite_cost<Cost> - a ? infinite_cost<Cost> : static_cast<Cost>(a + b);
  }
}

namespace detail {

[[noreturn]] ORIENTEER_OUT_OF_LINE inline void throw_overflow() {
  throw SearchError("cost overflow: a path costs more than the problem's Cost type can hold");
}

/// Whether a value of type `From` can be a `Cost`. Whole numbers up to the width of `int` pass, so that
/// literals work with a narrow Cost; their range is checked when they arrive.
template <class From, class Cost>
concept FitsCost =
    std::is_arithmetic_v<From> &&
    (std::floating_point<Cost> ? std::integral<From> || sizeof(From) <= sizeof(Cost)
                               : std::integral<From> && (sizeof(From) <= sizeof(Cost) || sizeof(From) <= sizeof(int)));

/// False for a negative number, for NaN and for a whole number that `Cost` cannot hold.
template <class Cost, class From>
constexpr bool is_valid_cost(From value) {
  if constexpr (std::is_signed_v<From>) {
    if (!(value >= 0)) return false;
  }
  if constexpr (std::integral<Cost>) {
    return static_cast<unsigned long long>(value) <= static_cast<unsigned long long>(infinite_cost<Cost>);
  }
  return true;
}

}  // namespace detail

/// The sum of two costs that are not negative. Throws SearchError if it does not fit.
template <class Cost>
constexpr Cost add_costs(Cost a, Cost b) {
  const Cost sum = saturating_add(a, b);
  if (sum == infinite_cost<Cost>) [[unlikely]]
    detail::throw_overflow();
  return sum;
}

}  // namespace orienteer
