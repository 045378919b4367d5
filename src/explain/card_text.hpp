#pragma once

// What is written on a node's card in a figure.

#include <optional>
#include <string>
#include <vector>

#include "explain/figure.hpp"
#include "explain/words.hpp"

namespace orienteer::explain {

/// What a replay of the trace has learnt of a node, up to some step.
struct NodeSoFar : Trace::Entry {
  Figure::Paint paint = Figure::Paint::open;
  Fate fate = Fate::added;
  std::optional<Trace::Finding> worth{};  ///< In a game.
  std::optional<Trace::Finding> cut{};
  std::vector<double> history{};  ///< Of its own alpha or beta, or of its cost in an AND/OR graph.
  std::optional<double> lowered_bound{};
  bool has_children = false;
  bool is_at_depth_limit = false;
};

/// Whether each node of such a search points to one parent, which a cheaper path may change.
inline bool has_pointers(Family family) { return family == Family::best_first || family == Family::beam; }

class CardText {
 public:
  explicit CardText(const Trace& trace);

  /// In the current language.
  [[nodiscard]] std::string title_of(Trace::Index index, const NodeSoFar& node) const;
  [[nodiscard]] std::vector<Bilingual> lines_of(Trace::Index index, const NodeSoFar& node) const;

 private:
  [[nodiscard]] std::vector<Bilingual> lines_in_game(Trace::Index index, const NodeSoFar& node) const;
  [[nodiscard]] std::vector<Bilingual> lines_in_and_or_graph(Trace::Index index, const NodeSoFar& node) const;
  [[nodiscard]] std::string values_of(const NodeSoFar& node) const;

  const Trace& trace_;
  Family family_ = trace_.procedure.family;
  Values values_{trace_};
  Labels labels_{trace_};
  bool is_ranked_by_h_;
};

}  // namespace orienteer::explain
