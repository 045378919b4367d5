#pragma once

// Turns a Strategy chosen at run time into one of the engine's searches.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "orienteer/core/any_observer.hpp"
#include "orienteer/search/strategies.hpp"
#include "solvers/common/run.hpp"

namespace orienteer {

template <class P>
using ObserverAdapterOf =
    ObserverAdapter<std::function<Look(const StateOf<P>&)>,
                    std::function<std::string(const StateOf<P>&, const StateOf<P>&, const ActionOf<P>&)>>;

/// A search that refers to its problem, and keeps its memory from one query to the next.
template <class P>
class AnySearch {
 public:
  using States = std::span<const StateOf<P>>;

  AnySearch() = default;
  AnySearch(const AnySearch&) = delete;
  AnySearch& operator=(const AnySearch&) = delete;
  virtual ~AnySearch() = default;

  /// Only a bidirectional search uses `goals`; the others ask the problem.
  virtual void reset(States starts, States goals) = 0;
  /// Goes on from where it stopped.
  const ResultOf<P>& run(Run& run) {
    run_in_slices(*this, run);
    return result();
  }
  /// One expansion. False once the search is over.
  bool step() {
    Budget budget({.nodes = 1});
    return advance(budget) == Stop::nodes;
  }
  /// What is known so far.
  virtual const ResultOf<P>& result() = 0;
  /// OPEN in order, if the search has one and the problem declares `is_stepped`.
  [[nodiscard]] virtual std::vector<StateOf<P>> open_states() const = 0;

  // These are what run_in_slices() asks of a search.
  /// The code for threads takes long to compile, so only a problem that declares `takes_threads` gets it.
  virtual void set_threads(unsigned threads) = 0;
  virtual Stop advance(Budget& budget) = 0;
  [[nodiscard]] virtual Counters counters() const = 0;
  /// Nothing if it would take a pass over the nodes.
  virtual std::optional<double> quick_lower_bound() = 0;
};

namespace detail {

template <class P, class Search, bool HasQuickBound>
class ChosenSearch final : public AnySearch<P> {
  using States = typename AnySearch<P>::States;

 public:
  template <class... Arguments>
  explicit ChosenSearch(const P& problem, Arguments&&... arguments)
      : search_(problem, starts_, std::forward<Arguments>(arguments)...) {}

  void reset(States starts, [[maybe_unused]] States goals) override {
    starts_.states.assign(starts.begin(), starts.end());
    if constexpr (std::is_same_v<Search, BidirectionalSearch<P, ObserverAdapterOf<P>>>) {
      goals_.states.assign(goals.begin(), goals.end());
      search_.reset(starts_, goals_);
    } else {
      search_.reset(starts_);
    }
  }

  void set_threads([[maybe_unused]] unsigned threads) override {
    if constexpr (requires {
                    requires P::takes_threads;
                    search_.set_threads(threads);
                  })
      search_.set_threads(threads);
  }
  Stop advance(Budget& budget) override { return search_.advance(budget); }
  [[nodiscard]] Counters counters() const override { return search_.counters(); }

  std::optional<double> quick_lower_bound() override {
    if constexpr (HasQuickBound) return static_cast<double>(search_.lower_bound());
    return std::nullopt;
  }

  const ResultOf<P>& result() override {
    search_.report(result_);
    return result_;
  }

  [[nodiscard]] std::vector<StateOf<P>> open_states() const override {
    std::vector<StateOf<P>> states;
    if constexpr (requires {
                    requires P::is_stepped;
                    search_.open_nodes();
                  }) {
      for (const NodeId id : search_.open_nodes()) states.push_back(search_.nodes()[id].state());
    }
    return states;
  }

