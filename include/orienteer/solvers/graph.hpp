#pragma once

// Routes on graphs. Link with orienteer::orienteer.

#include "orienteer/solvers/graph/graph.hpp"    // IWYU pragma: export
#include "orienteer/solvers/graph/reading.hpp"  // IWYU pragma: export
#include "orienteer/solvers/graph/router.hpp"   // IWYU pragma: export
