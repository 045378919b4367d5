#include "cli/command.hpp"

namespace orienteer::cli {

void declare_game(Command& /*program*/) {}

}  // namespace orienteer::cli
