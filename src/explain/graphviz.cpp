#include "explain/graphviz.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>
#include <system_error>

#include "orienteer/core/error.hpp"
#include "platform/subprocess.hpp"

namespace orienteer::explain {
namespace {

/// Graphviz measures in inches, and a pixel here is one of its points.
constexpr double inch = 72;

std::string run_graphviz(std::string_view graph, const std::string& format) {
  using enum platform::SubprocessResult::Ending;
  platform::SubprocessResult result;
  try {
    // The limits on its passes keep a tangled graph to seconds, and change nothing in a small one.
    result = platform::run_subprocess({"dot", "-q", "-T" + format, "-Gnslimit=20", "-Gmclimit=0.5"}, graph);
  } catch (const std::system_error& error) {
    throw InputError(tr("cannot run Graphviz: {}", error.what()));
  }
  if (result.ending == not_started) {
    throw InputError(
        tr("a .svg or .png of the search graph needs Graphviz, and `dot` cannot be run ({}). Install it (apt install "
           "graphviz, brew install graphviz, or graphviz.org/download), or draw to .html or .dot, which need nothing",
           result.text));
  }
  if (result.ending == interrupted) throw InputError(tr("Graphviz was interrupted"));
  if (result.ending == failure)
    throw InputError(tr("Graphviz could not lay out the graph; draw fewer nodes, or draw to .html"));
  return std::move(result.text);
}

/// Boxes with no text, and labels of letters whose width is known. An edge's colour is its number, since the output
/// lists edges in an order of its own.
std::string boxes_of(const Figure& figure, bool left_to_right) {
  constexpr double letter_width = 7.2;
  const bool has_arcs = std::ranges::any_of(figure.edges, [](const auto& edge) { return edge.group != no_group; });
  double gap = (figure.is_forest || has_arcs ? 1 : 0.6) * metrics::gap_between_ranks;
  for (const Figure::Edge& edge : figure.edges) {
    if (figure.is_forest && left_to_right) gap = std::max(gap, 1.6 * label_width(edge) + 24);
  }
  std::string text = fmt::format(
      "digraph {{\ngraph [rankdir={}, nodesep={}, ranksep={}{}];\nnode [shape=box, fixedsize=true, label=\"\"];\n"
      "edge [fontname=Courier, fontsize=12, dir=none];\n",
      left_to_right ? "LR" : "TB", metrics::gap_in_rank / inch, gap / inch,
      figure.is_forest || has_arcs ? ", ordering=out" : "");
  for (std::size_t card = 0; card < figure.cards.size(); ++card) {
    const auto [width, height] = figure.is_forest ? figure.cards[card].room : figure.cards[card].size;
    if (!figure.cards[card].frames.empty())
      text += fmt::format("{} [width={}, height={}];\n", card, width / inch, height / inch);
  }
  for (const std::size_t number : figure.layout_order) {
    const Figure::Edge& edge = figure.edges[number];
    const auto [upper, lower] = edge.points_upwards ? std::pair(edge.to, edge.from) : std::pair(edge.from, edge.to);
    text += fmt::format("{} -> {} [color=\"#{:06x}\"", upper, lower, number);
    const auto letters = static_cast<std::size_t>(std::ceil(label_width(edge) / letter_width));
    if (!figure.is_forest && letters != 0) text += ", label=" + std::string(letters + 1, 'n');
    const bool is_to_child = figure.cards[edge.to].frames.back().parent == edge.from;
    if (is_to_child) text += ", weight=4";
    text += "];\n";
  }
  return text + "}\n";
}

/// Graphviz gives a curve as the control points of cubic Bézier pieces.
Polyline flattened(const Polyline& controls) {
  constexpr int pieces = 10;
  Polyline line{controls.front()};
  for (std::size_t first = 0; first + 3 < controls.size(); first += 3) {
    for (int piece = 1; piece <= pieces; ++piece) {
      const double t = 1.0 * piece / pieces;
      const double weights[] = {(1 - t) * (1 - t) * (1 - t), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t};
      Drawing::Point& point = line.emplace_back();
      for (std::size_t at = 0; at < 4; ++at) {
        point = {point.x + weights[at] * controls[first + at].x, point.y + weights[at] * controls[first + at].y};
      }
    }
  }
  return line;
}

Layout read_plain(const std::string& plain, const Figure& figure) {
  Layout layout{std::vector<Drawing::Point>(figure.cards.size()), std::vector<Layout::Route>(figure.edges.size())};
  std::istringstream words(plain);
  words.imbue(std::locale::classic());
  const auto point = [&] {
    Drawing::Point read;
    words >> read.x >> read.y;
    return Drawing::Point{inch * read.x, -inch * read.y};
  };
  for (std::string kind, rest; words >> kind; std::getline(words, rest)) {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t count = 0;
    if (kind == "node" && words >> from) layout.centres.at(from) = point();
    if (kind != "edge" || !(words >> from >> to >> count)) continue;
    Polyline controls(count);
    std::ranges::generate(controls, point);
    Layout::Route route{flattened(controls), {}};
    std::string word;
    if (words >> word; word.starts_with('n')) {
      route.label = point();
      words >> word;
    }
    words >> word;
    const std::size_t number = std::stoul(word.substr(word.find('#') + 1), nullptr, 16);
    if (from != figure.edges.at(number).from) std::ranges::reverse(route.line);
    layout.routes[number] = std::move(route);
  }
  return layout;
}

bool passes_behind_a_card(Drawing::Point from, Drawing::Point to, const Figure& figure, const Layout& layout) {
  constexpr int samples = 40;
  for (std::size_t card = 0; card < figure.cards.size(); ++card) {
    for (int sample = 1; sample < samples && !figure.cards[card].frames.empty(); ++sample) {
      const double share = 1.0 * sample / samples;
      if (std::abs(std::lerp(from.x, to.x, share) - layout.centres[card].x) < figure.cards[card].size.x / 2 &&
          std::abs(std::lerp(from.y, to.y, share) - layout.centres[card].y) < figure.cards[card].size.y / 2)
        return true;
    }
  }
  return false;
}

/// The edges of a tree are straight. Those of an AND/OR graph leave from one point, so that an arc can join them, and
/// are straight where nothing is in the way.
void straighten(const Figure& figure, bool left_to_right, Layout& layout) {
  const auto side_of = [&](Figure::Index card, double way) {
    const auto [x, y] = layout.centres[card];
    const Drawing::Point size = figure.cards[card].size;
    return left_to_right ? Drawing::Point{x + way * size.x / 2, y} : Drawing::Point{x, y + way * size.y / 2};
  };
  for (std::size_t edge = 0; edge < figure.edges.size(); ++edge) {
    const Drawing::Point from = side_of(figure.edges[edge].from, 1);
    const Drawing::Point to = side_of(figure.edges[edge].to, -1);
    Layout::Route& route = layout.routes[edge];
    const bool goes_onwards = left_to_right ? to.x > from.x : to.y > from.y;
    if (!figure.is_forest && (figure.edges[edge].group == no_group || !goes_onwards)) continue;
    const auto is_parallel = [&](const Figure::Edge& other) {
      return other.from == figure.edges[edge].from && other.to == figure.edges[edge].to;
    };
    if (figure.is_forest ||
        (std::ranges::count_if(figure.edges, is_parallel) == 1 && !passes_behind_a_card(from, to, figure, layout))) {
      const double share = left_to_right ? 0.55 : metrics::label_share;
      route = {{from, to}, {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}};
    } else {
      route.line.erase(route.line.begin() + 1,
                       route.line.begin() + std::min<std::ptrdiff_t>(5, std::ssize(route.line) - 1));
      route.line.front() = from;
    }
  }
}

Polyline outline_of(const Drawing::Shape& shape) {
  if (shape.kind != Drawing::Shape::Kind::polygon || shape.radius == 0) return shape.points;
  constexpr int pieces = 6;
  Polyline rounded;
  for (int corner = 0; corner < 4; ++corner) {
    const Drawing::Point centre{shape.points[corner].x + (corner % 3 == 0 ? shape.radius : -shape.radius),
                                shape.points[corner].y + (corner < 2 ? shape.radius : -shape.radius)};
    for (int piece = 0; piece <= pieces; ++piece) {
      const double angle = std::numbers::pi / 2 * (2 + corner + 1.0 * piece / pieces);
      rounded.push_back({centre.x + shape.radius * std::cos(angle), centre.y + shape.radius * std::sin(angle)});
    }
  }
  return rounded;
}

/// A node that is only text. Text among the drawing commands of a background crashes some releases of Graphviz.
std::string node_for_text(const Drawing::Shape& shape, const Drawing& page, std::size_t number) {
  const bool is_from_left = shape.kind == Drawing::Shape::Kind::text_from_left;
  const double width = is_from_left ? page.width - shape.points[0].x : 1;
  return fmt::format(
      "t{} [pos=\"{:.1f},{:.1f}\", width={:.3f}, fontsize={:.1f}, fontname=\"{}\", fontcolor=\"{}\", "
      "label=\"{}{}\"];\n",
      number, shape.points[0].x + (is_from_left ? width / 2 : 0), page.height - shape.points[0].y, width / inch,
      shape.size, shape.is_bold ? "Arial Bold" : "Arial", hex(shape.colour), label_text(shape.text),
      is_from_left ? "\\l" : "");
}

/// In Graphviz's language of drawing commands, xdot, where y goes up and a string follows its length.
std::string xdot_of(const Drawing::Shape& shape, double height) {
  using enum Drawing::Shape::Kind;
  const auto string = [](std::string_view text) { return fmt::format("{} -{} ", text.size(), text); };
  const auto [x, y] = shape.points.front();
  const Colour pen = shape.outline.value_or(shape.colour);
  std::string commands = "c " + string(hex(pen)) + "C " + string(hex(shape.colour));
  commands +=
      "S " + string(fmt::format("setlinewidth({})", shape.size)) + "S " + string(shape.is_dashed ? "dashed" : "solid");
  if (shape.kind == circle) return commands + fmt::format("E {0:.1f} {1:.1f} {2} {2} ", x, height - y, shape.radius);
  const Polyline points = outline_of(shape);
  commands += fmt::format("{} {} ", shape.kind == line ? 'L' : 'P', points.size());
  for (const Drawing::Point point : points) commands += fmt::format("{:.1f} {:.1f} ", point.x, height - point.y);
  return commands;
}

}  // namespace

Layout lay_out(const Figure& figure, bool left_to_right) {
  Layout layout = read_plain(run_graphviz(boxes_of(figure, left_to_right), "plain"), figure);
  straighten(figure, left_to_right, layout);
  return layout;
}

std::string png_of(const Drawing& drawing) {
  // Twice the pixels keep it sharp on a slide, as far as image viewers allow.
  constexpr double longest_side = 16'000;
  const double scale = std::min(2.0, longest_side / std::max(drawing.width, drawing.height));
  std::string background;
  std::string texts;
  for (const Drawing::Shape& shape : drawing.shapes) {
    if (shape.kind >= Drawing::Shape::Kind::text) {
      texts += node_for_text(shape, drawing, texts.size());
    } else {
      // Graphviz limits the length of one quoted string, and joins those that have a plus between them.
      background += fmt::format("\"{}\" +\n", xdot_of(shape, drawing.height));
    }
  }
  return run_graphviz(
      fmt::format("graph {{\ngraph [layout=nop2, notranslate=true, dpi={}, pad=0, _background={}\"\"];\n"
                  "node [shape=plaintext, fixedsize=true, margin=0, height=0.02];\n"
                  "page [label=\"\", pos=\"{},{}\", width={}, height={}];\n{}}}\n",
                  inch * scale, background, drawing.width / 2, drawing.height / 2, drawing.width / inch,
                  drawing.height / inch, texts),
      "png");
}

std::string label_text(std::string_view text) {
  std::string escaped;
  for (const char byte : xml_text(text)) escaped.append(byte == '\\' ? 2 : 1, byte);
  return escaped.empty() ? " " : escaped;
}

void check_graphviz() { run_graphviz("graph {}", "plain"); }

}  // namespace orienteer::explain
