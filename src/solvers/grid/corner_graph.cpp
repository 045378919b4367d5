#include "solvers/grid/corner_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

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

/// Without the processor's own instruction, std::popcount is a call.
Vertex count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  return static_cast<Vertex>(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

BitGrid without(BitGrid bits, const BitGrid& removed) {
  for (std::size_t at = 0; at < bits.words.size(); ++at) bits.words[at] &= ~removed.words[at];
  return bits;
}

/// For each last step into the middle, the steps on that leave no shorter way through the nine cells.
std::array<std::uint8_t, steps.size()> onward_steps(Surroundings around) {
  const auto length = [&](Cell from, Cell to) {
    const bool is_step = std::abs(from.x - to.x) <= 1 && std::abs(from.y - to.y) <= 1;
    const bool is_open = around.is_open(to.x, to.y) && around.is_open(from.x, to.y) && around.is_open(to.x, from.y);
    return is_step && is_open ? octile(from, to) : blocked;
  };
  std::array<std::uint8_t, steps.size()> onward{};
  for (std::size_t last = 0; last < steps.size(); ++last) {
    const Cell from{-steps[last].x, -steps[last].y};
    for (std::size_t next = 0; next < steps.size(); ++next) {
      double shortest = length(from, steps[next]);
      for (std::size_t side = 0; side < 4; ++side)
        shortest = std::min(shortest, length(from, steps[side]) + length(steps[side], steps[next]));
      if (shortest >= length_of_step(last) + length_of_step(next))
        onward[last] |= static_cast<std::uint8_t>(1U << next);
    }
  }
  return onward;
}

/// The kinds of step that a link can have, clockwise from the left: a straight one, that and a diagonal, the diagonal
/// alone, and so on. A link's place here is its heading.
constexpr std::size_t heading_count = 16;
constexpr std::array<std::uint8_t, heading_count> steps_of_heading = {0x01, 0x11, 0x10, 0x12, 0x02, 0x22, 0x20, 0x24,
                                                                      0x04, 0x44, 0x40, 0x48, 0x08, 0x88, 0x80, 0x81};
constexpr auto heading_of_steps = [] {
  std::array<std::uint8_t, 256> headings{};
  for (std::uint8_t heading = 0; heading < heading_count; ++heading) headings[steps_of_heading[heading]] = heading;
  return headings;
}();
/// A bit for each heading that has no other steps than these.
constexpr auto headings_within = [] {
  std::array<std::uint16_t, 256> sets{};
  for (unsigned allowed = 0; allowed < sets.size(); ++allowed) {
    for (std::size_t heading = 0; heading < heading_count; ++heading)
      sets[allowed] |= static_cast<std::uint16_t>((steps_of_heading[heading] & ~allowed) == 0 ? 1U << heading : 0);
  }
  return sets;
}();

/// Sorts a corner's links clockwise from its wall. Those that an arrival allows, which bend round the wall, are then
/// nearly always one run. Returns the way onward for each heading by which the corner can be reached.
std::array<Onward, heading_count> sort_round_wall(std::span<CornerGraph::Link> links, Surroundings around,
                                                  const std::array<std::uint8_t, steps.size()>& onward) {
  int wall = 0;
  for (std::size_t step = 4; step < steps.size(); ++step) {
    if (!around.is_open(steps[step].x, steps[step].y)) wall = heading_of_steps[1U << step];
  }
  const auto turn_of = [&](const CornerGraph::Link& link) { return (heading_of_steps[link.steps] - wall) & 15; };
  std::ranges::sort(links, {}, turn_of);
  std::array<std::size_t, heading_count + 1> before{};  // How many links have a smaller turn.
  for (const CornerGraph::Link& link : links) ++before[turn_of(link) + 1];
  std::partial_sum(before.begin(), before.end(), before.begin());

  const auto as_byte = [](std::size_t count) { return static_cast<std::uint8_t>(std::min<std::size_t>(count, 255)); };
  std::array<Onward, heading_count> ways;
  for (std::size_t heading = 0; heading < heading_count; ++heading) {
    std::uint8_t allowed = 0xFF;
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if ((steps_of_heading[heading] >> step & 1) != 0) allowed &= onward[step];
    }
    const std::uint16_t turns = std::rotr(headings_within[allowed], wall);
    const int end = std::bit_width(turns);
    ways[heading] = {allowed, as_byte(before[std::min(std::countr_zero(turns), end)]),
                     as_byte(links.size() - before[end])};
  }
  return ways;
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
  std::array<std::optional<std::array<std::uint8_t, steps.size()>>, Surroundings::count> known;
  for (const Spot corner : corners_) {
    const Surroundings around = Surroundings::of(map_.rows(), corner.cell());
    auto& onward = known[around.bits];
    onward_.push_back(onward ? *onward : onward.emplace(onward_steps(around)));
  }
  std::vector<std::array<Onward, heading_count>> ways;
  ways.reserve(size());
  for (Vertex corner = 0; corner < size(); ++corner) {
    if (const Stop stop = budget.check(3 * links_.size() * sizeof(Link)); stop != Stop::none) return stop;
    link(cell_of(corner), links_);
    ways.push_back(sort_round_wall(std::span(links_).subspan(firsts_.back()),
                                   Surroundings::of(map_.rows(), cell_of(corner)), onward_[corner]));
    firsts_.push_back(links_.size());
  }
  for (Link& link : links_) link.onward = ways[link.corner][heading_of_steps[link.steps]];
  return Stop::none;
}

