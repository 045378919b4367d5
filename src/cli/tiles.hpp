#pragma once

#include "cli/command.hpp"
#include "orienteer/cluster/team.hpp"

namespace orienteer::cli {

/// The tiles command, shared among the ranks of a team. The leader alone reads and prints.
void declare_tiles(Command& program, cluster::Team& team);

}  // namespace orienteer::cli
