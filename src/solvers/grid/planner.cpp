#include "solvers/grid/planner.hpp"

#include <fmt/format.h>

#include "language/translation.hpp"
#include "orienteer/core/error.hpp"

namespace orienteer::grid {
namespace {

/// `spot_of` is a projection from a state to its Spot.
template <class P>
ObserverAdapterOf<P> observer_for(const Shared& shared, auto spot_of) {
  return ObserverAdapterOf<P>(shared.options.onlooker, [&map = shared.map, spot_of](const StateOf<P>& state) {
    return look_of(std::invoke(spot_of, state).cell(), map);
  });
}

Map as_it_was(const Map& map, const Drift& drift) {
  Map original = map.snapshot();
  for (const auto& [index, cost] : drift.originals()) original.set_cost(map.cell_with_index(index), cost);
  return original;
}

// Both are far slower than the expansion of a cell, since a jump scans many rows and a corner has many links.
constexpr double seconds_per_jump_expansion = 1000e-9;
constexpr double seconds_per_corner_expansion = 300e-9;
constexpr double seconds_per_hierarchy_query = 6e-6;

}  // namespace

void check_options(const Options& options, const Map& map) {
  const bool is_jps = options.strategy.algorithm == Algorithm::jps;
  if (options.moves != 4 && options.moves != 8) throw InputError("`moves` must be 4 or 8");
  if (options.cut_corners && options.moves == 4) throw InputError("`cut_corners` does not apply to 4 moves");
  if (options.heuristic == Heuristic::manhattan && options.moves == 8) {
    throw InputError("`heuristic=manhattan` overestimates diagonal steps; use octile, or `moves=4`");
  }
  if (is_jps && !can_jump(options, map))
    throw InputError("jps needs 8 moves, no corner cutting, and one cost for all open cells");
  if (options.any_angle && (options.moves != 8 || options.cut_corners))
    throw InputError("`any_angle` needs 8 moves and no corner cutting");
  if (options.strategy.algorithm == Algorithm::dstar_lite && options.heuristic == Heuristic::landmarks)
    throw InputError("dstar-lite does not use landmarks on a grid");
  if (is_jps && !options.order.empty()) throw InputError("`order` does not apply to jps");
  const auto moves = std::span(steps).first(options.moves);
  for (const Cell step : options.order) {
    if (std::ranges::count(moves, step) != 1 || std::ranges::count(options.order, step) != 1) {
      throw InputError(tr("`order` must name steps among the {} moves, each once", options.moves));
    }
  }
  if (is_jps && options.heuristic != Heuristic::automatic && options.heuristic != Heuristic::octile) {
    throw InputError("jps uses the octile heuristic and no other");
  }
}

bool has_blocked_end(const Map& map, Query query, const Options& options) {
  const auto is_blocked = [&](Cell cell) { return map.contains(cell) && !map.is_open(cell) && !map.is_water(cell); };
  if (!options.allow_blocked_ends || !is_blocked(query.from)) check_end(map, query.from, "start");
  if (!options.allow_blocked_ends || !is_blocked(query.to)) check_end(map, query.to, "goal");
  return is_blocked(query.from) || is_blocked(query.to);
}

RouteSummary blocked_route() {
  RouteSummary route;
  route.status = Status::unsolvable;
  route.has_blocked_end = true;
  route.lower_bound = route.cost;
  route.algorithm = route.heuristic = "none";
  return route;
}

Limits in_cells(Limits limits, const Map& map) {
  if (!limits.cost) return limits;
  // The slack lets in a route whose printed cost is the limit, and is too small to let in the next integer.
  const double cells = *limits.cost / map.cell_size();
  limits.cost = cells + std::min(cells * 1e-12, 0.25);
  return limits;
}

void Planner::follow_changes() {
  const Map& map = shared_.map;
  if (std::exchange(version_, map.version()) == map.version()) return;
  auto walls = shared_.for_walls.exact(map.changes(), map.size());
  if (walls != walls_) hierarchy_query_.reset();
  walls_ = std::move(walls);
  costs_ = shared_.for_costs.bounding(map.changes(), map.size());
}

bool Planner::tries_jumps() const {
  const Options& options = shared_.options;
  const Map& map = shared_.map;
  if (options.strategy.algorithm != Algorithm::automatic) return options.strategy.algorithm == Algorithm::jps;
  return (options.heuristic == Heuristic::automatic || options.heuristic == Heuristic::octile) && options.moves == 8 &&
         !options.cut_corners && map.least_cost() == 1 && map.weighted_cells() <= map.size() / 1024;
}

Stop Planner::begin(Query query, Run& run, RouteSummary& route) {
  const Options& options = shared_.options;
  query_ = query;
  earlier_work_ = {};
  jumps_.map = &shared_.map;
  cells_.set_map(shared_.map);
  old_map_.reset();
  if (!tries_jumps()) return begin_on_cells(run, route);
  route.heuristic = "octile";
  if (options.strategy.algorithm == Algorithm::automatic && begin_on_corners(run, route)) return Stop::none;

  method_ = Method::jumps;
  route.algorithm = to_string(Algorithm::jps);
  jumps_.goal = query.to;
  if (!jump_search_)
    jump_search_ = make_best_first_search(jumps_, AStar{}, options.strategy,
                                          observer_for<JumpProblem>(shared_, &JumpProblem::State::spot));
  const JumpProblem::State first{Spot::of(query.from)};
  jump_search_->reset({&first, 1}, {});
  return Stop::none;
}

Stop Planner::begin_on_cells(Run& run, RouteSummary& route) {
  const Options& options = shared_.options;
  const Algorithm algorithm = options.strategy.algorithm;
  method_ = Method::cells;
  cells_.start = Spot::of(query_.from);
  cells_.goal = Spot::of(query_.to);
  cells_.kind = is_blind(algorithm) ? Heuristic::none : options.heuristic;
  cells_.landmarks = nullptr;

  Stop stop = Stop::none;
  const auto make = [&] {
    const detail::Stopwatch stopwatch(route.prepare_seconds);
    // They are for the costs that the generation began with, so that undoing a change does not spoil them.
    const Map original = as_it_was(shared_.map, costs_->drift);
    const CellMoves forward(original, options);
    const CellMoves backward = forward.reversed();
    return Landmarks::build(forward, forward.map().is_weighted() ? &backward : nullptr, cells_.start, run, stop);
  };
  if (cells_.kind == Heuristic::landmarks) cells_.landmarks = costs_->landmarks.obtain(run.budget, stop, make);
  if (cells_.kind == Heuristic::automatic && algorithm == Algorithm::automatic) {
    // A blocked cell is never expanded, but it too has a row to fill.
    const Regions* regions = walls_->regions.get();
    const std::size_t cells = regions == nullptr ? shared_.map.size() : regions->open_cells() + shared_.map.size() / 32;
    const double price = Landmarks::price_in_seconds(cells * (shared_.map.is_weighted() ? 2 : 1));
    cells_.landmarks = costs_->landmarks.obtain_if_worth(price, shared_.forecast, run.budget, make);
    stop = Stop::none;
  }
  if (cells_.kind == Heuristic::automatic || cells_.kind == Heuristic::landmarks) {
    cells_.kind = plain_heuristic(options);
  }
  cells_.has_heuristic = cells_.kind != Heuristic::none;
  route.algorithm = to_string(algorithm == Algorithm::automatic ? Algorithm::astar : algorithm);
  route.heuristic =
      name_in(heuristic_names, cells_.landmarks != nullptr || stop != Stop::none ? Heuristic::landmarks : cells_.kind);
  if (!cell_search_)
    cell_search_ = make_cell_search(cells_, options.strategy, observer_for<CellProblem>(shared_, std::identity()));
  cell_search_->reset({&cells_.start, 1}, {&cells_.goal, 1});
  return stop;
}

bool Planner::begin_on_corners(Run& run, RouteSummary& route) {
  const Map& map = shared_.map;
  const auto make_graph = [&] {
    const detail::Stopwatch stopwatch(route.prepare_seconds);
    auto made = std::make_unique<CornerGraph>(map);
    if (made->join(run.budget) != Stop::none) made.reset();
    return made;
  };
  const double price = 20e-9 * static_cast<double>(map.size());
  const CornerGraph* graph = walls_->corners.obtain_if_worth(price, shared_.forecast, run.budget, make_graph);
  if (graph == nullptr) return false;

  const auto make_landmarks = [&] {
    const detail::Stopwatch stopwatch(route.prepare_seconds);
    std::vector<CornerGraph::Link> links;
    graph->link_end(query_.from, links);
    Stop stop = Stop::none;
    return links.empty() ? nullptr
                         : ExactLandmarks::build<CornerMoves>({graph}, nullptr, {links.front().corner}, run, stop);
  };
  const auto make_hierarchy = [&] {
    const detail::Stopwatch stopwatch(route.prepare_seconds);
    Run own = run.for_preparing();
    Stop stop = Stop::none;
    return Hierarchy::build(graph->adjacency(), Patience::give_up_early, own, stop);
  };
  const ExactLandmarks* landmarks = nullptr;
  const Hierarchy* hierarchy = nullptr;
  if (shared_.options.heuristic == Heuristic::automatic) {
    hierarchy = walls_->corner_hierarchy.obtain_if_worth(Hierarchy::price_in_seconds(graph->link_count()),
                                                         shared_.forecast, run.budget, make_hierarchy);
  }
  if (shared_.options.heuristic == Heuristic::automatic && hierarchy == nullptr) {
    landmarks = walls_->corner_landmarks.obtain_if_worth(Landmarks::price_in_seconds(graph->size()), shared_.forecast,
                                                         run.budget, make_landmarks);
  }

  method_ = Method::corners;
  route.algorithm = "subgoals";
  if (landmarks != nullptr) route.heuristic = "landmarks";
  const auto began = Clock::now();
  corners_.pose(map, *graph, landmarks, query_.from, query_.to);
  earlier_work_.seconds = seconds_since(began);
  if (hierarchy != nullptr && !corners_.is_direct()) {
    if (!hierarchy_query_) hierarchy_query_.emplace(*hierarchy);
    method_ = Method::hierarchy;
    route.algorithm = to_string(Algorithm::ch);
    route.heuristic = "none";
    return true;
  }
  if (!corner_search_) corner_search_ = make_best_first_search(corners_, AStar{}, {}, {});
  const Arrival first{corners_.start()};
  corner_search_->reset({&first, 1}, {});
  return true;
}

void Planner::keep_old_map(const Drift& drift) {
  if (old_map_) return;
  jumps_.map = &old_map_.emplace(as_it_was(shared_.map, drift));
  cells_.set_map(*jumps_.map);
}

void Planner::ask_hierarchy(Run& run, RouteSummary& route, std::vector<Cell>& turns) {
  HierarchyQuery& query = *hierarchy_query_;  // NOLINT(bugprone-unchecked-optional-access): begin_on_corners made it
  const auto began = Clock::now();
  query.judge(query.run(corners_.arcs_at_end(0), corners_.arcs_at_end(1)), run.budget, route);
  if (route) {
    query.write_path(corner_path_);
    turns.push_back(query_.from);
    for (const Vertex corner : corner_path_) turns.push_back(corners_.cell_of(corner));
    turns.push_back(query_.to);
  }
  route.seconds = seconds_since(began);
}

bool Planner::meets_a_cost(const std::vector<Cell>& turns) const {
  Cell cell = turns.front();
  for (const Cell turn : turns) {
    while (cell != turn) {
      if (shared_.map.cost(cell = step_towards(cell, turn)) != 1) return true;
    }
  }
  return false;
}

void Planner::advance(Run& run, RouteSummary& route, std::vector<Cell>& turns) {
  turns.clear();
  // Returns the number of expansions, for charging to whatever would have saved them.
  const auto go_on = [&](auto& search, auto cell_of) {
    const std::uint64_t before = run.budget.nodes_left();
    const auto& result = search->run(run);
    route.take_from(result);
    for (const auto& state : result ? result.path : result.partial_path) turns.push_back(cell_of(state));
    return static_cast<double>(before - run.budget.nodes_left());
  };
  if (method_ == Method::cells) {
    costs_->landmarks.charge(seconds_per_dense_expansion * go_on(cell_search_, [](Spot spot) { return spot.cell(); }));
  } else if (method_ == Method::jumps) {
    walls_->corners.charge(seconds_per_jump_expansion *
                           go_on(jump_search_, [](const auto& state) { return state.spot.cell(); }));
  } else if (method_ == Method::corners) {
    const double seconds = seconds_per_corner_expansion *
                           go_on(corner_search_, [&](Arrival arrival) { return corners_.cell_of(arrival.corner); });
    walls_->corner_landmarks.charge(seconds);
    walls_->corner_hierarchy.charge(std::max(0.0, seconds - seconds_per_hierarchy_query));
  } else {
    ask_hierarchy(run, route, turns);
  }
  add_work(route, earlier_work_);
  // A path on an old map is checked against the new one by the caller.
  if (method_ == Method::cells || old_map_ || !route || !shared_.map.is_weighted() || !meets_a_cost(turns)) return;
  earlier_work_ = route;
  (void)begin_on_cells(run, route);  // Only landmarks that are asked for by name can stop it.
  advance(run, route, turns);
}

}  // namespace orienteer::grid
