#pragma once

// The terms shared by the parts of the bounded depth-first procedure. A walker explores a tree under a
// bound, a sweep shares one whole tree among walkers, and the search chooses the bounds.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "orienteer/core/cost.hpp"

namespace orienteer::detail {

inline constexpr std::size_t any_depth = std::numeric_limits<std::size_t>::max();

template <class Cost>
struct Bound {
  Cost f = infinite_cost<Cost>;   ///< Nodes above this are not visited.
  std::size_t depth = any_depth;  ///< Nodes at this depth are tested but not expanded.
};

/// Why a walker returned.
enum class Pause : std::uint8_t {
  exhausted,  ///< Its tree is finished.
  goal,       ///< Its trail ends in a goal.
  subtree,    ///< Its trail ends in a node left for another walker.
  quota,      ///< It has expanded as many nodes as it was asked to.
  budget,     ///< A limit stopped it.
};

/// What walkers have seen under one bound.
template <class Cost>
struct Tally {
  static constexpr std::size_t profiled_depths = 64;

  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t stored = 0;
  Cost least_pruned = infinite_cost<Cost>;   ///< The least f above the bound.
  Cost least_cut_off = infinite_cost<Cost>;  ///< No path through a node at the depth bound costs less.
  std::array<std::uint64_t, profiled_depths> expanded_at{};

  void count_expansions(std::size_t depth, std::uint64_t count) {
    expanded += count;
    if (depth < profiled_depths) expanded_at[depth] += count;
  }

  void add(const Tally& other) {
    expanded += other.expanded;
    generated += other.generated;
    stored += other.stored;
    least_pruned = std::min(least_pruned, other.least_pruned);
    least_cut_off = std::min(least_cut_off, other.least_cut_off);
    for (std::size_t depth = 0; depth < profiled_depths; ++depth) expanded_at[depth] += other.expanded_at[depth];
  }
};

}  // namespace orienteer::detail
