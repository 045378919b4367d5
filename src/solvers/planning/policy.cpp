// How `auto` solves a problem file.
//
// It begins at once with A* under the file's admissible heuristics, or with uniform-cost search if there are none,
// which is all that a small exercise needs. Pattern databases come when the time spent searching without them reaches
// their price, and then larger ones by the same rule. With databases, a problem whose space is nearly a tree goes to
// IDA*. A* still gets a share of the time, since only a search that stores its states can run out of them and so prove
// that there is no solution. Any other problem stays with A*, or goes to bidirectional search if no heuristic is of any
// use, and IDA* takes over only if memory runs out.

#include "solvers/planning/policy.hpp"

#include <fmt/format.h>

#include "orienteer/cluster/rounds.hpp"
#include "output/record.hpp"
#include "solvers/common/counters.hpp"

namespace orienteer::planning {
namespace {

constexpr double seconds_per_stored_successor = 60e-9;
constexpr std::size_t entries_for_named_search = std::size_t{1} << 20;
constexpr std::size_t entries_for_long_search = std::size_t{1} << 24;

/// The kernel estimates eight successors at once, so a state with few of them takes longer for each.
double seconds_per_block_successor(const TokenTables& tables) {
  return tables.max_successors < TokenTables::group_size ? 35e-9 : 10e-9;
}

bool is_derived(const std::string& heuristic) { return heuristic == "auto" || heuristic == "pdb"; }

Estimator from_the_file(const Model& model, const Options& options) {
  Estimator estimator;
  for (std::size_t at = 0; at < model.heuristics.size(); ++at) {
    const UserHeuristic& each = model.heuristics[at];
    if (each.name != options.heuristic && !(each.is_admissible && options.heuristic == "auto")) continue;
    estimator.heuristics.push_back(at);
    estimator.is_admissible &= each.is_admissible;
  }
  return estimator;
}

}  // namespace

std::vector<std::string> describe_rules(const Rules& rules) {
  const Model& model = rules.cases().model;
  std::vector<std::string> phrases{
      fmt::format("states of {} bit{}", rules.layout().bits(), rules.layout().bits() == 1 ? "" : "s")};
  if (rules.cases().operators.size() > model.operators.size())
    phrases.push_back(fmt::format("operators split into {} cases", rules.cases().operators.size()));
  return phrases;
}

Policy::Policy(const Instance& instance, const Options& options, Preparations& preparations, Run& run)
    : instance_(instance),
      options_(options),
      preparations_(preparations),
      run_(run),
      wants_databases_(is_derived(options.heuristic)),
      estimator_(from_the_file(instance.rules.cases().model, options)),
      may_store_(options.strategy.algorithm != Algorithm::idastar) {
  if (!instance.rules.cases().model.has_goal)
    throw InputError("the problem has no goal line, so its states can only be counted");
}

Solution Policy::solve_freely() {
  constexpr double longest_turn = 1;
  for (double turn = 0.5e-3;; turn = std::min(1.5 * turn, longest_turn)) {
    const Stop unprepared = prepare_if_due();
    choose_searches();
    Contender& contender = next_in_turn();
    if (unprepared != Stop::none) return conclude(contender, unprepared);
    const std::optional<Stop> stop = take_turn(contender, std::min(turn, seconds_until_preparing()));
    if (stop == Stop::memory && &contender == &storing_ && options_.strategy.algorithm == Algorithm::automatic) {
      retire(storing_);
      may_store_ = false;
    } else if (stop) {
      return conclude(contender);
    }
  }
}

double Policy::seconds_until_preparing() {
  const double growth = preparations_.forecast.growth();
  if (prepared_ == nullptr) return preparations_.unprepared.seconds_until_due(Preparations::price_of_factoring, growth);
  count_memory(true);
  return wants_databases_ ? prepared_->databases.seconds_until_upgrade(preparations_.forecast, run_.budget)
                          : infinite_cost<double>;
}

Stop Policy::prepare_if_due() {
  const detail::Stopwatch stopwatch(prepare_seconds_);
  const bool is_required = options_.heuristic == "pdb";
  if (prepared_ == nullptr) prepared_ = preparations_.find(instance_, options_, is_required);
  if (prepared_ == nullptr || !wants_databases_) return Stop::none;
  const double wait = seconds_until_preparing();
  if (wait == 0 || (is_required && !prepared_->databases.present() && std::isfinite(wait))) {
    if (const Stop stop = prepared_->databases.upgrade(run_); stop != Stop::none) return stop;
  }
  estimator_.databases = prepared_->databases.present();
  if (uses_blocks() && (prepared_->suits_idastar() || !may_store_)) prepared_->token_tables();
  return Stop::none;
}

bool Policy::uses_blocks() const {
  // The kernel has only the databases, so it is no gain where the file's own heuristic is the better one.
  const Word* const start = instance_.start.data();
  return estimator_.databases && prepared_->allows_blocks(instance_) &&
         estimator_.databases->estimate(start) == estimator_.estimate(instance_.rules, start);
}

void Policy::choose_searches() {
  const bool is_automatic = options_.strategy.algorithm == Algorithm::automatic;
  const bool deepens = !may_store_ || (is_automatic && uses_blocks() && prepared_->suits_idastar());
  if (deepening_.estimator.databases != estimator_.databases || !deepens) retire(deepening_);
  if (deepens && !deepening_.search) start_deepening();

  // Starting A* again throws its states away, so that is done only for databases that promise more.
  const auto promise = [&](const Estimator& estimator) {
    return estimator.estimate(instance_.rules, instance_.start.data());
  };
  const bool is_outdone =
      promise(estimator_) > promise(storing_.estimator) && (!deepens || !storing_.estimator.databases);
  const bool has_no_guide = is_automatic && prepared_ != nullptr && storing_.algorithm == Algorithm::ucs &&
                            estimator_.is_blind() && std::isinf(seconds_until_preparing());
  constexpr std::size_t most_goals = 1024;
  const auto goals = may_store_ && has_no_guide ? goals_to_search_from(most_goals) : std::nullopt;
  if (is_outdone || goals) retire(storing_);
  if (goals) {
    storing_ = {make_named_search(instance_, {}, {Algorithm::bidirectional}, nullptr, *goals),
                Algorithm::bidirectional};
    storing_.seconds_per_successor = seconds_per_stored_successor;
  } else if (may_store_ && !storing_.search) {
    start_storing();
  }
}

void Policy::start_storing() {
  const bool is_blind = estimator_.is_blind() && options_.strategy.algorithm == Algorithm::automatic;
  storing_ = {make_astar(instance_, estimator_), is_blind ? Algorithm::ucs : Algorithm::astar, estimator_};
  storing_.seconds_per_successor = seconds_per_stored_successor * (estimator_.databases ? 2 : 1);
}

Deepening& Policy::start_deepening(detail::Coordinator* coordinator) {
  const Deepening::Setup setup{lower_bound_, coordinator};
  const auto tables = uses_blocks() ? prepared_->token_tables() : nullptr;
  std::unique_ptr<Deepening> search =
      tables ? make_block_idastar(instance_, tables, setup) : make_idastar(instance_, estimator_, setup);
  Deepening& started = *search;
  deepening_ = {std::move(search), Algorithm::idastar, tables ? Estimator{{}, estimator_.databases} : estimator_,
                tables, tables ? seconds_per_block_successor(*tables) : seconds_per_stored_successor};
  return started;
}

std::optional<std::vector<State>> Policy::goals_to_search_from(std::size_t most) const {
  std::optional<std::vector<State>> goals = instance_.rules.goal_states(most);
  return goals && instance_.rules.is_invertible() ? std::move(goals) : std::nullopt;
}

Policy::Contender& Policy::next_in_turn() {
  if (!storing_.search || !deepening_.search) return storing_.search ? storing_ : deepening_;
  const double share = prepared_->is_modest() ? 1 : 1.0 / 32;
  return storing_.seconds + 1e-3 < share * deepening_.seconds ? storing_ : deepening_;
}

std::optional<Stop> Policy::take_turn(Contender& contender, double seconds) {
  if (&contender == &storing_ && deepening_.search && !prepared_->is_modest()) seconds /= 32;
  const Counters before = contender.search->counters();
  const double branching = static_cast<double>(before.generated + 8) / static_cast<double>(before.expanded + 1) + 1;
  const SubBudget turn(run_.budget,
                       static_cast<std::uint64_t>(seconds / (branching * contender.seconds_per_successor)) + 16);
  count_memory(&contender != &storing_);
  const Stop stop = run_in_slices(*contender.search, run_);
  const Counters after = contender.search->counters();
  const double spent = static_cast<double>(after.generated + after.expanded - before.generated - before.expanded) *
                       contender.seconds_per_successor;
  contender.seconds += spent;
  prepared_ == nullptr ? preparations_.unprepared.charge(spent) : prepared_->databases.charge(spent);
  return turn.ran_out(stop) ? std::nullopt : std::optional(stop);
}

void Policy::count_memory(bool with_stored_states) {
  constexpr std::size_t bytes_beside_a_state = 48;
  const std::size_t states = with_stored_states && storing_.search ? storing_.search->counters().stored : 0;
  run_.budget.hold_elsewhere((estimator_.databases ? estimator_.databases->bytes() : 0) +
                             states * (instance_.rules.layout().bytes() + bytes_beside_a_state));
}

void Policy::retire(Contender& contender) {
  if (!contender.search) return;
  const Counters counters = contender.search->counters();
  add_work(retired_, counters);
  retired_.stored = std::max(retired_.stored, counters.stored);
  if (options_.onlooker == nullptr) lower_bound_ = std::max(lower_bound_, contender.search->findings().lower_bound);
  contender.search.reset();
}

Stop Policy::prepare_fixed_databases(std::size_t most_entries) {
  if (!wants_databases_) return Stop::none;
  const detail::Stopwatch stopwatch(prepare_seconds_);
  prepared_ = preparations_.find(instance_, options_, true);
  prepared_->databases.skip_to(most_entries, run_.budget);
  const Stop stop = prepared_->databases.upgrade(run_);
  estimator_.databases = prepared_->databases.present();
  count_memory(false);
  return stop;
}

Solution Policy::solve_as_named() {
  std::optional<std::vector<State>> goals = std::vector<State>{};
  constexpr std::size_t most_goals = 100'000;
  if (options_.strategy.algorithm == Algorithm::bidirectional && !(goals = goals_to_search_from(most_goals)))
    throw InputError(
        "bidirectional search needs operators that can be run backwards, and goals that can be listed; this problem "
        "has not");
  const Stop stop = prepare_fixed_databases(entries_for_named_search);
  storing_ = {make_named_search(instance_, estimator_, options_.strategy, options_.onlooker, *goals),
              options_.strategy.algorithm, estimator_};
  if (stop == Stop::none) run_in_slices(*storing_.search, run_);
  return conclude(storing_, stop);
}

Solution Policy::solve_distributed(cluster::Checkpoint& checkpoint, std::uint64_t entry) {
  cluster::Team& team = *options_.team;
  if (may_store_ && checkpoint.entry(entry).empty()) {
    // Every rank does this alike. It settles what is too easy to share, and small problems that have no solution.
    constexpr double quick_seconds = 0.1;
    start_storing();
    const std::optional<Stop> stop = take_turn(storing_, quick_seconds);
    const Stop agreed = team.agree(stop == Stop::memory ? Stop::none : stop.value_or(Stop::none));
    if (team.least(stop == Stop::none ? 1 : 0) == 1 || agreed != Stop::none) return conclude(storing_, agreed);
    retire(storing_);
    lower_bound_ = static_cast<Integer>(team.least(lower_bound_));
  }
  const Stop unprepared = team.agree(prepare_fixed_databases(entries_for_long_search));

  // Saved positions in the tree mean something only under the same estimates and pruning. The bound holds under any.
  std::string tree = estimator_.databases ? estimator_.databases->name : "";
  if (uses_blocks()) tree += fmt::format("blocks, {}", prepared_->token_tables()->pruning.forbidden_sequences());
  const auto is_ours = [&](const std::string& theirs) { return theirs == tree; };
  if (unprepared == Stop::none && !std::ranges::all_of(team.exchange(tree), is_ours))
    throw InputError("the ranks have room for different pattern databases; give them all one `memory_limit`");
  std::string saved_tree;
  std::string saved;
  if (!checkpoint.entry(entry).empty()) output::Reader(checkpoint.entry(entry))(lower_bound_, saved_tree, saved);

  cluster::Rounds rounds(team);
  Deepening& search = start_deepening(&rounds);
  if (unprepared != Stop::none) return conclude(deepening_, unprepared);
  if (!saved.empty() && saved_tree == tree) search.follow(rounds.restore(saved));
  const auto as_entry = [&] {
    output::Writer write;
    write(estimator_.is_admissible
              ? static_cast<Integer>(std::min(search.quick_lower_bound().value_or(0), largest_exact_integer<double>))
              : 0,
          tree, rounds.save(search.plan()));
    return write.bytes;
  };
  rounds.between_rounds = [&] {
    checkpoint.save_if_due(entry, as_entry);
    run_.report({"searching",
                 search.counters().expanded,
                 0,
                 search.quick_lower_bound(),
                 {},
                 rounds.rate(),
                 rounds.seconds_left()});
  };
  search.set_threads(run_.threads());
  search.advance(run_.budget);
  checkpoint.set(entry, as_entry());
  checkpoint.save();
  return conclude(deepening_);
}

Solution Policy::list_plans(std::size_t most, Limits limits) {
  Findings found;
  found.stopped = prepare_fixed_databases(entries_for_named_search);
  found.status = status_of(false, found.stopped);
  if (limits.seconds) limits.seconds = std::max(0.0, run_.budget.seconds_left());
  std::vector<std::vector<std::uint32_t>> plans;
  if (found.stopped == Stop::none) found = list_optimal_plans(instance_, estimator_, most, limits, retired_, plans);
  Solution solution = solution_of(found, {.estimator = estimator_});
  solution.has_more_plans = plans.size() > most;
  for (const auto& actions : std::span(plans).first(std::min(most, plans.size())))
    solution.plans.push_back(replay(actions));
  return solution;
}

HeuristicReport<Look, double> Policy::check_heuristic(Limits limits) {
  if (const Stop stop = prepare_fixed_databases(entries_for_named_search); stop != Stop::none)
    return {{}, {}, false, 0, stop};
  if (estimator_.is_blind()) throw InputError("there is no heuristic to check");
  if (limits.seconds) limits.seconds = std::max(0.0, run_.budget.seconds_left());
  estimator_.allows_negative = true;
  return check_estimates(instance_, estimator_, limits);
}

Solution Policy::conclude(Contender& contender, Stop stop) {
  Findings found = contender.search->findings();
  if (stop != Stop::none) found.status = status_of(found.status == Status::solved, found.stopped = stop);
  retire(storing_);
  retire(deepening_);
  if (found.status != Status::solved && lower_bound_ > found.lower_bound)
    found.set_guarantee(found.cost, lower_bound_, true);
  return solution_of(found, contender);
}

Solution Policy::solution_of(const Findings& found, const Contender& contender) {
  Solution solution{found.status == Status::solved ? replay(found.actions) : Plan{},
                    retired_,
                    found,
                    found.status,
                    found.stopped,
                    found.cost,
                    to_string(contender.algorithm),
                    {},
                    describe_rules(instance_.rules),
                    prepare_seconds_,
                    {}};
  std::vector<std::string> names;
  names.reserve(contender.estimator.heuristics.size() + 1);
  for (const std::size_t each : contender.estimator.heuristics)
    names.push_back(instance_.rules.cases().model.heuristics[each].name);
  if (contender.estimator.databases) {
    names.emplace_back("pdb");
    solution.derived.push_back(contender.estimator.databases->description());
  }
  solution.heuristic = names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
  if (contender.tables) {
    solution.derived.push_back(
        fmt::format("{} redundant sequences of operators", contender.tables->pruning.forbidden_sequences()));
    solution.derived.emplace_back("a vector kernel");
  }
  return solution;
}

Plan Policy::replay(const std::vector<std::uint32_t>& actions) const {
  const Rules& rules = instance_.rules;
  Plan plan{{rules.layout().unpack(instance_.start.data())}, {}};
  for (const std::uint32_t action : actions) {
    plan.actions.push_back(rules.cases().model.operators[action].name);
    rules.for_each_successor<any_words>(rules.layout().pack(plan.path.back()).data(), instance_.start_breaks_invariant,
                                        [&](const Word* next, Integer /*cost*/, std::uint32_t taken) {
                                          if (taken == action) plan.path.push_back(rules.layout().unpack(next));
                                        });
  }
  if (plan.path.size() != actions.size() + 1) throw SearchError("a plan was found whose steps do not apply");
  return plan;
}

}  // namespace orienteer::planning
