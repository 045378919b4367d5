#include "cli/command.hpp"

namespace orienteer::cli {

void declare_and_or(Command& /*program*/) {}

}  // namespace orienteer::cli
