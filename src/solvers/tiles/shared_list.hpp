#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "solvers/tiles/ladder.hpp"

namespace orienteer::tiles {

/// Solver::solve_all with a checkpoint or a team. The openings are dealt to the ranks and their threads, and then all
/// of them together take each board that goes on.
void solve_shared_list(const Options& options, TableStore& store, Ladder& ladder, std::span<const Puzzle> puzzles,
                       const Board& goal, const Limits& limits,
                       const std::function<void(std::size_t, const Solution&)>& deliver);

}  // namespace orienteer::tiles
