#include "solvers/tiles/worker.hpp"

#include <algorithm>
#include <utility>

#include "solvers/tiles/large/attempt.hpp"
#include "solvers/tiles/wide_problem.hpp"

namespace orienteer::tiles {
namespace {

Solution unreachable(const Board& start) {
  Solution solution;
  solution.status = Status::unsolvable;
  solution.algorithm = "parity";
  solution.lower_bound = infinite_cost<int>;
  for (const auto& [name, goal] : goal_names) {
    if (!solution.reachable_goal && can_reach(start, Board(start.shape(), goal))) solution.reachable_goal = goal;
  }
  return solution;
}

/// Whatever the search proved, a solution is no shorter than the Manhattan distance and has the parity of the blank's
/// distance from home.
void settle_optimality(Solution& solution, const Board& start, const Board& goal) {
  if (!solution || std::ssize(solution.moves) > solution.lower_bound) {
    solution.lower_bound =
        std::max(solution.lower_bound, PlainHeuristic(goal, Heuristic::manhattan).estimate(start.tiles()));
  }
  const int columns = start.shape().columns;
  const int parity =
      start.blank() / columns + start.blank() % columns + goal.blank() / columns + goal.blank() % columns;
  solution.lower_bound += (solution.lower_bound + parity) % 2;
  solution.optimal = solution && std::ssize(solution.moves) == solution.lower_bound;
}

/// Runs `search` with at most `nodes` of the budget. Returns whether it was these that ran out, and not the rest.
bool outlasts(std::uint64_t nodes, Budget& budget, Solution& solution, auto search) {
  const std::uint64_t held_back = budget.nodes_left() - std::min(budget.nodes_left(), nodes);
  budget.spend_nodes(held_back);
  solution = search();
  budget.set_nodes_left(budget.nodes_left() + held_back);
  return solution.stopped == Stop::nodes && held_back != 0;
}

/// A few hundredths of a second of IDA*, which settles a lightly shuffled board.
std::uint64_t brief_search_on(Shape shape) { return 30'000'000 / (100 + static_cast<std::uint64_t>(shape.squares())); }

}  // namespace

Solution Worker::solve(const Board& start, const Board& goal, const Limits& limits,
                       const std::function<unsigned()>& threads) {
  // A named tie rule asks for the textbook's counts, which threads would blur.
  Run run{Budget(limits), options_.on_progress, options_.strategy.ties ? one_thread() : threads};
  Standing standing = open(start, goal, run);
  if (standing.goes_on) go_on(start, goal, standing, run, {cluster::Team::of_one()});
  return standing;
}

Standing Worker::open(const Board& start, const Board& goal, Run& run) {
  ladder_.begin_board();
  if (!can_reach(start, goal)) return {unreachable(start)};
  Standing standing = choose_and_search(start, goal, run);
  settle_optimality(standing, start, goal);
  return standing;
}

void Worker::go_on(const Board& start, const Board& goal, Standing& standing, Run& run, const Company& company) {
  pursue(start, goal, options_, store_, standing, run, company);
  settle_optimality(standing, start, goal);
}

Standing Worker::choose_and_search(const Board& start, const Board& goal, Run& run) {
  const Shape shape = start.shape();
  const bool is_large = shape.squares() > PackedBoard::capacity;
  Strategy strategy = options_.strategy;
  const bool automatic = strategy.algorithm == Algorithm::automatic;
  if (automatic)
    strategy.algorithm = options_.heuristic == Heuristic::none ? Algorithm::bidirectional : Algorithm::idastar;
  NamedSearch search{start, goal,           strategy,         heuristic_for(strategy.algorithm, shape.squares()),
                     run,   options_.order, options_.onlooker};
  if (!is_divisible(options_)) return {search_as_named(search)};

  Standing standing;
  if (options_.heuristic == Heuristic::automatic && !is_large) {
    constexpr std::uint64_t a_few_seconds = 80'000'000;
    standing.goes_on = outlasts(is_shared(options_) ? a_few_seconds : Budget::no_node_limit, run.budget, standing,
                                [&] { return climber_.solve(start, goal, automatic, run); });
    if (standing.algorithm.empty()) standing.algorithm = to_string(Algorithm::idastar);
    return standing;
  }
  if (is_large && search.heuristic == Heuristic::pdb) {
    standing.algorithm = to_string(Algorithm::idastar);
    standing.goes_on = true;
    return standing;
  }
  if (is_large && automatic) return open_large(search);
  const bool may_change = is_large && options_.heuristic == Heuristic::automatic && has_tables(shape);
  const std::uint64_t nodes = may_change || is_shared(options_) ? brief_search_on(shape) : Budget::no_node_limit;
  standing.goes_on = outlasts(nodes, run.budget, standing, [&] { return search_as_named(search); });
  // The same search will begin again, and a named one counts each node once.
  if (standing.goes_on && !may_change) {
    run.budget.set_nodes_left(saturating_add(run.budget.nodes_left(), std::exchange(standing.expanded, 0)));
    standing.generated = 0;
  }
  return standing;
}

Standing Worker::open_large(const NamedSearch& search) {
  Run& run = search.run;
  Standing standing;
  const OnProgress say_searching = [&](const Progress& /*nothing*/) { run.report({"searching"}); };
  const auto shrink = [&](std::uint64_t effort) {
    const detail::Stopwatch stopwatch(standing.seconds);
    Run own{run.budget, say_searching, run.threads};
    const Attempt attempt =
        try_shrinking(search.start, search.goal, {std::min(effort, own.budget.nodes_left() / 2)}, own);
    run.budget.set_nodes_left(own.budget.nodes_left());
    standing.take(attempt, run.budget);
    return attempt.stop;
  };
  // The first try takes no time to speak of, so that even a tight limit leaves a solution.
  shrink(20'000);
  Solution brief;
  const std::uint64_t nodes =
      std::min(brief_search_on(search.start.shape()), run.budget.nodes_left() / (standing ? 4 : 1));
  const bool is_hard = outlasts(nodes, run.budget, brief, [&] { return search_as_named(search); });
  add_earlier_attempt(brief, standing);
  auto found = std::exchange<Solution>(standing, std::move(brief));
  if (standing.status == Status::solved) return standing;
  if (found) {
    standing.take({{}, std::move(found.moves)}, run.budget);
    standing.algorithm = found.algorithm;
  }
  if (is_hard) {
    const bool wants_more = options_.optimal || run.budget.seconds_left() != infinite_cost<double>;
    standing.stopped = standing.is_proved() ? Stop::none : shrink(wants_more ? 500'000 : 5'000'000);
    standing.goes_on = standing.stopped == Stop::none && !standing.is_proved() && (wants_more || !standing);
    if (standing.stopped != Stop::none) standing.status = status_of(static_cast<bool>(standing), standing.stopped);
  }
  return standing;
}

Heuristic Worker::heuristic_for(Algorithm algorithm, int squares) const {
  if (options_.heuristic != Heuristic::automatic) return options_.heuristic;
  if (is_blind(algorithm)) return Heuristic::none;
  if (squares > PackedBoard::capacity) return Heuristic::linear_conflict;
  return squares <= 9 || algorithm == Algorithm::bidirectional ? Heuristic::manhattan : Heuristic::pdb;
}

Solution Worker::search_as_named(const NamedSearch& search) {
  const auto squares = static_cast<std::size_t>(search.start.shape().squares());
  Solution solution = search.heuristic == Heuristic::pdb ? search_with_tables(search)
                      : squares <= PackedBoard::capacity ? search_packed(search)
                      : squares <= InlineCells().size()  ? search_inline(search)
                                                         : search_allocated(search);
  solution.algorithm = to_string(search.strategy.algorithm);
  solution.heuristic = search.heuristic;
  return solution;
}

/// With the best tables that are cached and fit the budget, or else the smallest.
Solution Worker::search_with_tables(const NamedSearch& search) {
  const auto began = Clock::now();
  Run& run = search.run;
  const std::vector<int> sizes = pattern_sizes(search.goal.shape());
  TableStore::Outcome outcome;
  for (auto size = sizes.rbegin(); size != sizes.rend() && !outcome.problem; ++size) {
    const TableRequest request{search.goal.shape(), search.goal.blank(), *size, false};
    const auto is_ready = [&](const TableStore::Price& price) {
      return !price.needs_building && 2 * price.seconds < run.budget.seconds_left();
    };
    if (*size == sizes.front() || is_ready(store_.price(request)))
      outcome = store_.obtain(request, *size == sizes.front(), run);
  }
  const double prepare_seconds = seconds_since(began);
  Solution solution;
  if (outcome.problem) {
    run.budget.hold_elsewhere(store_.bytes());
    solution = search_with_patterns(*outcome.problem, search);
    solution.tables = outcome.problem->description();
  } else {
    solution.stopped = outcome.stop;
    solution.status = status_of(false, outcome.stop);
  }
  solution.prepare_seconds = prepare_seconds;
  return solution;
}

}  // namespace orienteer::tiles
