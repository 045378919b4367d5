#include "solvers/chip/net_router.hpp"

#include <limits>

namespace orienteer::chip {

Terminals::Terminals(std::vector<Cell> given) : pins(std::move(given)) {
  std::ranges::sort(pins);
  pins.erase(std::ranges::unique(pins).begin(), pins.end());
  if (!pins.empty()) box = {pins.front(), pins.front()};
  for (const Cell pin : pins) box.take_in(pin);
  // Prim's order takes quadratic time, and a net too large for it is so dense that any sweep does as well.
  constexpr std::size_t most_in_prims_order = 3000;
  if (pins.size() <= 2 || pins.size() > most_in_prims_order) return;
  std::vector<int> gaps(pins.size(), std::numeric_limits<int>::max());
  for (std::size_t next = 1; next < pins.size(); ++next) {
    const Box newest{pins[next - 1], pins[next - 1]};
    std::size_t nearest = next;
    for (std::size_t at = next; at < pins.size(); ++at) {
      gaps[at] = std::min(gaps[at], newest.distance_to(pins[at]));
      if (gaps[at] < gaps[nearest]) nearest = at;
    }
    std::swap(pins[next], pins[nearest]);
    std::swap(gaps[next], gaps[nearest]);
  }
}

NetRouter::NetRouter(const Design& design, const Channels& channels)
    : far_corner_{design.width - 1, design.height - 1},
      connection_{channels, design.width,
                  std::vector<std::uint8_t>(static_cast<std::size_t>(design.width) * design.height)},
      search_(connection_, Cell{}, {}) {}

Stop NetRouter::route(const Terminals& net, int margin, Price ceiling, Budget& budget, Wire& wire) {
  wire.clear();
  if (net.pins.size() < 2) return Stop::none;
  for (const std::size_t index : marked_) connection_.is_in_tree[index] = 0;
  marked_.clear();
  const auto mark = [&](Cell cell) {
    connection_.is_in_tree[marked_.emplace_back(connection_.index(cell))] = 1;
    connection_.tree.take_in(cell);
  };
  const auto [low, high] = net.box;
  connection_.window = {{std::max(0, low.x - margin), std::max(0, low.y - margin)},
                        {std::min(far_corner_.x, high.x + margin), std::min(far_corner_.y, high.y + margin)}};
  connection_.tree = {net.pins.front(), net.pins.front()};
  mark(net.pins.front());

  for (std::size_t pin = 1; pin < net.pins.size(); ++pin) {
    connection_.has_lure = pin + 1 < net.pins.size();
    if (connection_.has_lure) {
      connection_.lure = {net.pins[pin], net.pins[pin]};
      connection_.lure.take_in(net.pins[pin + 1]);
    }
    search_.reset(net.pins[pin]);
    const Stop stop = search_.advance_untimed(budget, pin + 1 == net.pins.size() ? ceiling : infinite_cost<Price>,
                                              Budget::no_node_limit);
    const Counters spent = search_.counters();
    counters_.expanded += spent.expanded;
    counters_.generated += spent.generated;
    counters_.stored = std::max(counters_.stored, spent.stored);
    if (stop != Stop::none) return stop;
    const auto& nodes = search_.nodes();
    for (NodeId id = search_.goal(); nodes[id].parent() != no_node; id = nodes[id].parent()) {
      const Cell from = nodes[id].state();
      const Cell to = nodes[nodes[id].parent()].state();
      wire.push_back(static_cast<Channel>(2 * connection_.index(std::min(from, to))) + (from.x == to.x ? 1 : 0));
      ceiling -= connection_.channels.price(wire.back());
      mark(to);
    }
    if (ceiling < 0) return Stop::cost;
  }
  return Stop::none;
}

}  // namespace orienteer::chip
