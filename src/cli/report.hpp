#pragma once

// What the commands for constraints, AND/OR graphs, plans and games have in common: their limits, their ways of being
// seen, and the frame of each result.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/comparison.hpp"
#include "cli/totals.hpp"
#include "orienteer/solvers/constraint_options.hpp"

namespace orienteer::cli {

/// How one instance came out.
struct Outcome {
  Outcome(const auto& answer, bool is_optimal, std::string_view algorithm_run, std::string_view heuristic_used)
      : counters(answer),
        status(answer.status),
        stopped(answer.stopped),
        optimal(is_optimal),
        algorithm(algorithm_run),
        heuristic(heuristic_used) {}

  /// As "stopped by the time limit".
  [[nodiscard]] std::string stop() const;

  Counters counters;
  Status status;
  Stop stopped;
  bool optimal;
  std::string_view algorithm;
  std::string_view heuristic;
};

class Report {
 public:
  /// The groups Limits and Output, and those for seeing the search.
  void declare(Command& command, bool has_costs = false);

  /// Call it once the input has been read. Returns what is to watch the search, if anything.
  Onlooker* begin(std::size_t instances, const std::vector<std::string>& inputs = {});
  [[nodiscard]] OnProgress progress();
  [[nodiscard]] const Limits& limits() const { return resources_.limits; }
  [[nodiscard]] unsigned threads() const { return resources_.threads; }
  [[nodiscard]] const OutputOptions& style() const { return style_; }
  [[nodiscard]] bool is_watched() const { return explanation_.is_wanted(); }

  /// Prints text that belongs to plain output only.
  void say(std::string_view text);
  /// Prints a line of JSON that is no result.
  void print_json(const std::function<void(JsonLine&)>& add_fields);
  /// The trace and the pictures of the search that has just ended, if they are wanted.
  void explain(const Outcome& outcome, std::string title, Settings more = {});
  /// `describe` gives the plain text, each line ended.
  void print(const Outcome& outcome, const std::function<void(JsonLine&)>& add_fields,
             const std::function<std::string()>& describe);
  /// Returns the exit status. `noun` is for an instance, and `optimally` for how some were solved.
  int finish(std::string_view noun = {}, std::string_view optimally = {});

  [[nodiscard]] bool compares() const { return comparison_.is_wanted(); }
  [[nodiscard]] int compare(const Comparison::Contest& contest) const {
    return comparison_.run(contest, resources_.limits, style_, explanation_);
  }

 private:
  [[nodiscard]] bool is_plain() const { return !style_.json && !explanation_.is_whole_output(); }

  ResourceOptions resources_;
  OutputOptions style_;
  Explanation explanation_;
  Comparison comparison_;
  Console console_;
  Totals totals_;
  std::size_t instances_ = 1;
  double prepare_seconds_ = 0;
  Clock::time_point made_ = Clock::now();
};

/// The group Search, which stays open for more.
void declare_constraint_options(Command& command, ConstraintOptions& options);

/// The command's options, changed to a contender's.
ConstraintOptions applied_to(ConstraintOptions options, const Contender& contender);

/// A constraint problem has no cost, so a run counts as optimal if nothing cut it short.
Measurement measurement_of(const ConstraintAnswer& answer, std::size_t depth);

/// Rows of cells, with a dot for an empty one.
std::string drawn_board(const std::vector<std::vector<std::string>>& board);

/// Whether an argument that may be a file or the thing itself is a file.
bool names_a_file(const std::string& argument);

/// A tree as indented lines, of which at most 1,000 are given. `describe(node, children)` returns a node's text, and
/// appends its children.
template <class Node>
std::string outline(Node root, auto describe) {
  constexpr std::size_t most_lines = 1000;
  std::string text;
  std::vector<std::pair<Node, std::size_t>> waiting{{std::move(root), 0}};
  for (std::size_t lines = 0; !waiting.empty(); ++lines) {
    if (lines == most_lines) return text + "(Cut after 1,000 lines; --json has the whole.)\n";
    const auto [node, depth] = std::move(waiting.back());
    waiting.pop_back();
    std::vector<Node> children;
    text += std::string(2 * depth, ' ') + describe(node, children) + '\n';
    for (std::size_t at = children.size(); at-- > 0;) waiting.emplace_back(std::move(children[at]), depth + 1);
  }
  return text;
}

}  // namespace orienteer::cli
