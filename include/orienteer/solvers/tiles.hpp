#pragma once

// The sliding-tile solver. Link with orienteer::orienteer.

#include "orienteer/solvers/tiles/board.hpp"    // IWYU pragma: export
#include "orienteer/solvers/tiles/reading.hpp"  // IWYU pragma: export
#include "orienteer/solvers/tiles/solver.hpp"   // IWYU pragma: export
#include "orienteer/solvers/tiles/tables.hpp"   // IWYU pragma: export
