#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orienteer::platform {

struct SubprocessResult {
  enum class Ending : std::uint8_t { success, failure, interrupted, not_started };

  Ending ending = Ending::success;
  std::string text;  ///< What the program printed, or why it was not started.
};

/// Runs the program that the first word names, with no shell, and waits for it. Throws std::system_error if its input
/// or its output cannot be stored.
SubprocessResult run_subprocess(std::vector<std::string> words, std::string_view input);

/// Ends the program that run_subprocess() is waiting for, if there is one. A signal handler may call it.
void end_subprocess();

}  // namespace orienteer::platform
