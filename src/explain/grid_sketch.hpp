#pragma once

#include <span>

#include "orienteer/explain/sketch.hpp"
#include "orienteer/solvers/grid/map.hpp"

namespace orienteer {

/// Throws InputError if the map is too large to draw.
void check_drawable(const grid::Map& map);

/// The map, with dear cells darker, and the ends and the path. `searched` is `loaded` with a robot's radius allowed
/// for.
Sketch sketch_of(const grid::Map& loaded, const grid::Map& searched, const grid::Query& query,
                 std::span<const grid::Cell> path);

}  // namespace orienteer
