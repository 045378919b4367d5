#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <sstream>

#include "cli/commands/commands.hpp"
#include "cli/common/language_choice.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"
#include "orienteer/cluster/mpi.hpp"
#include "platform/process.hpp"

int main(int count, char** arguments) {
  using namespace orienteer;
  set_language(cli::chosen_language({arguments, arguments + count}));
  platform::let_writes_fail();
  cluster::MpiTeam team;
  static std::stringbuf nowhere;
  if (!team.leads()) {
    // One copy of the help is enough.
    std::cout.rdbuf(&nowhere);
    std::cerr.rdbuf(&nowhere);
  }
  const auto fail_alone = [&](std::string_view message, int status) {
    (void)std::fputs(tr("orienteer: rank {}: {}\n", team.rank(), message).c_str(), stderr);
    cluster::MpiTeam::abort(status);
  };
  int status = cli::exit_bad_input;
  try {
    const cli::Subcommand subcommands[] = {cli::solve_command(team), cli::tiles_command(team)};
    status = cli::run_command_line(count, arguments, subcommands);
  } catch (const InputError& error) {  // All ranks meet these together.
    std::cerr << "orienteer: " << error.what() << '\n';
  } catch (const std::bad_alloc&) {
    fail_alone(translated("out of memory"), cli::exit_limit);
  } catch (const std::exception& error) {
    fail_alone(cli::message_of(error), cli::exit_bad_input);
  }
  // The launcher ends all ranks as soon as one fails, so only the leader does, once it has printed.
  return team.leads() ? status : 0;
}
