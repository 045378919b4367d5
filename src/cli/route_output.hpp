#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"
#include "cli/explanation.hpp"
#include "cli/search_options.hpp"
#include "cli/totals.hpp"
#include "orienteer/solvers/route.hpp"
#include "output/json_line.hpp"

namespace orienteer::cli {

/// To 12 digits, so that 0.1 + 0.2 is 0.3.
std::string cost_text(double cost);

/// Prints what routes on graphs and on grids have in common, and leaves the rest to the command.
class RoutePrinter {
 public:
  /// The time taken to load counts as the first route's preparation.
  RoutePrinter(Console& console, const OutputOptions& style, std::size_t count, double load_seconds,
               const Explanation& explanation)
      : console_(console), style_(style), count_(count), load_seconds_(load_seconds), explanation_(explanation) {}

  /// A line that only plain output has.
  void introduce(const std::string& text);

  /// `add_fields(line)` adds the command's own JSON. `describe()` gives the ends, as "A to B", and then any more lines.
  void print(const RouteSummary& route, const std::function<void(JsonLine&)>& add_fields,
             const std::function<std::vector<std::string>()>& describe);

  /// Returns the exit status.
  int finish(const Limits& limits);

  /// Follows each cost in plain output.
  std::string_view unit;

 private:
  [[nodiscard]] bool is_plain() const { return !style_.json && !explanation_.is_whole_output(); }
  [[nodiscard]] std::string verdict(const RouteSummary& route) const;

  Console& console_;
  OutputOptions style_;
  std::size_t count_;
  double load_seconds_;
  const Explanation& explanation_;
  Totals totals_;
};

}  // namespace orienteer::cli
