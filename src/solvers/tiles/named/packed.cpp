#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/packed_problem.hpp"

namespace orienteer::tiles {

Solution search_packed(const NamedSearch& search) { return search_plainly<PackedProblem>(search); }

}  // namespace orienteer::tiles
