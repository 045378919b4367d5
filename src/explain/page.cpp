// The figure, the lists and the reasons as the JSON that viewer/trace.js reads, compressed, inside the page that the
// build makes of viewer/.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "explain/figure.hpp"
#include "explain/marks.hpp"
#include "explain/page_template.hpp"
#include "explain/reasons.hpp"
#include "explain/scaling.hpp"
#include "input/text_file.hpp"
#include "orienteer/explain/drawing.hpp"
#include "output/json.hpp"
#include "platform/compression.hpp"

namespace orienteer {
namespace explain {
namespace {

/// Arrays, and not objects, for whatever there is much of.
class PageData {
 public:
  PageData(const Trace& trace, const Presentation& presentation) : trace_(trace), style_(presentation) {}

  std::string written() {
    const Figure figure = moving_figure(trace_, style_);
    text_ = fmt::format(R"({{"holdsOnlyAPath":{})", trace_.holds_only_a_path);
    add_summary();
    field("metrics", std::array{metrics::line_height, metrics::title_size, metrics::text_size, metrics::gap_in_rank,
                                metrics::gap_between_ranks, metrics::label_share, Look::cell_side});
    field("paints", paint_styles());
    field("strokes", stroke_styles());
    field("backingUp", backing_up_style);
    field("key", key_of(figure, trace_));
    field("isForest", figure.is_forest);
    field("leftToRight", style_.left_to_right);
    field("states", trace_.states);
    field("nodes", std::views::iota(Trace::Index{0}, static_cast<Trace::Index>(trace_.nodes.size())),
          [&](Trace::Index node) {
            tuple(trace_.nodes[node].state, in_each_language([&] { return labels_(node); }), figure.cards[node]);
          });
    field("edges", figure.edges);
    field("layoutOrder", figure.layout_order, [&](std::size_t edge) { add(static_cast<int>(edge)); });
    field("steps", std::views::iota(std::size_t{1}, trace_.steps.size() + 1),
          [&](std::size_t count) { add_step(count); });
    field("open", trace_.open);
    field("closed", trace_.closed);
    field("solution", trace_.ending ? std::span(trace_.ending->path) : std::span<const Look>());
    add_map();
    return text_ + '}';
  }

 private:
  void add_summary() {
    const Values values(trace_);
    const Family family = trace_.procedure.family;
    field("language", name_in(language_names, style_.language));
    field("translations", chinese::explanations());
    field("title", style_.has_caption ? trace_.title : "");
    field("settings", in_each_language([&] { return style_.has_caption ? settings_line(trace_) : ""; }));
    field("outcome", in_each_language([&] { return outcome_line(trace_); }));
    field("cut", in_each_language([&] {
            if (!trace_.later_cells.empty())
              return tr("After step {}, only the cells are recorded.", trace_.steps.size());
            return trace_.is_cut ? cut_after(trace_.steps.size()) : "";
          }));
    field("listNames", trace_.holds_only_a_path   ? std::array{"Waiting", "Path"}
                       : family == Family::and_or ? std::array{"Waiting", "Expanded"}
                                                  : std::array{"OPEN", "CLOSED"});
    // The lists have a node's values from when it joined them, and in these two families those change later.
    const bool lists_values = family != Family::game && family != Family::and_or;
    field("valueNames", std::array<std::string_view, 3>{lists_values && values.has_g ? values.g_name : "",
                                                        lists_values && values.has_h ? values.h_name : "",
                                                        lists_values && values.has_f ? "f" : ""});
    field("hasLevels", values.has_g && family != Family::game && family != Family::local_search);
  }

  void add_step(std::size_t count) {
    constexpr std::size_t most_listed = 100;
    const Trace::Step& step = trace_.steps[count - 1];
    std::vector<const Trace::Successor*> listed;
    for (const Trace::Successor& next : step.successors) {
      if (next.parent == step.node && is_shown(next, style_)) listed.push_back(&next);
    }
    text_ += '[';
    tuple(step.node, step.f, step.bound.has_value(), reasons_.bound_at(count),
          in_each_language([&] { return reasons_.of_step(count, false); }), static_cast<Trace::Index>(listed.size()));
    for (const Trace::Successor* next : listed | std::views::take(most_listed)) {
      text_ += ',';
      tuple(next->node, in_each_language([&] { return action_of(trace_, *next); }), fate_of(*next), next->group,
            in_each_language([&] { return reasons_.of_successor(count, *next); }));
    }
    text_ += ']';
  }

