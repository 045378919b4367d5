#pragma once

// Which node of OPEN goes first.

#include <cstdint>

namespace orienteer {

enum class Queueing : std::uint8_t { by_key, oldest_first, newest_first };

/// Which node goes first among those of equal f. A node reached more cheaply counts as new.
enum class Ties : std::uint8_t {
  any,     ///< Whatever is fastest, which may be several nodes at a time.
  oldest,  ///< First come, first served.
  newest,
  deepest,  ///< Greatest g, then newest.
};

namespace detail {

/// The order of a named tie rule, for entries with a `key`, a `g` and an `age`.
struct Later {
  Ties ties;
  bool operator()(const auto& a, const auto& b) const {
    if (a.key != b.key) return a.key > b.key;
    if (ties == Ties::deepest && a.g != b.g) return a.g < b.g;
    return ties == Ties::oldest ? a.age > b.age : a.age < b.age;
  }
};

}  // namespace detail
}  // namespace orienteer