 private:
  AnyOf<StateOf<P>> starts_;
  AnyOf<StateOf<P>> goals_;
  Search search_;
  ResultOf<P> result_;
};

inline BestFirstOptions options_of(const Strategy& strategy) {
  return {strategy.ties.value_or(Ties::any), strategy.on_cheaper_path, strategy.goal_test.value_or(GoalTest::selection),
          strategy.depth_limit};
}

}  // namespace detail

template <class P, class Ordering>
std::unique_ptr<AnySearch<P>> make_best_first_search(const P& problem, Ordering order, const Strategy& strategy,
                                                     ObserverAdapterOf<P> observer) {
  using Search = detail::ChosenSearch<P, BestFirstSearch<P, Ordering, ObserverAdapterOf<P>>, Ordering::key_is_bound>;
  return std::make_unique<Search>(problem, order, detail::options_of(strategy), std::move(observer));
}

/// Whether the strategy leaves the order among nodes of nearly equal key free.
inline bool allows_delta_stepping(const Strategy& strategy) {
  return detail::options_of(strategy) == BestFirstOptions{} && strategy.weight.value_or(1) == 1;
}

template <class P, class Ordering>
std::unique_ptr<AnySearch<P>> make_delta_stepping(const P& problem, Ordering order, ObserverAdapterOf<P> observer) {
  using Search = detail::ChosenSearch<P, DeltaStepping<P, Ordering, ObserverAdapterOf<P>>, true>;
  return std::make_unique<Search>(problem, order, std::move(observer));
}

template <class P, class Bounding>
std::unique_ptr<AnySearch<P>> make_depth_first_search(const P& problem, Bounding bounding, const Strategy& strategy,
                                                      ObserverAdapterOf<P> observer) {
  using Search = detail::ChosenSearch<P, DepthFirstSearch<P, Bounding, ObserverAdapterOf<P>>, true>;
  return std::make_unique<Search>(problem, bounding, DepthFirstOptions{.strict_order = strategy.ties.has_value()},
                                  std::move(observer));
}

template <class P>
std::unique_ptr<AnySearch<P>> make_bidirectional_search(const P& problem, const Strategy& strategy,
                                                        ObserverAdapterOf<P> observer) {
  using Search = detail::ChosenSearch<P, BidirectionalSearch<P, ObserverAdapterOf<P>>, true>;
  return std::make_unique<Search>(problem, AnyOf<StateOf<P>>{}, detail::options_of(strategy), std::move(observer));
}

template <class P>
std::unique_ptr<AnySearch<P>> make_anytime_search(const P& problem, const Strategy& strategy,
                                                  ObserverAdapterOf<P> observer,
                                                  std::function<void(const ResultOf<P>&)> on_better) {
  using Search = detail::ChosenSearch<P, AnytimeSearch<P, decltype(on_better), ObserverAdapterOf<P>>, false>;
  return std::make_unique<Search>(problem, strategy.weight.value_or(2), std::move(on_better),
                                  detail::options_of(strategy), std::move(observer));
}

/// For the algorithms that go from the start alone with a heuristic. Any other gives A*.
template <class P>
std::unique_ptr<AnySearch<P>> make_informed_search(const P& problem, const Strategy& strategy,
                                                   ObserverAdapterOf<P> observer) {
  switch (strategy.algorithm) {
    case Algorithm::greedy:
      return make_best_first_search(problem, Greedy{}, strategy, std::move(observer));
    case Algorithm::anytime:
      return make_anytime_search(problem, strategy, std::move(observer), [](const ResultOf<P>& /*better*/) {});
    case Algorithm::idastar:
      return make_depth_first_search(problem, IdaStar{}, strategy, std::move(observer));
    case Algorithm::branch_and_bound:
      return make_depth_first_search(problem, BranchAndBound{}, strategy, std::move(observer));
    case Algorithm::beam:
      return std::make_unique<detail::ChosenSearch<P, BeamSearch<P, ObserverAdapterOf<P>>, false>>(
          problem, strategy.beam_width.value_or(1000), std::move(observer));
    case Algorithm::hill_climbing:
      return std::make_unique<detail::ChosenSearch<P, HillClimbing<P, ObserverAdapterOf<P>>, false>>(
          problem, std::move(observer));
    default:
      const double weight = strategy.weight.value_or(1);
      return weight == 1 ? make_best_first_search(problem, AStar{}, strategy, std::move(observer))
                         : make_best_first_search(problem, WeightedAStar(weight), strategy, std::move(observer));
  }
}

/// This compiles every strategy for the problem, which takes a while.
template <class P>
std::unique_ptr<AnySearch<P>> make_search(const P& problem, const Strategy& strategy, ObserverAdapterOf<P> observer) {
  switch (strategy.algorithm) {
    case Algorithm::bfs:
      return make_best_first_search(problem, BreadthFirst{}, strategy, std::move(observer));
    case Algorithm::dfs:
      return make_best_first_search(problem, DepthFirst{}, strategy, std::move(observer));
    case Algorithm::ucs:
      if constexpr (SuitsDeltaStepping<P>) {
        if (allows_delta_stepping(strategy)) return make_delta_stepping(problem, UniformCost{}, std::move(observer));
      }
      return make_best_first_search(problem, UniformCost{}, strategy, std::move(observer));
    case Algorithm::dls:
      return make_depth_first_search(problem, DepthLimited{strategy.depth_limit.value_or(0)}, strategy,
                                     std::move(observer));
    case Algorithm::ids:
      return make_depth_first_search(problem, IterativeDeepening{}, strategy, std::move(observer));
    case Algorithm::bidirectional:
      return make_bidirectional_search(problem, strategy, std::move(observer));
    default:
      return make_informed_search(problem, strategy, std::move(observer));
  }
}

}  // namespace orienteer
