// Replays a trace, noting how each card and edge looks after each step.

#include "explain/figure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "explain/card_text.hpp"
#include "explain/figure_sizes.hpp"
#include "input/text_file.hpp"

namespace orienteer::explain {
namespace {

using Index = Trace::Index;
using Paint = Figure::Paint;
using Stroke = Figure::Stroke;

/// As "disc 1: 1→2 / 2→1": what both labels begin with, up to a colon, is said once.
std::string joined(const std::string& first, std::string_view between, std::string_view second) {
  for (const std::string_view colon : {": ", "："}) {
    const std::size_t at = second.find(colon);
    if (at != std::string_view::npos && first.starts_with(second.substr(0, at + colon.size())))
      second.remove_prefix(at + colon.size());
  }
  return fmt::format("{}{}{}", first, between, second);
}

class FigureBuilder {
 public:
  FigureBuilder(const Trace& trace, const Presentation& presentation, std::size_t most_nodes)
      : trace_(trace), style_(presentation), nodes_(std::min(trace.nodes.size(), most_nodes)) {}

  Figure built() {
    figure_.cards.resize(nodes_.size());
    figure_.omits_unit_costs =
        !trace_.actions.empty() && has_costs() && std::ranges::all_of(trace_.steps, [](const auto& step) {
          return std::ranges::all_of(step.successors,
                                     [](const auto& next) { return next.cost + next.group_cost == 1; });
        });
    for (const Trace::Stay& stay : Trace::after(0, trace_.open)) {
      if (is_drawn(stay.node)) update(stay, Paint::open);
    }
    end_step();
    std::multimap<Index, Index> leaving_open;
    for (const Trace::Stay& stay : trace_.open) leaving_open.emplace(stay.until, stay.node);
    for (const Trace::Step& step : trace_.steps) {
      ++now_;
      if (!is_drawn(step.node)) break;
      replay(step);
      for (auto [at, end] = leaving_open.equal_range(now_); at != end && family_ == Family::depth_first; ++at)
        skip_if_waiting(at->second);
      end_step();
    }
    mark_solution();
    return std::move(figure_);
  }

 private:
  struct Node : NodeSoFar {
    Index order = 0;
    std::vector<std::size_t> edges_in{};
    std::vector<std::size_t> edges_out{};
  };

  [[nodiscard]] bool is_drawn(Index node) const { return node < nodes_.size(); }
  [[nodiscard]] bool has_costs() const {
    return family_ == Family::and_or || (values_.has_g && family_ != Family::game);
  }

  Node& change(Index node) {
    changed_.insert(node);
    return nodes_[node];
  }

  Node& update(const Trace::Entry& entry, Paint paint) {
    Node& node = change(entry.node);
    static_cast<Trace::Entry&>(node) = entry;
    node.paint = paint;
    return node;
  }

  void replay(const Trace::Step& step) {
    select(step);
    for (const Trace::Successor& next : step.successors) {
      if (is_drawn(next.node) && is_drawn(next.parent) && is_shown_in_figure(next)) add_successor(next);
    }
    for (const Trace::Finding& finding : step.findings) {
      if (is_drawn(finding.node)) add_finding(finding);
    }
    for (const Index node : step.left) {
      if (is_drawn(node) && family_ != Family::game) leave(node);
    }
  }

  [[nodiscard]] bool is_shown_in_figure(const Trace::Successor& next) const {
    return next.fate == Fate::below_cut || trace_.procedure.is_exhaustive || is_shown(next, style_);
  }

  void select(const Trace::Step& step) {
    const bool is_min = trace_.nodes[step.node].is_min;
    const Paint paint = family_ == Family::game    ? (is_min ? Paint::min : Paint::max)
                        : trace_.holds_only_a_path ? Paint::on_path
                                                   : Paint::closed;
    Node& node = update(step, paint);
    if (!step.resumes) node.order = now_;
    node.lowered_bound = step.lowered_bound;
    node.is_at_depth_limit = step.is_at_depth_limit;
    if (family_ == Family::game) node.history = {is_min ? step.h : step.g};
    if (step.bound && !std::isinf(*step.bound))
      figure_.cards[step.node].heading = in_each_language([&] { return tr("Bound: {}", amount(*step.bound)); });
    // Branch and bound goes on from a goal without announcing that it has left it.
    if (last_goal_ != Trace::none) leave(last_goal_);
    last_goal_ = step.lowered_bound ? step.node : Trace::none;
  }

