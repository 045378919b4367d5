#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <type_traits>
#include <utility>
#include <vector>

#include "orienteer/core/observer.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/search/orders.hpp"
#include "orienteer/store/node_table.hpp"
#include "orienteer/store/open_list.hpp"

namespace orienteer {

/// What happens when a cheaper way to a closed node turns up.
enum class OnCheaperPath : std::uint8_t {
  reopen,     ///< The node goes back on OPEN and is expanded again.
  pass_down,  ///< It stays closed, and the saving goes to its descendants at once.
};

enum class GoalTest : std::uint8_t {
  selection,
  generation,  ///< Only for breadth-first, depth-first and greedy search.
};

struct BestFirstOptions {
  Ties ties = Ties::any;
  OnCheaperPath on_cheaper_path = OnCheaperPath::reopen;
  GoalTest goal_test = GoalTest::selection;
};

namespace detail {

/// The OPEN and CLOSED lists, and what becomes of each way to a state that is offered to them.
template <class Problem, class Ordering, class Watcher>
class OpenClosed {
  using P = std::remove_cvref_t<Problem>;
  using State = StateOf<P>;
  using Cost = CostOf<P>;

 public:
  using Key = decltype(std::declval<const Ordering&>().key(std::declval<const State&>(), Cost{}, Cost{}));
  using Open = std::conditional_t<Ordering::queueing == Queueing::by_key, detail::RankedOpen<Key, Cost>,
                                  detail::UnrankedOpen<Cost, Ordering::queueing == Queueing::newest_first>>;

  OpenClosed(Problem&& problem, Ordering order, const BestFirstOptions& options, Watcher&& watcher)
      : problem_(std::forward<Problem>(problem)),
        order_(std::move(order)),
        options_(options),
        watcher_(std::forward<Watcher>(watcher)),
        open_(ties()) {}

  void clear() {
    nodes_.clear(problem());
    open_.clear();
    savings_ = {};
    reopened_ = 0;
    closest_ = no_node;
    closest_h_ = least_ignored_f_ = infinite_cost<Cost>;
    watcher_.on_begin({Family::best_first, Ordering::queueing, ties(), Ordering::informed});
  }

  [[nodiscard]] const P& problem() const { return problem_; }
  [[nodiscard]] const BestFirstOptions& options() const { return options_; }
  [[nodiscard]] const NodeTable<P>& nodes() const { return nodes_; }
  NodeTable<P>& nodes() { return nodes_; }
  Open& open() { return open_; }
  auto& watcher() { return watcher_; }
  [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + open_.bytes(); }
  [[nodiscard]] std::uint64_t reopened() const { return reopened_; }
  /// The node with the least estimate, or without a heuristic the last one expanded.
  [[nodiscard]] NodeId closest() const { return closest_; }
  /// The least f of the cheaper ways that an order which keeps the first path has passed over.
  [[nodiscard]] Cost least_ignored_f() const { return least_ignored_f_; }

  Cost estimate([[maybe_unused]] const State& state) const {
    if constexpr (Ordering::informed) return detail::estimate(problem(), state);
    return 0;
  }

  /// Whether OPEN holds a node.
  bool has_open() {
    for (; !open_.empty(); open_.pop()) {
      if constexpr (HasForesight<P> && Ordering::queueing == Queueing::by_key)
        open_.look_ahead([&](NodeId id) { foresee(id); });
      if (is_current(open_)) return true;
    }
    return false;
  }

  /// OPEN in the order its nodes would be taken. This copies it.
  [[nodiscard]] std::vector<NodeId> open_nodes() const {
    std::vector<NodeId> ids;
    std::vector<bool> listed(nodes_.size());
    for (Open rest = open_; !rest.empty(); rest.pop()) {
      if (!is_current(rest) || listed[rest.top()]) continue;
      ids.push_back(rest.top());
      listed[rest.top()] = true;
    }
    return ids;
  }

  /// Deals with a way of cost `g` to `state`. Returns its node if that is new, or else no_node.
  NodeId relax(const State& state, std::uint64_t address, Cost g, NodeId parent) {
    const Place place = nodes_.locate(address, state);
    if (place.id != no_node) {
      const Fate fate = cheaper(g, nodes_[place.id].g()) ? improve(place.id, state, g, parent) : Fate::dropped;
      announce(state, g, place.id, parent, fate);
      return no_node;
    }
    const Cost h = estimate(state);
    if (h == infinite_cost<Cost>) [[unlikely]] {
      announce(state, g, no_node, parent, Fate::dead_end);
      return no_node;
    }
    const NodeId id = nodes_.add(place, address, state, g, parent);
    open_.push(order_.key(state, g, h), g, id);
    if (h < closest_h_) {
      closest_h_ = h;
      closest_ = id;
    }
    announce(state, g, id, parent, Fate::added);
    return id;
  }

