#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cli/console.hpp"
#include "cli/explanation.hpp"
#include "cli/search_options.hpp"
#include "cli/totals.hpp"
#include "orienteer/solvers/tiles.hpp"

namespace orienteer::cli {

/// Prints solutions as JSON, as a page for one board, or as a few lines each for many.
class TilesPrinter {
 public:
  struct Style : OutputOptions {
    bool boards = false;       ///< Draw the board after every move.
    bool shows_start = false;  ///< In a list, since the user has not seen random boards.
    /// What to suggest after a solution that is not proved shortest.
    bool suggests_optimal = false;
    bool suggests_time_limit = false;
  };

  TilesPrinter(Console& console, const Style& style, std::size_t count, const Explanation& explanation)
      : console_(console), style_(style), count_(count), explanation_(explanation) {}

  void print(const tiles::Puzzle& puzzle, const tiles::Board& goal, const tiles::Solution& solution);
  /// Sums up a list, and returns the exit status.
  int finish();

 private:
  [[nodiscard]] std::string hint() const;
  void print_json(const tiles::Puzzle& puzzle, const tiles::Solution& solution);
  void print_page(const tiles::Board& start, const tiles::Board& goal, const tiles::Solution& solution);
  [[nodiscard]] std::string path_lines(const tiles::Board& start, const tiles::Solution& solution,
                                       std::string_view indent) const;

  Console& console_;
  Style style_;
  std::size_t count_;
  const Explanation& explanation_;
  std::optional<tiles::Board> goal_;  // The last one printed.
  std::string goal_text_;
  Totals totals_;
  std::uint64_t moves_ = 0;
  int unproved_squares_ = 0;  // Of the largest board whose solution may not be the shortest.
};

}  // namespace orienteer::cli
