#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "orienteer/search/best_first.hpp"

namespace orienteer {

/// Every cheapest path that visits no state twice and ends at its first goal, made one at a time. A* runs
/// until no node could tie with the optimum; paths are then read backwards along the edges that lose nothing.
template <class Problem>
class OptimalPaths {
  using State = StateOf<Problem>;
  using Cost = CostOf<Problem>;

 public:
  template <class Start = State>
  OptimalPaths(Problem&& problem, const Start& start, const Limits& limits = {})
      : search_(std::forward<Problem>(problem), start, AStar{}), start_count_(search_.nodes().size()) {
    Budget budget(limits);
    Cost ceiling = budget.ceiling<Cost>();
    while ((stopped_ = search_.advance(budget, ceiling)) == Stop::none && search_.goal() != no_node) {
      goals_.push_back(search_.goal());
      ceiling = std::min(ceiling, search_.nodes()[search_.goal()].g());
      search_.look_further();
    }
    if (!goals_.empty() && stopped_ == Stop::cost) stopped_ = Stop::none;
    std::erase_if(goals_, [&](NodeId id) { return cheaper(ceiling, search_.nodes()[id].g()); });
    std::ranges::sort(goals_, std::greater{});
    goals_.erase(std::unique(goals_.begin(), goals_.end()), goals_.end());
    if (stopped_ == Stop::none && !goals_.empty()) stopped_ = collect_tight_edges(budget);
    if (stopped_ != Stop::none) goals_.clear();
    status_ = status_of(!goals_.empty(), stopped_);
  }

  /// If a limit was reached there are no paths, since the list could not be complete.
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] Stop stopped() const { return stopped_; }
  [[nodiscard]] Counters counters() const { return search_.counters(); }

  /// The next path, or nothing after the last.
  std::optional<PathOf<Problem>> next() {
    while (!trail_.empty() || !goals_.empty()) {
      NodeId id = no_node;
      if (trail_.empty()) {
        id = goals_.back();
        goals_.pop_back();
      } else if (auto& [node, edge] = trail_.back(); edge < edges_.size() && edges_[edge].to == node) {
        id = edges_[edge++].from;
      } else {
        on_trail_[node] = false;
        trail_.pop_back();
        continue;
      }
      if (on_trail_[id]) continue;
      on_trail_[id] = true;
      const auto first_edge = std::ranges::lower_bound(edges_, Edge{id, 0});
      trail_.push_back({id, static_cast<std::size_t>(first_edge - edges_.begin())});
      if (id < start_count_) return trail_as_path();
    }
    return std::nullopt;
  }

  /// Calls next(), so the paths can be gone through once.
  class Iterator {
   public:
    using value_type = PathOf<Problem>;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(OptimalPaths& paths) : paths_(&paths), current_(paths.next()) {}
    const value_type& operator*() const { return *current_; }  // NOLINT(bugprone-unchecked-optional-access)
    Iterator& operator++() {
      current_ = paths_->next();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !current_; }

   private:
    OptimalPaths* paths_;
    std::optional<value_type> current_;
  };

  Iterator begin() { return Iterator(*this); }
  std::default_sentinel_t end() { return {}; }

 private:
  struct Edge {
    NodeId to;
    NodeId from;
    auto operator<=>(const Edge&) const = default;
  };

  struct TrailStep {
    NodeId node;
    std::size_t next_edge;
  };

  Stop collect_tight_edges(Budget& budget) {
    const auto& nodes = search_.nodes();
    const auto& problem = search_.problem();
    for (NodeId from = 0; from < nodes.size(); ++from) {
      if (!nodes[from].closed() || detail::is_goal(problem, nodes[from].state())) continue;
      if (const Stop stop = budget.check(search_.bytes() + 2 * edges_.size() * sizeof(Edge)); stop != Stop::none) {
        return stop;
      }
      detail::for_each_successor(problem, nodes[from].state(), [&](const State& next, Cost step, auto&& /*action*/) {
        const NodeId to = nodes.find(problem, next);
        if (to == no_node || !nodes[to].closed()) return;
        if (!cheaper(nodes[to].g(), saturating_add(nodes[from].g(), step))) edges_.push_back({to, from});
      });
    }
    std::ranges::sort(edges_);
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
    on_trail_.resize(nodes.size());
    return Stop::none;
  }

  [[nodiscard]] PathOf<Problem> trail_as_path() const {
    PathOf<Problem> found;
    for (auto step = trail_.rbegin(); step != trail_.rend(); ++step) {
      found.path.push_back(search_.nodes()[step->node].state());
    }
    detail::price_path<false>(search_.problem(), found);
    return found;
  }

  BestFirstSearch<Problem, AStar> search_;
  NodeId start_count_;
  std::vector<NodeId> goals_;  // Those whose paths are still to come.
  std::vector<Edge> edges_;
  std::vector<TrailStep> trail_;  // From a goal backwards.
  std::vector<bool> on_trail_;
  Status status_ = Status::limit;
  Stop stopped_ = Stop::none;
};

/// `for (const auto& found : all_optimal_paths(problem, start))`. Parallel edges count as one.
template <class Problem, class Start = StateOf<Problem>>
OptimalPaths<Problem> all_optimal_paths(Problem&& problem, const Start& start, const Limits& limits = {}) {
  return OptimalPaths<Problem>(std::forward<Problem>(problem), start, limits);
}

}  // namespace orienteer
