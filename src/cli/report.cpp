#include "cli/report.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "cli/wording.hpp"

namespace orienteer::cli {

std::string Outcome::stop() const { return fmt::format("stopped by {}", cause_of(stopped)); }

void Report::declare(Command& command, bool has_costs) {
  command.group("Limits, for each instance");
  if (has_costs) {
    declare_search_limits(command, resources_.limits);
  } else {
    declare_node_limit(command, resources_.limits);
  }
  declare_resources(command, resources_);
  command.group("Output");
  declare_output(command, style_);
  explanation_.declare(command);
  comparison_.declare(command);
}

Onlooker* Report::begin(std::size_t instances, const std::vector<std::string>& inputs) {
  instances_ = instances;
  prepare_seconds_ = inputs.empty() ? 0 : seconds_since(made_);
  Onlooker* const onlooker = explanation_.begin(style_, instances, inputs);
  resources_.limits.cancel = &catch_interrupts();
  return onlooker;
}

OnProgress Report::progress() {
  return [this](const Progress& progress) { console_.show(progress); };
}

void Report::say(std::string_view text) {
  if (is_plain()) console_.print(text);
}

void Report::print_json(const std::function<void(JsonLine&)>& add_fields) {
  if (!style_.json) return;
  JsonLine line;
  add_fields(line);
  console_.print(line.finish());
}

void Report::explain(const Outcome& outcome, std::string title, Settings more) {
  if (!is_watched()) return;
  if (more.empty() || more.front().name != "Algorithm") {
    more.insert(more.begin(),
                {{"Algorithm", std::string(outcome.algorithm)}, {"heuristic", std::string(outcome.heuristic)}});
  }
  explanation_.show(console_, std::move(title), std::move(more));
}

void Report::print(const Outcome& outcome, const std::function<void(JsonLine&)>& add_fields,
                   const std::function<std::string()>& describe) {
  const double prepare_seconds = std::exchange(prepare_seconds_, 0);
  totals_.add(outcome.status, outcome.optimal, outcome.counters, prepare_seconds);
  console_.count_done(totals_.count(), instances_);
  print_json([&](JsonLine& line) {
    line.add("id", fmt::format_int(totals_.count()).c_str());
    line.add_outcome(outcome.status, outcome.stopped);
    add_fields(line);
    line.add("algorithm", outcome.algorithm);
    line.add("heuristic", outcome.heuristic);
    line.add_counters(outcome.counters, prepare_seconds);
    explanation_.add_steps(line);
  });
  if (!is_plain()) return;
  if (instances_ > 1) return say(fmt::format("{}: {}", totals_.count(), describe()));
  say(fmt::format("{}{}{}: {}\n", describe(), outcome.algorithm,
                  outcome.heuristic == "none" ? "" : fmt::format(" with {}", outcome.heuristic),
                  counters_line(outcome.counters, prepare_seconds)));
}

int Report::finish(std::string_view noun, std::string_view optimally) {
  if (instances_ > 1) say(totals_.summary(instances_, counted(instances_, noun), "", optimally));
  console_.flush();
  return *limits().cancel ? exit_interrupted : totals_.exit_status();
}

void declare_constraint_options(Command& command, ConstraintOptions& options) {
  command.group("Search");
  command.option("--algorithm", "NAME", list_of(constraint_method_names),
                 [&](const std::string& text) { options.method = parse_choice(constraint_method_names, text); });
  command.option("--heuristic", "NAME", "Which variable is next: " + list_of(constraint_heuristic_names),
                 [&](const std::string& text) { options.heuristic = parse_choice(constraint_heuristic_names, text); });
  command.option("--seed", "N", "For min-conflicts (default 1)",
                 [&](const std::string& text) { options.seed = parse_count(text); });
}

ConstraintOptions applied_to(ConstraintOptions options, const Contender& contender) {
  options.method = parse_choice(constraint_method_names, contender.algorithm);
  if (options.method == ConstraintMethod::min_conflicts) {
    options.heuristic = ConstraintHeuristic::automatic;
  } else {
    options.seed.reset();
  }
  if (!contender.heuristic.empty()) options.heuristic = parse_choice(constraint_heuristic_names, contender.heuristic);
  options.threads = 1;
  return options;
}

Measurement measurement_of(const ConstraintAnswer& answer, std::size_t depth) {
  struct Judged : ConstraintAnswer {
    bool optimal = false;
  };
  return Measurement::of(Judged{answer, answer.stopped == Stop::none}, answer.heuristic, infinite_cost<double>, depth);
}

std::string drawn_board(const std::vector<std::vector<std::string>>& board) {
  std::string text;
  for (const auto& row : board) {
    for (const std::string& cell : row) text += (cell.empty() ? "." : cell) + ' ';
    text.back() = '\n';
  }
  return text;
}

bool names_a_file(const std::string& argument) {
  std::error_code ignored;
  return argument == "-" || std::filesystem::exists(argument, ignored);
}

}  // namespace orienteer::cli
