#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/tiles_input.hpp"
#include "cli/commands/tiles_output.hpp"
#include "input/values.hpp"
#include "language/translation.hpp"
#include "output/file.hpp"

namespace orienteer::cli {
namespace {

struct TilesCommand {
  TilesInput input;
  tiles::Options options;
  TilesPrinter::Style style;
  Report report;
  HeuristicCheck check;

  [[nodiscard]] int compare(const TilesInput::Work& work) const {
    Comparison::Contest contest{"bfs,dfs,ids,greedy,astar:misplaced,astar,astar:linear-conflict,idastar,auto",
                                {},
                                {},
                                options.strategy.algorithm != Algorithm::automatic};
    for (const tiles::Puzzle& puzzle : work.puzzles) contest.ids.push_back(puzzle.id);
    contest.enter = [&](const Contender& contender) -> Comparison::Runner {
      const auto solver = std::make_shared<tiles::Solver>(
          contender.applied_to(options, tiles::heuristic_names, tiles::Heuristic::manhattan));
      return [&work, solver](std::size_t index, const Limits& limits) {
        const tiles::Puzzle& puzzle = work.puzzles[index];
        const tiles::Solution solution = solver->solve(puzzle.start, puzzle.goal.value_or(work.goal), limits);
        return Measurement::of(solution, to_string(solution.heuristic), static_cast<double>(solution.moves.size()),
                               solution.moves.size());
      };
    };
    return report.compare(contest);
  }

  int run() {
    if (style.boards && (report.style().json || report.style().no_path))
      throw InputError("--boards does not go with --json or --no-path");
    cluster::Team& team = *options.team;
    if ((team.size() > 1 || !options.checkpoint.empty()) &&
        (check.is_wanted() || report.compares() || report.is_observed())) {
      throw InputError(tr("the options that show, compare or check a search do not go with {}",
                          team.size() > 1 ? translated("several ranks") : "--checkpoint"));
    }
    const std::vector<std::string> inputs{fmt::format("{}", fmt::join(input.words, " ")), input.goal.value_or("")};
    const TilesInput::Work work = TilesInput::Work::from_leader(team, [&] {
      if (!options.checkpoint.empty()) output::check_destination(options.checkpoint, inputs);
      return input.read();
    });
    if (check.is_wanted()) {
      const tiles::Board goal = work.puzzles.front().goal.value_or(work.goal);
      return report.check(check, options.strategy, [&](const Limits& limits) {
        return tiles::check_heuristic(goal, options.heuristic, limits);
      });
    }
    if (report.compares()) return compare(work);

    options.onlooker = report.begin(work.puzzles.size(), inputs);
    options.threads = report.threads();
    if (team.leads()) options.on_progress = report.progress();
    tiles::Solver solver(options);
    style.shows_start = input.random.has_value();
    style.suggests_optimal = options.strategy.algorithm == Algorithm::automatic && !options.optimal;
    TilesPrinter printer(report, style);
    const auto print = [&](std::size_t index, const tiles::Solution& solution) {
      if (!team.leads()) return;
      const tiles::Puzzle& puzzle = work.puzzles[index];
      const tiles::Board& goal = puzzle.goal ? *puzzle.goal : work.goal;
      if (report.is_observed()) {
        const std::string_view heuristic = to_string(solution.heuristic);
        report.explain(
            {solution, solution.optimal, solution.algorithm, heuristic}, [&] { return tiles_verdict(solution); },
            title_of(look_of(puzzle.start).name, look_of(goal).name),
            settings_of(options.strategy, heuristic, options.order.empty() ? tiles::move_letters : options.order));
      }
      printer.print(puzzle, goal, solution);
    };
    if (team.leads()) report.say(summary_line(work.summary));
    solver.solve_all(work.puzzles, work.goal, report.limits(), print);
    return team.leads() ? printer.finish() : exit_solved;
  }
};

void declare_tiles(Command& command, cluster::Team& team) {
  const auto tiles = std::make_shared<TilesCommand>();
  tiles->options.team = &team;
  command.group("Boards");
  tiles->input.declare(command);

  command.flag("--optimal", "Insist on a shortest solution (the default up to 16 squares)", tiles->options.optimal);
  declare_checkpoint(command, tiles->options.checkpoint);

  command.group("Search");
  declare_strategy(command, tiles->options.strategy);
  declare_heuristic(command, tiles::heuristic_names, tiles->options.heuristic);
  tiles->report.declare(command, true,
                        [&] { command.flag("--boards", "Draw the board after each move", tiles->style.boards); });
  tiles->check.declare(command);
  command.option("--order", "LETTERS", "In which the blank tries its moves (default LURD)",
                 [tiles](const std::string& text) {
                   for (const unsigned char letter : text) {
                     if (letter != ',' && letter != ' ')
                       tiles->options.order += static_cast<char>(std::toupper(letter));
                   }
                 });

  command.examples(
      "  orienteer tiles 283164705 --goal 123804765\n"
      "  orienteer tiles 283164705 --goal 123804765 --trace --draw search.html\n"
      "  orienteer tiles --random 10 --seed 1 --size 4x4\n"
      "  orienteer tiles --random 1 --seed 1 --size 5x5 --optimal --checkpoint progress.ckpt\n"
      "  orienteer tiles boards.txt --goal blank-first --algorithm astar --heuristic manhattan --json");
  command.on_run([tiles] { return tiles->run(); });
}

}  // namespace

Subcommand tiles_command(cluster::Team& team) {
  return {"tiles", "Solve sliding-tile puzzles", [&team](Command& command) { declare_tiles(command, team); }};
}

}  // namespace orienteer::cli
