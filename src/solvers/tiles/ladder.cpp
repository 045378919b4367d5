#include "solvers/tiles/ladder.hpp"

#include <algorithm>
#include <utility>

namespace orienteer::tiles {
namespace {

double seconds_per_expansion(bool with_tables) { return with_tables ? 30e-9 : 3e-9; }

/// What even a trivial search costs, which adds up over a file of small boards.
constexpr double seconds_per_board = 5e-6;

}  // namespace

void Ladder::expect(std::size_t boards) {
  const std::scoped_lock lock(mutex_);
  boards_waiting_ = boards;
}

void Ladder::begin_board() {
  const std::scoped_lock lock(mutex_);
  ++boards_begun_;
  boards_waiting_ -= std::min<std::size_t>(boards_waiting_, 1);
}

Ladder::Rung Ladder::rung(const TableRequest& goal, int largest, Budget& budget) {
  const std::scoped_lock lock(mutex_);
  Standing& standing = standings_[goal];
  Rung rung{.problem = standing.problem, .next = goal};
  const auto request_for = [&](int size) { return TableRequest{goal.shape, goal.blank, size, goal.filters_moves}; };
  if (!standing.prices) {
    standing.prices.emplace();
    for (const int size : pattern_sizes(goal.shape)) {
      if (size > standing.pattern_size) (*standing.prices)[size] = store_.price(request_for(size));
    }
  }

  // One hard board at the head of a file must not set off a long build for the easy ones behind it.
  constexpr double boldest_forecast_for_building = 4;
  const double forecast = 1 + static_cast<double>(boards_waiting_) / static_cast<double>(boards_begun_);
  for (const auto& [size, price] : *standing.prices) {
    const double wait = price.needs_building ? price.seconds / store_.threads() : price.seconds;
    if (size > largest || 2 * wait > budget.seconds_left() || !budget.fits(store_.bytes() + price.bytes)) continue;
    // Loading is never long, so it is done early: a search that has run a while tends to run far longer.
    const double growth = price.needs_building ? std::min(forecast, boldest_forecast_for_building) : 4 * forecast;
    const double seconds = std::max(0.0, price.seconds / growth - standing.seconds);
    const auto nodes = static_cast<std::uint64_t>(seconds / seconds_per_expansion(standing.problem != nullptr));
    if (nodes <= rung.nodes) rung = {standing.problem, nodes, request_for(size), price.needs_building};
  }
  return rung;
}

void Ladder::record(const TableRequest& goal, const Rung& rung, std::uint64_t expanded) {
  const std::scoped_lock lock(mutex_);
  if (Standing& standing = standings_[goal]; standing.problem == rung.problem) {
    standing.seconds +=
        seconds_per_board + static_cast<double>(expanded) * seconds_per_expansion(rung.problem != nullptr);
  }
}

void Ladder::climb(const TableRequest& goal, int pattern_size, std::shared_ptr<const PatternProblem> problem) {
  const std::scoped_lock lock(mutex_);
  Standing& standing = standings_[goal];
  if (pattern_size > standing.pattern_size) standing = {pattern_size, std::move(problem), 0, std::nullopt};
}

void Ladder::forget_prices(const TableRequest& goal) {
  const std::scoped_lock lock(mutex_);
  standings_[goal].prices.reset();
}

}  // namespace orienteer::tiles
