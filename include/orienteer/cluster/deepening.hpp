#pragma once

// The part of a shared IDA* that does not depend on the problem: choosing bounds, dealing units and keeping count.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orienteer/cluster/team.hpp"
#include "orienteer/core/result.hpp"
#include "orienteer/search/bounded/walk.hpp"

namespace orienteer::cluster {

/// Goes in rounds of a fraction of a second. In each, the units that are left of the iteration are dealt to the ranks,
/// and these then tell each other how far they got. So between rounds every rank knows the whole state of the search.
class Deepening {
 public:
  /// Stands for a cost of any type, and is ordered as the costs are.
  using CostCode = std::uint64_t;
  static constexpr CostCode infinite = infinite_cost<CostCode>;

  Deepening(const Deepening&) = delete;
  Deepening& operator=(const Deepening&) = delete;
  virtual ~Deepening() = default;

  /// Applies from the next round on.
  void set_threads(unsigned threads) { threads_ = threads == 0 ? team_.default_threads() : threads; }

  /// Of all ranks, and of the runs that this one resumes.
  [[nodiscard]] Counters counters() const;
  /// Expansions a second, lately.
  [[nodiscard]] double rate() const { return rate_; }
  /// A guess at how long the present iteration will go on.
  [[nodiscard]] std::optional<double> seconds_left() const;

  /// All that is needed to go on, with any number of ranks and threads.
  [[nodiscard]] std::string save() const;
  /// Throws SearchError, now or in the next round, if it can tell that another problem saved this.
  void restore(std::string_view saved);

 protected:
  using Tally = detail::Tally<CostCode>;
  using Units = std::vector<detail::Unit>;

  /// Decides the units of an iteration.
  struct Plan {
    CostCode bound = 0;
    std::uint64_t horizon = 0;
    std::uint64_t expected = 0;
  };

  struct Findings {
    Tally tally{};
    std::uint64_t units = 0;  ///< From list_units().
    Stop stop = Stop::none;   ///< From work().
    bool has_goal = false;
  };

  Deepening(Team& team, CostCode first_bound, std::uint64_t turn) : team_(team), plan_{first_bound}, turn_(turn) {}

  /// Does no iteration above `ceiling`. The nodes of the budget are for all ranks together.
  Stop deepen(Budget& budget, CostCode ceiling, const std::function<void()>& after_round);
  [[nodiscard]] CostCode bound() const { return plan_.bound; }

  /// As the members of DealtSweep.
  virtual Findings list_units(const Plan& plan) = 0;
  virtual Findings work(Units& units, Budget& budget, unsigned threads) = 0;

 private:
  Stop prepare_iteration(Budget& budget);
  Units deal(bool keeps_holders);
  Stop play_round(Budget& budget);
  void end_iteration();

  Team& team_;
  Plan plan_;
  std::uint64_t turn_;
  unsigned threads_ = 1;
  std::uint64_t all_threads_ = 1;
  bool is_begun_ = false;   // The iteration has its units.
  bool is_listed_ = false;  // And this process knows their roots.
  bool has_goal_ = false;   // The only unit left leads straight to it.
  Units left_;
  std::map<std::uint64_t, unsigned> holders_;  // For each unit that is begun, the rank that had it last.
  std::uint64_t unit_count_ = 0;
  Tally tally_;
  Counters finished_;
  std::uint64_t expanded_before_last_ = 0;  // By the iteration before the last, whose count is `plan_.expected`.
  double rate_ = 0;
};

}  // namespace orienteer::cluster
