#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/report.hpp"
#include "cli/common/watchdog.hpp"
#include "input/spelling.hpp"
#include "language/translation.hpp"
#include "orienteer/solvers/planning.hpp"
#include "output/file.hpp"
#include "output/record.hpp"

namespace orienteer::cli {
namespace {

std::string plan_verdict(const planning::Solution& solution) {
  if (solution.status == Status::unsolvable) return tr("There is no solution.");
  const std::string bound =
      solution.lower_bound > 0 && !solution.optimal ? tr(" No solution costs less than {}.", solution.lower_bound) : "";
  if (!solution) return tr("Stopped by {}.", cause_of(solution.stopped)) + bound;
  const std::string stop = solution.stopped == Stop::none ? "" : tr("; then stopped by {}", cause_of(solution.stopped));
  return tr("Solved in {} at cost {}, {}{}.", counted(solution.actions.size(), "step"), solution.cost,
            translated(solution.verdict()), stop) +
         bound;
}

class PlanPrinter {
 public:
  PlanPrinter(Report& report, const planning::Problem& problem) : report_(report), problem_(problem) {}

  void print(const planning::Solution& solution) {
    Outcome outcome(solution, solution.optimal, solution.algorithm, solution.heuristic);
    outcome.prepare_seconds = solution.prepare_seconds;
    outcome.has_users_heuristic = solution.heuristic != "pdb";
    report_.print(
        outcome, [&](JsonLine& line) { add_fields(solution, line); },
        [&] { return plan_verdict(solution) + '\n' + steps(solution) + ending(solution.derived, outcome); });
  }

  void print(const planning::Count& counted) {
    struct Answer : Counters {
      Status status{};
      Stop stopped{};
    };
    const bool is_complete = counted.stopped == Stop::none;
    const Outcome outcome(Answer{counted, status_of(is_complete, counted.stopped), counted.stopped}, is_complete, "bfs",
                          "none");
    const auto add_counts = [&](JsonLine& line) {
      line.add("count", counted.count);
      line.add("complete", is_complete);
      line.add_list("depths", counted.depths, [&](std::uint64_t states) { line.add({}, states); });
      add_derived(counted.derived, line);
    };
    report_.print(outcome, add_counts, [&] {
      const std::string reached = cli::counted(counted.count, "state");
      std::string text =
          is_complete ? tr("{} can be reached.\n", reached) : tr("{} so far, then {}.\n", reached, outcome.stop());
      for (std::size_t depth = 0; depth < counted.depths.size() && !report_.style().no_path; ++depth)
        text += fmt::format("  {:>4}  {:>13}\n", depth, with_commas(counted.depths[depth]));
      return text + ending(counted.derived, outcome);
    });
  }

 private:
  static void add_derived(const std::vector<std::string>& derived, JsonLine& line) {
    line.add_list("derived", derived, [&](const std::string& phrase) { line.add({}, phrase); });
  }

  void add_state(const planning::State& state, JsonLine& line) const {
    for (const planning::Declaration& each : problem_.variables()) {
      const auto add_value = [&](std::string_view key, std::int64_t value) {
        each.symbols.empty() ? line.add(key, value) : line.add(key, each.text_of(value));
      };
      if (each.is_array) {
        line.add_list(each.name, std::span(state).subspan(each.first, each.size),
                      [&](std::int64_t value) { add_value({}, value); });
      } else {
        add_value(each.name, state[each.first]);
      }
    }
  }

  void add_plan(const planning::Plan& plan, JsonLine& line) const {
    if (report_.style().no_path) return;
    line.add_list("actions", plan.actions, [&](const std::string& action) { line.add({}, action); });
    line.add_list("path", plan.path,
                  [&](const planning::State& state) { line.add_object({}, [&] { add_state(state, line); }); });
  }

  void add_fields(const planning::Solution& solution, JsonLine& line) const {
    solution ? line.add("cost", solution.cost) : line.add_null("cost");
    line.add("optimal", solution.optimal);
    solution.lower_bound == infinite_cost<std::int64_t> ? line.add_null("lower_bound")
                                                        : line.add("lower_bound", solution.lower_bound);
    if (solution.assumes_admissible) line.add("optimal_if_admissible", solution.optimal_if_admissible);
    if (solution) add_plan(solution, line);
    const auto add_one = [&](const planning::Plan& plan) {
      line.add_object({}, [&] {
        line.add("cost", solution.cost);
        add_plan(plan, line);
      });
    };
    if (!solution.plans.empty()) line.add_list("paths", solution.plans, add_one);
    if (solution.has_more_plans) line.add("more_paths", true);
    add_derived(solution.derived, line);
  }