  void add_successor(const Trace::Successor& next) {
    const bool is_cut = next.fate == Fate::cut || next.fate == Fate::below_cut;
    nodes_[next.parent].has_children = true;
    if (next.fate != Fate::dropped) {
      const Paint paint = next.fate == Fate::passed_down  ? Paint::closed
                          : next.fate < Fate::passed_down ? Paint::open
                          : is_cut                        ? Paint::pruned
                                                          : Paint::rejected;
      update(next, paint).fate = next.fate;
      if (family_ == Family::and_or) nodes_[next.node].history = {next.f};
    }
    const bool is_pointer = next.fate != Fate::dropped || !has_pointers(family_) || trace_.procedure.is_exhaustive;
    const std::size_t edge = edge_for(next);
    if (!is_pointer) return;
    if (has_pointers(family_) && !trace_.procedure.is_exhaustive) {
      for (const std::size_t other : nodes_[next.node].edges_in) set_stroke(other, Stroke::other);
    }
    set_stroke(edge, is_cut ? Stroke::pruned : Stroke::tree);
  }

  /// Parallel edges share a line, and so do the two directions in a picture of the whole state space.
  std::size_t edge_for(const Trace::Successor& next) {
    const Bilingual label = in_each_language([&] { return label_of(next); });
    const auto back = edges_.find({next.node, next.parent, next.group});
    const bool joins_back = trace_.procedure.is_exhaustive && back != edges_.end() && next.node != next.parent;
    const auto [known, is_new] =
        edges_.try_emplace({next.parent, next.node, next.group}, joins_back ? back->second : figure_.edges.size());
    if (is_new && !joins_back) {
      nodes_[next.node].edges_in.push_back(known->second);
      nodes_[next.parent].edges_out.push_back(known->second);
      figure_.edges.push_back({next.parent, next.node, next.group, label, "", {{now_, Stroke::other}}});
      if (next.group_cost != 0 && !figure_.omits_unit_costs && parts_in_group(next) > 1)
        figure_.edges.back().group_label = amount(next.group_cost);
      labels_on_.emplace(known->second, label.english);
      return known->second;
    }
    Figure::Edge& edge = figure_.edges[known->second];
    edge.is_two_way |= joins_back;
    const bool is_another_label = next.parent == trace_.steps[now_ - 1].node && next.fate != Fate::cut;
    constexpr std::size_t longest = 40;
    if (is_another_label && labels_on_.emplace(known->second, label.english).second &&
        edge.label.english.size() < longest) {
      const std::string_view between = joins_back ? " / " : ", ";
      edge.label = {joined(edge.label.english, between, label.english),
                    joined(edge.label.chinese, between, label.chinese)};
    }
    return known->second;
  }

  /// Up to two, which is all that matters.
  [[nodiscard]] int parts_in_group(const Trace::Successor& next) const {
    const auto& all = trace_.steps[now_ - 1].successors;
    const auto at = static_cast<std::size_t>(&next - all.data());
    const bool has_other =
        (at > 0 && all[at - 1].group == next.group) || (at + 1 < all.size() && all[at + 1].group == next.group);
    return has_other ? 2 : 1;
  }

  [[nodiscard]] std::string label_of(const Trace::Successor& next) const {
    const std::string action = fmt::format("{:.30}", action_of(trace_, next));
    const double cost = next.cost + (next.group_cost != 0 && parts_in_group(next) == 1 ? next.group_cost : 0);
    if (!has_costs() || figure_.omits_unit_costs || (family_ == Family::and_or && cost == 0)) return action;
    return action.empty() ? amount(cost) : fmt::format("{} ({})", action, amount(cost));
  }

