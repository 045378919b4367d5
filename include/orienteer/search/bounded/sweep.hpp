#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <mutex>
#include <vector>

#include "orienteer/core/limits.hpp"
#include "orienteer/core/observer.hpp"
#include "orienteer/core/parallel.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/search/bounded/walk.hpp"

namespace orienteer::detail {

template <class P, class Walker>
class DealtSweep;

/// One pass over the tree under one bound, which can be stopped and resumed with any number of threads.
///
/// A small tree is walked whole by the scout. In a large one the scout walks only down to a horizon, and
/// each subtree below it is a numbered unit of work. The goal of the lowest-numbered unit wins and the
/// horizon depends only on the previous pass, so the path found does not depend on the threads.
template <class P, class Walker>
class Sweep {
  using State = StateOf<P>;
  using Cost = CostOf<P>;
  using Trail = typename Walker::Trail;

 public:
  void forget() {
    begin_walkers({}, 0);
    for_each_walker([](Walker& walker) { walker.forget_closest(); });
  }

  /// `divisible` allows subtrees to be shared out.
  void begin(const P& problem, const std::vector<State>& starts, Bound<Cost> bound, bool divisible) {
    const Tally<Cost> previous = tally();
    horizon_ = divisible ? choose_horizon(previous, Walker::turn) : any_depth;
    begin_walkers(bound, previous.expanded);
    scout_.plant_starts(problem, starts);
  }

  /// Returns Stop::none when the pass has found a goal or is finished.
  template <class Watcher>
  Stop advance(const P& problem, Budget& budget, unsigned threads, Watcher& watcher) {
    if (horizon_ == any_depth) {
      const Pause pause = scout_.walk(problem, budget, Budget::no_node_limit, horizon_, watcher);
      if (pause == Pause::goal) record_goal(scout_, 0);
      return pause == Pause::budget ? scout_.stop() : Stop::none;
    }
    return share_out(problem, budget, threads, watcher,
                     [&](Worker& worker, Shared& shared) { return assign_unit(problem, worker, shared, watcher); });
  }

  [[nodiscard]] bool found() const { return winner_ != no_unit; }
  [[nodiscard]] const Trail& solution() const { return solution_; }

  /// For an undivided pass: goes on past the goal, under a lower bound on f.
  void continue_below(Cost f) {
    winner_ = no_unit;
    scout_.lower_bound_to(f);
  }

  /// For an undivided pass.
  [[nodiscard]] Cost least_pending() const { return scout_.least_pending(); }

  [[nodiscard]] Tally<Cost> tally() const {
    Tally<Cost> total = scout_.tally();
    for (const Worker& worker : workers_) total.add(worker.walker.tally());
    return total;
  }

  [[nodiscard]] const Trail& closest() const {
    const Walker* best = &scout_;
    for (const Worker& worker : workers_) {
      if (worker.walker.closest_h() < best->closest_h()) best = &worker.walker;
    }
    return best->closest();
  }

  static void unpack(const P& problem, const Trail& trail, std::vector<State>& path) {
    path.clear();
    for (const auto& step : trail) path.push_back(Walker::state_of(problem, step));
  }

 private:
  friend class DealtSweep<P, Walker>;

  static constexpr std::uint64_t no_unit = std::numeric_limits<std::uint64_t>::max();

  struct Worker {
    Walker walker;
    std::uint64_t unit = no_unit;
    bool attended = false;  // A thread is running it.
    char apart[128] = {};   // Keeps the next worker's counters off this one's cache lines.
  };

  struct Shared {
    Budget& budget;
    Stop stop = Stop::none;
    std::mutex mutex{};
  };

  void for_each_walker(auto visit) {
    visit(scout_);
    for (Worker& worker : workers_) visit(worker.walker);
  }

  void begin_walkers(Bound<Cost> bound, std::uint64_t expected) {
    bound_ = bound;
    expected_ = expected;
    for_each_walker([&](Walker& walker) { walker.begin(bound, expected); });
    for (Worker& worker : workers_) worker.unit = no_unit;
    next_unit_ = 0;
    winner_ = no_unit;
  }

  void record_goal(const Walker& walker, std::uint64_t unit) {
    if (unit >= winner_) return;
    winner_ = unit;
    finder_ = &walker;
    walker.copy_trail(solution_);
  }

  /// Prefers the earliest unit left half done, and then the worker that is already in this thread's cache.
  Worker& attend_worker(Worker* last) {
    Worker* chosen = last;
    for (Worker& worker : workers_) {
      if (!worker.attended && (chosen == nullptr || worker.unit < chosen->unit)) chosen = &worker;
    }
    if (chosen == nullptr) {
      chosen = &workers_.emplace_back();
      chosen->walker.begin(bound_, expected_);
    }
    chosen->attended = true;
    return *chosen;
  }

  /// Gives an idle worker the scout's next subtree. False if there is none, or none that could win.
  template <class Watcher>
  bool assign_unit(const P& problem, Worker& worker, Shared& shared, Watcher& watcher) {
    if (found()) return false;
    const Pause pause = scout_.walk(problem, shared.budget, Budget::no_node_limit, horizon_, watcher);
    if (pause == Pause::budget) shared.stop = scout_.stop();
    if (pause != Pause::subtree) return false;
    scout_.copy_trail(handed_over_);
    worker.walker.plant(problem, handed_over_);
    worker.unit = next_unit_++;
    return true;
  }

  /// `assign(worker, shared)` gives an idle worker a unit, if there is one.
  template <class Watcher>
  Stop share_out(const P& problem, Budget& budget, unsigned threads, Watcher& watcher, auto assign) {
    Shared shared{budget};
    for (Worker& worker : workers_) worker.attended = false;
    run_on_threads(
        threads, [&](unsigned /*number*/) { work(problem, shared, watcher, assign); },
        [&] {
          const std::scoped_lock lock(shared.mutex);
          shared.stop = Stop::interrupt;
        });
    // A goal in hand is as good as any that an earlier unit might yet hold.
    return found() ? Stop::none : shared.stop;
  }

  template <class Watcher>
  void work(const P& problem, Shared& shared, Watcher& watcher, auto& assign) {
    std::unique_lock lock(shared.mutex);
    Budget own = shared.budget;
    for (Worker* last = nullptr; shared.stop == Stop::none;) {
      Worker& worker = attend_worker(last);
      last = &worker;
      if (worker.unit >= winner_ && !assign(worker, shared)) return;
      // Nodes are borrowed from the shared budget a turn at a time, so a node limit is never exceeded.
      own.set_nodes_left(std::min(shared.budget.nodes_left(), Walker::turn + Walker::stride));
      shared.budget.spend_nodes(own.nodes_left());
      lock.unlock();
      const Pause pause = worker.walker.walk(problem, own, Walker::turn, any_depth, watcher);
      lock.lock();
      shared.budget.set_nodes_left(shared.budget.nodes_left() + own.nodes_left());
      if (pause == Pause::budget) shared.stop = worker.walker.stop();
      if (pause == Pause::goal) record_goal(worker.walker, worker.unit);
      if (pause == Pause::goal || pause == Pause::exhausted) worker.unit = no_unit;
      worker.attended = false;
    }
  }

  Walker scout_;
  std::deque<Worker> workers_;
  Bound<Cost> bound_;
  std::uint64_t expected_ = 0;
  std::size_t horizon_ = any_depth;
  std::uint64_t next_unit_ = 0;
  std::uint64_t winner_ = no_unit;
  const Walker* finder_ = nullptr;
  Trail handed_over_;
  Trail solution_;
};

}  // namespace orienteer::detail
