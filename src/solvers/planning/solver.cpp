#include "orienteer/solvers/planning/solver.hpp"

#include <fmt/format.h>

#include <ranges>

#include "input/spelling.hpp"
#include "input/values.hpp"
#include "language/translation.hpp"
#include "output/record.hpp"
#include "solvers/planning/policy.hpp"

namespace orienteer::planning {
namespace {

bool is_distributed(const Options& options) { return !options.checkpoint.empty() || options.team->size() > 1; }

/// Whether the search may change its heuristic on the way, and take nodes in any order.
bool is_free(const Options& options) {
  const Strategy& strategy = options.strategy;
  const bool is_astar =
      strategy.algorithm == Algorithm::astar && strategy.weight.value_or(1) == 1 && !strategy.on_cheaper_path;
  return !strategy.ties &&
         (is_astar || strategy.algorithm == Algorithm::automatic || strategy.algorithm == Algorithm::idastar);
}

Options resolve_options(Options options, const Problem& problem) {
  std::vector<std::string> names = problem.heuristics();
  const std::string first = names.empty() ? "none" : names.front();
  names.insert(names.begin(), {"auto", "none", "pdb"});
  // A comparison's list has its names in lower case, with hyphens.
  auto named = std::ranges::find(names, options.heuristic);
  if (named == names.end()) named = std::ranges::find(names, normal_name(options.heuristic), normal_name);
  if (named == names.end())
    throw InputError(tr("`heuristic`: {} is not one of {}", input::quoted(options.heuristic), fmt::join(names, ", ")));
  std::string& heuristic = options.heuristic = *named;

  const bool is_named = heuristic != "auto" && heuristic != "none";
  options.strategy = orienteer::resolve_options(options.strategy, is_named);
  const Algorithm algorithm = options.strategy.algorithm;
  if (algorithm == Algorithm::bidirectional && is_named)
    throw InputError("bidirectional search is blind on a problem file");
  if (is_blind(algorithm) || algorithm == Algorithm::bidirectional) heuristic = "none";
  if (options.onlooker != nullptr) {
    options.strategy = as_taught(options.strategy);
    options.threads = 1;
    if (heuristic == "auto") heuristic = first;
  }
  if (options.team == nullptr) options.team = &cluster::Team::of_one();
  if (options.threads == 0) options.threads = options.team->default_threads();
  if (is_distributed(options) && (!is_free(options) || algorithm == Algorithm::astar))
    throw InputError(
        "`checkpoint` and several ranks apply only to auto and idastar, in their own order and with no trace");
  return options;
}

}  // namespace

Derivations derivations_without(std::string_view names) {
  static constexpr Named<bool Derivations::*> parts[] = {{"cases", &Derivations::cases},
                                                         {"pruning", &Derivations::pruning},
                                                         {"blocks", &Derivations::blocks},
                                                         {"index", &Derivations::index}};
  Derivations derives;
  for (const auto name : std::views::split(names, ','))
    derives.*parse_choice(parts, input::trimmed({name.begin(), name.end()})) = false;
  return derives;
}

class Solver::Work {
 public:
  Work(const Problem& problem, Options given)
      : options(resolve_options(std::move(given), problem)), rules(problem, options.derives.cases) {}

  /// Calls `work(policy)` for one start.
  auto on(const State& start, Limits limits, auto work) {
    if (!limits.memory && options.team->ranks_here() > 1) limits.memory = options.team->default_memory();
    Run run{Budget(limits), options.on_progress, threads_};
    const Instance instance(rules, start);
    preparations.forecast.begin_query();
    Policy policy(instance, options, preparations, run);
    return work(policy);
  }

  [[nodiscard]] cluster::Checkpoint::Identity identity_of(std::span<const State> starts, const Limits& limits) const {
    output::Writer write;
    write(rules.cases().model.text, options.derives.cases);
    for (const State& start : starts) write(start);
    const std::string cost = limits.cost ? fmt::format(", cost limit {}", *limits.cost) : "";
    return {std::move(write.bytes), fmt::format("problem file version 1, heuristic {}{}", options.heuristic, cost)};
  }

  Options options;
  Rules rules;
  Preparations preparations;

 private:
  std::function<unsigned()> threads_ = [this] { return options.threads; };
};

Solver::Solver(const Problem& problem, Options options) : work_(std::make_unique<Work>(problem, std::move(options))) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const State& start, const Limits& limits) {
  Solution solution;
  solve_all({&start, 1}, limits, [&](std::size_t /*index*/, Solution found) { solution = std::move(found); });
  return solution;
}

void Solver::solve_all(std::span<const State> starts, const Limits& limits,
                       const std::function<void(std::size_t, Solution)>& deliver) {
  const Options& chosen = work_->options;
  std::optional<cluster::Checkpoint> checkpoint;
  if (is_distributed(chosen)) checkpoint.emplace(chosen.checkpoint, work_->identity_of(starts, limits), *chosen.team);
  // An error that only one rank meets would leave the others waiting for it.
  if (chosen.team->size() > 1 && work_->rules.may_have_faults())
    throw InputError("several ranks need a problem in which no index, division or cost can be at fault");
  work_->preparations.forecast.expect(starts.size());
  for (std::size_t index = 0; index < starts.size(); ++index) {
    deliver(index, work_->on(starts[index], limits, [&](Policy& policy) {
      if (checkpoint) return policy.solve_distributed(*checkpoint, index);
      return is_free(chosen) ? policy.solve_freely() : policy.solve_as_named();
    }));
    if (chosen.team->agree(limits.cancel != nullptr && *limits.cancel ? Stop::interrupt : Stop::none) != Stop::none)
      return;
  }
}

Solution Solver::optimal_plans(const State& start, std::size_t most, const Limits& limits) {
  if (work_->options.strategy.algorithm != Algorithm::automatic || is_distributed(work_->options))
    throw InputError("listing all optimal plans takes no `algorithm`, no trace and no `checkpoint`");
  if (most == 0) throw InputError("at least one plan must be asked for");
  return work_->on(start, limits, [&](Policy& policy) { return policy.list_plans(most, limits); });
}

Count Solver::count(const State& start, const Limits& limits) {
  if (work_->options.strategy.algorithm != Algorithm::automatic || work_->options.heuristic != "auto" ||
      is_distributed(work_->options) || limits.cost)
    throw InputError("counting takes no `algorithm`, `heuristic`, `cost_limit`, trace or `checkpoint`");
  std::size_t index_size = 0;
  Count counted{
      count_reachable({work_->rules, start}, work_->options.derives.index, limits, work_->options.threads, index_size),
      describe_rules(work_->rules)};
  if (index_size != 0) counted.derived.push_back(fmt::format("a dense index of {} states", index_size));
  return counted;
}

HeuristicReport<Look, double> Solver::check_heuristic(const State& start, const Limits& limits) {
  return work_->on(start, limits, [&](Policy& policy) { return policy.check_heuristic(limits); });
}

}  // namespace orienteer::planning