  void set_stroke(std::size_t edge, Stroke stroke) {
    auto& frames = figure_.edges[edge].frames;
    if (frames.back().step == now_) frames.pop_back();
    if (frames.empty() || frames.back().stroke != stroke) frames.push_back({now_, stroke});
  }

  void add_finding(const Trace::Finding& finding) {
    Node& node = change(finding.node);
    if (finding.verdict == Verdict::narrowed) return node.history.push_back(finding.value);
    if (family_ == Family::game) {
      (finding.verdict == Verdict::cut ? node.cut : node.worth) = finding;
      if (!node.has_children) node.paint = Paint::leaf;
      return;
    }
    if (finding.verdict != Verdict::value)
      node.paint = finding.verdict == Verdict::solved ? Paint::solved : Paint::unsolvable;
    if (family_ != Family::and_or) return;
    if (node.history.empty()) node.history.push_back(node.h);
    if (node.history.back() != finding.value && finding.verdict != Verdict::unsolvable)
      node.history.push_back(finding.value);
    for (const std::size_t edge : node.edges_out) {
      const bool is_best = figure_.edges[edge].group == finding.group && finding.verdict != Verdict::unsolvable;
      set_stroke(edge, is_best ? Stroke::best : Stroke::tree);
    }
  }

  void leave(Index index) {
    Node& node = change(index);
    if (node.paint == Paint::solved) return;
    node.paint = family_ == Family::beam ? Paint::rejected : Paint::left;
    if (family_ == Family::beam) node.fate = Fate::not_best;
    for (const std::size_t edge : node.edges_in) {
      if (family_ == Family::backtracking) figure_.edges[edge].backs_up_at = now_;
    }
  }

  /// A bound that has fallen leaves waiting nodes outside it, and they are never selected.
  void skip_if_waiting(Index node) {
    if (!is_drawn(node) || nodes_[node].paint != Paint::open || nodes_[node].node == Trace::none) return;
    change(node).paint = Paint::rejected;
    nodes_[node].fate = Fate::beyond_bound;
  }

  void end_step() {
    for (const Index index : std::exchange(changed_, {})) {
      const Node& node = nodes_[index];
      Figure::CardFrame frame{now_, node.paint, node.parent, node.order,
                              in_each_language([&] { return text_.title_of(index, node); })};
      if (trace_.procedure.is_exhaustive || trace_.steps.empty()) {
        frame.paint = node.parent == Trace::none ? Paint::start : Paint::state;
        frame.order = 0;
      } else {
        frame.lines = text_.lines_of(index, node);
      }
      figure_.cards[index].frames.push_back(std::move(frame));
    }
  }

  void mark_solution() {
    for (Index index = 0; index < nodes_.size(); ++index) {
      figure_.cards[index].place_in_solution = trace_.nodes[index].place_in_solution;
      figure_.cards[index].is_goal = trace_.nodes[index].is_goal;
      // Branch and bound has left its best path by the time that it ends.
      auto& frames = figure_.cards[index].frames;
      if (family_ != Family::depth_first || frames.empty() || trace_.nodes[index].place_in_solution == Trace::none)
        continue;
      frames.push_back(frames.back());
      frames.back().step = now_;
      frames.back().paint = Paint::on_path;
    }
    for (Figure::Edge& edge : figure_.edges) {
      const Index from = trace_.nodes[edge.from].place_in_solution;
      const Index to = trace_.nodes[edge.to].place_in_solution;
      const bool is_chosen = edge.group == no_group || edge.group == trace_.nodes[edge.from].chosen_group;
      const bool is_next = trace_.nodes[edge.to].backwards ? from == to + 1 : to == from + 1;
      edge.is_in_solution = is_chosen && from != Trace::none && to != Trace::none &&
                            (is_next || (from == 0 && to == 0 && edge.from != edge.to));
    }
  }

