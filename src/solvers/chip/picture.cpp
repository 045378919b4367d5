#include <algorithm>

#include "orienteer/solvers/chip/picture.hpp"

namespace orienteer::chip {
namespace {

/// The place in the legend.
std::size_t fullness(std::int64_t wires, std::int64_t capacity) {
  if (wires == 0) return 0;
  return wires > capacity ? 5 : wires == capacity ? 4 : 4 * wires >= 3 * capacity ? 3 : 2 * wires >= capacity ? 2 : 1;
}

}  // namespace

Sketch sketch_of(const Design& design, const Routing& routing) {
  if (std::ssize(routing.vertical_wires) != std::int64_t{design.width} * design.height ||
      routing.routes.size() != design.nets.size())
    throw InputError("the routing is not a complete one of this design");
  Sketch sketch;
  sketch.legend = {{palette::paper, "0%"},      {{226, 237, 248}, "< 50%"}, {{178, 208, 234}, "< 75%"},
                   {{110, 163, 210}, "< 100%"}, {{255, 200, 100}, "100%"},  {palette::solution, "> 100%"}};
  sketch.columns = design.width;
  for (int y = design.height - 1; y >= 0; --y) {
    for (int cell = y * design.width; cell < (y + 1) * design.width; ++cell) {
      sketch.cells.push_back(sketch
                                 .legend[std::max(fullness(routing.horizontal_wires[cell], design.horizontal_capacity),
                                                  fullness(routing.vertical_wires[cell], design.vertical_capacity))]
                                 .colour);
    }
  }
  constexpr Colour inks[] = {palette::ink, palette::start, {120, 50, 160}, {150, 85, 0}, {0, 80, 190}, {200, 40, 130}};
  constexpr std::size_t most_nets = 30;
  const std::size_t count = design.nets.size();
  for (std::size_t net = 0; count <= most_nets && net < count; ++net) {
    // Each net has a lane of its own across a cell.
    const double lane = 0.2 + 0.6 * (static_cast<double>(net) + 0.5) / static_cast<double>(count);
    const auto on_paper = [&](Cell cell) { return Sketch::Point{cell.x + lane, design.height - cell.y - lane}; };
    const Colour ink = inks[net % std::size(inks)];
    for (const auto& [from, to] : routing.routes[net]) sketch.lines.push_back({{on_paper(from), on_paper(to)}, ink, 2});
    for (const Cell pin : design.nets[net].pins) sketch.dots.push_back({on_paper(pin), ink});
  }
  return sketch;
}

}  // namespace orienteer::chip