  [[nodiscard]] std::string steps(const planning::Solution& solution) const {
    if (!solution || report_.style().no_path) return "";
    std::string text;
    for (std::size_t at = 0; at < solution.plans.size(); ++at)
      text += fmt::format("  {}. {}\n", at + 1, fmt::join(solution.plans[at].actions, ", "));
    if (solution.has_more_plans) text += "  " + tr("There are more; --max-paths sets how many are listed.") + '\n';
    if (!text.empty()) return text;
    if (report_.has_several())
      return solution.actions.empty() ? "" : fmt::format("  {}\n", fmt::join(solution.actions, ", "));
    const std::string start = tr("start");
    std::size_t width = start.size();
    for (const std::string& action : solution.actions) width = std::max(width, action.size());
    for (std::size_t at = 0; at < solution.path.size(); ++at) {
      text += fmt::format("  {:>3}  {:{}}  {}\n", at == 0 ? "" : std::to_string(at),
                          at == 0 ? start : solution.actions[at - 1], width, problem_.look_of(solution.path[at]).name);
    }
    return text;
  }

  /// In a list, what was derived is said only when it changes.
  std::string ending(const std::vector<std::string>& derived, const Outcome& outcome) {
    const char* const indent = report_.has_several() ? "  " : "";
    std::string said;
    if (std::exchange(last_derived_, derived) != derived) {
      std::vector<std::string> phrases(derived.size());
      std::ranges::transform(derived, phrases.begin(), translated_afterwards);
      said = tr("{}Derived: {}.\n", indent, fmt::join(phrases, translated("; ")));
    }
    return report_.has_several() ? said + indent + outcome.effort() + '\n' : said;
  }

  Report& report_;
  const planning::Problem& problem_;
  std::vector<std::string> last_derived_;
};

struct SolveCommand {
  std::string file;
  std::string encoding = "UTF-8";
  std::vector<std::string> settings;
  std::optional<std::string> starts_file;
  bool counts = false;
  bool all_paths = false;
  std::optional<std::size_t> max_paths;
  planning::Options options;
  Report report;
  HeuristicCheck heuristic_check;

  void check() const {
    const bool is_distributed = options.team->size() > 1 || !options.checkpoint.empty();
    const std::array modes{counts, all_paths, report.compares(), heuristic_check.is_wanted(), is_distributed};
    if (std::ranges::count(modes, true) > 1)
      throw InputError(
          "give only one of --count, --all-paths, --compare, --check-heuristic, and --checkpoint or several ranks");
    if (max_paths && !all_paths) throw InputError("--max-paths applies only with --all-paths");
    if (file == "-" && starts_file == "-") throw InputError("only one file can come from standard input");
  }

  [[nodiscard]] planning::Problem read_problem() const {
    planning::Constants constants;
    for (const std::string& setting : settings) {
      const std::string plain = input::with_plain_marks(setting);
      const std::size_t equals = plain.find('=');
      if (equals == npos) throw InputError(tr("--set: write NAME=VALUE, not {}", input::quoted(setting)));
      constants[input::normalised(input::trimmed(std::string_view(plain).substr(0, equals)))] =
          plain.substr(equals + 1);
    }
    const std::string text = options.team->on_leader([&] {
      if (!options.checkpoint.empty())
        output::check_destination(options.checkpoint, std::array{file, starts_file.value_or("")});
      return input::read_text(file, encoding, planning::Problem::most_bytes);
    });
    return planning::Problem(text, constants, input::name_of(file));
  }

  std::vector<planning::State> read_starts(const planning::Problem& problem, ReadSummary& summary) const {
    if (!starts_file) return {problem.start()};
    const std::string bytes = options.team->on_leader([&] {
      output::Writer write;
      write(problem.read_starts(*starts_file, encoding, &summary));
      return write.bytes;
    });
    std::vector<planning::State> starts;
    output::Reader{bytes}(starts);
    return starts;
  }

