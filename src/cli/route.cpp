#include "cli/command.hpp"

namespace orienteer::cli {

void declare_route(Command& /*program*/) {}

}  // namespace orienteer::cli
