#include "cli/route_output.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/wording.hpp"

namespace orienteer::cli {

std::string cost_text(double cost) { return fmt::format("{:.{}g}", cost, cost < 1e12 ? 12 : 17); }

void RoutePrinter::introduce(const std::string& text) {
  if (is_plain()) console_.print(text + "\n\n");
}

std::string RoutePrinter::verdict(const RouteSummary& route) const {
  if (route.status == Status::unsolvable) return "there is no route.";
  const std::string cost = fmt::format("cost {}{}", cost_text(route.cost), unit);
  if (route.optimal) return cost + ", the least possible.";
  const std::string bound =
      route.lower_bound > 0 ? fmt::format(" No route costs less than {}{}.", cost_text(route.lower_bound), unit) : "";
  const std::string stop = fmt::format("stopped by {}.", cause_of(route.stopped));
  if (!route) return stop + bound;
  return cost + (route.stopped == Stop::none ? ", not proved the least." : ", then " + stop) + bound;
}

void RoutePrinter::print(const RouteSummary& route, const std::function<void(JsonLine&)>& add_fields,
                         const std::function<std::vector<std::string>()>& describe) {
  const double prepare_seconds = route.prepare_seconds + std::exchange(load_seconds_, 0);
  totals_.add(route.status, route.optimal, route, prepare_seconds);
  console_.count_done(totals_.count(), count_);
  if (style_.json) {
    JsonLine line;
    line.add("id", fmt::format_int(totals_.count()).c_str());
    line.add_outcome(route.status, route.stopped);
    line.add("cost", route.cost);
    line.add("optimal", route.optimal);
    line.add("lower_bound", route.lower_bound);
    add_fields(line);
    line.add("algorithm", route.algorithm);
    line.add("heuristic", route.heuristic);
    line.add_counters(route, prepare_seconds);
    explanation_.add_steps(line);
    console_.print(line.finish());
  }
  if (!is_plain()) return;
  const std::string_view indent = count_ > 1 ? "  " : "";
  std::vector<std::string> lines = describe();
  lines.front() =
      fmt::format("{}{}: {}", count_ > 1 ? fmt::format("{}: ", totals_.count()) : "", lines.front(), verdict(route));
  lines.push_back(fmt::format("{}{}: {}", route.algorithm,
                              route.heuristic == "none" ? "" : fmt::format(" with {}", route.heuristic),
                              counters_line(route, prepare_seconds)));
  console_.print(fmt::format("{}\n", fmt::join(lines, fmt::format("\n{}", indent))));
}

int RoutePrinter::finish(const Limits& limits) {
  if (is_plain() && count_ > 1) console_.print(totals_.summary(count_, with_commas(count_) + " queries", ""));
  console_.flush();
  return *limits.cancel ? exit_interrupted : totals_.exit_status();
}

}  // namespace orienteer::cli
