#include "cli/command.hpp"

namespace orienteer::cli {

void declare_queens(Command& /*program*/) {}

}  // namespace orienteer::cli
