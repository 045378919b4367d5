// The command as the playground runs it, with only the subcommands that it offers.

#include "cli/commands/commands.hpp"
#include "cli/common/watchdog.hpp"

int main(int count, char** arguments) {
  using namespace orienteer::cli;
  auto& team = orienteer::cluster::Team::of_one();
  const Subcommand subcommands[] = {solve_command(team), tiles_command(team), graph_command(),
                                    grid_command(),      and_or_command(),    game_command()};
  return run_watched(count, arguments, subcommands);
}
