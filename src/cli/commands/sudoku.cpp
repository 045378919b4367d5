#include "orienteer/solvers/sudoku.hpp"

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "cli/commands/commands.hpp"
#include "cli/common/constraint_options.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "input/values.hpp"
#include "language/translation.hpp"

namespace orienteer::cli {
namespace {

struct SudokuCommand {
  std::string file;
  std::string encoding;
  std::optional<char> first_symbol;
  bool counts = false;
  ConstraintOptions options;
  Report report;

  [[nodiscard]] std::uint64_t wanted() const { return counts ? ~std::uint64_t{0} : 2; }

  [[nodiscard]] int compare(std::span<const sudoku::Puzzle> puzzles) const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      return [=, this, own = applied_to(options, contender)](std::size_t index, const Limits& limits) {
        const ConstraintAnswer answer = sudoku::solve(puzzles[index], wanted(), own, limits);
        return measurement_of(answer, 0);
      };
    };
    return report.compare(
        {"backtracking,forward-checking,arc-consistency,counting:smallest-domain,counting,exact-cover",
         numbered_ids(puzzles.size()), enter, options.method != ConstraintMethod::automatic});
  }

  /// With bars and ruled lines between the boxes.
  static std::string grid_of(const sudoku::Puzzle& puzzle, std::span<const int> values) {
    const std::size_t width = puzzle.notation().uses_numbers ? 2 : 1;
    std::string text;
    for (unsigned row = 0; row < puzzle.side(); ++row) {
      std::string line;
      for (unsigned column = 0; column < puzzle.side(); ++column) {
        if (column != 0) line += column % puzzle.box_columns() == 0 ? " | " : " ";
        line += fmt::format("{:>{}}", puzzle.notation().symbol(values[row * puzzle.side() + column]), width);
      }
      if (row != 0 && row % puzzle.box_rows() == 0) {
        for (const char above : line) text += above == '|' ? '+' : '-';
        text += '\n';
      }
      text.append(line).append("\n");
    }
    return text;
  }

  [[nodiscard]] std::string verdict(const sudoku::Puzzle& puzzle, const ConstraintAnswer& answer,
                                    const Outcome& outcome) const {
    if (answer.status == Status::unsolvable) {
      const std::string clash = sudoku::repeated_clue(puzzle);
      return clash.empty() ? tr("no solution") : tr("no solution, since {}", clash);
    }
    if (!answer) return outcome.stop();
    if (answer.stopped != Stop::none)
      return tr("{} so far, then {}", counted(answer.count, "solution"), outcome.stop());
    return answer.count == 1 ? tr("one solution")
           : counts          ? counted(answer.count, "solution")
                             : tr("more than one solution");
  }

  void print(const sudoku::Puzzle& puzzle, const ConstraintAnswer& answer, bool is_alone) {
    const bool is_unique = answer.complete && answer.count == 1;
    const bool shows_solution = answer && !report.style().no_path;
    const std::string solution = shows_solution ? puzzle.notation().line(answer.values) : "";
    const Outcome outcome(answer, is_unique, answer.algorithm, answer.heuristic);
    const auto sentence = [&] { return tr("Sudoku: {}.", verdict(puzzle, answer, outcome)); };
    report.explain(outcome, sentence, "Sudoku");
    const auto add_fields = [&](JsonLine& line) {
      if (counts) line.add("count", answer.count);
      if (counts) line.add("complete", answer.complete);
      answer.complete || answer.count > 1 ? line.add("unique", is_unique) : line.add_null("unique");
      if (shows_solution) line.add("solution", solution);
    };
    report.print(outcome, add_fields, [&] {
      if (is_alone) return sentence() + '\n' + (shows_solution ? grid_of(puzzle, answer.values) : "");
      return fmt::format("{}{}\n", shows_solution ? solution + " " : "", verdict(puzzle, answer, outcome));
    });
  }

  /// Whether the argument is the cells themselves, as opposed to the name of a file that may be missing.
  [[nodiscard]] bool is_typed() const {
    const bool has_no_words = file.size() > 40 && file.find_first_of("aeiou") == std::string::npos;
    const bool is_small = file.size() >= 16 && file.find_first_not_of("0123456.-_*?xX ,;/|[]\n") == std::string::npos;
    const bool is_large = file.size() >= 256;
    return (has_no_words || is_small || is_large) && !input::names_a_file(file);
  }

  int run() {
    ReadSummary summary;
    const auto puzzles = is_typed() ? sudoku::parse_puzzles(file, {}, first_symbol)
                                    : sudoku::read_puzzles(file, encoding, &summary, first_symbol);
    if (report.compares()) return compare(puzzles);
    options.onlooker = report.begin(puzzles.size(), {file});
    options.on_progress = report.progress();
    options.threads = report.threads();
    report.say(summary_line(summary));
    sudoku::solve_all(
        puzzles, wanted(), options, report.limits(),
        [&](std::size_t index, const ConstraintAnswer& answer) { print(puzzles[index], answer, puzzles.size() == 1); });
    return report.finish("puzzle", "uniquely");
  }
};

void declare_sudoku(Command& command) {
  const auto self = std::make_shared<SudokuCommand>();
  command.argument("FILE", "A puzzle a line, or drawn as grids; or the cells themselves", store_in(self->file));
  declare_encoding(command, self->encoding);
  static constexpr Named<char> first_symbols[] = {{"0", '0'}, {"1", '1'}, {"a", 'A'}};
  command.option("--first-symbol", "0|1|A", "Of a puzzle larger than 9x9, if its clues do not show it",
                 [self](const std::string& text) { self->first_symbol = parse_choice(first_symbols, text); });
  declare_constraint_options(command, self->options);
  command.flag("--count", "Count every solution", self->counts);
  self->report.declare(command);
  command.examples(
      "  orienteer sudoku examples/sudoku.txt\n"
      "  orienteer sudoku puzzles.txt --count --json");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand sudoku_command() {
  return {"sudoku", "Solve sudokus, and tell none, one and many solutions apart", declare_sudoku};
}

}  // namespace orienteer::cli
