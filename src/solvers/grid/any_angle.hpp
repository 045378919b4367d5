#pragma once

#include <vector>

#include "orienteer/solvers/grid/map.hpp"

namespace orienteer::grid {

/// Replaces a path of neighbouring cells with the turns of a shorter one, whose straight lines run between the centres
/// of cells and touch no blocked cell, not even at a corner. Returns its length.
double pull_taut(const Map& map, std::vector<Cell>& path);

}  // namespace orienteer::grid
