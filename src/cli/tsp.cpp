#include "cli/command.hpp"

namespace orienteer::cli {

void declare_tsp(Command& /*program*/) {}

}  // namespace orienteer::cli
