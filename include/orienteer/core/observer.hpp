#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace orienteer {

/// Numbers the nodes of a best-first or beam search in the order they were first reached.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max() >> 1;

/// A node as an observer sees it. `state` is valid only during the call.
template <class State, class Cost>
struct Visit {
  const State& state;
  Cost g;
  Cost h;                   ///< 0 if the strategy uses no heuristic.
  double f = 0;             ///< What the strategy ranks or bounds the node by.
  NodeId id = no_node;      ///< Not in depth-first strategies, which store no nodes.
  NodeId parent = no_node;  ///< Likewise. For a successor, the node it came from this time.
  std::size_t depth = 0;    ///< Only in depth-first strategies.
};

/// What became of a successor.
enum class Fate : std::uint8_t {
  added,         ///< New: it went on OPEN, or below its parent in a depth-first search.
  dropped,       ///< Known, and the known path stays.
  repointed,     ///< On OPEN, and now reached more cheaply.
  reopened,      ///< Moved from CLOSED back to OPEN.
  passed_down,   ///< Stays on CLOSED, and its descendants get the saving.
  dead_end,      ///< Its estimate is infinite.
  on_path,       ///< Depth-first: it would close a cycle.
  beyond_bound,  ///< Depth-first: its f is above the bound.
};

/// Derive from this and declare the events you want; the calls are bound at compile time.
struct Observer {
  /// Set this to false to spare the heuristic calls that only fill in `h` and `f` for the observer.
  static constexpr bool wants_estimates = true;

  /// A node was taken, to be tested and then expanded.
  void on_select(const auto& /*visit*/) {}
  void on_successor(const auto& /*visit*/, Fate /*fate*/) {}
  /// All successors of the selected node have been dealt with.
  void on_expanded() {}
  /// A depth-first search starts over with this bound on depth or on f.
  void on_iteration(double /*bound*/) {}
  /// A depth-first search leaves the node at this depth.
  void on_backtrack(std::size_t /*depth*/) {}
};

namespace detail {
template <class Watcher>
inline constexpr bool is_watching = !std::is_same_v<std::remove_cvref_t<Watcher>, Observer>;
}

}  // namespace orienteer
