#include "orienteer/explain/drawing.hpp"

#include <fmt/format.h>
#include <strings.h>

#include "explain/graphviz.hpp"
#include "explain/medium.hpp"
#include "explain/scaling.hpp"
#include "explain/words.hpp"
#include "input/text_file.hpp"
#include "output/file.hpp"

namespace orienteer {

explain::Medium explain::medium_of(const std::filesystem::path& file) {
  constexpr std::pair<const char*, Medium> endings[] = {{".html", Medium::html}, {".htm", Medium::html},
                                                        {".dot", Medium::dot},   {".gv", Medium::dot},
                                                        {".svg", Medium::svg},   {".png", Medium::png}};
  for (const auto& [ending, medium] : endings) {
    if (strcasecmp(file.extension().c_str(), ending) == 0) return medium;
  }
  throw InputError(
      fmt::format("cannot draw to {}: its name must end in .html, .svg, .png or .dot", input::quoted(file.string())));
}

Sketch to_sketch(const Trace& trace, const Presentation& presentation) {
  const explain::Words words(presentation.language);
  Sketch sketch = trace.map;
  const auto paint = [&](const std::vector<Trace::Stay>& list, Colour colour) {
    for (const Trace::Stay& stay : list) {
      const auto& cell = trace.look_of(stay.node).cell;
      if (!cell || (*cell)[0] >= sketch.columns || (stay.until != Trace::none && !trace.holds_only_a_path)) continue;
      sketch.cells.at(static_cast<std::size_t>((*cell)[1]) * sketch.columns + (*cell)[0]) = colour;
    }
  };
  paint(trace.open, palette::open);
  paint(trace.closed, palette::closed);
  if (trace.ending && sketch.lines.empty()) {
    Sketch::Line& line = sketch.lines.emplace_back();
    for (const Look& look : trace.ending->path) {
      if (look.cell) line.points.push_back({(*look.cell)[0] + 0.5, (*look.cell)[1] + 0.5});
    }
  }
  const double cell_side = explain::Scaling(sketch).scale;
  for (Sketch::Line& line : sketch.lines) line.width = std::max(line.width, cell_side / 6);
  for (Sketch::Dot& dot : sketch.dots) {
    dot.label = words(dot.label);
    dot.radius = std::max(dot.radius, cell_side / 4);
  }
  for (const std::string& line : {input::printable(trace.title), words.settings(trace), words.outcome(trace),
                                  trace.is_cut ? words.cut_after(trace.steps.size()) : ""}) {
    if (!line.empty()) sketch.title.append(sketch.title.empty() ? "" : "\n").append(line);
  }
  for (const auto& [colour, meaning] :
       {Sketch::Key{palette::open, "OPEN"}, {palette::closed, "CLOSED"}, {palette::solution, "Solution"}}) {
    sketch.legend.push_back({colour, std::string(words(meaning))});
  }
  return sketch;
}

void draw(const Trace& trace, const std::filesystem::path& file, const Presentation& presentation) {
  using enum explain::Medium;
  const explain::Medium medium = explain::medium_of(file);
  if (medium == html) return output::write_file(file, to_html(trace, presentation));
  if (medium != dot && !trace.map.cells.empty()) return draw(to_sketch(trace, presentation), file);
  const std::string graph = to_dot(trace, presentation);
  output::write_file(file, medium == dot ? graph : explain::run_graphviz(graph, medium == svg ? "svg" : "png"));
}

void draw(const Sketch& sketch, const std::filesystem::path& file) {
  using enum explain::Medium;
  const explain::Medium medium = explain::medium_of(file);
  if (medium == dot) throw InputError("this picture is not a search graph; draw it to .svg, .png or .html");
  if (medium != html) return output::write_file(file, medium == svg ? to_svg(sketch) : to_png(sketch));
  output::write_file(file,
                     "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Orienteer</title>\n"
                     "<style>svg { display: block; margin: auto; max-width: 98vw; max-height: 96vh; }</style>\n" +
                         to_svg(sketch));
}

}  // namespace orienteer
