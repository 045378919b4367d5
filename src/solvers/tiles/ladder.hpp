#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "solvers/tiles/patterns/store.hpp"

namespace orienteer::tiles {

/// Decides when better tables pay: once the search time spent without them, and that to be expected from the
/// boards still waiting, equals their price. So the total is within a small factor of the best choice in hindsight.
/// Time is reckoned from node counts, which makes one thread's choices repeatable.
class Ladder {
 public:
  /// What to search with now, and what to change to.
  struct Rung {
    std::shared_ptr<const PatternProblem> problem;  ///< Null for the Manhattan distance.
    std::uint64_t nodes = Budget::no_node_limit;    ///< How many expansions make `next` pay.
    TableRequest next;
    bool next_needs_building = false;
  };

  explicit Ladder(TableStore& store) : store_(store) {}

  /// So many more boards are to be solved.
  void expect(std::size_t boards);
  void begin_board();

  /// `goal` has no pattern size. Sizes above `largest`, and tables that would overrun the budget, are not offered.
  Rung rung(const TableRequest& goal, int largest, Budget& budget);

  void record(const TableRequest& goal, const Rung& rung, std::uint64_t expanded);
  void climb(const TableRequest& goal, int pattern_size, std::shared_ptr<const PatternProblem> problem);
  /// The cache turned out not to hold what it seemed to.
  void forget_prices(const TableRequest& goal);

 private:
  struct Standing {
    int pattern_size = 0;
    std::shared_ptr<const PatternProblem> problem;
    double seconds = 0;                                      // Searching at this size.
    std::optional<std::map<int, TableStore::Price>> prices;  // Of the larger sizes.
  };

  TableStore& store_;
  std::mutex mutex_;
  std::map<TableRequest, Standing> standings_;
  std::size_t boards_begun_ = 0;
  std::size_t boards_waiting_ = 0;
};

}  // namespace orienteer::tiles
