#include "solvers/graph/several_paths.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "orienteer/search/optimal_paths.hpp"

namespace orienteer::graph {
namespace {

void conclude(Route& route, Stop stop) {
  route.stopped = stop;
  route.status = status_of(!route.paths.empty(), stop);
  if (route.status == Status::unsolvable) route.lower_bound = infinite_cost<double>;
  if (route.paths.empty()) return;
  route.path = route.paths.front().path;
  route.lower_bound = route.cost = route.paths.front().cost;
  route.optimal = true;
}

std::size_t bytes_of(const PricedPath& found) { return sizeof found + detail::owned_bytes(found.path); }

/// The way on from a fork that keeps off the path so far and off the branches already taken. It is guided by the
/// exact distances in the whole graph, so it mostly goes straight there.
struct Detour {
  using State = Vertex;
  using Cost = double;

  void successors(Vertex vertex, auto&& emit) const {
    for (const Arc& arc : whole.forward->from(vertex)) {
      if (!on_root[arc.to()] && (vertex != fork || std::ranges::count(taken, arc.to()) == 0))
        emit(arc.to(), arc.cost());
    }
  }
  [[nodiscard]] bool is_goal(Vertex vertex) const { return whole.is_goal(vertex); }
  [[nodiscard]] double heuristic(Vertex vertex) const { return distances[vertex]; }
  static Vertex index(Vertex vertex) { return vertex; }
  [[nodiscard]] std::size_t index_count() const { return whole.index_count(); }

  const GraphProblem& whole;
  std::vector<double> distances{};
  std::vector<bool> on_root = std::vector<bool>(whole.index_count());
  Vertex fork = 0;
  std::vector<Vertex> taken{};
};

/// Yen's method with Lawler's saving: each candidate is the best of a set of paths, and taking it splits that set.
class ShortestPaths {
 public:
  ShortestPaths(const GraphProblem& problem, std::size_t count, Budget& budget, Route& route)
      : detour_{problem}, count_(count), budget_(budget), route_(route) {}

  Stop list() {
    Stop stop = distances_to_goals(detour_.whole, budget_, detour_.distances, route_);
    std::vector<Vertex> starts = detour_.whole.starts;
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    for (const Vertex start : starts) {
      if (stop == Stop::none) stop = add_candidate({0, {start}}, {});
    }
    while (stop == Stop::none && !candidates_.empty()) {
      auto best = candidates_.extract(candidates_.begin());
      route_.paths.push_back(std::move(best.key()));
      if (route_.paths.size() == count_) return Stop::none;
      stop = split(route_.paths.back().path, best.mapped());
    }
    return stop == Stop::none && is_over_ceiling_ ? Stop::cost : stop;
  }

 private:
  /// The set of paths that begin as the candidate does up to its fork, and take none of these branches there.
  struct Fork {
    std::size_t place = 0;
    std::vector<Vertex> taken;
  };

  Stop split(const std::vector<Vertex>& path, const Fork& fork) {
    PricedPath root;
    Stop stop = Stop::none;
    for (std::size_t place = 0; place + 1 < path.size() && stop == Stop::none; ++place) {
      root.path.push_back(path[place]);
      detour_.on_root[path[place]] = true;
      if (place >= fork.place) {
        std::vector<Vertex> taken = place == fork.place ? fork.taken : std::vector<Vertex>{};
        taken.push_back(path[place + 1]);
        stop = add_candidate(root, std::move(taken));
      }
      double step = infinite_cost<double>;
      for (const Arc& arc : detour_.whole.forward->from(path[place])) {
        if (arc.to() == path[place + 1]) step = std::min(step, arc.cost());
      }
      root.cost += step;
    }
    for (const Vertex vertex : path) detour_.on_root[vertex] = false;
    return stop;
  }

  Stop add_candidate(const PricedPath& root, std::vector<Vertex> taken) {
    // Once there are enough candidates, only one cheaper than the last is of any use.
    const bool is_full = candidates_.size() + route_.paths.size() >= count_;
    const double ceiling = is_full ? candidates_.rbegin()->first.cost : budget_.ceiling<double>();
    detour_.fork = root.path.back();
    detour_.taken = std::move(taken);
    search_.reset(detour_.fork);
    const Stop stop = search_.advance(budget_, ceiling * (1 + cost_tolerance<double>)-root.cost);
    search_.report(rest_);
    route_.expanded += rest_.expanded;
    route_.generated += rest_.generated;
    is_over_ceiling_ |= stop == Stop::cost;
    if (!rest_) return stop == Stop::cost ? Stop::none : stop;

    PricedPath whole{root.cost + rest_.cost, root.path};
    whole.path.insert(whole.path.end(), rest_.path.begin() + 1, rest_.path.end());
    budget_.hold_elsewhere(budget_.held_elsewhere() + bytes_of(whole));
    candidates_.emplace(std::move(whole), Fork{root.path.size() - 1, detour_.taken});
    if (is_full)
      budget_.hold_elsewhere(budget_.held_elsewhere() -
                             bytes_of(candidates_.extract(std::prev(candidates_.end())).key()));
    return Stop::none;
  }

  Detour detour_;
  std::size_t count_;
  Budget& budget_;
  Route& route_;
  BestFirstSearch<const Detour&, AStar> search_{detour_, AnyOf<Vertex>{}, AStar{}};
  ResultOf<Detour> rest_;
  std::map<PricedPath, Fork> candidates_;
  bool is_over_ceiling_ = false;
};

}  // namespace

Stop distances_to_goals(const GraphProblem& problem, Budget& budget, std::vector<double>& distances,
                        Counters& counters) {
  const Roaming backwards{*problem.backward};
  BestFirstSearch search(backwards, any_of(problem.goals), UniformCost{});
  const Stop stop = search.advance(budget, infinite_cost<double>);
  distances.assign(problem.index_count(), infinite_cost<double>);
  for (NodeId id = 0; id < search.nodes().size(); ++id) distances[search.nodes()[id].state()] = search.nodes()[id].g();
  counters = search.counters();
  return stop;
}

void list_optimal_paths(const GraphProblem& problem, std::size_t most, const Limits& limits, Route& route) {
  Budget budget(limits);
  auto all = all_optimal_paths(problem, any_of(problem.starts), limits);
  static_cast<Counters&>(route) = all.counters();
  Stop stop = all.stopped();
  std::size_t bytes = 0;
  for (auto found = all.next(); found && stop == Stop::none; found = all.next()) {
    if ((route.has_more_paths = route.paths.size() == most)) break;
    route.paths.push_back({found->cost, std::move(found->path)});
    stop = budget.check(bytes += bytes_of(route.paths.back()));
  }
  conclude(route, stop);
}

void list_shortest_paths(const GraphProblem& problem, std::size_t count, Budget& budget, Route& route) {
  conclude(route, ShortestPaths(problem, count, budget, route).list());
}

}  // namespace orienteer::graph
