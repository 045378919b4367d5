#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>
#include <type_traits>

#include "orienteer/core/error.hpp"
#include "orienteer/platform/compiler.hpp"

namespace orienteer {

/// The cost of no path. A heuristic returns it for a dead end.
template <class Cost>
inline constexpr Cost infinite_cost =
    std::numeric_limits<Cost>::has_infinity ? std::numeric_limits<Cost>::infinity() : std::numeric_limits<Cost>::max();

/// It stands for an infinite estimate where that must not count as a dead end, and is shown as infinity.
inline constexpr double greatest_estimate = 1e300;

/// Floating costs closer than this, relatively, are equal: sums of the same steps in another order
/// must not reopen a node or start another iteration.
template <std::floating_point Cost>
inline constexpr Cost cost_tolerance = static_cast<Cost>(sizeof(Cost) <= sizeof(float) ? 5e-7 : 1e-13);

/// A floating type holds every integer up to this: 2^53 for double, and 2^24 for float.
template <std::floating_point Cost>
inline constexpr Cost largest_exact_integer = 2 / std::numeric_limits<Cost>::epsilon();

/// Whether `a` is less than `b` by more than rounding. Sums of integers are not rounded, so where the type holds them
/// exactly, a difference of 1 always counts.
template <class Cost>
constexpr bool cheaper(Cost a, Cost b) {
  if constexpr (std::floating_point<Cost>) {
    return a < b && (a < b * (1 - cost_tolerance<Cost>) || (b - a >= 1 && b <= largest_exact_integer<Cost>));
  } else {
    return a < b;
  }
}

/// As cheaper(), where one of the two is a sum of so many steps, each of which may have been rounded.
template <class Cost>
constexpr bool clearly_cheaper(Cost a, Cost b, [[maybe_unused]] std::size_t steps) {
  if constexpr (std::floating_point<Cost>) b *= 1 - static_cast<Cost>(steps) * std::numeric_limits<Cost>::epsilon();
  return cheaper(a, b);
}

/// A ceiling that shuts out `cost`, which must be above zero, and lets in whatever is clearly cheaper.
template <class Cost>
constexpr Cost just_below(Cost cost) {
  if constexpr (std::floating_point<Cost>) {
    const Cost beyond_rounding = cost * (1 - 2 * cost_tolerance<Cost>);
    return cost <= largest_exact_integer<Cost> ? std::max(beyond_rounding, cost - 1) : beyond_rounding;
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

/// Whether a value of type `From` can be a `Cost`. Integers up to the width of `int` pass, so that
/// literals work with a narrow Cost; their range is checked when they arrive.
template <class From, class Cost>
concept FitsCost =
    std::is_arithmetic_v<From> &&
    (std::floating_point<Cost> ? std::integral<From> || sizeof(From) <= sizeof(Cost)
                               : std::integral<From> && (sizeof(From) <= sizeof(Cost) || sizeof(From) <= sizeof(int)));

/// A character or an action in the place of a cost is a slip, though C++ would convert it.
template <class From, class Cost, class Action>
concept LooksLikeAction = std::same_as<From, Action> ||
                          (!std::same_as<From, Cost> && (std::same_as<From, char> || std::same_as<From, wchar_t> ||
                                                         std::same_as<From, char16_t> || std::same_as<From, char32_t>));

/// False for a negative number, for NaN and for an integer that `Cost` cannot hold exactly.
template <class Cost, class From>
constexpr bool is_valid_cost(From value) {
  if constexpr (std::is_signed_v<From>) {
    if (!(value >= 0)) return false;
  }
  if constexpr (std::integral<Cost>) {
    return static_cast<unsigned long long>(value) <= static_cast<unsigned long long>(infinite_cost<Cost>);
  } else if constexpr (std::integral<From> && std::numeric_limits<From>::digits > std::numeric_limits<Cost>::digits) {
    return value <= static_cast<From>(largest_exact_integer<Cost>);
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

/// Adds up the steps of a path whose costs are integers held in doubles. Throws SearchError once the sum passes 2^53,
/// where paths of different costs could no longer be told apart.
constexpr double add_integer_costs(double sum, double step) {
  if (step > largest_exact_integer<double> - sum)
    throw SearchError("cost overflow: integer costs are exact up to 2^53, and a path costs more than that");
  return sum + step;
}

}  // namespace orienteer
