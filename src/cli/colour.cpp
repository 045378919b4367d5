#include "cli/command.hpp"

namespace orienteer::cli {

void declare_colour(Command& /*program*/) {}

}  // namespace orienteer::cli
