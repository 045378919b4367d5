#pragma once

#include "solvers/run.hpp"
#include "solvers/tiles/patterns/table.hpp"

namespace orienteer::tiles {

/// Fills the table's words, which takes as much memory again, unless the run's budget stops it.
Stop build_table(PatternTable& table, unsigned threads, Run& run);

}  // namespace orienteer::tiles
