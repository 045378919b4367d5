// A browser starts no programs. The only one that the library asks for is Graphviz, which the page brings with it.

#include "platform/subprocess.hpp"

#include <emscripten/val.h>

namespace orienteer::platform {

SubprocessResult run_subprocess(std::vector<std::string> words, std::string_view input) {
  using emscripten::val;
  const val output = val::module_property("runProgram")(val::array(words.begin(), words.end()), std::string(input));
  if (!output.isString()) return {SubprocessResult::Ending::failure, ""};
  return {SubprocessResult::Ending::success, output.as<std::string>()};
}

void end_subprocess() {}

}  // namespace orienteer::platform
