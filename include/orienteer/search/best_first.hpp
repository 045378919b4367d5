#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "orienteer/core/limits.hpp"
#include "orienteer/core/observer.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/core/result.hpp"
#include "orienteer/core/starts.hpp"
#include "orienteer/search/open_closed.hpp"
#include "orienteer/search/resumable.hpp"
#include "orienteer/store/reused_list.hpp"

namespace orienteer {

/// The OPEN/CLOSED procedure: take the first node of OPEN, stop if it is a goal, else close it and put its
/// successors on OPEN. `Problem` and `Watcher` are references when lvalues were given.
template <class Problem, class Ordering, class Watcher = Observer>
class BestFirstSearch : public detail::Resumable<BestFirstSearch<Problem, Ordering, Watcher>, Problem> {
  using P = std::remove_cvref_t<Problem>;
  using State = StateOf<P>;
  using Cost = CostOf<P>;
  using Lists = detail::OpenClosed<Problem, Ordering, Watcher>;
  using Key = typename Lists::Key;

 public:
  template <class Start = State>
  BestFirstSearch(Problem&& problem, const Start& start, Ordering order, const BestFirstOptions& options = {},
                  Watcher&& watcher = {})
      : lists_(std::forward<Problem>(problem), std::move(order), options, std::forward<Watcher>(watcher)) {
    if (options.goal_test == GoalTest::generation && !Ordering::keeps_first_path) {
      throw SearchError("only breadth-first, depth-first and greedy search can test the goal on generation");
    }
    reset(start);
  }

  /// Starts over from other states, keeping the memory already allocated.
  template <class Start = State>
  void reset(const Start& start) {
    lists_.clear();
    set_aside_.clear();
    counters_ = {};
    goal_ = no_node;
    goal_is_unannounced_ = false;
    ceiling_ = infinite_cost<Cost>;
    stop_ = Stop::nodes;
    detail::for_each_state<State>(start, [&](const State& state) {
      lists_.nodes().make_room(problem(), 1);
      relax(state, lists_.nodes().address(problem(), state), 0, no_node);
    });
    lists_.open().settle();
  }

  /// Searches until there is an answer or the budget ends, and says which.
  Stop advance(Budget& budget) { return advance(budget, budget.ceiling<Cost>()); }

  /// The same, following only paths whose g + h is at most `ceiling`.
  Stop advance(Budget& budget, Cost ceiling) {
    const detail::Stopwatch stopwatch(counters_.seconds);
    return advance_untimed(budget, ceiling, Budget::no_node_limit);
  }

  /// For strategies built on this one: at most `steps` expansions, with no reading of the clock.
  Stop advance_untimed(Budget& budget, Cost ceiling, std::uint64_t steps) {
    if (cheaper(ceiling_, ceiling)) restore_set_aside();
    ceiling_ = ceiling;
    stop_ = Stop::none;
    if constexpr (HasDenseIndex<P>) {
      expand_one_by_one(budget, steps);
    } else {
      expand_in_batches(budget, steps);
    }
    if (goal_ != no_node) {
      if (std::exchange(goal_is_unannounced_, false)) lists_.announce_selection(goal_);
      stop_ = Stop::none;
    } else if (stop_ == Stop::none && steps == 0) {
      stop_ = Stop::nodes;
    }
    return stop_;
  }

  /// Selects one node and, unless it is a goal, expands it. False once the search is over.
  bool step() {
    Budget budget(Limits{});
    return advance_untimed(budget, infinite_cost<Cost>, 1) == Stop::nodes;
  }

  /// Leaves the goal just found closed and unexpanded, so that the next run looks for another.
  void look_further() {
    goal_ = no_node;
    stop_ = Stop::nodes;
  }

  /// Writes what is known into `result`, reusing its memory.
  void report(ResultOf<P>& result) {
    lists_.nodes().trace(goal_, result.path);
    lists_.nodes().trace(goal_ == no_node ? lists_.closest() : no_node, result.partial_path);
    result.lower_bound = lower_bound();
    detail::conclude<Ordering::informed>(problem(), result, counters(), stop_);
    watcher().on_result(std::as_const(result));
  }

  /// No path costs less, leaving aside goals passed by look_further(). Takes constant time for A* and
  /// uniform-cost search, and a pass over the nodes for the others.
  Cost lower_bound() {
    Cost bound = std::min(lists_.least_ignored_f(), goal_ == no_node ? infinite_cost<Cost> : lists_.nodes()[goal_].g());
    if constexpr (Ordering::key_is_bound) {
      return has_open() ? std::min<Cost>(bound, lists_.open().top_key()) : bound;
    } else {
      // Under the early goal test no open node is a goal, so each is at least one more step from one.
      const Cost step = HasUnitCost<P> && lists_.options().goal_test == GoalTest::generation ? 1 : 0;
      for (NodeId id = 0; id < lists_.nodes().size(); ++id) {
        const auto& node = lists_.nodes()[id];
        if (node.closed() || node.g() >= bound) continue;
        bound = std::min(bound, saturating_add(node.g(), std::max(step, lists_.estimate(node.state()))));
      }
      return bound;
    }
  }

