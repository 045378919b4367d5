#include "orienteer/solvers/graph/router.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "orienteer/search/heuristic_check.hpp"
#include "solvers/common/batch.hpp"
#include "solvers/graph/method.hpp"
#include "solvers/graph/several_paths.hpp"

namespace orienteer::graph {
namespace {

/// The heuristic that the options ask for. It stays automatic only if landmarks may take over from the plain one.
Options resolve_options(Options options, const Graph& graph) {
  const bool has_table = !options.estimates.empty();
  const bool has_positions = !options.coordinates.empty();
  Heuristic& heuristic = options.heuristic;
  if (has_table && has_positions) throw InputError("give `estimates` or `coordinates`, not both");
  if (heuristic == Heuristic::automatic && has_table) heuristic = Heuristic::table;
  if (has_table != (heuristic == Heuristic::table)) throw InputError("`estimates` and `heuristic=table` go together");
  if (heuristic != Heuristic::automatic && has_positions != (heuristic == Heuristic::distance)) {
    throw InputError("`coordinates` and `heuristic=distance` go together");
  }
  if ((has_table || has_positions) && options.estimates.size() + options.coordinates.size() != graph.size()) {
    throw InputError("there must be an estimate or a position for each vertex");
  }
  for (double& estimate : options.estimates) {
    if (!(estimate >= 0)) throw InputError("an estimate must be a number of 0 or more");
    // A wrong claim of a dead end must not hide the only route.
    estimate = std::min(estimate, greatest_estimate);
  }

  const bool is_named = heuristic != Heuristic::automatic && heuristic != Heuristic::none;
  options.strategy = orienteer::resolve_options(options.strategy, is_named || has_positions, Searched::graph);
  if (has_table && options.strategy.algorithm == Algorithm::dstar_lite)
    throw InputError("dstar-lite searches from the goal, so `estimates` do not apply to it; give `coordinates`");
  if (options.onlooker != nullptr) {
    options.strategy = as_taught(options.strategy);
    options.threads = 1;
  }
  if (heuristic == Heuristic::automatic && options.strategy.algorithm != Algorithm::automatic) {
    heuristic = has_positions ? Heuristic::distance : Heuristic::none;
  }
  if (options.threads == 0) options.threads = available_cores();
  return options;
}

struct Naming {
  Look operator()(Vertex vertex) const { return {names[vertex]}; }
  const Names& names;
};

}  // namespace

class Router::Worker {
 public:
  explicit Worker(std::shared_ptr<Shared> common) : shared(std::move(common)) {}

  const Route& find(Vertices starts, Vertices goals, const Limits& limits) {
    Run run{Budget(limits), shared->options.on_progress, one_thread()};
    if (!begin(starts, goals, run)) return route_;
    const Guarantee<double> guarantee = method_.answer(run, route_);
    if (!problem_.admissible) judge_table(guarantee, run);
    check_exact(route_.cost, route_.path);
    if (!shared->options.with_path) route_.path.clear();
    return route_;
  }

  CountedPaths count(Vertices starts, Vertices goals, const Limits& limits) {
    check_suits_several_paths(true);
    Run run{Budget(limits), shared->options.on_progress, one_thread()};
    if (!begin(starts, goals, run)) return {route_, {}};
    CountedPaths counted = count_paths_of(problem_, any_of(starts), what_is_left(limits, run));
    counted.algorithm = route_.algorithm;
    counted.heuristic = route_.heuristic;
    counted.prepare_seconds = route_.prepare_seconds;
    check_exact(counted.cost, {});
    return counted;
  }

  const Route& find_several(Vertices starts, Vertices goals, std::size_t count, bool only_optimal,
                            const Limits& limits) {
    check_suits_several_paths(only_optimal);
    if (count == 0) throw InputError("at least one path must be asked for");
    Run run{Budget(limits), shared->options.on_progress, one_thread()};
    if (!begin(starts, goals, run)) return route_;
    const auto began = Clock::now();
    if (only_optimal) {
      list_optimal_paths(problem_, count, what_is_left(limits, run), route_);
    } else {
      route_.algorithm = "yen";
      route_.heuristic = "exact";
      problem_.backward = &Cache::backward(shared->graph);
      list_shortest_paths(problem_, count, run.budget, route_);
    }
    route_.seconds = seconds_since(began);
    for (const PricedPath& each : route_.paths) check_exact(each.cost, each.path);
    return route_;
  }

  HeuristicReport<Look, double> check_heuristic(Vertices goals, Limits limits) {
    Run run{Budget(limits), shared->options.on_progress, one_thread()};
    if (!begin(goals, goals, run)) return {.overestimate{}, .drop{}, .stopped = route_.stopped};
    if (problem_.kind == Heuristic::none)
      throw InputError("there is no heuristic to check; give `estimates` or `coordinates`");
    limits.nodes = limits.nodes.value_or(Budget::no_node_limit);
    const auto everywhere = any_of(std::views::iota(Vertex{0}, static_cast<Vertex>(shared->graph.size())));
    return orienteer::check_heuristic(problem_, everywhere, limits).with_states(Naming{shared->graph.names()});
  }

  std::shared_ptr<Shared> shared;

 private:
  static Limits what_is_left(Limits limits, const Run& run) {
    if (limits.seconds) limits.seconds = std::max(0.0, run.budget.seconds_left());
    return limits;
  }

