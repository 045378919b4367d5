#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/wide_problem.hpp"

namespace orienteer::tiles {

Solution search_allocated(const NamedSearch& search) { return search_plainly<WideProblem<AllocatedCells>>(search); }

}  // namespace orienteer::tiles
