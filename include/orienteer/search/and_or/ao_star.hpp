#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <type_traits>
#include <utility>
#include <vector>

#include "orienteer/search/and_or/graph.hpp"
#include "orienteer/search/resumable.hpp"

namespace orienteer {

/// AO*: expands the first tip of the cheapest partial solution, and revises the values above it. Revising goes upwards
/// from the cheapest node, as Dijkstra's algorithm does, so no value rests on itself and cycles do no harm. Once a
/// revision touches over a thousand nodes, several tips are expanded for each, which keeps deep graphs from taking
/// quadratic time. It can be stopped and resumed. The problem must outlive it.
template <class P, class Watcher = Observer>
class AoStarSearch : public detail::Runnable<AoStarSearch<P, Watcher>> {
  using Graph = detail::AndOrGraph<P, std::remove_reference_t<Watcher>>;
  using Label = detail::Label;
  using Cost = CostOf<P>;

 public:
  AoStarSearch(const P& problem, const StateOf<P>& start, Combine combine = Combine::sum, Watcher&& watcher = {})
      : watcher_(std::forward<Watcher>(watcher)), graph_(problem, start, combine, true, watcher_) {}

  AoStarSearch(const AoStarSearch&) = delete;
  AoStarSearch& operator=(const AoStarSearch&) = delete;
  ~AoStarSearch() = default;

  Stop advance(Budget& budget) {
    const detail::Stopwatch stopwatch(graph_.counters.seconds);
    for (stop_ = Stop::none; stop_ == Stop::none && graph_[0].label != Label::unsolvable;) {
      if (cheaper(budget.ceiling<Cost>(), graph_[0].value)) return stop_ = Stop::cost;
      const std::size_t quota = touched_ <= 1000 ? 1 : touched_ / 8;
      find_tips(quota);
      if (graph_[0].label == Label::solved) break;
      expand_tips(quota, budget);
      revise();
    }
    return stop_;
  }

  [[nodiscard]] const Counters& counters() const { return graph_.counters; }

  AndOrResultOf<P> result() {
    AndOrResultOf<P> found = graph_.result(stop_, graph_[0].value);
    if (stop_ != Stop::cost || !found) return found;
    found.status = Status::limit;
    found.optimal = false;
    found.cost = infinite_cost<Cost>;
    found.steps.clear();
    return found;
  }

 private:
  static constexpr std::uint32_t none = Graph::none;

  struct Note {
    Cost value_before = 0;
    std::uint32_t best_before = none;
    std::uint32_t walk = 0;
    bool is_unsettled = false;
  };

  void label_if_solved(NodeId id) {
    const auto is_solved = [&](const auto& arc) { return graph_[arc.part].label == Label::solved; };
    if (std::ranges::all_of(graph_.arcs_of(graph_[id].best), is_solved)) graph_.set_label(id, Label::solved);
  }

  void find_tips(std::size_t quota) {
    ++walk_;
    tips_.clear();
    path_.clear();
    const auto enter = [&](NodeId id) {
      if (graph_[id].label != Label::open || std::exchange(notes_[id].walk, walk_) == walk_) return;
      graph_[id].is_expanded ? (void)path_.emplace_back(id, 0) : tips_.push_back(id);
    };
    for (enter(0); !path_.empty() && tips_.size() < quota;) {
      auto& [id, next] = path_.back();
      if (const auto arcs = graph_.arcs_of(graph_[id].best); next < arcs.size()) {
        enter(arcs[next++].part);
      } else {
        label_if_solved(id);
        path_.pop_back();
      }
    }
  }

  /// With quota to spare, it goes on below the tips, by whichever reduction looks cheapest.
  void expand_tips(std::size_t quota, Budget& budget) {
    unsettled_.clear();
    for (std::size_t at = 0; at < tips_.size() && unsettled_.size() < quota; ++at) {
      const NodeId id = tips_[at];
      if (graph_[id].is_expanded || graph_[id].label != Label::open) continue;
      if ((stop_ = graph_.allow_expansion(budget, 2 * sizeof(Note))) != Stop::none) break;
      graph_.expand(id);
      unsettled_.push_back(id);
      const auto reductions = graph_.reductions_of(id);
      if (tips_.size() >= quota || reductions.empty()) continue;
      const auto price = [&](std::uint32_t number) { return graph_.price(number); };
      for (const auto& arc : graph_.arcs_of(std::ranges::min(reductions, {}, price))) tips_.push_back(arc.part);
    }
    notes_.resize(graph_.size());
  }

  void revise() {
    // A value may rise only where it rests on a node that has just been expanded. Those are forgotten, and found anew.
    touched_ = 0;
    for (const NodeId id : unsettled_) notes_[id].is_unsettled = true;
    for (std::size_t done = 0; done < unsettled_.size();) {  // It grows meanwhile.
      const NodeId id = unsettled_[done++];
      notes_[id].value_before = std::exchange(graph_[id].value, infinite_cost<Cost>);
      notes_[id].best_before = std::exchange(graph_[id].best, none);
      graph_.for_each_use(id, [&](std::uint32_t number) {
        auto& reduction = graph_.reduction(number);
        ++reduction.pending;
        if (graph_[reduction.owner].best == number && !std::exchange(notes_[reduction.owner].is_unsettled, true))
          unsettled_.push_back(reduction.owner);
      });
      touched_ += 1 + graph_.reductions_of(id).size();
    }
    for (const NodeId id : unsettled_) {
      for (const std::uint32_t number : graph_.reductions_of(id)) offer(number);
    }
    while (!queue_.empty()) {
      const auto [value, id] = queue_.top();
      queue_.pop();
      if (value == graph_[id].value) settle(id);
    }
    for (const NodeId id : unsettled_) {
      if (!std::exchange(notes_[id].is_unsettled, false)) continue;
      graph_.for_each_use(id, [&](std::uint32_t number) { --graph_.reduction(number).pending; });
      graph_.set_label(id, Label::unsolvable);
    }
  }

  void settle(NodeId id) {
    const bool was_unsettled = std::exchange(notes_[id].is_unsettled, false);
    if (!was_unsettled || graph_[id].value != notes_[id].value_before) graph_.tell(id, Verdict::value);
    label_if_solved(id);
    graph_.for_each_use(id, [&](std::uint32_t number) {
      graph_.reduction(number).pending -= was_unsettled ? 1 : 0;
      offer(number);
    });
  }

  void offer(std::uint32_t number) {
    const NodeId id = graph_.reduction(number).owner;
    auto& node = graph_[id];
    if (graph_.reduction(number).pending != 0 || node.label != Label::open) return;
    const Cost price = graph_.price(number);
    touched_ += graph_.arcs_of(number).size() / 8;
    if (cheaper(price, node.value)) {
      node.value = price;
      node.best = number;
      queue_.emplace(price, id);
    } else if (price == node.value && notes_[id].is_unsettled && number == notes_[id].best_before) {
      node.best = number;  // Among equals it stays with what it has begun.
    }
  }

  using Queued = std::pair<Cost, NodeId>;

  Watcher watcher_;
  Graph graph_;
  Stop stop_ = Stop::none;
  std::vector<Note> notes_{Note{}};
  std::vector<std::pair<NodeId, std::uint32_t>> path_;
  std::vector<NodeId> tips_;
  std::vector<NodeId> unsettled_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
  std::size_t touched_ = 0;
  std::uint32_t walk_ = 0;
};

template <class P, class Watcher = Observer>
AoStarSearch(const P&, const StateOf<P>&, Combine = Combine::sum, Watcher&& = {}) -> AoStarSearch<P, Watcher>;

}  // namespace orienteer
