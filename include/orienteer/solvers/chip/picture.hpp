#pragma once

#include "orienteer/core/sketch.hpp"
#include "orienteer/solvers/chip/router.hpp"

namespace orienteer::chip {

/// Congestion, with y upwards and no title: each cell shows how full the fuller of its right and upper edges is. A few
/// nets are drawn as well.
Sketch sketch_of(const Design& design, const Routing& routing);

}  // namespace orienteer::chip
