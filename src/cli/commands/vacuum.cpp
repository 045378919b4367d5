#include "orienteer/solvers/vacuum.hpp"

#include <fmt/format.h>

#include <map>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"

namespace orienteer::cli {
namespace {

struct VacuumCommand {
  vacuum::World world;
  std::optional<int> squares;
  bool is_sensorless = false;
  bool is_local = false;
  vacuum::Options options;
  Report report;

  [[nodiscard]] int compare() const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      const Algorithm algorithm = parse_choice(algorithm_names, contender.algorithm);
      vacuum::Options own{adapted(options.strategy, algorithm)};
      if (algorithm != Algorithm::automatic) own.strategy = as_taught(own.strategy);
      if (!contender.heuristic.empty()) own.heuristic = parse_choice(vacuum::heuristic_names, contender.heuristic);
      return [this, own](std::size_t /*instance*/, const Limits& limits) {
        const vacuum::Answer answer = vacuum::solve(world, own, limits);
        return Measurement::of(answer, answer.heuristic, static_cast<double>(answer.cost), answer.cost);
      };
    };
    return report.compare(
        {"bfs,dfs,ids,greedy,astar,idastar", {"1"}, enter, options.strategy.algorithm != Algorithm::automatic});
  }

  [[nodiscard]] std::string start() const {
    return fmt::format("{}:{}", world.at == 0 ? "?" : std::to_string(world.at.value_or(0)), world.dirt);
  }

  /// The actions up to the next choice, and the step at which they end.
  static std::pair<std::vector<std::string_view>, std::size_t> stretch_from(const vacuum::Answer& answer,
                                                                            std::size_t step) {
    std::vector<std::string_view> actions;
    for (;; step = answer.plan[step].branches[0].step) {
      if (!answer.plan[step].action.empty()) actions.push_back(answer.plan[step].action);
      if (answer.plan[step].branches.size() != 1) return {actions, step};
    }
  }

  /// A choice that is reached in more than one way is labelled, and spelled out once.
  static std::string tree_of(const vacuum::Answer& answer) {
    std::vector<int> ways(answer.plan.size());
    for (const vacuum::Step& step : answer.plan) {
      if (step.branches.size() < 2) continue;
      for (const auto& branch : step.branches) ++ways[stretch_from(answer, branch.step).second];
    }
    std::map<std::size_t, std::size_t> labels;
    return outline(vacuum::Step::Branch{}, [&](const vacuum::Step::Branch& branch, auto& below) {
      auto [actions, last] = stretch_from(answer, branch.step);
      std::ranges::transform(actions, actions.begin(), translated);
      const auto& choices = answer.plan[last].branches;
      std::string text = branch.seen.empty() ? "" : tr("if {} then ", translated_afterwards(branch.seen));
      text += !actions.empty()  ? fmt::to_string(fmt::join(actions, translated(", ")))
              : choices.empty() ? tr("stop")
                                : tr("look");
      if (choices.empty()) return text;
      if (ways[last] > 1) {
        const auto [label, is_new] = labels.try_emplace(last, labels.size() + 1);
        if (!is_new) return tr("{}, and go on as after [{}]", text, label->second);
        text += fmt::format(" [{}]", label->second);
      }
      below = choices;
      return text;
    });
  }

  static std::string verdict(const vacuum::Answer& answer, const Outcome& outcome) {
    if (answer.status == Status::unsolvable) return tr("No plan is sure to clean every square.");
    if (answer.status != Status::solved) return tr("No plan: {}.", outcome.stop());
    std::string actions = counted(answer.cost, "action");
    if (answer.branches) actions = tr("{} at worst", actions);
    return answer.optimal ? tr("{}, the fewest possible.", actions) : tr("{}, not proved the fewest.", actions);
  }

