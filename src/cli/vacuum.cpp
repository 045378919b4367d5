#include "cli/command.hpp"

namespace orienteer::cli {

void declare_vacuum(Command& /*program*/) {}

}  // namespace orienteer::cli