  /// Each selected cell is given from the one before it, and each opened cell from the one selected. Those numbers are
  /// small and repeat, so they compress to a few bytes a cell.
  void add_map() {
    std::vector<int> selections;
    std::vector<int> counts;
    std::vector<int> openings;
    Trace::CellChange selected;
    for (const Trace::CellChange& change : trace_.later_cells) {
      if (!change.is_selected && counts.empty()) continue;
      std::vector<int>& list = change.is_selected ? selections : openings;
      list.insert(list.end(), {change.column - selected.column, change.row - selected.row});
      change.is_selected ? counts.push_back(0) : void(++counts.back());
      if (change.is_selected) selected = change;
    }
    field("laterCells", std::array{std::move(selections), std::move(counts), std::move(openings)});
    field("map", trace_.map.cells.empty() ? "" : cells_as_url(trace_.map));
    field("mapKey", trace_.map.legend);
    field("marks", trace_.map.dots);
    field("wayToClosest", trace_.ending ? std::span(trace_.ending->way_to_closest) : std::span<const Look>());
  }

  void field(std::string_view name, const auto& value) {
    text_ += fmt::format(",\n\"{}\":", name);
    add(value);
  }

  void field(std::string_view name, const auto& items, auto add_item) {
    text_ += fmt::format(",\n\"{}\":", name);
    list(items, add_item);
  }

  void tuple(const auto&... items) {
    text_ += '[';
    ((add(items), text_ += ','), ...);
    text_.back() = ']';
  }

  void list(const auto& items, auto add_item) {
    text_ += '[';
    for (bool is_first = true; const auto& item : items) {
      if (!std::exchange(is_first, false)) text_ += ',';
      add_item(item);
    }
    text_ += ']';
  }

  template <std::ranges::range Items>
    requires(!std::convertible_to<Items, std::string_view>)
  void add(const Items& items) {
    list(items, [&](const auto& item) { add(item); });
  }

  template <class Value>
  void add(const std::optional<Value>& value) {
    value ? add(*value) : void(text_ += "null");
  }

  void add(std::string_view text) { text_ += output::json_string(input::printable(text)); }
  void add(const char* text) { add(std::string_view(text)); }
  void add(const Bilingual& text) {
    text.english == text.chinese ? add(text.english) : tuple(text.english, text.chinese);
  }
  /// JSON has no infinity, but reads a number that is too large as one.
  void add(double value) {
    text_ += std::isnan(value)                     ? "null"
             : std::abs(value) < greatest_estimate ? number(value)
             : value > 0                           ? "1e999"
                                                   : "-1e999";
  }
  void add(bool value) { text_ += value ? "true" : "false"; }
  void add(int value) { text_ += fmt::format_int(value).c_str(); }
  /// Trace::none is -1.
  void add(Trace::Index index) { add(static_cast<int>(index)); }

  void add(Colour colour) { add(hex(colour)); }
  void add(Drawing::Point point) { tuple(point.x, point.y); }
  void add(const Drawing& drawing) { tuple(drawing.width, drawing.height, drawing.shapes); }
  void add(const Drawing::Shape& shape) {
    tuple(static_cast<int>(shape.kind), shape.points, shape.size, shape.colour, shape.outline, shape.radius, shape.text,
          shape.is_dashed, shape.is_bold);
  }
  void add(const Translation& pair) { tuple(pair.english, pair.chinese); }
  void add(const Look& look) { tuple(look.name, look.board, look.cell, look.drawing); }
  void add(const Sketch::Dot& dot) { tuple(dot.at.x, dot.at.y, dot.colour, dot.label); }
  void add(const Sketch::Key& key) { tuple(key.colour, key.meaning); }
  void add(const Trace::Stay& stay) { tuple(stay.node, stay.g, stay.h, stay.f, stay.from, stay.until); }
  void add(const PaintStyle& style) { tuple(style.name, style.fill, style.ink, style.corner_radius, style.is_dashed); }
  void add(const StrokeStyle& style) { tuple(style.name, style.colour, style.thickness, style.is_dashed); }
  void add(const Figure::Key& key) { tuple(key.icon, key.meaning, key.is_of_tree_only); }
  void add(const Figure::Card& card) {
    tuple(card.frames, card.heading, card.place_in_solution, card.is_goal, card.size, card.room);
  }
  void add(const Figure::CardFrame& frame) {
    tuple(frame.step, static_cast<int>(frame.paint), frame.parent, frame.order, frame.title, frame.lines);
  }
  void add(const Figure::Edge& edge) {
    tuple(edge.from, edge.to, edge.group, edge.label, edge.group_label, edge.frames, edge.backs_up_at,
          edge.is_in_solution, edge.is_two_way, edge.points_upwards);
  }
  void add(const Figure::EdgeFrame& frame) { tuple(frame.step, static_cast<int>(frame.stroke)); }

  const Trace& trace_;
  const Presentation& style_;
  Labels labels_{trace_};
  Reasons reasons_{trace_, labels_};
  std::string text_;
};

}  // namespace
}  // namespace explain

std::string to_html(const Trace& trace, const Presentation& presentation) {
  using namespace explain;
  constexpr std::string_view slot = "{{trace}}";
  const Trace shown = shortened(trace, trace.map.cells.empty() ? presentation.page_nodes : presentation.map_nodes);
  std::string page(page_template);
  return page.replace(page.find(slot), slot.size(),
                      base64_of(platform::deflated(PageData(shown, presentation).written(), 5)));
}

}  // namespace orienteer
