#include "solvers/grid/corner_graph.hpp"

#include <bit>

namespace orienteer::grid {
namespace {

BitGrid corners_among(const BitGrid& open) {
  BitGrid corners(open.width, open.height);
  const std::size_t row = BitGrid::word_of(open.stride);
  const auto& words = open.words;
  for (std::size_t at = BitGrid::word_of(open.place(0, 0)); at < BitGrid::word_of(open.place(-1, open.height)); ++at) {
    const auto left_of = [&](std::size_t word) { return words[word] << 1 | words[word - 1] >> 63; };
    const auto right_of = [&](std::size_t word) { return words[word] >> 1 | words[word + 1] << 63; };
    for (const std::size_t beside : {at - row, at + row}) {
      corners.words[at] |=
          words[at] & words[beside] & ((left_of(at) & ~left_of(beside)) | (right_of(at) & ~right_of(beside)));
    }
  }
  return corners;
}

BitGrid without(BitGrid bits, const BitGrid& removed) {
  for (std::size_t at = 0; at < bits.words.size(); ++at) bits.words[at] &= ~removed.words[at];
  return bits;
}

bool is_direct_way_open(const Map& map, Cell from, Cell to) {
  for (; from != to; from = step_towards(from, to)) {
    if (!can_step(map.rows(), from, sign_of(to.x - from.x), sign_of(to.y - from.y))) return false;
  }
  return true;
}

}  // namespace

CornerGraph::CornerGraph(const Map& map)
    : map_(map),
      is_corner_(corners_among(map.rows())),
      plain_rows_(without(map.rows(), is_corner_)),
      plain_columns_(plain_rows_.transposed()),
      corners_before_(is_corner_.words.size()) {
  for (int y = 0; y < map.height(); ++y) {
    for (int left = 0; left < map.width(); left += 64) {
      const std::size_t word = BitGrid::word_of(is_corner_.place(left, y));
      corners_before_[word] = static_cast<Vertex>(corners_.size());
      for (std::uint64_t bits = is_corner_.words[word]; bits != 0; bits &= bits - 1)
        corners_.push_back(Spot::of({left + std::countr_zero(bits), y}));
    }
  }
}

Stop CornerGraph::join(Budget& budget) {
  constexpr std::size_t most_arcs = std::size_t{1} << 31;
  for (const Spot corner : corners_) {
    if (const Stop stop = budget.check(3 * adjacency_.arcs.size() * sizeof(Arc)); stop != Stop::none) return stop;
    if (adjacency_.arcs.size() > most_arcs) return Stop::memory;
    link(corner.cell(), adjacency_.arcs);
    adjacency_.firsts.push_back(static_cast<std::uint32_t>(adjacency_.arcs.size()));
  }
  return Stop::none;
}

bool CornerGraph::add_if_corner(Cell cell, double cost, std::vector<Arc>& arcs) const {
  const std::ptrdiff_t at = is_corner_.place(cell.x, cell.y);
  if (!is_corner_[at]) return false;
  const std::size_t word = BitGrid::word_of(at);
  const auto earlier =
      static_cast<Vertex>(std::popcount(is_corner_.words[word] & ((std::uint64_t{1} << (at & 63)) - 1)));
  arcs.emplace_back(corners_before_[word] + earlier, cost);
  return true;
}

/// Links to a corner that ends the plain cells ahead within `room` steps. Returns how many there are, up to `room`.
template <int Dx, int Dy>
int CornerGraph::look(Cell from, int room, double cost, std::vector<Arc>& arcs) const {
  using Along = Scan<Dx + Dy>;
  const BitGrid& plain = Dx != 0 ? plain_rows_ : plain_columns_;
  std::ptrdiff_t at = Dx != 0 ? plain.place(from.x, from.y) : plain.place(from.y, from.x);
  for (int steps = 0; steps < room; steps += Along::reach, at += (Dx + Dy) * Along::reach) {
    const std::uint64_t stops = ~Along::read(plain, at) & Along::covered;
    if (stops == 0) continue;
    steps += Along::first(stops);
    if (steps > room) break;
    add_if_corner({from.x + Dx * steps, from.y + Dy * steps}, cost + steps, arcs);
    return steps - 1;
  }
  return room;
}

template <int Dx, int Dy>
void CornerGraph::sweep(Cell from, int room_across, int room_down, std::vector<Arc>& arcs) const {
  for (double cost = diagonal; can_step(map_.rows(), from, Dx, Dy); cost += diagonal) {
    from = {from.x + Dx, from.y + Dy};
    if (add_if_corner(from, cost, arcs)) return;
    room_across = look<Dx, 0>(from, room_across, cost, arcs);
    room_down = look<0, Dy>(from, room_down, cost, arcs);
  }
}

void CornerGraph::link(Cell cell, std::vector<Arc>& arcs) const {
  const int left = look<-1, 0>(cell, max_side, 0, arcs);
  const int up = look<0, -1>(cell, max_side, 0, arcs);
  const int right = look<1, 0>(cell, max_side, 0, arcs);
  const int down = look<0, 1>(cell, max_side, 0, arcs);
  sweep<-1, -1>(cell, left, up, arcs);
  sweep<1, -1>(cell, right, up, arcs);
  sweep<1, 1>(cell, right, down, arcs);
  sweep<-1, 1>(cell, left, down, arcs);
}

void CornerGraph::link_end(Cell cell, std::vector<Arc>& arcs) const {
  arcs.clear();
  if (!add_if_corner(cell, 0, arcs)) link(cell, arcs);
}

void CornerProblem::pose(const Map& map, const CornerGraph& graph, const Landmarks* landmarks, Cell start, Cell goal) {
  for (const Arc& arc : to_goal_) is_beside_goal_[arc.to()] = false;
  graph_ = &graph;
  landmarks_ = landmarks;
  corner_count_ = static_cast<Vertex>(graph.adjacency().size());
  is_beside_goal_.resize(index_count());
  ends_ = {start, goal};
  if (is_direct_way_open(map, start, goal)) {
    from_start_.assign(1, {corner_count_ + 1, octile(start, goal)});
    to_goal_.clear();
    return;
  }
  graph.link_end(start, from_start_);
  graph.link_end(goal, to_goal_);
  goal_row_.distances.fill(Landmarks::far);
  for (const Arc& arc : to_goal_) {
    is_beside_goal_[arc.to()] = true;
    if (landmarks == nullptr) continue;
    const Landmarks::Row& row = landmarks->row(arc.to());
    for (std::size_t at = 0; at < Landmarks::count; ++at) {
      goal_row_.distances[at] = std::min(goal_row_.distances[at], row.distances[at] + static_cast<float>(arc.cost()));
    }
  }
}

}  // namespace orienteer::grid
