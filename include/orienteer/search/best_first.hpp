#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "orienteer/core/expansion_guard.hpp"
#include "orienteer/core/limits.hpp"
#include "orienteer/core/observer.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/core/result.hpp"
#include "orienteer/core/starts.hpp"
#include "orienteer/search/open_closed.hpp"
#include "orienteer/search/search_object.hpp"
#include "orienteer/search/threaded_loop.hpp"
#include "orienteer/store/reused_list.hpp"

namespace orienteer {

/// The OPEN/CLOSED procedure: take the first node of OPEN, stop if it is a goal, else close it and put its
/// successors on OPEN. `ObserverType` is a reference if an lvalue was given.
template <class Problem, class Ordering, class ObserverType = Observer>
class BestFirstSearch
    : public detail::PathSearch<BestFirstSearch<Problem, Ordering, ObserverType>, std::remove_cvref_t<Problem>> {
  using P = std::remove_cvref_t<Problem>;
  using State = StateOf<P>;
  using Cost = CostOf<P>;
  using Base = detail::PathSearch<BestFirstSearch, P>;
  friend Base;
  friend detail::SearchObject<BestFirstSearch, P>;
  friend detail::ThreadedLoop<BestFirstSearch, P, Ordering>;
  using Lists = detail::OpenClosed<P, Ordering, ObserverType>;
  using Key = typename Lists::Key;

 public:
  using Base::advance;
  using Base::problem;

  template <class Start = State>
  BestFirstSearch(detail::ProblemHandle<P> given, const Start& start, Ordering order,
                  const BestFirstOptions& options = {}, ObserverType&& observer = {})
      : Base(std::move(given)), lists_(problem(), std::move(order), options, std::forward<ObserverType>(observer)) {
    if (options.depth_limit && !lists_.has_depth_limit())
      throw SearchError("of the searches with OPEN and CLOSED, only depth-first search takes a depth limit");
    if (options.goal_test == GoalTest::exhaustive && (Ordering::informed || options.depth_limit))
      throw SearchError("an exhaustive search takes no heuristic and no depth limit");
    reset(start);
  }

  /// Starts over from other states, keeping the memory already allocated.
  template <class Start = State>
  void reset(const Start& start) {
    this->restart([&] {
      lists_.clear();
      set_aside_.clear();
      counters_ = {};
      goal_ = first_goal_ = no_node;
      goal_is_unannounced_ = has_skipped_goal_ = has_met_depth_limit_ = false;
      ceiling_ = least_goal_cost_ = infinite_cost<Cost>;
      stop_ = Stop::nodes;
      detail::for_each_state<State>(start, [&](const State& state) {
        lists_.nodes().make_room(problem(), 1);
        relax(state, lists_.nodes().address(problem(), state), 0, no_node);
      });
      lists_.open().settle();
    });
  }

  /// Lets breadth-first search, uniform-cost search and A* expand large batches of nodes on several threads; 0 is one
  /// for each core. The problem's members are then called from several threads at once. A search that is observed, or
  /// that has a named tie rule, keeps to one.
  void set_threads([[maybe_unused]] unsigned threads) {
    if constexpr (allows_batches && !HasForesight<P>) {
      threads_ = std::min(threads == 0 ? available_cores() : threads, most_threads);
      // The parallel code is named only here, so a program that has no use for it does not compile it.
      if (threads_ > 1 && !threaded_loop_) threaded_loop_ = detail::ThreadedLoop<BestFirstSearch, P, Ordering>();
    }
  }

  /// As `advance(budget)`, following only paths whose g + h is at most `ceiling`.
  Stop advance(Budget& budget, Cost ceiling) {
    const detail::Stopwatch stopwatch(counters_.seconds);
    return advance_untimed(budget, ceiling, Budget::no_node_limit);
  }

  /// For strategies built on this one: at most `steps` expansions, with no reading of the clock.
  Stop advance_untimed(Budget& budget, Cost ceiling, std::uint64_t steps) {
    return this->guarded([&] {
      stop_ = lists_.has_savings() ? take_up_deferred(budget) : Stop::none;
      if (ceiling != ceiling_) set_ceiling(ceiling);
      if (threads_ > 1 && may_batch() && !detail::is_observing(observer()) && !lists_.may_repeat_states()) {
        threaded_loop_(*this, budget, steps);
      } else {
        expand_on_one_thread(budget, steps);
      }
      if (goal_ != no_node) {
        if (std::exchange(goal_is_unannounced_, false)) lists_.announce_selection(goal_, Verdict::goal);
        stop_ = Stop::none;
      } else if (stop_ == Stop::none && steps == 0) {
        stop_ = Stop::nodes;
      }
      return stop_;
    });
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

  /// No path costs less if the heuristic never overestimates, leaving aside goals passed by look_further(). Takes
  /// constant time for A* and uniform-cost search, and a pass over the nodes for the others.
  Cost lower_bound() {
    const bool tests_early = lists_.options().goal_test == GoalTest::generation;
    if (tests_early && !Ordering::keeps_first_path && goal_ != no_node) return 0;
    Cost bound =
        std::min(lists_.least_deferred_f(), goal_ == no_node ? infinite_cost<Cost> : lists_.nodes()[goal_].g());
    bound = std::min(bound, least_goal_cost_);
    if constexpr (Ordering::key_is_bound) {
      return has_open() ? std::min<Cost>(bound, lists_.open().top_key()) : bound;
    } else {
      // Under the early goal test no open node is a goal, so each is at least one more step from one.
      const Cost step = HasUnitCost<P> && tests_early && !has_skipped_goal_ ? 1 : 0;
      for (NodeId id = 0; id < lists_.nodes().size(); ++id) {
        const auto& node = lists_.nodes()[id];
        if (node.closed() || node.g() >= bound) continue;
        bound = std::min(bound, saturating_add(node.g(), std::max(step, lists_.estimate(node.state()))));
      }
      return goal_ == no_node ? bound : std::max(bound, lists_.bound_from_goal(lists_.nodes()[goal_].g()));
    }
  }

  auto& observer() { return lists_.observer(); }
  [[nodiscard]] const NodeTable<P>& nodes() const { return lists_.nodes(); }
  /// The goal found, or no_node.
  [[nodiscard]] NodeId goal() const { return goal_; }
  /// The node that a partial path ends in.
  [[nodiscard]] NodeId closest() const { return lists_.closest(); }
  [[nodiscard]] bool met_dead_end() const { return lists_.met_dead_end(); }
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
  static constexpr bool allows_batches = Ordering::key_is_bound || Ordering::queueing == Queueing::oldest_first;
  static constexpr std::size_t largest_batch = 64;
  static constexpr unsigned most_threads = 16;
  /// Below this many nodes the table fits the cache, and batches would only waste expansions.
  static constexpr NodeId batching_threshold = 1U << 15;

  struct Successor {
    State state;
    Cost cost;  // Of the step, or with a dense index of the whole way.
    std::uint64_t address;
  };

  Stop search(Budget& budget) { return advance(budget, budget.ceiling<Cost>()); }

  void write_result(ResultOf<P>& result) {
    lists_.nodes().trace(goal_, result.path);
    lists_.nodes().trace(goal_ == no_node ? lists_.closest() : no_node, result.partial_path);
    detail::conclude(problem(), result, counters(), {stop_, lower_bound(), Ordering::informed, met_dead_end()});
    observer().on_result(std::as_const(result));
  }

  [[nodiscard]] bool may_batch() const {
    return allows_batches && lists_.options().ties == Ties::any &&
           lists_.options().on_cheaper_path != OnCheaperPath::pass_down;
  }

  /// About how many successors a node has had so far, and at least one.
  [[nodiscard]] std::uint64_t branching() const { return 1 + counters_.generated / (counters_.expanded + 1); }

  /// Nodes of equal f can be expanded together, which lets their cache misses overlap. A batch is stored whatever the
  /// limits say meanwhile, so it has fewer nodes where each has many successors.
  [[nodiscard]] std::size_t batch_size() const {
    constexpr std::uint64_t most_successors = 4096;
    if (!may_batch() || lists_.nodes().size() < batching_threshold) return 1;
    if (largest_batch * counters_.generated <= most_successors * counters_.expanded) return largest_batch;
    return static_cast<std::size_t>(std::clamp<std::uint64_t>(most_successors / branching(), 1, largest_batch));
  }

  /// Greedy search is often given a heuristic that overestimates, which must not hide a path within the cost limit.
  [[nodiscard]] ORIENTEER_OUT_OF_LINE bool is_above_ceiling(const Node<State, Cost>& node) const {
    const bool counts_estimate = !Ordering::keeps_first_path || detail::is_admissible(problem());
    return cheaper(ceiling_, saturating_add(node.g(), counts_estimate ? lists_.estimate(node.state()) : Cost{0}));
  }

  /// Passes the savings of the deferred paths down. Each node that passes one on counts as expanded again.
  ORIENTEER_OUT_OF_LINE Stop take_up_deferred(Budget& budget) {
    for (lists_.take_up_deferred(); lists_.has_savings(); ++counters_.expanded) {
      if (const Stop stop = budget.check_expansion(bytes()); stop != Stop::none) return stop;
      budget.spend_nodes(1);
      counters_.generated += lists_.pass_saving_down();
    }
    lists_.end_taking_up();
    return Stop::none;
  }

  /// What the top of OPEN turns out to be.
  enum class Top : std::uint8_t { expandable, changed, end };

  /// With OPEN empty. A deferred path may yet bring a node that was set aside within the ceiling.
  ORIENTEER_OUT_OF_LINE Top run_out(Budget& budget) {
    if (ceiling_ != infinite_cost<Cost> && lists_.has_deferred()) {
      stop_ = take_up_deferred(budget);
      return stop_ == Stop::none ? Top::changed : Top::end;
    }
    if (has_met_depth_limit_) stop_ = Stop::depth;
    if (!set_aside_.empty()) stop_ = Stop::cost;
    goal_ = first_goal_;
    return Top::end;
  }

  /// Deals with the top of OPEN if it is above the ceiling or a goal. `is_first` says that the batch is still empty.
  Top examine_top(Budget& budget, const Node<State, Cost>& node, bool is_first) {
    if (ceiling_ != infinite_cost<Cost> && is_above_ceiling(node)) [[unlikely]]
      return set_top_aside(budget, is_first);
    if (detail::is_goal(problem(), node.state())) [[unlikely]]
      return accept_goal(budget);
    if (lists_.is_at_depth_limit(lists_.open().top())) [[unlikely]]
      return leave_top_unexpanded();
    return Top::expandable;
  }

  /// The node is not marked as closed, so that the lower bound still allows for the paths through it.
  ORIENTEER_OUT_OF_LINE Top leave_top_unexpanded() {
    lists_.announce_selection(lists_.open().top(), Verdict::at_depth_limit);
    lists_.open().pop();
    has_met_depth_limit_ = true;
    return Top::changed;
  }

  ORIENTEER_OUT_OF_LINE Top set_top_aside(Budget& budget, bool is_first) {
    if (is_first) stop_ = Ordering::key_is_bound ? Stop::cost : budget.check(bytes());
    if (is_first && Ordering::key_is_bound) goal_ = first_goal_;
    if (Ordering::key_is_bound || stop_ != Stop::none) return Top::end;
    set_aside_.push_back(lists_.open().top());
    lists_.open().pop();
    return Top::changed;
  }

  ORIENTEER_OUT_OF_LINE Top accept_goal(Budget& budget) {
    const NodeId id = lists_.open().top();
    auto& node = lists_.nodes()[id];
    if (lists_.options().goal_test == GoalTest::exhaustive) {
      first_goal_ = first_goal_ == no_node ? id : first_goal_;
      least_goal_cost_ = std::min(least_goal_cost_, node.g());
      lists_.announce_verdict(id, Verdict::goal);
      return Top::expandable;
    }
    if (!lists_.is_within_bound(node.g())) {
      stop_ = take_up_deferred(budget);
      return stop_ == Stop::none ? Top::changed : Top::end;
    }
    lists_.open().pop();
    node.close();
    goal_ = id;
    goal_is_unannounced_ = true;
    return Top::end;
  }

  /// Closes nodes of one key from the top of OPEN until the batch is full, unless it meets a goal or a limit first.
  std::size_t select(Budget& budget, std::span<NodeId> batch) {
    const std::size_t most = batch.size();
    std::size_t taken = 0;
    for (Key batch_key{}; taken < most;) {
      if (!has_open()) [[unlikely]] {
        if (taken > 0 || run_out(budget) == Top::end) break;
        continue;
      }
      const auto key = static_cast<Key>(lists_.open().top_key());
      if (taken > 0 && (key != batch_key || taken == budget.nodes_left())) break;
      batch_key = key;
      const NodeId id = lists_.open().top();
      auto& node = lists_.nodes()[id];
      const Top top = examine_top(budget, node, taken == 0);
      if (top == Top::changed) continue;
      if (top == Top::end || (taken == 0 && (stop_ = budget.check_expansion(bytes())) != Stop::none)) break;
      if (most > 1) detail::prefetch(&lists_.nodes()[lists_.open().upcoming(16)]);
      lists_.open().pop();
      node.close();
      if (most > 1 && most <= largest_batch) lists_.nodes().prefetch_state_before(node);
      batch[taken++] = id;
    }
    return taken;
  }

  /// Calls `sink` for the successors of a selected node. False if a limit stopped that, which `stop_` then names.
  bool generate(Budget& budget, const State& state, auto sink) {
    const Stop stop = guard_.run(
        budget, [this] { return bytes() + successors_.bytes(); },
        [&](auto count) { detail::for_each_successor(problem(), state, sink, count); });
    if (stop != Stop::none) [[unlikely]]
      stop_ = stop;
    return stop == Stop::none;
  }

  ORIENTEER_OUT_OF_LINE void put_back(std::span<const NodeId> batch) {
    for (std::size_t at = batch.size(); at > 0; --at) lists_.put_back(batch[at - 1]);
  }

  [[nodiscard]] bool goes_on(std::uint64_t steps) const { return goal_ == no_node && stop_ == Stop::none && steps > 0; }

  void expand_on_one_thread(Budget& budget, std::uint64_t& steps) {
    if constexpr (HasDenseIndex<P>) {
      expand_one_by_one(budget, steps);
    } else {
      expand_in_batches(budget, steps);
    }
  }

  void expand_in_batches(Budget& budget, std::uint64_t& steps) {
    while (goes_on(steps)) {
      const std::size_t taken =
          select(budget, {batch_.data(), static_cast<std::size_t>(std::min<std::uint64_t>(steps, batch_size()))});
      if (taken == 0) break;
      if (!gather_batch(budget, taken)) return put_back({batch_.data(), taken});
      budget.spend_nodes(taken);
      steps -= taken;
      relax_batch(taken);
    }
  }

  /// With a dense index, successors that are no better than before are sifted out without reading their nodes.
  ORIENTEER_FLATTEN void expand_one_by_one(Budget& budget, std::uint64_t& steps) {
    auto& nodes = lists_.nodes();
    while (goes_on(steps)) {
      if (!has_open()) [[unlikely]] {
        if (run_out(budget) == Top::end) return;
        continue;
      }
      const NodeId parent = lists_.open().top();
      auto& node = nodes[parent];
      if (const Top top = examine_top(budget, node, true); top != Top::expandable) [[unlikely]] {
        if (top == Top::end) return;
        continue;
      }
      if (const Stop stop = budget.check_expansion(bytes()); stop != Stop::none) [[unlikely]] {
        stop_ = stop;
        return;
      }
      lists_.open().pop();
      node.close();
      --steps;
      const Cost parent_g = node.g();
      std::uint64_t generated = 0;
      lists_.announce_selection(parent);
      const bool shows_all =
          detail::observes_dropped(observer()) || lists_.checks_every_step() || lists_.has_depth_limit();
      auto sieve = successors_.sieve();
      const auto sift = [&](const State& next, Cost step, [[maybe_unused]] const auto& action) {
        ++generated;
        if constexpr (!std::is_same_v<ActionOf<P>, NoAction>) observer().on_move(node.state(), next, action);
        const std::uint64_t address = nodes.address(problem(), next);
        const Cost g = saturating_add(parent_g, step);
        const bool is_wanted = (int{nodes.may_improve(address, g)} | int{shows_all}) != 0;
        // Data that needs foresight is too irregular for a branch on this to be predicted, so there is none.
        if (HasForesight<P> || is_wanted) sieve.keep_if(is_wanted, next, g, address);
      };
      if (!generate(budget, node.state(), sift)) [[unlikely]]
        return lists_.put_back(parent);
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

  /// Lists the successors of the selected nodes. False if a limit stopped that.
  bool gather_batch(Budget& budget, std::size_t taken) {
    const bool skips_moves_back =
        NodeTable<P>::spots_moves_back && !detail::is_observing(observer()) && !lists_.checks_every_step();
    std::uint64_t generated = 0;
    successors_.clear();
    for (std::size_t at = 0; at < taken; ++at) {
      const auto& node = lists_.nodes()[batch_[at]];
      const State& previous = lists_.nodes().state_before(node);
      const auto keep = [&](const State& next, Cost step, const auto& action) {
        ++generated;
        observer().on_move(node.state(), next, action);
        if (skips_moves_back && detail::are_equal(next, previous)) return;
        successors_.push(next, step, std::uint64_t{0});
      };
      if (!generate(budget, node.state(), keep)) return false;
      successors_end_[at] = successors_.size();
    }
    counters_.expanded += taken;
    counters_.generated += generated;
    return true;
  }

  void relax_batch(std::size_t taken) {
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
      const NodeId parent = batch_[at];
      const Cost g = lists_.nodes()[parent].g();
      lists_.announce_selection(parent);
      for (; next < successors_end_[at]; ++next) {
        const Successor& successor = successors_[next];
        relax(successor.state, successor.address, add_costs(g, successor.cost), parent);
      }
      lists_.finish_expansion(parent);
    }
  }

  void relax(const State& state, std::uint64_t address, Cost g, NodeId parent) {
    const NodeId added = lists_.relax(state, address, g, parent);
    if (added != no_node && lists_.options().goal_test == GoalTest::generation) test_on_generation(added);
  }

  void test_on_generation(NodeId id) {
    auto& node = lists_.nodes()[id];
    if (goal_ != no_node || !detail::is_goal(problem(), node.state())) return;
    if (cheaper(ceiling_, node.g())) {
      has_skipped_goal_ = true;
      return;
    }
    goal_ = id;
    node.close();
  }

  ORIENTEER_OUT_OF_LINE void set_ceiling(Cost ceiling) {
    if (cheaper(ceiling_, ceiling)) {
      for (const NodeId id : set_aside_) lists_.requeue(id);
      lists_.open().settle();
      set_aside_.clear();
    }
    ceiling_ = ceiling;
    lists_.set_has_cost_limit(ceiling != infinite_cost<Cost>);
  }

  Lists lists_;
  std::vector<NodeId> set_aside_;  // Open, but above the ceiling.
  std::array<NodeId, largest_batch> batch_{};
  std::array<std::size_t, largest_batch> successors_end_{};  // For each node of the batch.
  detail::ReusedList<Successor> successors_;
  detail::ExpansionGuard guard_;
  unsigned threads_ = 1;
  std::function<void(BestFirstSearch&, Budget&, std::uint64_t& steps)> threaded_loop_;
  Counters counters_;
  Cost ceiling_ = infinite_cost<Cost>;
  NodeId goal_ = no_node;
  NodeId first_goal_ = no_node;  // Of those that an exhaustive search has gone past.
  Cost least_goal_cost_ = infinite_cost<Cost>;
  bool goal_is_unannounced_ = false;
  bool has_met_depth_limit_ = false;
  bool has_skipped_goal_ = false;  // One was generated above the ceiling, and is on OPEN like any other node.
  Stop stop_ = Stop::nodes;
};

template <class Problem, class Start = StateOf<Problem>, class Ordering, class ObserverType = Observer>
BestFirstSearch(Problem&&, const Start&, Ordering, const BestFirstOptions& = {}, ObserverType&& = {})
    -> BestFirstSearch<std::remove_cvref_t<Problem>, Ordering, ObserverType>;

}  // namespace orienteer
