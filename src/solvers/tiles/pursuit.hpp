#pragma once

#include <cstdint>

#include "orienteer/cluster/checkpoint.hpp"
#include "solvers/tiles/patterns/store.hpp"
#include "solvers/tiles/standing.hpp"

namespace orienteer::tiles {

/// Who works on a board, and where it is saved.
struct Company {
  cluster::Team& team;
  cluster::Checkpoint* checkpoint = nullptr;
  std::uint64_t entry = 0;
};

/// The long work on a hard board. IDA* raises the lower bound and, unless an algorithm was named, takes turns with
/// wider and wider beams that shorten the solution, until the two meet or the budget ends.
void pursue(const Board& start, const Board& goal, const Options& options, TableStore& store, Standing& standing,
            Run& run, const Company& company);

}  // namespace orienteer::tiles
