#include "cli/common/command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>     // IWYU pragma: keep
#include <CLI/Formatter.hpp>  // IWYU pragma: keep
#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "input/text_file.hpp"
#include "input/values.hpp"
#include "language/translation.hpp"
#include "orienteer/core/error.hpp"

namespace orienteer::cli {

namespace {

/// The flag for an option of the library: "--depth-limit" for "depth_limit", "--wall 1" for "wall=1", and "--no-header"
/// for "header=false". Nothing if no command has such a flag.
std::optional<std::string> flag_for(std::string_view option, const CLI::App& program) {
  const std::size_t equals = std::min(option.find('='), option.size());
  std::string name(option.substr(0, equals));
  std::ranges::replace(name, '_', '-');
  const std::string value(option.substr(std::min(equals + 1, option.size())));
  const std::vector<std::string> spellings =
      value == "false" ? std::vector{"--no-" + name, "--un" + name} : std::vector{"--" + name};
  const bool shows_value = !value.empty() && value != "true" && value != "false";
  for (const std::string& flag : spellings) {
    for (const CLI::App* command : program.get_subcommands({})) {
      if (command->get_option_no_throw(flag) != nullptr) return shows_value ? flag + ' ' + value : flag;
    }
  }
  return std::nullopt;
}

/// The library's messages put the names of its options between backticks.
std::string with_flags(std::string_view message, const CLI::App& program) {
  std::string text;
  for (std::size_t open = 0; (open = message.find('`')) != std::string_view::npos;) {
    const std::size_t close = message.find('`', open + 1);
    if (close == std::string_view::npos) break;
    const auto flag = flag_for(message.substr(open + 1, close - open - 1), program);
    text.append(message.substr(0, open)).append(flag.value_or("`"));
    message.remove_prefix((flag ? close : open) + 1);
  }
  return text.append(message);
}

/// The language has been chosen before the parser runs, so all that is left is to refuse an unknown one.
void declare_language(Command& command) {
  command.option("--lang", "en|zh", "Of results, errors, tables and pictures (default: the locale's)",
                 [](const std::string& text) { parse_choice(language_names, text); });
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(1);
  Command command(*app_->add_subcommand(name, help)->footer(""), *exit_status_);
  declare_language(command);
  return command;
}

void Command::group(const std::string& heading) { app_->option_defaults()->group(heading); }

void Command::option(const std::string& name, const std::string& placeholder, const std::string& help, Setter set) {
  const auto naming_the_option = [name, set = std::move(set)](const std::string& value) {
    try {
      set(value);
    } catch (const InputError& error) {
      throw InputError(tr("{}: {}", name, translated(error.what())));
    }
  };
  app_->add_option_function<std::string>(name, naming_the_option, help)->type_name(placeholder);
}

void Command::repeated_option(const std::string& name, const std::string& placeholder, const std::string& help,
                              std::vector<std::string>& values) {
  app_->add_option(name)
      ->description(help)
      ->type_name(placeholder)
      ->take_all()
      ->each([&values](const std::string& value) { values.push_back(value); });
}

void Command::option_with_optional_list(const std::string& name, const std::string& help, const Setter& set,
                                        const std::function<bool(const std::string&)>& is_list) {
  const auto take = [app = app_, early = early_arguments_, set, is_list](const std::string& word) {
    const auto declared = app->get_options([](CLI::Option* each) { return each->get_positional(); });
    const bool has_argument = declared.empty() ? app->remaining_size() > 0 : declared.front()->count() > 0;
    if (word.empty() || has_argument || is_list(word)) return set(word);
    set("");
    if (declared.empty()) {
      early->push_back(word);
    } else {
      declared.front()->add_result(word);
    }
  };
  app_->add_option_function<std::string>(name, take, help)->type_name("[LIST]")->expected(0, 1)->trigger_on_parse();
}

void Command::flag(const std::string& name, const std::string& help, bool& value) {
  flag(name, help, [&value] { value = true; });
}

void Command::flag(const std::string& name, const std::string& help, std::function<void()> on_given) {
  app_->add_flag_callback(name, std::move(on_given), help);
}

void Command::argument(const std::string& name, const std::string& help, const Setter& set) {
  app_->add_option_function<std::string>(name, set, help)->type_name("")->required();
}

void Command::arguments(const std::string& name, const std::string& help, std::vector<std::string>& values) {
  // An option of vector type would split "[[1,2],[3,0]]" at its commas, so the arguments are taken as they came.
  app_->allow_extras()->footer("Argument:\n  " + name + "  " + help + "\n\n");
  app_->parse_complete_callback([app = app_, early = early_arguments_, &values] {
    values = app->remaining();
    values.insert(values.begin(), early->begin(), early->end());
    std::erase(values, "--");
    for (const std::string& value : values) {
      if (value.size() > 1 && value.front() == '-')
        throw InputError(tr("unknown option {}; see --help", input::quoted(value)));
    }
  });
}

void Command::examples(const std::string& text) { app_->footer(app_->get_footer() + "Examples:\n" + text); }

void Command::on_run(std::function<int()> run) {
  app_->final_callback([run = std::move(run), status = exit_status_] { *status = run(); });
}

int run_command_line(int count, char** arguments, std::span<const Subcommand> subcommands) {
  CLI::App app("Orienteer: state-space search.", "orienteer");
  app.set_version_flag("--version", "orienteer " ORIENTEER_VERSION);
  int status = exit_solved;
  Command program(app, status);
  declare_language(program);
  const auto declare = [&](const Subcommand& each) {
    Command command = program.subcommand(std::string(each.name), std::string(each.help));
    each.declare(command);
  };
  // Declaring them all takes longer than solving a small problem, so the others wait until a message needs their flags.
  const auto named = std::ranges::find(subcommands, count > 1 ? arguments[1] : "", &Subcommand::name);
  const auto is_needed = [&](const Subcommand& each) { return named == subcommands.end() || &each == &*named; };
  std::ranges::for_each(subcommands | std::views::filter(is_needed), declare);
  try {
    app.parse(count, arguments);
  } catch (const InputError& error) {
    std::ranges::for_each(subcommands | std::views::filter(std::not_fn(is_needed)), declare);
    throw InputError(with_flags(translated(error.what()), app));
  } catch (const CLI::Success& request) {
    const int shown = app.exit(request);
    if (!std::cout.flush()) throw std::system_error(errno, std::generic_category(), "cannot write the results");
    return shown;
  } catch (const CLI::ParseError& error) {
    if (count == 1) std::cerr << app.help();
    const std::vector<std::string> unknown = app.remaining(true);
    const bool lacks_command = error.get_name() == "RequiredError" && !unknown.empty();
    if (lacks_command) throw InputError(tr("unknown command {}; see --help", input::quoted(unknown.front())));
    throw InputError(tr("{}; see --help", translated_afterwards(input::printable(error.what()))));
  }
  return status;
}

}  // namespace orienteer::cli