  [[nodiscard]] const P& problem() const { return lists_.problem(); }
  auto& watcher() { return lists_.watcher(); }
  [[nodiscard]] const NodeTable<P>& nodes() const { return lists_.nodes(); }
  /// The goal found, or no_node.
  [[nodiscard]] NodeId goal() const { return goal_; }
  /// The node that a partial path ends in.
  [[nodiscard]] NodeId closest() const { return lists_.closest(); }
  [[nodiscard]] std::size_t bytes() const { return lists_.bytes() + set_aside_.capacity() * sizeof(NodeId); }
  [[nodiscard]] Counters counters() const {
    Counters counters = counters_;
    counters.stored = lists_.nodes().size();
    counters.reopened = lists_.reopened();
    return counters;
  }

  /// Whether OPEN holds a node.
  bool has_open() { return lists_.has_open(); }
  /// The key of the first node of OPEN, after has_open().
  Key least_key() { return lists_.open().top_key(); }
  /// OPEN in the order its nodes would be taken. This copies it.
  [[nodiscard]] std::vector<NodeId> open_nodes() const { return lists_.open_nodes(); }

 private:
  static constexpr std::size_t largest_batch = 64;
  /// Below this many nodes the table fits the cache, and batches would only waste expansions.
  static constexpr NodeId batching_threshold = 1U << 15;
  /// Comparing with the parent's parent is cheaper than a look-up only for small, flat states.
  static constexpr bool spots_moves_back = std::is_trivially_copyable_v<State> && sizeof(State) <= 32;

  struct Successor {
    State state;
    Cost cost;  // Of the step, or with a dense index of the whole way.
    std::uint64_t address;
  };

  struct Selected {
    NodeId id;
    std::size_t successors_end;
  };

  /// Nodes of equal f can be expanded together, which lets their cache misses overlap.
  [[nodiscard]] std::size_t batch_size() const {
    constexpr bool possible = Ordering::key_is_bound || Ordering::queueing == Queueing::oldest_first;
    const bool allowed =
        lists_.options().ties == Ties::any && lists_.options().on_cheaper_path == OnCheaperPath::reopen;
    return possible && allowed && lists_.nodes().size() >= batching_threshold ? largest_batch : 1;
  }

  /// Closes up to `most` nodes from the top of OPEN into batch_, unless it meets a goal or a limit first.
  std::size_t select(Budget& budget, std::size_t most) {
    std::size_t taken = 0;
    for (Key batch_key{}; taken < most;) {
      if (!has_open()) {
        if (taken == 0 && !set_aside_.empty()) stop_ = Stop::cost;
        break;
      }
      if (taken > 0 && (lists_.open().top_key() != batch_key || taken == budget.nodes_left())) break;
      batch_key = static_cast<Key>(lists_.open().top_key());
      const NodeId id = lists_.open().top();
      auto& node = lists_.nodes()[id];
      if (ceiling_ != infinite_cost<Cost> &&
          cheaper(ceiling_, saturating_add(node.g(), lists_.estimate(node.state())))) {
        if constexpr (Ordering::key_is_bound) {
          if (taken == 0) stop_ = Stop::cost;
          break;
        }
        if (taken == 0 && (stop_ = budget.check(bytes())) != Stop::none) break;
        set_aside_.push_back(id);
        lists_.open().pop();
        continue;
      }
      const bool found = detail::is_goal(problem(), node.state());
      if (!found && taken == 0 && (stop_ = budget.check_expansion(bytes())) != Stop::none) break;
      if (most > 1) detail::prefetch(&lists_.nodes()[lists_.open().upcoming(16)]);
      lists_.open().pop();
      node.close();
      if (found) {
        goal_ = id;
        goal_is_unannounced_ = true;
        break;
      }
      if (spots_moves_back && most > 1 && node.parent() != no_node) detail::prefetch(&lists_.nodes()[node.parent()]);
      batch_[taken++].id = id;
    }
    return taken;
  }

  [[nodiscard]] bool goes_on(std::uint64_t steps) const { return goal_ == no_node && stop_ == Stop::none && steps > 0; }

  void expand_in_batches(Budget& budget, std::uint64_t& steps) {
    while (goes_on(steps)) {
      const std::size_t taken = select(budget, static_cast<std::size_t>(std::min<std::uint64_t>(steps, batch_size())));
      if (taken == 0) break;
      budget.spend_nodes(taken);
      steps -= taken;
      expand(taken);
    }
  }

