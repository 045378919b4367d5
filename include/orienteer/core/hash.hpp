#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>

#include "orienteer/core/fields.hpp"

namespace orienteer::detail {

/// Folds one word into a running hash. The top bits of the result depend on every bit of both.
constexpr std::uint64_t absorb(std::uint64_t hash, std::uint64_t word) {
  const std::uint64_t mixed = hash ^ word;
  return (mixed ^ (mixed >> 32)) * 0x9E3779B97F4A7C15U;
}

template <class Word>
Word load_bytes(const unsigned char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

inline std::uint64_t absorb_bytes(std::uint64_t hash, const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  hash += size * 0xC2B2AE3D27D4EB4FU;
  // Overlapping loads cover a ragged end without a loop over single bytes.
  if (size >= 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) hash = absorb(hash, load_bytes<std::uint64_t>(bytes + at));
    return absorb(hash, load_bytes<std::uint64_t>(bytes + size - 8));
  }
  if (size >= 4) {
    const std::uint64_t tail = load_bytes<std::uint32_t>(bytes + size - 4);
    return absorb(hash, tail << 32 | load_bytes<std::uint32_t>(bytes));
  }
  if (size == 0) return hash;
  return absorb(hash, std::uint64_t{bytes[0]} << 16 | std::uint64_t{bytes[size / 2]} << 8 | bytes[size - 1]);
}

template <class T>
concept WholeValue = (std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) <= sizeof(std::uint64_t);

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
std::uint64_t absorb_value(std::uint64_t hash, const T& value) {
  if constexpr (WholeValue<T>) {
    return absorb(hash, static_cast<std::uint64_t>(value));
  } else if constexpr (requires {
                         requires std::ranges::contiguous_range<const T>;
                         requires WholeValue<std::ranges::range_value_t<const T>>;
                         requires requires { typename T::traits_type; } || !requires { std::hash<T>{}; };
                       }) {
    return absorb_bytes(hash, std::ranges::data(value),
                        std::ranges::size(value) * sizeof(std::ranges::range_value_t<const T>));
  } else if constexpr (requires { std::hash<T>{}(value); }) {
    return absorb(hash, std::hash<T>{}(value));
  } else if constexpr (Optional<T>) {
    return value ? absorb_value(hash + 1, *value) : absorb(hash, 0);
  } else if constexpr (std::ranges::range<const T> && requires { typename T::hasher; }) {
    // Equal unordered containers may list their items in different orders.
    std::uint64_t sum = 0;
    for (const auto& item : value) sum += absorb(absorb_value(1, item), 0);
    return absorb(hash, sum);
  } else if constexpr (std::ranges::range<const T>) {
    for (const auto& item : value) hash = absorb_value(hash + 1, item);
    return hash;
  } else if constexpr (HasFields<T>) {
    return with_fields(value, [&](const auto&... field) {
      ((hash = absorb_value(hash, field)), ...);
      return hash;
    });
  } else {
    static_assert(std::has_unique_object_representations_v<T>,
                  "orienteer: this State cannot be hashed by itself; give the problem "
                  "`std::size_t hash(const State&) const`");
    return absorb_bytes(hash, &value, sizeof value);
  }
}

template <class T>
inline constexpr bool is_array_of_whole_values = false;
template <WholeValue T, std::size_t Size>
inline constexpr bool is_array_of_whole_values<std::array<T, Size>> = std::is_integral_v<T> && Size > 0;

/// As `a == b`, which for a short array or string would cost a call.
template <class T>
bool are_equal(const T& a, const T& b) {
  if constexpr (is_array_of_whole_values<T> || std::is_same_v<T, std::string>) {
    const std::size_t size = a.size() * sizeof(a[0]);
    if (a.size() != b.size()) return false;
    if (size < 4 || size > 16) return a == b;
    const auto differences = [&]<class Word>(Word /*type*/, std::size_t at) {
      return load_bytes<Word>(reinterpret_cast<const unsigned char*>(a.data()) + at) ^
             load_bytes<Word>(reinterpret_cast<const unsigned char*>(b.data()) + at);
    };
    if (size < 8) return (differences(std::uint32_t{}, 0) | differences(std::uint32_t{}, size - 4)) == 0;
    return (differences(std::uint64_t{}, 0) | differences(std::uint64_t{}, size - 8)) == 0;
  } else {
    return a == b;
  }
}

}  // namespace orienteer::detail
