#include "cli/commands/commands.hpp"
#include "cli/common/watchdog.hpp"

int main(int count, char** arguments) {
  using namespace orienteer::cli;
  auto& team = orienteer::cluster::Team::of_one();
  const Subcommand subcommands[] = {solve_command(team), tiles_command(team), tables_command(), graph_command(),
                                    grid_command(),      queens_command(),    sudoku_command(), colour_command(),
                                    hanoi_command(),     and_or_command(),    vacuum_command(), game_command(),
                                    tsp_command(),       route_command()};
  return run_watched(count, arguments, subcommands);
}