  const Trace& trace_;
  const Presentation& style_;
  Family family_ = trace_.procedure.family;
  Values values_{trace_};
  CardText text_{trace_};
  Figure figure_;
  std::vector<Node> nodes_;
  std::set<Index> changed_;
  std::map<std::tuple<Index, Index, int>, std::size_t> edges_;
  std::set<std::pair<std::size_t, std::string>> labels_on_;
  Index now_ = 0;
  Index last_goal_ = Trace::none;
};

void keep_only(Extent extent, Figure& figure) {
  if (extent == Extent::graph) return;
  std::vector<bool> has_edge_in(figure.cards.size());
  std::erase_if(figure.edges, [&](const Figure::Edge& edge) {
    if (extent == Extent::solution) return !edge.is_in_solution;
    const bool is_to_child = figure.cards[edge.to].frames.back().parent == edge.from;
    if (!is_to_child || has_edge_in[edge.to]) return true;
    has_edge_in[edge.to] = true;
    return false;
  });
  if (extent != Extent::solution) return;
  const bool has_solution =
      std::ranges::any_of(figure.cards, [](const auto& card) { return card.place_in_solution != Trace::none; });
  for (Figure::Card& card : figure.cards | std::views::drop(has_solution ? 0 : 1)) {
    if (card.place_in_solution == Trace::none) card.frames.clear();
  }
}

}  // namespace

Trace shortened(Trace trace, std::size_t most) {
  if (trace.nodes.size() <= most || trace.nodes[most].step >= trace.steps.size()) return trace;
  const Trace::Index last = trace.nodes[most].step;
  if (!trace.map.cells.empty() && !trace.holds_only_a_path) {
    std::vector<Trace::CellChange> changes;
    const auto add_change = [&](Trace::Index node, bool is_selected) {
      if (const auto& cell = trace.look_of(node).cell) changes.push_back({(*cell)[0], (*cell)[1], is_selected});
    };
    for (const Trace::Step& step : trace.steps | std::views::drop(last)) {
      add_change(step.node, true);
      for (const Trace::Successor& next : step.successors) {
        if (next.fate == Fate::added || next.fate == Fate::reopened) add_change(next.node, false);
      }
    }
    trace.later_cells.insert(trace.later_cells.begin(), changes.begin(), changes.end());
  }
  trace.is_cut = true;
  trace.steps.resize(last);
  std::erase_if(trace.nodes, [&](const Trace::Node& node) { return node.step > last; });
  trace.states.resize(std::ranges::max(trace.nodes, {}, &Trace::Node::state).state + 1);
  for (auto* list : {&trace.open, &trace.closed})
    std::erase_if(*list, [&](const Trace::Stay& stay) { return stay.from > last; });
  return trace;
}

Figure moving_figure(const Trace& trace, const Presentation& presentation) {
  Figure figure = FigureBuilder(trace, presentation, trace.nodes.size()).built();
  keep_only(presentation.extent, figure);
  set_sizes(figure, trace, {Language::english, Language::chinese}, presentation.left_to_right);
  return figure;
}

Figure still_figure(const Trace& trace, const Presentation& presentation) {
  // A solution is short, however many nodes it took to find.
  const std::size_t most = presentation.extent == Extent::solution ? trace.nodes.size() : presentation.graph_nodes;
  Figure figure = FigureBuilder(shortened(trace, most), presentation, most).built();
  for (Figure::Card& card : figure.cards) {
    if (!card.frames.empty()) card.frames = {card.frames.back()};
  }
  for (Figure::Edge& edge : figure.edges)
    edge.frames = {{0, edge.is_in_solution ? Stroke::solution : edge.frames.back().stroke}};
  keep_only(presentation.extent, figure);
  set_sizes(figure, trace, {presentation.language}, presentation.left_to_right);
  return figure;
}

std::vector<std::string> caption_of(const Trace& trace, const Presentation& presentation) {
  if (!presentation.has_caption) return {};
  std::vector<std::string> lines{input::printable(trace.title), settings_line(trace), outcome_line(trace)};
  const bool is_too_large = trace.nodes.size() > presentation.graph_nodes && presentation.extent != Extent::solution;
  if (trace.is_cut || is_too_large) {
    const std::size_t shown = is_too_large ? presentation.graph_nodes : trace.nodes.size();
    lines.push_back(tr("Cut at {} nodes; the search itself went on.", shown));
  }
  std::erase(lines, "");
  return lines;
}

}  // namespace orienteer::explain
