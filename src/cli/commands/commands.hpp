#pragma once

// The subcommands. Each is defined in the file of its name.

#include "cli/common/command.hpp"
#include "orienteer/cluster/team.hpp"

namespace orienteer::cli {

Subcommand tiles_command(cluster::Team& team);
Subcommand solve_command(cluster::Team& team);
Subcommand tables_command();
Subcommand graph_command();
Subcommand grid_command();
Subcommand queens_command();
Subcommand sudoku_command();
Subcommand colour_command();
Subcommand hanoi_command();
Subcommand and_or_command();
Subcommand vacuum_command();
Subcommand game_command();
Subcommand tsp_command();
Subcommand route_command();

}  // namespace orienteer::cli
