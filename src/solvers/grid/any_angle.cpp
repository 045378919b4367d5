#include "solvers/grid/any_angle.hpp"

#include <algorithm>
#include <cstdint>

#include "solvers/grid/geometry.hpp"

namespace orienteer::grid {
namespace {

/// Calls `visit(last, next)` for each cell that the line enters after `from`, until one returns false.
bool follow_line(Cell from, Cell to, auto visit) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  const Cell step{sign_of(to.x - from.x), sign_of(to.y - from.y)};
  // Above zero, the line leaves the cell by its side; below, by its top or bottom; at zero, by its corner.
  for (int lead = across - down; from != to;) {
    const Cell next{from.x + (lead >= 0 ? step.x : 0), from.y + (lead <= 0 ? step.y : 0)};
    lead += (lead <= 0 ? 2 * across : 0) - (lead >= 0 ? 2 * down : 0);
    if (!visit(std::exchange(from, next), next)) return false;
  }
  return true;
}

bool is_clear(const Map& map, Cell from, Cell to) {
  return follow_line(
      from, to, [&](Cell last, Cell next) { return can_step(map.rows(), last, next.x - last.x, next.y - last.y); });
}

/// From each turn, goes to a far cell that is in sight. Galloping finds one without trying every cell on the way.
double choose_turns(const Map& map, const std::vector<Cell>& cells, std::vector<Cell>& turns) {
  double length = 0;
  turns.assign(1, cells.front());
  for (std::size_t at = 0; at + 1 < cells.size();) {
    std::size_t seen = at + 1;
    for (std::size_t leap = 1; leap > 0 && seen + 1 < cells.size();) {
      const std::size_t further = std::min(seen + leap, cells.size() - 1);
      const bool is_seen = is_clear(map, cells[at], cells[further]);
      seen = is_seen ? further : seen;
      leap = is_seen ? 2 * leap : leap / 2;
    }
    length += straight_line(cells[std::exchange(at, seen)], cells[seen]);
    turns.push_back(cells[seen]);
  }
  return length;
}

}  // namespace

double pull_taut(const Map& map, std::vector<Cell>& path) {
  // A turn tends to overshoot its corner, which a pass in the other direction mends.
  static thread_local std::vector<Cell> turns;
  static thread_local std::vector<Cell> cells;
  cells = path;
  double length = choose_turns(map, cells, path);
  turns = path;
  for (int pass = 1; pass <= 4; ++pass) {
    cells.assign(1, turns.back());
    for (std::size_t at = turns.size() - 1; at > 0; --at) {
      follow_line(turns[at], turns[at - 1], [&](Cell /*last*/, Cell next) {
        cells.push_back(next);
        return true;
      });
    }
    const double tauter = choose_turns(map, cells, turns);
    if (tauter >= length) continue;
    length = tauter;
    path = turns;
    if (pass % 2 != 0) std::ranges::reverse(path);
  }
  return length;
}

}  // namespace orienteer::grid
