#pragma once

#include <type_traits>

#include "orienteer/core/limits.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/core/result.hpp"

namespace orienteer::detail {

/// Adds the time it lives to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& total) : total_(total) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { total_ += seconds_since(start_); }

 private:
  double& total_;
  Clock::time_point start_ = Clock::now();
};

/// What every search object offers on top of its own `advance(Budget&)` and `result()`.
template <class Search>
class Runnable {
 public:
  /// Searches on from where it stopped, within new limits.
  auto run(const Limits& limits = {}) {
    Budget budget(limits);
    static_cast<Search&>(*this).advance(budget);
    return static_cast<Search&>(*this).result();
  }

  /// Goes on to just after the next expansion. False once the search is over.
  bool step() {
    Budget budget({.nodes = 1});
    return static_cast<Search&>(*this).advance(budget) == Stop::nodes;
  }
};

/// A search for a path, which has `report(Result&)`.
template <class Search, class Problem>
class Resumable : public Runnable<Search> {
  static_assert(check_members<std::remove_cvref_t<Problem>>());

 public:
  /// What is known so far.
  ResultOf<Problem> result() {
    ResultOf<Problem> known;
    static_cast<Search&>(*this).report(known);
    return known;
  }

 private:
  friend Search;
  Resumable() = default;
};

}  // namespace orienteer::detail
