#pragma once

#include <cstdint>
#include <vector>

#include "orienteer/core/result.hpp"
#include "orienteer/solvers/chip/design.hpp"
#include "orienteer/solvers/strategy.hpp"

namespace orienteer::chip {

/// A straight piece of wire, from its left or lower end.
struct Segment {
  Cell from;
  Cell to;
  bool operator==(const Segment&) const = default;
};

struct Options {
  std::uint64_t seed = 0;  ///< Of the order in which nets are rerouted.
  OnProgress on_progress{};
};

/// The best routing found: least overflow, then least wire. It has no routes if a limit came before every net had one.
struct Routing : Counters {
  Status status = Status::limit;  ///< `solved` once every net is connected, with or without overflow.
  Stop stopped = Stop::none;
  std::int64_t overflow = 0;  ///< Wires above capacity, summed over the edges of the grid.
  int worst_overflow = 0;     ///< On any one edge.
  std::int64_t wirelength = 0;
  std::int64_t lower_bound = 0;  ///< On the wirelength: half the perimeter of each net's bounding box.
  bool optimal = false;          ///< Nothing overflows, and the wirelength is the bound.
  int rounds = 0;                ///< Of ripping up and rerouting.

  /// A tree for each net. Its segments meet only at their ends, and each pin is at one.
  std::vector<std::vector<Segment>> routes;
  /// At y * width + x: the wires from (x, y) to (x + 1, y), and to (x, y + 1).
  std::vector<int> horizontal_wires;
  std::vector<int> vertical_wires;

  explicit operator bool() const { return status == Status::solved; }
};

/// Routes each net by A*, and reroutes while the price of crowded edges rises, until nothing overflows or that stops
/// helping. Uses one thread. Unless time or an interrupt ends it, the same call gives the same routes. Throws
/// InputError for a faulty design, and for a cost limit.
Routing route(const Design& design, const Options& options = {}, const Limits& limits = {});

}  // namespace orienteer::chip
