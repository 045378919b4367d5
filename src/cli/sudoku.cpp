#include "cli/command.hpp"

namespace orienteer::cli {

void declare_sudoku(Command& /*program*/) {}

}  // namespace orienteer::cli