  [[nodiscard]] std::string describe(const vacuum::Answer& answer, const Outcome& outcome) const {
    std::string text = tr("{}: {} states. The robot starts in {}{}.\n\n", counted(world.squares, "square"),
                          with_commas(world.squares << world.squares), start(),
                          answer.starts > 1 ? tr(", which is any of {}", with_commas(answer.starts)) : "");
    text += verdict(answer, outcome) + '\n';
    return answer.status != Status::solved || report.style().no_path ? text : text + tree_of(answer);
  }

  void add_fields(const vacuum::Answer& answer, JsonLine& line) const {
    const bool is_solved = answer.status == Status::solved;
    is_solved ? line.add("cost", answer.cost) : line.add_null("cost");
    line.add("optimal", answer.optimal);
    answer.status == Status::unsolvable ? line.add_null("lower_bound") : line.add("lower_bound", answer.lower_bound);
    line.add("start", start());
    if (!is_solved || report.style().no_path) return;
    if (!answer.branches) {
      return line.add_list("actions", stretch_from(answer, 0).first,
                           [&](std::string_view action) { line.add({}, action); });
    }
    line.add_list("plan", answer.plan, [&](const vacuum::Step& step) {
      line.add_object({}, [&] {
        if (!step.action.empty()) line.add("action", step.action);
        if (step.branches.size() == 1) return line.add("next", step.branches[0].step);
        if (step.branches.empty()) return;
        line.add_object("if", [&] {
          for (const auto& branch : step.branches) line.add(branch.seen, branch.step);
        });
      });
    });
  }

  int run() {
    if (is_sensorless && is_local) throw InputError("give --sensorless or --local, not both");
    world.sensor = is_sensorless ? vacuum::Sensor::none : is_local ? vacuum::Sensor::local : vacuum::Sensor::whole;
    world.squares = squares.value_or(world.dirt.empty() ? 2 : static_cast<int>(world.dirt.size()));
    world = vacuum::spelled_out(world);
    if (report.compares()) return compare();
    options.onlooker = report.begin(1);
    options.on_progress = report.progress();
    const vacuum::Answer answer = vacuum::solve(world, options, report.limits());
    const Outcome outcome(answer, answer.optimal, answer.algorithm, answer.heuristic);
    report.explain(
        outcome, [&] { return verdict(answer, outcome); }, start(),
        answer.branches ? Settings{} : settings_of(options.strategy, answer.heuristic, ""));
    report.print(outcome, [&](JsonLine& line) { add_fields(answer, line); }, [&] { return describe(answer, outcome); });
    return report.finish();
  }
};

void declare_vacuum(Command& command) {
  const auto self = std::make_shared<VacuumCommand>();
  command.group("World");
  command.option("--squares", "N", "In the row, up to 12 (default 2)", [self](const std::string& text) {
    self->squares = static_cast<int>(parse_count(text, 1, vacuum::most_squares));
  });
  command.flag("--sensorless", "The robot sees nothing", self->is_sensorless);
  command.flag("--local", "It sees only its own square", self->is_local);
  command.flag("--erratic", "Sucking may clean a neighbour too, or soil a clean square", self->world.is_erratic);
  command.option("--at", "SQUARE", "Where it starts, or ? (default: 1, or ? with --sensorless)",
                 [self](const std::string& text) {
                   self->world.at = text == "?" ? 0 : static_cast<int>(parse_count(text, 1, vacuum::most_squares));
                 });
  command.option("--dirt", "SQUARES", "D, C or ? for each (default: D where it sees them all, and otherwise ?)",
                 store_in(self->world.dirt));
  command.group("Search");
  declare_strategy(command, self->options.strategy);
  declare_heuristic(command, vacuum::heuristic_names, self->options.heuristic);
  self->report.declare(command, true);
  command.examples(
      "  orienteer vacuum --sensorless --algorithm bfs --trace\n"
      "  orienteer vacuum --erratic\n"
      "  orienteer vacuum --local --squares 4");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand vacuum_command() {
  return {"vacuum", "Plan for a cleaning robot that cannot see or be sure of everything", declare_vacuum};
}

}  // namespace orienteer::cli
