#pragma once

// What ends the process when the work itself cannot: while a file is read, a picture laid out or a pipe blocked.

#include <span>

#include "cli/common/command.hpp"
#include "orienteer/core/limits.hpp"

namespace orienteer::cli {

/// Chooses the language, runs the command line and returns its exit status. A fault of any kind becomes a line on
/// standard error.
int run_watched(int count, char** arguments, std::span<const Subcommand> subcommands);

/// Ends the process if it comes to hold much more than this, for any purpose.
void cap_memory(std::size_t bytes);

/// Ends the process if reading the input takes longer than this, or than a second if that is more. Infinity lifts the
/// limit, for input that many instances share.
void limit_reading(double seconds);

/// Gives cancelled work half a minute, so that a busy disk does not cost it its checkpoint.
void allow_time_to_save();

/// Call it once the input is read. From then on Ctrl-C, SIGTERM and a closed output cancel the limits returned, which
/// leave out the memory and the time that the input has taken. Work that is cancelled has two seconds to print what it
/// knows.
Limits begin_work(Limits limits, double seconds_spent = 0);

}  // namespace orienteer::cli
