#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/wide_problem.hpp"

namespace orienteer::tiles {

Solution search_inline(const NamedSearch& search) { return search_plainly<WideProblem<InlineCells>>(search); }

}  // namespace orienteer::tiles
