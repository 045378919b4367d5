#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "cli/command.hpp"

namespace {

int fail(const char* message, int status) {
  (void)std::fprintf(stderr, "orienteer: %s\n", message);
  return status;
}

}  // namespace

int main(int count, char** arguments) {
  using namespace orienteer::cli;
  // A file-size limit then fails the write, which the cache survives, instead of ending the process.
  (void)std::signal(SIGXFSZ, SIG_IGN);
  try {
    return run_command_line(count, arguments, [](Command& program) {
      declare_tiles(program);
      declare_tables(program);
      declare_graph(program);
      declare_grid(program);
      declare_queens(program);
      declare_sudoku(program);
      declare_colour(program);
      declare_hanoi(program);
      declare_and_or(program);
      declare_vacuum(program);
      declare_game(program);
      declare_tsp(program);
      declare_route(program);
    });
  } catch (const std::bad_alloc&) {
    return fail("out of memory; give a smaller --memory-limit", exit_limit);
  } catch (const std::exception& error) {
    return fail(error.what(), exit_bad_input);
  }
}
