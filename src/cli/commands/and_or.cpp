#include "orienteer/solvers/and_or.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"

namespace orienteer::cli {
namespace {

constexpr Named<Combine> combine_names[] = {{"sum", Combine::sum}, {"max", Combine::max}};
constexpr Named<std::optional<bool>> estimate_choices[] = {{"auto", std::nullopt}, {"none", false}, {"table", true}};

struct AndOrCommand {
  std::string file;
  std::string encoding;
  std::optional<std::string> from;
  std::optional<bool> wants_estimates;
  and_or::Options options;
  and_or::Graph graph;
  Report report;

  /// Returns the heuristic's name.
  std::string_view settle(and_or::Options& own, std::optional<bool> wanted) const {
    const bool has_table = std::ranges::any_of(graph.nodes, [](const auto& node) { return node.estimate != 0; });
    const bool applies = has_table && own.method == and_or::Method::ao_star;
    if (wanted.value_or(false) && !applies) throw InputError("the heuristic 'table' is for aostar, with a line of h");
    own.uses_estimates = wanted.value_or(applies);
    return own.uses_estimates ? "table" : "none";
  }

  [[nodiscard]] int compare() const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      and_or::Options own = options;
      own.method = parse_choice(and_or::method_names, contender.algorithm);
      const std::string_view heuristic =
          settle(own, contender.heuristic.empty() ? std::nullopt : parse_choice(estimate_choices, contender.heuristic));
      return [=, this](std::size_t /*instance*/, const Limits& limits) {
        const and_or::Answer answer = and_or::solve(graph, own, limits);
        return Measurement::of(answer, heuristic, answer.cost, 0);
      };
    };
    return report.compare({"bfs,dfs,aostar", {"1"}, enter, options.method != and_or::Method::ao_star});
  }

  [[nodiscard]] std::string introduction() const {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string> dead_ends;
    for (const auto& node : graph.nodes) {
      if (node.ways.empty() && !node.is_goal) dead_ends.push_back(input::printable(node.name));
    }
    const std::string size = counted(graph.nodes.size(), "node");
    if (dead_ends.empty() || dead_ends.size() > most_listed) return tr("{}.\n\n", size);
    return tr("{}. Not a goal, and with no way to solve it: {}.\n\n", size, fmt::join(dead_ends, ", "));
  }

  [[nodiscard]] std::string verdict(const and_or::Answer& answer, const Outcome& outcome) const {
    const std::string start = input::printable(graph.nodes[graph.start].name);
    if (answer.status == Status::unsolvable) return tr("{}: unsolvable.", start);
    if (!answer) return tr("{}: {}.", start, outcome.stop());
    const std::string cost = cost_text(answer.cost);
    const std::string solved = options.combine == Combine::sum ? tr("{}: solved at cost {} by sum", start, cost)
                                                               : tr("{}: solved at cost {} by max", start, cost);
    if (answer.optimal) return tr("{}, the least possible.", solved);
    if (!options.uses_estimates) return tr("{}, not proved the least.", solved);
    return tr("{}, not the least for sure: the estimates may be too high. No solution costs less than {}.", solved,
              cost_text(answer.lower_bound));
  }

  [[nodiscard]] std::string describe(const and_or::Answer& answer, const Outcome& outcome) const {
    const auto name_of = [&](std::size_t step) { return input::printable(graph.nodes[answer.steps[step].state].name); };
    std::string text = introduction() + verdict(answer, outcome) + '\n';
    if (!answer || report.style().no_path) return text;
    std::vector<bool> is_shown(answer.steps.size());
    return text + outline(std::size_t{0}, [&](std::size_t index, std::vector<std::size_t>& below) {
             const auto& step = answer.steps[index];
             if (step.parts.empty()) return tr("{}: a goal", name_of(index));
             if (is_shown[index]) return tr("{}: as above", name_of(index));
             is_shown[index] = true;
             below = step.parts;
             std::vector<std::string> names(step.parts.size());
             std::ranges::transform(step.parts, names.begin(), name_of);
             return tr("{} -> {}, cost {}", name_of(index), fmt::join(names, " + "), cost_text(step.cost));
           });
  }

  void add_fields(const and_or::Answer& answer, JsonLine& line) const {
    line.add("cost", answer.cost);
    line.add("optimal", answer.optimal);
    line.add("lower_bound", answer.lower_bound);
    if (!answer || report.style().no_path) return;
    line.add_list("solution", answer.steps, [&](const auto& step) {
      line.add_object({}, [&] {
        line.add("node", graph.nodes[step.state].name);
        line.add("cost", step.cost);
        line.add_list("parts", step.parts,
                      [&](std::size_t part) { line.add({}, graph.nodes[answer.steps[part].state].name); });
      });
    });
  }

  int run() {
    ReadSummary summary;
    graph = and_or::read_graph(file, encoding, &summary);
    if (from) {
      graph.start = std::ranges::find(graph.nodes, *from, &and_or::Graph::Node::name) - graph.nodes.begin();
      if (graph.start == graph.nodes.size()) throw InputError(tr("--from: there is no node {}", input::quoted(*from)));
    }
    if (report.compares()) return compare();
    const std::string_view heuristic = settle(options, wants_estimates);
    options.onlooker = report.begin(1, {file});
    options.on_progress = report.progress();
    report.say(summary_line(summary));
    const and_or::Answer answer = and_or::solve(graph, options, report.limits());
    const Outcome outcome(answer, answer.optimal, name_in(and_or::method_names, options.method), heuristic);
    report.explain(outcome, [&] { return verdict(answer, outcome); }, graph.nodes[graph.start].name,
                   {{"cost", std::string(name_in(combine_names, options.combine))}});
    report.print(outcome, [&](JsonLine& line) { add_fields(answer, line); }, [&] { return describe(answer, outcome); });
    return report.finish();
  }
};

void declare_and_or(Command& command) {
  const auto self = std::make_shared<AndOrCommand>();
  command.argument("FILE", "Lines like 'A -> B + C | D' and 'goal: C, D'", store_in(self->file));
  declare_encoding(command, self->encoding);
  command.group("Search");
  command.option("--from", "NODE", "The problem to solve (default: the file's start)", store_in(self->from));
  command.option("--algorithm", "NAME", "aostar (default), or bfs or dfs with solved and unsolvable labels",
                 [self](const std::string& text) { self->options.method = parse_choice(and_or::method_names, text); });
  command.option("--heuristic", "NAME", "auto, none, or table for the file's estimates",
                 [self](const std::string& text) { self->wants_estimates = parse_choice(estimate_choices, text); });
  command.option("--cost", "sum|max", "Of the parts of an AND (default: sum)",
                 [self](const std::string& text) { self->options.combine = parse_choice(combine_names, text); });
  self->report.declare(command, true);
  command.examples(
      "  orienteer and-or examples/and-or.txt --trace\n"
      "  orienteer and-or examples/and-or.txt --cost max --draw graph.svg");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand and_or_command() { return {"and-or", "Find the cheapest solution of an AND/OR graph", declare_and_or}; }

}  // namespace orienteer::cli
