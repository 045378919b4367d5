#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/explanation.hpp"
#include "cli/common/watchdog.hpp"
#include "cli/common/wording.hpp"
#include "explain/medium.hpp"
#include "language/translation.hpp"
#include "orienteer/explain/drawing.hpp"
#include "orienteer/solvers/chip.hpp"
#include "output/file.hpp"

namespace orienteer::cli {
namespace {

std::string routing_totals(const chip::Routing& routing) {
  const std::string overflow = routing.overflow == 0 ? tr("No overflow")
                                                     : tr("Overflow {} (at most {} on an edge)",
                                                          with_commas(routing.overflow), routing.worst_overflow);
  return tr("{}, wirelength {}", overflow, with_commas(routing.wirelength));
}

std::string routing_verdict(const chip::Routing& routing) {
  if (!routing) return tr("Stopped by {} before every net had a route.", cause_of(routing.stopped));
  if (routing.optimal) return tr("{}, the least possible.", routing_totals(routing));
  return tr("{}{}. No routing is shorter than {}.", routing_totals(routing),
            routing.stopped == Stop::none ? "" : tr(", then stopped by {}", cause_of(routing.stopped)),
            with_commas(routing.lower_bound));
}

void print_routing_json(Console& console, const chip::Design& design, const chip::Routing& routing,
                        double load_seconds) {
  JsonLine line;
  const auto add_total = [&](std::string_view key, std::int64_t total) {
    routing ? line.add(key, total) : line.add_null(key);
  };
  line.add("id", "1");
  line.add_outcome(routing.status, routing.stopped);
  add_total("overflow", routing.overflow);
  add_total("worst_overflow", routing.worst_overflow);
  add_total("wirelength", routing.wirelength);
  add_total("cost", routing.wirelength);
  line.add("optimal", routing.optimal);
  line.add("lower_bound", routing.lower_bound);
  line.add("nets", design.nets.size());
  line.add("rounds", routing.rounds);
  line.add("algorithm", "astar");
  line.add("heuristic", "manhattan");
  line.add_counters(routing, load_seconds);
  console.print(line.finish());
}

struct ChipCommand {
  std::string file;
  std::string encoding;
  std::optional<std::string> routes_file;
  std::vector<std::string> pictures;
  chip::Options options;
  ResourceOptions resources;
  OutputOptions style;

  void check() const {
    if (routes_file) output::check_destination(*routes_file, {&file, 1});
    for (const std::string& picture : pictures) {
      if (picture == routes_file) throw InputError("--output and --draw name the same file");
      if (explain::medium_of(picture) == explain::Medium::dot)
        throw InputError("congestion is drawn to .svg, .png or .html");
      output::check_destination(picture, {&file, 1});
    }
  }

  void write_files(const chip::Design& design, const chip::Routing& routing) const {
    if (routes_file) output::write_file(*routes_file, chip::routes_text(design, routing));
    for (const std::string& picture : pictures) {
      Sketch sketch = chip::sketch_of(design, routing);
      sketch.title = tr("Share of each edge's capacity in use\n{}", routing_totals(routing));
      draw(sketch, picture);
    }
  }

  int run() {
    check();
    const auto began = Clock::now();
    ReadSummary summary;
    const chip::Design design = chip::read_design(file, encoding, &summary);
    Console console;
    options.on_progress = [&](const Progress& progress) { console.show(progress); };
    const double load_seconds = seconds_since(began);
    const Limits limits = begin_work(resources.limits, load_seconds);
    if (!style.json) {
      console.print(tr("{} on a {} by {} grid; an edge holds {} across and {} up. {}\n",
                       counted(design.nets.size(), "net"), design.width, design.height,
                       counted(design.horizontal_capacity, "wire"), design.vertical_capacity, summary_line(summary)));
    }
    const chip::Routing routing = chip::route(design, options, limits);
    if (style.json) {
      print_routing_json(console, design, routing, load_seconds);
    } else {
      console.print(tr("{}\nastar with manhattan, {}: {}\n", routing_verdict(routing), counted(routing.rounds, "round"),
                       counters_line(routing, load_seconds)));
    }
    if (routing) write_files(design, routing);
    console.flush();
    return *limits.cancel ? exit_interrupted : exit_status_of(routing.status);
  }
};

void declare_route(Command& command) {
  const auto self = std::make_shared<ChipCommand>();
  command.argument("FILE", "A design in the ISPD98 text format", store_in(self->file));
  command.group("Files");
  command.option("--output", "FILE", "Write the routes", store_in(self->routes_file));
  command.repeated_option("--draw", "FILE", "A picture of congestion (.svg, .png or .html)", self->pictures);
  declare_encoding(command, self->encoding);
  command.group("Search");
  command.option("--seed", "N", "Of the order in which nets are rerouted (default 0)",
                 [self](const std::string& text) { self->options.seed = parse_count(text); });
  command.group("Limits");
  declare_node_limit(command, self->resources.limits);
  declare_resources(command, self->resources);
  command.group("Output");
  declare_output(command, self->style);
  command.examples(
      "  orienteer route examples/chip.txt --draw congestion.svg\n"
      "  orienteer route ibm01.modified.txt --output ibm01.routes --json");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand route_command() { return {"route", "Route a chip's nets over a grid with capacities", declare_route}; }

}  // namespace orienteer::cli