  void check_suits_several_paths(bool only_optimal) const {
    const Options& options = shared->options;
    if (options.onlooker != nullptr) throw InputError("a search for several paths cannot be traced or drawn");
    if (options.strategy.algorithm != Algorithm::automatic || options.heuristic == Heuristic::table ||
        (!only_optimal && (options.heuristic == Heuristic::landmarks || !options.coordinates.empty()))) {
      throw InputError("a search for several paths chooses its own algorithm and heuristic; leave those options out");
    }
  }

  /// Sets up the problem and clears the route. False if a limit ended the query already.
  bool begin(Vertices starts, Vertices goals, Run& run) {
    for (const Vertices ends : {starts, goals}) {
      if (ends.empty() || std::ranges::max(ends) >= shared->graph.size()) {
        throw InputError("a query needs a start and a goal, and each must be a vertex of the graph");
      }
    }
    static_cast<RouteSummary&>(route_) = {};
    route_.path.clear();
    route_.partial_path.clear();
    route_.paths.clear();
    route_.has_more_paths = false;
    route_.overestimate.reset();
    route_.stopped = method_.pose(starts, goals, run, route_);
    route_.status = status_of(false, route_.stopped);
    return route_.stopped == Stop::none;
  }

  /// Throws SearchError if the costs are integers and the path's sum is too large to be exact.
  void check_exact(double cost, const std::vector<Vertex>& path) const {
    if (cost < largest_exact_integer<double> || !shared->graph.has_integer_costs()) return;
    // With no path to add up, the cost may have been rounded down to the limit.
    double sum = path.empty() && std::isfinite(cost) ? add_integer_costs(cost, 1) : 0;
    for (std::size_t at = 1; at < path.size(); ++at)
      sum = add_integer_costs(sum, detail::cheapest_step(problem_, path[at - 1], path[at]));
  }

  /// What the search has proved with the table stands once that is known not to overestimate.
  void judge_table(const Guarantee<double>& guarantee, const Run& run) {
    const detail::Stopwatch stopwatch(route_.prepare_seconds);
    const std::uint64_t version = shared->graph.changes().version();
    if (std::exchange(judged_version_, version) != version || judged_goals_ != problem_.goals) {
      Budget budget = run.for_preparing().budget;
      const PathTree exact = tree_of(Cache::backward(shared->graph), problem_.goals, budget);
      const bool is_judged = exact.stopped == Stop::none;
      const std::vector<double>& distances = exact.costs;
      judged_goals_ = is_judged ? problem_.goals : std::vector<Vertex>{};
      worst_.reset();
      for (Vertex vertex = 0; is_judged && vertex < distances.size(); ++vertex) {
        const double estimate = problem_.estimates[vertex];
        const double excess = worst_ ? worst_->estimate - worst_->distance : 0;
        if (cheaper(distances[vertex], estimate) && estimate - distances[vertex] > excess)
          worst_ = {vertex, estimate, distances[vertex]};
      }
    }
    route_.overestimate = worst_;
    if (worst_ && worst_->estimate == greatest_estimate) route_.overestimate->estimate = infinite_cost<double>;
    if (worst_ || judged_goals_.empty()) return;
    route_.optimal = guarantee.optimal_if_admissible;
    route_.lower_bound = guarantee.lower_bound_if_admissible;
  }

  Method method_{*shared};
  GraphProblem& problem_ = method_.problem;
  Route route_;
  std::vector<Vertex> judged_goals_;
  std::uint64_t judged_version_ = 0;
  std::optional<Overestimate> worst_;
};

Router::Router(const Graph& graph, Options options)
    : worker_(std::make_unique<Worker>(std::make_shared<Shared>(graph, resolve_options(std::move(options), graph)))) {}
Router::Router(const Router& other) : worker_(std::make_unique<Worker>(other.worker_->shared)) {}
Router::Router(Router&&) noexcept = default;
Router::~Router() = default;

Router& Router::operator=(Router other) noexcept {
  worker_ = std::move(other.worker_);
  return *this;
}

Route Router::find(Vertices starts, Vertices goals, const Limits& limits) {
  return worker_->find(starts, goals, limits);
}

void Router::find(Vertices starts, Vertices goals, Route& route, const Limits& limits) {
  route = worker_->find(starts, goals, limits);
}

Route Router::optimal_paths(Vertices starts, Vertices goals, std::size_t most, const Limits& limits) {
  return worker_->find_several(starts, goals, most, true, limits);
}

CountedPaths Router::count_optimal_paths(Vertices starts, Vertices goals, const Limits& limits) {
  return worker_->count(starts, goals, limits);
}

Route Router::shortest_paths(Vertices starts, Vertices goals, std::size_t count, const Limits& limits) {
  return worker_->find_several(starts, goals, count, false, limits);
}

HeuristicReport<Look, double> Router::check_heuristic(Vertices goals, const Limits& limits) {
  return worker_->check_heuristic(goals, limits);
}

void Router::find_all(std::span<const Query> queries, const Limits& limits,
                      const std::function<void(std::size_t, const Route&)>& deliver) {
  worker_->shared->forecast.expect(queries.size());
  answer_all(*this, queries, worker_->shared->options.threads, limits, deliver);
}

}  // namespace orienteer::graph
