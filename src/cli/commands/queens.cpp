#include "orienteer/solvers/queens.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/constraint_options.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"

namespace orienteer::cli {
namespace {

struct QueensCommand {
  int size = 0;
  bool counts = false;
  bool lists = false;
  ConstraintOptions options;
  Report report;

  [[nodiscard]] int compare() const {
    if (lists) throw InputError("--compare does not go with --all");
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      return [&, own = applied_to(options, contender)](std::size_t /*instance*/, const Limits& limits) {
        const ConstraintAnswer answer = counts ? queens::count(size, own, limits) : queens::solve(size, own, limits);
        return measurement_of(answer, counts ? 0 : size);
      };
    };
    const std::string usual = "backtracking,forward-checking:none,forward-checking,arc-consistency,counting";
    const std::string with_repair = usual + ",min-conflicts";
    return report.compare({counts ? usual : with_repair, {"1"}, enter, options.method != ConstraintMethod::automatic});
  }

  static void add_solution(JsonLine& line, std::span<const int> columns) {
    line.add_list("solution", columns, [&](int column) { line.add({}, column); });
  }

  [[nodiscard]] std::string verdict(const ConstraintAnswer& answer, const Outcome& outcome) const {
    const std::string title = counted(size, "queen");
    if (answer.status == Status::unsolvable) return tr("{}: there is no solution.", title);
    if (!answer) return tr("{}: {}.", title, outcome.stop());
    if (!counts && !lists) return tr("{}: solved.", title);
    const std::string solutions = counted(answer.count, "solution");
    return tr("{}: {}.", title, answer.complete ? solutions : tr("{} so far, then {}", solutions, outcome.stop()));
  }

  [[nodiscard]] std::string describe(const ConstraintAnswer& answer, const Outcome& outcome) const {
    constexpr int largest_drawn = 40;
    if (!answer || counts || lists || report.style().no_path) return verdict(answer, outcome) + '\n';
    return tr("{}: solved, with the queens of rows 1 to {} in columns\n{}\n{}", counted(size, "queen"), size,
              fmt::join(answer.values, " "), size <= largest_drawn ? drawn_board(queens::board_of(answer.values)) : "");
  }

  int run() {
    if (lists && report.style().no_path) throw InputError("--all lists the solutions, and --no-path leaves them out");
    if (report.compares()) return compare();
    options.onlooker = report.begin(1);
    options.on_progress = report.progress();
    options.threads = report.threads();
    const std::function list = [&](std::span<const int> columns) {
      report.say(fmt::format("{}\n", fmt::join(columns, " ")));
      report.print_json([&](JsonLine& line) { add_solution(line, columns); });
    };
    const ConstraintAnswer answer = counts || lists
                                        ? queens::count(size, options, report.limits(), lists ? list : nullptr)
                                        : queens::solve(size, options, report.limits());
    const Outcome outcome(answer, answer.complete, answer.algorithm, answer.heuristic);
    report.explain(outcome, [&] { return verdict(answer, outcome); }, fmt::format("N = {}", size));
    const auto add_fields = [&](JsonLine& line) {
      if (counts || lists) {
        line.add("count", answer.count);
        line.add("complete", answer.complete);
      }
      if (answer && !lists && !report.style().no_path) add_solution(line, answer.values);
    };
    report.print(outcome, add_fields, [&] { return describe(answer, outcome); });
    return report.finish();
  }
};

void declare_queens(Command& command) {
  const auto self = std::make_shared<QueensCommand>();
  command.argument("N", "The size of the board", [self](const std::string& text) {
    self->size = static_cast<int>(parse_count(text, 1, queens::most_queens));
  });
  declare_constraint_options(command, self->options);
  command.flag("--count", "Count the solutions", self->counts);
  command.flag("--all", "List the solutions", self->lists);
  self->report.declare(command);
  command.examples(
      "  orienteer queens 4 --trace\n"
      "  orienteer queens 12 --count\n"
      "  orienteer queens 1e6 --no-path");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand queens_command() { return {"queens", "Place N queens so that none attacks another", declare_queens}; }

}  // namespace orienteer::cli
