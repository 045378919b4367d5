#include "explain/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "orienteer/core/cost.hpp"

namespace orienteer::explain {

Scaling::Scaling(const Sketch& sketch) {
  constexpr double usual_side = 1100;
  constexpr double largest_cell = 48;
  Sketch::Point far{static_cast<double>(sketch.columns), static_cast<double>(sketch.rows())};
  if (sketch.cells.empty()) {
    corner_ = {infinite_cost<double>, infinite_cost<double>};
    far = {-corner_.x, -corner_.y};
    const auto include = [&](Sketch::Point point) {
      corner_ = {std::min(corner_.x, point.x), std::min(corner_.y, point.y)};
      far = {std::max(far.x, point.x), std::max(far.y, point.y)};
    };
    for (const Sketch::Line& line : sketch.lines) std::ranges::for_each(line.points, include);
    for (const Sketch::Dot& dot : sketch.dots) include(dot.at);
    if (far.x < corner_.x) corner_ = far = {};
  }
  const double side = std::max(far.x - corner_.x, far.y - corner_.y);
  scale = side > 0 ? usual_side / side : 1;
  if (!sketch.cells.empty()) scale = std::clamp(std::floor(scale), 1.0, largest_cell);
  margin = sketch.cells.empty() ? 48 : 16;
  width = static_cast<int>((far.x - corner_.x) * scale) + 2 * margin;
  height = static_cast<int>((far.y - corner_.y) * scale) + 2 * margin;
}

}  // namespace orienteer::explain
