#include <memory>

#include "cli/command.hpp"
#include "cli/tiles_input.hpp"
#include "cli/tiles_output.hpp"
#include "cli/values.hpp"

namespace orienteer::cli {
namespace {

struct TilesCommand {
  TilesInput input;
  tiles::Options options;
  ResourceOptions resources;
  TilesPrinter::Style style;

  int run() {
    if (style.boards && (style.json || style.no_path))
      throw InputError("--boards does not go with --json or --no-path");
    Console console;
    options.threads = resources.threads;
    options.on_progress = [&](const Progress& progress) { console.show(progress); };
    tiles::Solver solver(options);
    const TilesInput::Work work = input.read();

    style.shows_start = input.random.has_value();
    TilesPrinter printer(console, style, work.puzzles.size());
    resources.limits.cancel = &catch_interrupts();
    solver.solve_all(work.puzzles, work.goal, resources.limits,
                     [&](std::size_t index, const tiles::Solution& solution) {
                       const tiles::Puzzle& puzzle = work.puzzles[index];
                       printer.print(puzzle, puzzle.goal ? *puzzle.goal : work.goal, solution);
                     });
    const int status = printer.finish();
    console.flush();
    return *resources.limits.cancel ? exit_interrupted : status;
  }
};

}  // namespace

void declare_tiles(Command& program) {
  const auto tiles = std::make_shared<TilesCommand>();
  Command command = program.subcommand("tiles", "Solve sliding-tile puzzles");
  command.group("Boards");
  tiles->input.declare(command);

  command.flag("--optimal", "Insist on a shortest solution (the default up to 16 squares)", tiles->options.optimal);

  declare_search(command, tiles::heuristic_names, tiles->options, tiles->resources, tiles->style);
  command.flag("--boards", "Draw the board after each move", tiles->style.boards);

  command.examples(
      "  orienteer tiles 283164705 --goal 123804765\n"
      "  orienteer tiles --random 10 --seed 1 --size 4x4\n"
      "  orienteer tiles boards.txt --goal blank-first --algorithm astar --heuristic manhattan --json");
  command.on_run([tiles] { return tiles->run(); });
}

}  // namespace orienteer::cli