bool CornerGraph::add_if_corner(Cell cell, double cost, std::size_t step, std::size_t other_step,
                                std::vector<Link>& links) const {
  const std::ptrdiff_t at = is_corner_.place(cell.x, cell.y);
  if (!is_corner_[at]) return false;
  const std::size_t word = BitGrid::word_of(at);
  const Vertex corner = corners_before_[word] + count_bits(is_corner_.words[word] << (63 - (at & 63)) << 1);
  Link& link = links.emplace_back();
  link.cost = cost;
  link.corner = corner;
  link.steps = static_cast<std::uint8_t>(1U << step | 1U << other_step);
  link.onward.steps = onward_[corner][step] & onward_[corner][other_step];
  return true;
}

/// Links to a corner that ends the plain cells ahead within `room` steps. Returns how many there are, up to `room`.
template <std::size_t Step, std::size_t EarlierStep>
int CornerGraph::look(Cell from, int room, double cost, std::vector<Link>& links) const {
  constexpr Cell step = steps[Step];
  using Along = Scan<step.x + step.y>;
  const BitGrid& plain = step.x != 0 ? plain_rows_ : plain_columns_;
  std::ptrdiff_t at = step.x != 0 ? plain.place(from.x, from.y) : plain.place(from.y, from.x);
  for (int distance = 0; distance < room; distance += Along::reach, at += (step.x + step.y) * Along::reach) {
    const std::uint64_t stops = ~Along::read(plain, at) & Along::covered;
    const int stop = stops == 0 ? room + 1 : distance + Along::first(stops);
    if (stop > room) continue;
    add_if_corner({from.x + step.x * stop, from.y + step.y * stop}, cost + stop, Step, EarlierStep, links);
    return stop - 1;
  }
  return room;
}

template <std::size_t Step>
void CornerGraph::sweep(Cell from, const std::array<int, 4>& rooms, std::vector<Link>& links) const {
  constexpr Cell step = steps[Step];
  constexpr std::size_t across = 1 + step.x;
  constexpr std::size_t down = 2 + step.y;
  int room_across = rooms[across];
  int room_down = rooms[down];
  for (double cost = 0; can_step(map_.rows(), from, step.x, step.y);) {
    cost += diagonal;
    from = {from.x + step.x, from.y + step.y};
    if (add_if_corner(from, cost, Step, Step, links)) return;
    room_across = look<across, Step>(from, room_across, cost, links);
    room_down = look<down, Step>(from, room_down, cost, links);
  }
}

ORIENTEER_FLATTEN void CornerGraph::link(Cell cell, std::vector<Link>& links) const {
  const std::array rooms{look<0, 0>(cell, max_side, 0, links), look<1, 1>(cell, max_side, 0, links),
                         look<2, 2>(cell, max_side, 0, links), look<3, 3>(cell, max_side, 0, links)};
  sweep<4>(cell, rooms, links);
  sweep<5>(cell, rooms, links);
  sweep<6>(cell, rooms, links);
  sweep<7>(cell, rooms, links);
}

void CornerGraph::link_end(Cell cell, std::vector<Link>& links) const {
  links.clear();
  if (add_if_corner(cell, 0, 0, 0, links)) {
    links.back().onward = {};
  } else {
    link(cell, links);
  }
}

Adjacency CornerGraph::adjacency() const {
  return Adjacency::of(size(), [&](auto add) {
    for (Vertex corner = 0; corner < size(); ++corner) {
      for (const Link& link : from(corner)) add(corner, link.corner, link.cost);
    }
  });
}

std::span<const Arc> CornerProblem::arcs_at_end(std::size_t end) {
  arcs_at_ends_[end].clear();
  for (const auto& link : end == 0 ? from_start_ : to_goal_) arcs_at_ends_[end].emplace_back(link.corner, link.cost);
  return arcs_at_ends_[end];
}

void CornerProblem::pose(const Map& map, const CornerGraph& graph, const ExactLandmarks* landmarks, Cell start,
                         Cell goal) {
  for (const auto& link : to_goal_) is_beside_goal_[link.corner] = false;
  graph_ = &graph;
  landmarks_ = landmarks;
  corner_count_ = static_cast<Vertex>(graph.size());
  is_beside_goal_.resize(index_count());
  ends_ = {start, goal};
  if (is_direct_way_open(map, start, goal)) {
    from_start_.assign(1, {octile(start, goal), corner_count_ + 1, 0, {}});
    to_goal_.clear();
    return;
  }
  graph.link_end(start, from_start_);
  graph.link_end(goal, to_goal_);
  goal_row_.distances.fill(ExactLandmarks::far);
  for (const auto& link : to_goal_) {
    is_beside_goal_[link.corner] = true;
    if (landmarks == nullptr) continue;
    const ExactLandmarks::Row& row = landmarks->row(link.corner);
    for (std::size_t at = 0; at < ExactLandmarks::count; ++at) {
      goal_row_.distances[at] = std::min(goal_row_.distances[at], row.distances[at] + link.cost);
    }
  }
}

}  // namespace orienteer::grid
