#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "explain/words.hpp"
#include "orienteer/explain/drawing.hpp"

namespace orienteer {
namespace explain {
namespace {

/// Graphviz reads \N and the like even in its HTML labels.
std::string label_text(std::string_view text) {
  std::string escaped;
  for (const char byte : xml_text(text)) escaped.append(byte == '\\' ? 2 : 1, byte);
  return escaped.empty() ? " " : escaped;
}

std::string board_table(const Look& look) {
  std::string text = R"(<table border="0" cellborder="1" cellspacing="0" cellpadding="1" color="#9aa3b2">)";
  for (const auto& row : look.board) {
    text += "<tr>";
    for (const std::string& cell : row) {
      text += fmt::format(R"(<td width="22" height="22" bgcolor="{}">{}</td>)", cell.empty() ? "#d5d9e0" : "white",
                          label_text(cell));
    }
    text += row.empty() ? "<td></td></tr>" : "</tr>";
  }
  return text + "</table>";
}

/// The first nodes of a trace, as they stood when the last of them had been made.
class SearchGraph {
 public:
  SearchGraph(const Trace& trace, const Presentation& presentation)
      : trace_(trace), words_(presentation.language), nodes_(std::min(trace.nodes.size(), presentation.graph_nodes)) {
    for (const Trace::Stay& stay : Trace::after(0, trace.open)) note(stay, Fate::added);
    const std::size_t steps = nodes_.size() < trace.nodes.size() ? trace.nodes[nodes_.size()].step : trace.steps.size();
    for (std::size_t at = 0; at < steps; ++at) replay(trace.steps[at], at + 1, presentation.shows_moves_back);
  }

  [[nodiscard]] std::string written() const {
    constexpr std::string_view font = "Helvetica,Arial,Noto Sans CJK SC,sans-serif";
    std::string text = fmt::format(
        "digraph search {{\n  graph [fontname=\"{0}\", fontsize=11, labelloc=t, nodesep=0.2, ranksep=0.4, pad=0.2, "
        "label=<{1}>];\n"
        "  node [fontname=\"{0}\", fontsize=13, shape=box, style=\"rounded,filled\", margin=0.05, color=\"#6b7485\"];\n"
        "  edge [fontname=\"{0}\", fontsize=11, color=\"#4a5365\", arrowsize=0.7];\n",
        font, heading());
    for (Trace::Index node = 0; node < nodes_.size(); ++node) text += node_line(node);
    return text + edge_lines() + "}\n";
  }

 private:
  struct Node : Trace::Entry {
    Fate fate = Fate::added;
    bool is_closed = false;
    std::vector<std::size_t> steps{};  // Of the last iteration that took it.
    std::size_t iteration = 0;
    std::string finding{};
  };
  struct Edge {
    Trace::Index from;
    Trace::Index to;
    int group;
  };

  void note(const Trace::Entry& entry, Fate fate) {
    if (entry.node >= nodes_.size() || fate == Fate::dropped) return;
    Node& node = nodes_[entry.node];
    static_cast<Trace::Entry&>(node) = entry;
    node.fate = fate;
    node.is_closed = fate == Fate::passed_down;
  }

  void replay(const Trace::Step& step, std::size_t count, bool shows_moves_back) {
    if (step.bound) ++iteration_;
    if (step.node >= nodes_.size()) return;
    note(step, Fate::added);
    Node& node = nodes_[step.node];
    node.is_closed = true;
    if (std::exchange(node.iteration, iteration_) != iteration_) node.steps.clear();
    node.steps.push_back(count);
    if (step.parent != Trace::none && trace_.holds_only_a_path) add_edge({step.parent, step.node, no_group});
    for (const Trace::Successor& next : step.successors) {
      if (next.node >= nodes_.size()) continue;
      note(next, next.fate);
      if (shows_moves_back || !next.goes_back || next.group != no_group) add_edge({next.parent, next.node, next.group});
    }
    for (const Trace::Finding& finding : step.findings) {
      if (finding.node >= nodes_.size()) continue;
      const bool is_revision = trace_.procedure.family == Family::and_or;
      if (is_revision) nodes_[finding.node].f = finding.value;
      if (!is_revision || finding.verdict != Verdict::value || !values_.has_f)
        nodes_[finding.node].finding = words_(name_of(finding.verdict), number(finding.value));
    }
  }

  void add_edge(Edge edge) {
    const auto [known, is_new] = groups_.try_emplace({edge.from, edge.to}, edge.group);
    if (is_new || (edge.group != no_group && edge.group != known->second)) edges_.push_back(edge);
  }

