#pragma once

#include "solvers/tiles/collection/problem.hpp"
#include "solvers/tiles/large/attempt.hpp"

namespace orienteer::tiles {

/// A beam search for a solution of at most `longest` moves, on the mean of all the views. It often finds a shortest
/// one, and IDA* is then spared its last and largest iteration.
Attempt try_guided_beam(const CollectionProblem& problem, const CollectionProblem::State& start, int longest,
                        const Effort& effort, Run& run);

}  // namespace orienteer::tiles
