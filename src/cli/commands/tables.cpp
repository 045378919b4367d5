#include "orienteer/solvers/tiles/tables.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/tiles_input.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/search_options.hpp"
#include "cli/common/watchdog.hpp"
#include "cli/common/wording.hpp"
#include "input/text_file.hpp"
#include "language/translation.hpp"

namespace orienteer::cli {
namespace {

std::filesystem::path cache_directory() {
  std::filesystem::path directory = default_cache_directory();
  if (directory.empty()) throw InputError("there is no place for tables: set XDG_CACHE_HOME or HOME");
  return directory;
}

std::string summary_of(const std::vector<CachedTable>& tables) {
  std::uint64_t bytes = 0;
  for (const auto& table : tables) bytes += table.bytes;
  return tr("{} ({}) in {}", counted(tables.size(), "table"), size_in_bytes(bytes),
            input::printable(cache_directory().string()));
}

int print(const std::string& text, int status = exit_solved) {
  Console console;
  console.print(text);
  console.flush();
  return status;
}

struct BuildCommand {
  tiles::Shape shape;
  std::string goal = "blank-last";
  ResourceOptions resources;

  int run() {
    const tiles::Board board = read_goal(goal, shape, "UTF-8");
    const auto began = Clock::now();
    resources.limits = begin_work(resources.limits);
    Console console;
    const Stop stop = tiles::build_tables(board, cache_directory(), resources.limits, resources.threads,
                                          [&](const Progress& progress) { console.show(progress); });
    console.flush();
    const std::string outcome = stop == Stop::none ? tr("Ready") : tr("Stopped by {}", cause_of(stop));
    return print(
        tr("{} after {}: {}.\n", outcome, duration(seconds_since(began)), summary_of(list_tables(cache_directory()))),
        exit_status_of(status_of(stop == Stop::none, stop)));
  }
};

int list() {
  const auto tables = list_tables(cache_directory());
  std::string text;
  for (const auto& table : tables)
    text += fmt::format("{:>10}  {}\n", size_in_bytes(table.bytes), input::printable(table.name));
  return print(tr("{}{}; the limit is {} GiB.\n", text, summary_of(tables), max_cache_bytes >> 30));
}

int clear() {
  const std::string summary = summary_of(list_tables(cache_directory()));
  clear_tables(cache_directory());
  return print(tr("Removed {}.\n", summary));
}

void declare_tables(Command& tables) {
  const auto build = std::make_shared<BuildCommand>();
  Command command = tables.subcommand("build", "Build the best tables for a size ahead of time");
  command.argument("ROWSxCOLS", "Such as 4x4 or 5x5",
                   [build](const std::string& text) { build->shape = tiles::parse_shape(text); });
  command.option("--goal", "GOAL", "Only its blank's square matters (default: a corner)", store_in(build->goal));
  declare_resources(command, build->resources);
  command.on_run([build] { return build->run(); });

  tables.subcommand("list", "Show the cached tables").on_run(list);
  tables.subcommand("clear", "Remove the cached tables").on_run(clear);
}

}  // namespace

Subcommand tables_command() { return {"tables", "Manage the cache of pattern databases", declare_tables}; }

}  // namespace orienteer::cli
