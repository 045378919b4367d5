#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace orienteer {

/// A value with the word that the command line and results use for it.
template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

/// The first name that `names` has for a value.
template <class Value, std::size_t Count>
constexpr std::string_view name_in(const Named<Value> (&names)[Count], Value value) {
  for (const auto& named : names) {
    if (named.value == value) return named.name;
  }
  return {};
}

/// A choice that a search was run with, as the heading of a trace gives it.
struct Setting {
  std::string name;
  std::string value;
};

}  // namespace orienteer