  /// Puts a known node on OPEN with its present cost.
  void requeue(NodeId id) {
    const auto& node = nodes_[id];
    open_.push(order_.key(node.state(), node.g(), estimate(node.state())), node.g(), id);
  }

  /// All successors of the node have been offered.
  void finish_expansion([[maybe_unused]] NodeId id) {
    if (!savings_.empty()) [[unlikely]]
      pass_savings_down();
    open_.settle();
    if constexpr (!Ordering::informed) closest_ = id;
    watcher_.on_expanded();
  }

  void announce_selection(NodeId id) {
    if (watches(watcher_)) watcher_.on_select(visit(nodes_[id].state(), nodes_[id].g(), id, nodes_[id].parent()));
  }

 private:
  [[nodiscard]] Ties ties() const {
    return Ordering::key_is_arbitrary && options_.ties == Ties::any ? Ties::oldest : options_.ties;
  }

  void foresee(NodeId id) const {
    problem().foresee(nodes_[id].state(), [&](const State& next) { nodes_.prefetch_slot(problem().index(next)); });
  }

  bool is_current(Open& open) const {
    const auto& node = nodes_[open.top()];
    return !node.closed() && open.top_has(node.g());
  }

  Fate improve(NodeId id, const State& state, Cost g, NodeId parent) {
    auto& node = nodes_[id];
    if constexpr (Ordering::keeps_first_path) {
      // The optimal path may be the one ignored here, so the lower bound must remember it.
      least_ignored_f_ = std::min(least_ignored_f_, saturating_add(g, estimate(node.state())));
      return Fate::dropped;
    }
    const bool was_closed = node.closed();
    node.reach(state, g, parent);
    if (was_closed && options_.on_cheaper_path == OnCheaperPath::pass_down &&
        !detail::is_goal(problem(), node.state())) {
      node.close();
      savings_.emplace(g, id);
      return Fate::passed_down;
    }
    requeue(id);
    reopened_ += was_closed ? 1 : 0;
    return was_closed ? Fate::reopened : Fate::repointed;
  }

  /// Cheapest first, so that each descendant is corrected once. Nodes keep no list of their successors,
  /// so the problem is asked again; that is not counted as an expansion.
  ORIENTEER_OUT_OF_LINE void pass_savings_down() {
    while (!savings_.empty()) {
      const Cost g = savings_.top().first;
      const NodeId id = savings_.top().second;
      savings_.pop();
      if (g != nodes_[id].g()) continue;
      const auto offer = [&](const State& next, Cost step, auto&& /*action*/) {
        const NodeId child = nodes_.find(problem(), next);
        const Cost through = add_costs(g, step);
        if (child == no_node || !cheaper(through, nodes_[child].g())) return;
        announce(next, through, child, id, improve(child, next, through, id));
      };
      detail::for_each_successor(problem(), nodes_[id].state(), offer);
    }
  }

  Visit<State, Cost> visit(const State& state, Cost g, NodeId id, NodeId parent) const {
    if (!watcher_.wants_estimates()) return {state, g, 0, 0, id, parent};
    return estimated_visit(state, g, id, parent);
  }

  ORIENTEER_OUT_OF_LINE Visit<State, Cost> estimated_visit(const State& state, Cost g, NodeId id, NodeId parent) const {
    const Cost h = estimate(state);
    const bool dead_end = h == infinite_cost<Cost>;
    return {state, g, h, dead_end ? infinite_cost<double> : static_cast<double>(order_.key(state, g, h)), id, parent};
  }

  void announce(const State& state, Cost g, NodeId id, NodeId parent, Fate fate) {
    if (!watches(watcher_)) return;
    if (parent != no_node) {
      watcher_.on_successor(visit(state, g, id, parent), fate);
    } else if (fate == Fate::added) {
      watcher_.on_start(visit(state, g, id, parent));
    }
  }

  using Saving = std::pair<Cost, NodeId>;

  Problem problem_;
  Ordering order_;
  BestFirstOptions options_;
  Watcher watcher_;
  NodeTable<P> nodes_;
  Open open_;
  std::priority_queue<Saving, std::vector<Saving>, std::greater<>> savings_;
  Cost least_ignored_f_{};
  Cost closest_h_{};
  NodeId closest_ = no_node;
  std::uint64_t reopened_ = 0;
};

}  // namespace detail
}  // namespace orienteer