  [[nodiscard]] std::string heading() const {
    const bool is_cut = trace_.is_cut || nodes_.size() < trace_.nodes.size();
    std::string text;
    for (const std::string& line :
         {trace_.title, words_.settings(trace_), words_.outcome(trace_),
          is_cut ? words_("Cut at {} nodes; the search itself went on.", nodes_.size()) : ""}) {
      if (!line.empty()) text += label_text(line) + "<br/>";
    }
    return text + " ";
  }

  [[nodiscard]] std::string values_of(const Node& node) const {
    if (trace_.procedure.family == Family::game) {
      return node.is_closed ? fmt::format("α = {}, β = {}", number(node.g), number(node.h)) : "";
    }
    if (!values_.has_g) return values_.has_f ? "f = " + number(node.f) : "";
    if (!values_.has_f) return "g = " + number(node.g);
    if (values_.has_h && number(node.g + node.h) == number(node.f)) {
      return fmt::format("f = {}+{} = {}", number(node.g), number(node.h), number(node.f));
    }
    return fmt::format("f = {}, g = {}", number(node.f), number(node.g));
  }

  [[nodiscard]] std::string node_line(Trace::Index index) const {
    const Node& node = nodes_[index];
    const Look& look = trace_.look_of(index);
    std::string top = "<b>" + label_text(labels_(index)) + "</b>";
    if (!node.steps.empty()) top += fmt::format(R"(  <font color="#17508c">#{}</font>)", fmt::join(node.steps, ", "));
    const bool is_rejected = node.fate > Fate::passed_down;
    std::string rows;
    for (const std::string& part : {top,
                                    !look.board.empty()      ? board_table(look)
                                    : labels_.needs_legend() ? label_text(look.name)
                                                             : "",
                                    node.fate == Fate::on_path ? "" : xml_text(values_of(node)), xml_text(node.finding),
                                    xml_text(is_rejected ? words_(name_of(node.fate)) : "")}) {
      if (!part.empty()) rows += "<tr><td>" + part + "</td></tr>";
    }
    const bool is_bold = trace_.nodes[index].place_in_solution != Trace::none;
    return fmt::format(
        "  n{} [fillcolor=\"{}\"{}, label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">{}</table>>];\n",
        index, is_rejected ? "#eceef2" : hex(node.is_closed ? palette::closed : palette::open),
        is_bold ? ", " + bold_ : "", rows);
  }

  /// The parts of an AND hang from a small node of their own, since Graphviz cannot draw the usual arc.
  [[nodiscard]] std::string edge_lines() const {
    std::map<std::pair<Trace::Index, int>, std::vector<Edge>> groups;
    for (const Edge& edge : edges_) groups[{edge.from, edge.group}].push_back(edge);
    std::string text;
    for (const auto& [key, edges] : groups) {
      const bool is_chosen = key.second == no_group || key.second == trace_.nodes[key.first].chosen_group;
      std::string from = fmt::format("n{}", key.first);
      if (key.second != no_group && edges.size() > 1) {
        const std::string joint = fmt::format("{}_{}", from, key.second);
        text += fmt::format(
            "  {0} [shape=oval, fillcolor=white, fontsize=10, width=0, height=0, label=\"{1}\"];\n  {2} -> {0} "
            "[arrowhead=none{3}];\n",
            joint, words_("and"), from, is_chosen ? ", " + bold_ : "");
        from = joint;
      }
      for (const Edge& edge : edges) {
        const bool is_of_tree = nodes_[edge.to].parent == edge.from || edge.group != no_group;
        text += fmt::format("  {} -> n{} [{}];\n", from, edge.to,
                            is_chosen && is_in_solution(edge) ? bold_ + ", weight=4"
                            : is_of_tree                      ? "style=solid"
                                                              : "style=dashed, color=\"#8d95a5\", constraint=false");
      }
    }
    return text;
  }

  [[nodiscard]] bool is_in_solution(Edge edge) const {
    const Trace::Index from = trace_.nodes[edge.from].place_in_solution;
    const Trace::Index to = trace_.nodes[edge.to].place_in_solution;
    if (from == Trace::none || to == Trace::none) return false;
    return (from == 0 && to == 0 && edge.from != edge.to) ||
           (trace_.nodes[edge.to].backwards ? from == to + 1 : to == from + 1);
  }

  const Trace& trace_;
  Words words_;
  Values values_{trace_};
  Labels labels_{trace_};
  std::string bold_ = fmt::format("penwidth=3, color=\"{}\"", hex(palette::solution));
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::map<std::pair<Trace::Index, Trace::Index>, int> groups_;
  std::size_t iteration_ = 0;
};

}  // namespace
}  // namespace explain

std::string to_dot(const Trace& trace, const Presentation& presentation) {
  return explain::SearchGraph(trace, presentation).written();
}

}  // namespace orienteer
