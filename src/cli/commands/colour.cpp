#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/constraint_options.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"
#include "orienteer/solvers/graph/colouring.hpp"
#include "orienteer/solvers/graph/reading.hpp"

namespace orienteer::cli {
namespace {

struct ColourCommand {
  std::string file;
  graph::ReadOptions reading;
  ReadSummary summary;
  graph::ColouringOptions options;
  Report report;

  [[nodiscard]] int compare(const graph::Graph& graph) const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      const graph::ColouringOptions own{applied_to(options, contender), options.colours};
      return [&graph, own](std::size_t /*instance*/, const Limits& limits) {
        const graph::Colouring found = graph::colour(graph, own, limits);
        return Measurement::of(found, found.heuristic, found.colours, 0);
      };
    };
    return report.compare({"backtracking,forward-checking,arc-consistency,arc-consistency:weighted-degree,auto",
                           {"1"},
                           enter,
                           options.method != ConstraintMethod::automatic});
  }

  [[nodiscard]] std::string verdict(const graph::Colouring& found, const Outcome& outcome) const {
    if (found.status == Status::unsolvable)
      return tr("There is no colouring with {}.", counted(options.colours.value_or(0), "colour"));
    const std::string bound = found.lower_bound > 0 ? tr(" It takes at least {}.", found.lower_bound) : "";
    if (!found) return tr("No colouring: {}.", outcome.stop()) + bound;
    const std::string colours = counted(found.colours, "colour");
    if (found.optimal) return tr("{}, the fewest possible.", colours);
    if (found.stopped == Stop::none) return tr("{}, not proved the fewest.", colours) + bound;
    return tr("{}, then {}.", colours, outcome.stop()) + bound;
  }

  [[nodiscard]] std::string describe(const graph::Graph& graph, const graph::Colouring& found,
                                     const Outcome& outcome) const {
    std::string text = counted(graph.size(), "node");
    if (found.edges != 0) text += tr(", ") + counted(found.edges, "edge");
    if (found.loops != 0) text += tr("; {} from a node to itself skipped", with_commas(found.loops));
    text += tr(". ") + summary_line(summary) + '\n' + verdict(found, outcome) + '\n';
    if (!found || report.style().no_path) return text;
    std::vector<std::vector<std::string>> classes(found.colours);
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
      classes[found.values[vertex] - 1].push_back(input::printable(graph.names()[vertex]));
    for (int colour = 0; colour < found.colours; ++colour)
      text += fmt::format("{}: {}\n", colour + 1, fmt::join(classes[colour], ", "));
    return text;
  }

  int run() {
    const graph::Graph graph = graph::read_graph_to_colour(file, reading, &summary);
    if (report.compares()) return compare(graph);
    options.onlooker = report.begin(1, {file});
    options.on_progress = report.progress();
    const graph::Colouring found = graph::colour(graph, options, report.limits());
    const Outcome outcome(found, found.optimal, found.algorithm, found.heuristic);
    report.explain(outcome, [&] { return verdict(found, outcome); }, input::name_of(file),
                   {{"colours", std::to_string(options.colours.value_or(found.lower_bound))}});
    const auto add_fields = [&](JsonLine& line) {
      found ? line.add("cost", found.colours) : line.add_null("cost");
      line.add("optimal", found.optimal);
      line.add("lower_bound", found.lower_bound);
      if (!found || report.style().no_path) return;
      line.add_list("solution", found.values, [&](int colour) { line.add({}, colour); });
      Vertex vertex = 0;
      line.add_list("nodes", found.values, [&](int /*colour*/) { line.add({}, graph.names()[vertex++]); });
    };
    report.print(outcome, add_fields, [&] { return describe(graph, found, outcome); });
    return report.finish();
  }
};

void declare_colour(Command& command) {
  const auto self = std::make_shared<ColourCommand>();
  command.argument("FILE", "A DIMACS .col graph, or any file that graph reads", store_in(self->file));
  declare_graph_reading(command, self->reading);
  declare_constraint_options(command, self->options);
  command.option("--colours", "K", "Take any colouring with at most K", [self](const std::string& text) {
    self->options.colours = static_cast<int>(parse_count(text, 1, graph::max_vertices));
  });
  self->report.declare(command);
  command.examples(
      "  orienteer colour examples/australia.csv\n"
      "  orienteer colour examples/australia.csv --colours 3 --algorithm forward-checking --trace\n"
      "  orienteer colour large.col --time-limit 60");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand colour_command() { return {"colour", "Colour a graph with the fewest colours", declare_colour}; }

}  // namespace orienteer::cli
