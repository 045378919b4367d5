#include "orienteer/solvers/hanoi.hpp"

#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"

namespace orienteer::cli {
namespace {

struct HanoiCommand {
  hanoi::Puzzle puzzle;
  hanoi::Options options;
  Report report;

  [[nodiscard]] int compare() const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      hanoi::Options own{.by_reduction = contender.algorithm == "reduction", .lists_moves = false};
      if (!own.by_reduction) {
        const Algorithm algorithm = parse_choice(algorithm_names, contender.algorithm);
        own.strategy = adapted(options.strategy, algorithm);
        if (algorithm != Algorithm::automatic) own.strategy = as_taught(own.strategy);
      }
      if (!contender.heuristic.empty()) own.heuristic = parse_choice(hanoi::heuristic_names, contender.heuristic);
      return [this, own](std::size_t /*instance*/, const Limits& limits) {
        const hanoi::Answer answer = hanoi::solve(puzzle, own, limits);
        const auto depth = static_cast<std::size_t>(answer.decomposition.empty() ? answer.cost : 0);
        return Measurement::of(answer, answer.heuristic, static_cast<double>(answer.cost), depth);
      };
    };
    return report.compare({"bfs,dfs,ids,bidirectional,greedy,astar,reduction",
                           {"1"},
                           enter,
                           options.by_reduction || options.strategy.algorithm != Algorithm::automatic});
  }

  [[nodiscard]] std::string title() const {
    return fmt::format("({}) → ({})", puzzle.start, fmt::join(puzzle.goals, "), ("));
  }

  /// A subproblem that comes up again is spelled out only in a small tree.
  static std::string tree_of(const hanoi::Answer& answer) {
    using Node = std::pair<std::size_t, int>;  // A step, and its smallest disc.
    std::set<Node> shown;
    return outline(Node{0, 1}, [&](Node node, std::vector<Node>& below) {
      const auto& step = answer.decomposition[node.first];
      std::string text = translated_afterwards(hanoi::describe(step.state, node.second));
      if (step.parts.empty()) return text;
      const bool is_repeated = !shown.insert(node).second && answer.cost > 15;
      for (std::size_t at = 0; !is_repeated && at < step.parts.size(); ++at) {
        if (answer.decomposition[step.parts[at]].cost != 0)
          below.emplace_back(step.parts[at], node.second + (at % 2 != 0 ? step.action : 0));
      }
      return tr("{}: {}", text, counted(step.cost, "move")) + (is_repeated ? tr(", as above") : "");
    });
  }

  [[nodiscard]] std::string verdict(const hanoi::Answer& answer, const Outcome& outcome) const {
    const std::string ends = tr("From {} to {}", puzzle.start, fmt::join(puzzle.goals, translated(" or ")));
    if (answer.status != Status::solved) return tr("{}: {}.", ends, outcome.stop());
    const std::string moves = tr("{}: {}", ends, counted(answer.cost, "move"));
    return answer.optimal ? tr("{}, the fewest possible.", moves) : tr("{}, not proved the fewest.", moves);
  }

  [[nodiscard]] std::string describe(const hanoi::Answer& answer, const Outcome& outcome) const {
    const double states = std::pow(puzzle.pegs, puzzle.discs);
    std::string text =
        tr("{} on {} pegs: {} states, {} operators.\n\n", counted(puzzle.discs, "disc"), puzzle.pegs,
           states < 1e15 ? with_commas(std::llround(states)) : fmt::format("{}^{}", puzzle.pegs, puzzle.discs),
           with_commas(puzzle.discs * puzzle.pegs * (puzzle.pegs - 1)));
    text += verdict(answer, outcome) + '\n';
    if (answer.status != Status::solved || report.style().no_path) return text;
    if (options.by_reduction || std::ssize(answer.moves) != answer.cost) return text + tree_of(answer);
    for (const auto [disc, from, to] : answer.moves) text += tr("disc {} from {} to {}\n", disc, from, to);
    return text;
  }

  void add_fields(const hanoi::Answer& answer, JsonLine& line) const {
    const bool is_solved = answer.status == Status::solved;
    is_solved ? line.add("cost", answer.cost) : line.add_null("cost");
    line.add("optimal", answer.optimal);
    line.add("lower_bound", answer.lower_bound);
    if (!is_solved || report.style().no_path) return;
    const auto add_number = [&](auto number) { line.add({}, number); };
    if (std::ssize(answer.moves) == answer.cost) {
      line.add_list("moves", answer.moves, [&](hanoi::Move move) {
        line.add_list({}, std::array{move.disc, move.from, move.to}, add_number);
      });
    }
    if (answer.decomposition.empty()) return;
    line.add_list("decomposition", answer.decomposition, [&](const auto& step) {
      line.add_object({}, [&] {
        line.add("from", step.state.from);
        line.add("to", step.state.to);
        line.add("cost", step.cost);
        line.add_list("parts", step.parts, add_number);
      });
    });
  }

  int run() {
    puzzle = hanoi::spelled_out(puzzle);
    if (report.compares()) return compare();
    options.onlooker = report.begin(1);
    options.on_progress = report.progress();
    options.lists_moves = !report.style().no_path;
    const hanoi::Answer answer = hanoi::solve(puzzle, options, report.limits());
    const Outcome outcome(answer, answer.optimal, answer.algorithm, answer.heuristic);
    if (report.is_observed()) {
      Strategy strategy = options.strategy;
      if (!options.by_reduction) strategy.algorithm = parse_choice(algorithm_names, answer.algorithm);
      report.explain(
          outcome, [&] { return verdict(answer, outcome); }, title(),
          options.by_reduction ? Settings{} : settings_of(strategy, answer.heuristic, ""));
    }
    report.print(outcome, [&](JsonLine& line) { add_fields(answer, line); }, [&] { return describe(answer, outcome); });
    return report.finish();
  }
};

void declare_hanoi(Command& command) {
  const auto self = std::make_shared<HanoiCommand>();
  command.argument("DISCS", "From 1 to 60", [self](const std::string& text) {
    self->puzzle.discs = static_cast<int>(parse_count(text, 1, hanoi::most_discs));
  });
  command.group("Puzzle");
  command.option("--pegs", "N", "From 3 (default) to 8", [self](const std::string& text) {
    self->puzzle.pegs = static_cast<int>(parse_count(text, 3, hanoi::most_pegs));
  });
  command.option("--from", "PEGS", "A peg, or one for each disc from the smallest, as 121 (default: 1)",
                 store_in(self->puzzle.start));
  command.repeated_option("--to", "PEGS", "Likewise; repeat it for several goals (default: the last peg)",
                          self->puzzle.goals);
  command.group("Search");
  command.flag("--reduction", "Reduce it to subproblems, and show their tree", self->options.by_reduction);
  declare_strategy(command, self->options.strategy);
  declare_heuristic(command, hanoi::heuristic_names, self->options.heuristic);
  self->report.declare(command, true);
  command.examples(
      "  orienteer hanoi 3 --reduction\n"
      "  orienteer hanoi 2 --to 2 --to 3 --algorithm bfs --trace\n"
      "  orienteer hanoi 10 --pegs 4");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand hanoi_command() { return {"hanoi", "Solve the Towers of Hanoi, by search or by reduction", declare_hanoi}; }

}  // namespace orienteer::cli