  [[nodiscard]] int compare(const planning::Problem& problem, const std::vector<planning::State>& starts) const {
    const std::vector<std::string> own = problem.heuristics();
    std::string usual = "bfs,dfs,ids,ucs";
    if (!own.empty()) usual += ",greedy";
    for (const std::string& name : own) usual += ",astar:" + name;
    usual += ",astar:pdb,auto";
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      planning::Options chosen = options;
      const Algorithm algorithm = parse_choice(algorithm_names, contender.algorithm);
      chosen.strategy = adapted(options.strategy, algorithm);
      chosen.threads = 1;
      if (algorithm != Algorithm::automatic) {
        chosen.strategy = as_taught(chosen.strategy);
        if (chosen.heuristic == "auto" && !own.empty()) chosen.heuristic = own.front();
      }
      if (is_blind(algorithm) || algorithm == Algorithm::bidirectional) chosen.heuristic = "none";
      if (!contender.heuristic.empty()) chosen.heuristic = contender.heuristic;
      return [&starts, solver = std::make_shared<planning::Solver>(problem, chosen)](std::size_t index,
                                                                                     const Limits& limits) {
        const planning::Solution solution = solver->solve(starts[index], limits);
        return Measurement::of(solution, solution.heuristic, static_cast<double>(solution.cost),
                               solution.actions.size());
      };
    };
    return report.compare(
        {usual, numbered_ids(starts.size()), enter, options.strategy.algorithm != Algorithm::automatic});
  }

  int run() {
    check();
    const planning::Problem problem = read_problem();
    ReadSummary of_starts;
    const std::vector<planning::State> starts = read_starts(problem, of_starts);
    if (report.compares()) return compare(problem, starts);
    if (heuristic_check.is_wanted()) {
      if (options.heuristic == "auto" && !problem.heuristics().empty())
        options.heuristic = problem.heuristics().front();
      return report.check(heuristic_check, options.strategy, [&](const Limits& limits) {
        return planning::Solver(problem, options).check_heuristic(starts.front(), limits);
      });
    }

    const bool prints = options.team->leads();
    options.onlooker = report.begin(starts.size(), {file, starts_file.value_or("")});
    options.threads = report.threads();
    if (prints) options.on_progress = report.progress();
    planning::Solver solver(problem, options);
    PlanPrinter printer(report, problem);
    if (prints) {
      report.say(tr("Read as a problem of {} and {}.\n{}", counted(problem.start().size(), "variable"),
                    counted(problem.operator_count(), "operator"), summary_line(of_starts, starts_file.value_or(""))));
    }
    const auto print = [&](std::size_t index, const planning::Solution& solution) {
      if (report.is_observed()) {
        report.explain(
            {solution, solution.optimal, solution.algorithm, solution.heuristic},
            [&] { return plan_verdict(solution); },
            title_of(problem.look_of(starts[index]).name, solution ? problem.look_of(solution.path.back()).name : "?"),
            settings_of(options.strategy, solution.heuristic, "as in the file"));
      }
      if (prints) printer.print(solution);
    };
    const Limits& limits = report.limits();
    for (std::size_t index = 0; (counts || all_paths) && index < starts.size() && !*limits.cancel; ++index)
      counts ? printer.print(solver.count(starts[index], limits))
             : print(index, solver.optimal_plans(starts[index], max_paths.value_or(1000), limits));
    if (!counts && !all_paths) solver.solve_all(starts, limits, print);
    return prints ? report.finish("start", counts ? "completely" : "optimally") : exit_solved;
  }
};

void declare_solve(Command& command, cluster::Team& team) {
  const auto self = std::make_shared<SolveCommand>();
  self->options.team = &team;
  command.argument("FILE", "A problem file", store_in(self->file));
  command.group("Problem");
  command.repeated_option("--set", "NAME=VALUE", "Replace a constant; repeat it for several", self->settings);
  command.option("--starts", "FILE", "A start on each line: the value of every variable, in the order declared",
                 store_in(self->starts_file));
  command.flag("--count", "Count the states that can be reached, by depth", self->counts);
  command.flag("--all-paths", "List every optimal plan", self->all_paths);
  command.option("--max-paths", "N", "The most that --all-paths lists (default 1000)",
                 [self](const std::string& text) { self->max_paths = parse_count(text, 1); });
  declare_encoding(command, self->encoding);
  command.group("Search");
  declare_strategy(command, self->options.strategy);
  command.option("--heuristic", "NAME", "auto, none, pdb, or one of the file's", store_in(self->options.heuristic));
  command.option("--without", "PARTS", "Do not derive these: cases, pruning, blocks, index",
                 [self](const std::string& text) { self->options.derives = planning::derivations_without(text); });
  declare_checkpoint(command, self->options.checkpoint);
  self->report.declare(command, true);
  self->heuristic_check.declare(command);
  command.examples(
      "  orienteer solve examples/problems/jugs.problem\n"
      "  orienteer solve examples/problems/missionaries.problem --set N=5 --set SEATS=3 --trace\n"
      "  orienteer solve examples/problems/pocket-cube.problem --count");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand solve_command(cluster::Team& team) {
  return {"solve", "Solve a problem of your own, stated by its variables and operators",
          [&team](Command& command) { declare_solve(command, team); }};
}

}  // namespace orienteer::cli
