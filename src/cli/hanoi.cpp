#include "cli/command.hpp"

namespace orienteer::cli {

void declare_hanoi(Command& /*program*/) {}

}  // namespace orienteer::cli
