#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "orienteer/search/bounded/sweep.hpp"

namespace orienteer::detail {

/// A sweep whose units are dealt from outside, a few at a time, so that they can be shared among processes and saved.
/// The scout lists them all first.
template <class P, class Walker>
class DealtSweep {
  using Base = Sweep<P, Walker>;
  using Cost = CostOf<P>;

 public:
  /// Returns how many units there are. tally() is then the scout's. The same arguments give the same units.
  std::size_t list_units(const P& problem, const std::vector<StateOf<P>>& starts, Cost bound, std::size_t horizon,
                         std::uint64_t expected) {
    sweep_.begin_walkers({.f = bound}, expected);
    Walker& scout = sweep_.scout_;
    scout.plant_starts(problem, starts);
    roots_.clear();
    Budget endless({.memory = detail::unlimited});  // This is a sliver of the pass.
    while (scout.walk(problem, endless, Budget::no_node_limit, horizon, nobody_) == Pause::subtree) {
      scout.copy_trail(roots_.emplace_back());
    }
    counted_ = {};
    return roots_.size();
  }

  /// Works through `units`, in rising order, and leaves there those that are not finished; or if it finds a goal, just
  /// one that leads straight to it. tally() is then of this call alone.
  Stop advance(const P& problem, std::vector<Unit>& units, Budget& budget, unsigned threads) {
    counted_ = sweep_.tally();
    sweep_.winner_ = Base::no_unit;
    threads = static_cast<unsigned>(std::clamp<std::size_t>(units.size(), 1, threads));
    // Following a bookmark takes some milliseconds, so a worker that is there already just goes on.
    for (auto& worker : sweep_.workers_) {
      const auto same = std::ranges::find(units, worker.unit, &Unit::number);
      if (same != units.end() && same->bookmark == worker.walker.bookmark(false)) {
        units.erase(same);
      } else {
        worker.unit = Base::no_unit;
      }
    }
    std::size_t begun = 0;
    const auto assign = [&](typename Base::Worker& worker, auto& /*shared*/) {
      if (sweep_.found() || begun == units.size()) return false;
      const Unit& unit = units[begun++];
      check_bookmark(unit.number < roots_.size());
      worker.walker.plant(problem, roots_[unit.number]);
      worker.walker.go_to(problem, unit.bookmark);
      worker.unit = unit.number;
      return true;
    };
    const Stop stop = sweep_.share_out(problem, budget, threads, nobody_, assign);
    if (sweep_.found()) {
      units = {{sweep_.winner_, sweep_.finder_->bookmark(true)}};
      return stop;
    }
    units.erase(units.begin(), units.begin() + static_cast<std::ptrdiff_t>(begun));
    for (const auto& worker : sweep_.workers_) {
      if (worker.unit != Base::no_unit) units.push_back({worker.unit, worker.walker.bookmark(false)});
    }
    return stop;
  }

  [[nodiscard]] bool found() const { return sweep_.found(); }

  [[nodiscard]] Tally<Cost> tally() const {
    Tally<Cost> latest = sweep_.tally();
    latest.expanded -= counted_.expanded;
    latest.generated -= counted_.generated;
    latest.stored -= counted_.stored;
    for (std::size_t at = 0; at < latest.expanded_at.size(); ++at) latest.expanded_at[at] -= counted_.expanded_at[at];
    return latest;
  }

  void copy_path(const P& problem, std::vector<StateOf<P>>& path) const {
    Base::unpack(problem, sweep_.solution(), path);
  }

 private:
  Base sweep_;
  std::vector<typename Walker::Trail> roots_;
  Tally<Cost> counted_;  // Before the last call.
  Observer nobody_;
};

}  // namespace orienteer::detail
