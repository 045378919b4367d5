#pragma once

#include "orienteer/core/limits.hpp"

namespace orienteer::detail {

/// For a search that has no path cost to hold against one.
inline void refuse_cost_limit(const Budget& budget) {
  if (budget.ceiling<double>() != infinite_cost<double>)
    throw SearchError("a cost limit does not apply to this search");
}

}  // namespace orienteer::detail
