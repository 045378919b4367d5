#pragma once

#include <filesystem>
#include <string>

#include "orienteer/core/sketch.hpp"
#include "orienteer/explain/tables.hpp"

namespace orienteer {

/// The search graph, for Graphviz.
std::string to_dot(const Trace& trace, const Presentation& presentation = {});

/// One page that steps through the search, and needs nothing else.
std::string to_html(const Trace& trace, const Presentation& presentation = {});

/// The trace's map, with the explored cells and the path.
Sketch to_sketch(const Trace& trace, const Presentation& presentation = {});

std::string to_svg(const Sketch& sketch);
/// The file's bytes. It has no text.
std::string to_png(const Sketch& sketch);

/// By the file's ending: .html, .dot, .svg or .png. The last two show the map if the trace has one, and otherwise run
/// Graphviz's `dot`. Throws InputError if that is missing or the file cannot be written.
void draw(const Trace& trace, const std::filesystem::path& file, const Presentation& presentation = {});

/// By the file's ending: .html, .svg or .png.
void draw(const Sketch& sketch, const std::filesystem::path& file);

}  // namespace orienteer
