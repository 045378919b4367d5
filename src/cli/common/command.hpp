#pragma once

// A thin face on CLI11, so that only one file pays for compiling it.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace orienteer::cli {

enum ExitStatus : unsigned char {
  exit_solved = 0,
  exit_unsolvable = 1,
  exit_bad_input = 2,
  exit_limit = 3,
  exit_interrupted = 130,
};

class Command {
 public:
  /// Takes a value, or throws InputError saying what is wrong with it.
  using Setter = std::function<void(const std::string&)>;

  Command(CLI::App& app, int& exit_status) : app_(&app), exit_status_(&exit_status) {}

  Command subcommand(const std::string& name, const std::string& help);
  /// The heading of the options declared from here on.
  void group(const std::string& heading);
  void option(const std::string& name, const std::string& placeholder, const std::string& help, Setter set);
  void repeated_option(const std::string& name, const std::string& placeholder, const std::string& help,
                       std::vector<std::string>& values);
  /// An option whose list may be left out, when `set` gets "". If the command has had no argument yet, a word after
  /// the option that `is_list` turns down is that argument.
  void option_with_optional_list(const std::string& name, const std::string& help, const Setter& set,
                                 const std::function<bool(const std::string&)>& is_list);
  void flag(const std::string& name, const std::string& help, bool& value);
  void flag(const std::string& name, const std::string& help, std::function<void()> on_given);
  /// An argument that must be given.
  void argument(const std::string& name, const std::string& help, const Setter& set);
  /// Any number of arguments.
  void arguments(const std::string& name, const std::string& help, std::vector<std::string>& values);
  void examples(const std::string& text);
  /// `run` returns the exit status.
  void on_run(std::function<int()> run);

 private:
  CLI::App* app_;
  /// The first argument, if it followed an option with an optional list.
  std::shared_ptr<std::vector<std::string>> early_arguments_ = std::make_shared<std::vector<std::string>>();
  int* exit_status_;
};

/// For an option whose text is kept as it is.
Command::Setter store_in(auto& value) {
  return [&value](const std::string& text) { value = text; };
}

struct Subcommand {
  std::string_view name;
  std::string_view help;
  std::function<void(Command&)> declare;  ///< Adds its options, and says what it runs.
};

/// Runs the subcommand that the arguments name, and returns the exit status. An InputError comes out with the options
/// that it mentions spelt as flags.
int run_command_line(int count, char** arguments, std::span<const Subcommand> subcommands);

}  // namespace orienteer::cli
