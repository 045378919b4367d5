#pragma once

// N queens, no two in a row, a column or a diagonal. A solution has a column for each row, from 1. Link with
// orienteer::orienteer.

#include <functional>
#include <span>

#include "orienteer/solvers/constraint_options.hpp"

namespace orienteer::queens {

inline constexpr int most_queens = 20'000'000;

/// A variable for each row, and three all-different constraints.
ConstraintModel model(int size);

/// One solution. Left to itself it backtracks on small boards, and uses min-conflicts on large ones.
ConstraintAnswer solve(int size, ConstraintOptions options = {}, const Limits& limits = {});

/// Every solution. `take`, if given, hears each.
ConstraintAnswer count(int size, ConstraintOptions options = {}, const Limits& limits = {},
                       const std::function<void(std::span<const int>)>& take = {});

/// Rows of "Q" and "". A column of 0 leaves its row empty.
std::vector<std::vector<std::string>> board_of(std::span<const int> columns);

}  // namespace orienteer::queens