  /// With a dense index, successors that are no better than before are sifted out without reading their nodes.
  ORIENTEER_FLATTEN void expand_one_by_one(Budget& budget, std::uint64_t& steps) {
    auto& nodes = lists_.nodes();
    for (; goes_on(steps) && select(budget, 1) == 1; --steps) {
      const NodeId parent = batch_[0].id;
      const Cost parent_g = nodes[parent].g();
      std::uint64_t generated = 0;
      lists_.announce_selection(parent);
      const bool shows_all = detail::watches_dropped(watcher());
      auto sieve = successors_.sieve();
      detail::for_each_successor(problem(), nodes[parent].state(),
                                 [&](const State& next, Cost step, auto&& /*action*/) {
                                   ++generated;
                                   const std::uint64_t address = nodes.address(problem(), next);
                                   const Cost g = saturating_add(parent_g, step);
                                   if (nodes.may_improve(address, g) || shows_all) sieve.keep(next, g, address);
                                 });
      for (const auto& [next, g, address] : sieve) {
        relax(next, address, add_costs(g, Cost{0}), parent);  // Throws if it was saturated.
        nodes.note_offer(address, g);
        if constexpr (HasForesight<P>) problem().prefetch(next);
      }
      budget.spend_nodes(1);
      ++counters_.expanded;
      counters_.generated += generated;
      lists_.finish_expansion(parent);
    }
  }

  void expand(std::size_t taken) {
    successors_.clear();
    for (std::size_t at = 0; at < taken; ++at) {
      gather_successors(batch_[at].id);
      batch_[at].successors_end = successors_.size();
    }
    counters_.expanded += taken;
    lists_.nodes().make_room(problem(), successors_.size());
    // A loop of its own: a state that was just written piecemeal cannot be read until earlier misses are over.
    for (Successor& next : successors_) {
      next.address = lists_.nodes().address(problem(), next.state);
      lists_.nodes().prefetch_slot(next.address);
    }
    if (taken > 1) {
      for (const Successor& next : successors_) lists_.nodes().prefetch_match(next.address);
    }
    std::size_t next = 0;
    for (std::size_t at = 0; at < taken; ++at) {
      const NodeId parent = batch_[at].id;
      const Cost g = lists_.nodes()[parent].g();
      lists_.announce_selection(parent);
      for (; next < batch_[at].successors_end; ++next) {
        const Successor& successor = successors_[next];
        relax(successor.state, successor.address, add_costs(g, successor.cost), parent);
      }
      lists_.finish_expansion(parent);
    }
  }

  void gather_successors(NodeId id) {
    const auto& node = lists_.nodes()[id];
    // A move back can never be cheaper, so it needs no look-up unless someone wants to see it.
    const State& previous = (node.parent() == no_node ? node : lists_.nodes()[node.parent()]).state();
    const bool skips_moves_back = spots_moves_back && !detail::watches(watcher());
    std::uint64_t generated = 0;
    detail::for_each_successor(problem(), node.state(), [&](const State& next, Cost step, auto&& /*action*/) {
      ++generated;
      if (skips_moves_back && detail::are_equal(next, previous)) return;
      successors_.push(next, step, std::uint64_t{0});
    });
    counters_.generated += generated;
  }

  void relax(const State& state, std::uint64_t address, Cost g, NodeId parent) {
    [[maybe_unused]] const NodeId added = lists_.relax(state, address, g, parent);
    if constexpr (Ordering::keeps_first_path) {
      if (lists_.options().goal_test == GoalTest::generation && added != no_node && goal_ == no_node &&
          !cheaper(ceiling_, g) && detail::is_goal(problem(), state)) {
        goal_ = added;
        lists_.nodes()[added].close();
      }
    }
  }

  void restore_set_aside() {
    for (const NodeId id : set_aside_) lists_.requeue(id);
    lists_.open().settle();
    set_aside_.clear();
  }

  Lists lists_;
  std::vector<NodeId> set_aside_;  // Open, but above the ceiling.
  std::array<Selected, largest_batch> batch_{};
  detail::ReusedList<Successor> successors_;
  Counters counters_;
  Cost ceiling_ = infinite_cost<Cost>;
  NodeId goal_ = no_node;
  bool goal_is_unannounced_ = false;
  Stop stop_ = Stop::nodes;
};

template <class Problem, class Start = StateOf<Problem>, class Ordering, class Watcher = Observer>
BestFirstSearch(Problem&&, const Start&, Ordering, const BestFirstOptions& = {}, Watcher&& = {})
    -> BestFirstSearch<Problem, Ordering, Watcher>;

}  // namespace orienteer
