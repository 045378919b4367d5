#pragma once

#include <cstddef>
#include <ranges>
#include <sstream>
#include <string>
#include <type_traits>

#include "orienteer/core/fields.hpp"

namespace orienteer::detail {

/// An estimate of the heap memory behind a value, so that memory limits see strings and vectors.
template <class T>
std::size_t owned_bytes([[maybe_unused]] const T& value) {
  constexpr std::size_t allocation_overhead = 24;
  constexpr std::size_t links_per_item = 32;
  if constexpr (std::is_trivially_copyable_v<T>) {
    return 0;
  } else if constexpr (std::ranges::sized_range<const T>) {
    using Item = std::ranges::range_value_t<const T>;
    std::size_t bytes = 0;
    if constexpr (requires { value.capacity(); }) {
      if (value.capacity() > T().capacity()) bytes = value.capacity() * sizeof(Item) + allocation_overhead;
    } else if constexpr (!TupleLike<T>) {
      bytes = std::ranges::size(value) * (sizeof(Item) + links_per_item + allocation_overhead);
    }
    if constexpr (!std::is_trivially_copyable_v<Item>) {
      for (const auto& item : value) bytes += owned_bytes(item);
    }
    return bytes;
  } else if constexpr (HasFields<T>) {
    return with_fields(value, [](const auto&... field) { return (std::size_t{0} + ... + owned_bytes(field)); });
  } else {
    return 0;
  }
}

/// A value as text, for error messages.
template <class T>
std::string describe(const T& value) {
  constexpr std::size_t long_enough = 200;
  std::ostringstream text;
  const char* separator = "(";
  const auto list = [&](const auto& item) {
    if (text.view().size() < long_enough) text << std::exchange(separator, ", ") << describe(item);
  };
  if constexpr (std::is_integral_v<T>) {
    text << +value;
  } else if constexpr (!std::is_array_v<T> && requires { text << value; }) {
    text << value;
  } else if constexpr (std::is_enum_v<T>) {
    text << static_cast<long long>(value);
  } else if constexpr (std::ranges::range<const T>) {
    for (const auto& item : value) list(item);
    text << (text.view().empty() ? "()" : ")");
  } else if constexpr (HasFields<T>) {
    with_fields(value, [&](const auto&... field) { (list(field), ...); });
    text << ')';
  } else {
    text << "a state";
  }
  return text.str();
}

}  // namespace orienteer::detail
