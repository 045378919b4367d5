#include "orienteer/solvers/tiles/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "solvers/batch.hpp"
#include "solvers/tiles/climber.hpp"
#include "solvers/tiles/named/search.hpp"
#include "solvers/tiles/wide_problem.hpp"

namespace orienteer::tiles {
namespace {

bool finds_shortest(const Strategy& strategy) {
  using enum Algorithm;
  const Algorithm algorithm = strategy.algorithm;
  if (algorithm == astar) return strategy.weight.value_or(1) == 1;
  return algorithm != dfs && algorithm != dls && algorithm != greedy && algorithm != beam;
}

Options settled(Options options) {
  const bool names_estimate = options.heuristic != Heuristic::automatic && options.heuristic != Heuristic::none;
  options.strategy = orienteer::settled(options.strategy, names_estimate);
  if (!options.order.empty() && !std::ranges::is_permutation(options.order, move_letters)) {
    throw InputError("--order must have each of L, U, R and D once, as in UDLR");
  }
  if (options.onlooker != nullptr || !options.order.empty()) {
    options.strategy = as_taught(options.strategy);
    if (options.heuristic == Heuristic::automatic && !is_blind(options.strategy.algorithm))
      options.heuristic = Heuristic::manhattan;
  }
  if (options.onlooker != nullptr) options.threads = 1;
  if (options.threads == 0) options.threads = available_cores();
  const Algorithm algorithm = options.strategy.algorithm;
  if (algorithm == Algorithm::bidirectional && options.heuristic == Heuristic::pdb) {
    throw InputError("--heuristic pdb does not apply to bidirectional: tables only estimate the way to the goal");
  }
  if (options.optimal && !finds_shortest(options.strategy)) {
    throw InputError(fmt::format("--optimal does not apply to {}{}, which does not prove a solution shortest",
                                 options.strategy.weight ? "weighted " : "", to_string(algorithm)));
  }
  return options;
}

void check_suits(const Options& options, Shape shape, const Limits& limits) {
  if (options.heuristic == Heuristic::pdb && shape.squares() > max_table_squares) {
    throw InputError(fmt::format("--heuristic pdb is for boards of up to {} squares; use linear-conflict for {}",
                                 max_table_squares, to_string(shape)));
  }
  if (options.strategy.algorithm == Algorithm::branch_and_bound && !limits.cost) {
    throw InputError("branch-and-bound needs --cost-limit on tiles, since the blank can circle for ever");
  }
}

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

/// What one thread needs to solve boards.
class Worker {
 public:
  Worker(const Options& options, TableStore& store, Ladder& ladder)
      : options_(options), store_(store), ladder_(ladder), climber_(store, ladder) {}

  Solution solve(const Board& start, const Board& goal, const Limits& limits,
                 const std::function<unsigned()>& threads) {
    ladder_.begin_board();
    if (!can_reach(start, goal)) return unreachable(start);
    // A named tie rule asks for the textbook's counts, which threads would blur.
    Run run{Budget(limits), options_.on_progress, options_.strategy.ties ? one_thread() : threads};
    Solution solution = choose_and_search(start, goal, run);
    settle_optimality(solution, start, goal);
    return solution;
  }

 private:
  Solution choose_and_search(const Board& start, const Board& goal, Run& run) {
    const int squares = start.shape().squares();
    Strategy strategy = options_.strategy;
    const bool automatic = strategy.algorithm == Algorithm::automatic;
    if (automatic)
      strategy.algorithm = options_.heuristic == Heuristic::none ? Algorithm::bidirectional : Algorithm::idastar;

    const bool tables_are_free = options_.heuristic == Heuristic::automatic && squares <= max_table_squares;
    if (tables_are_free && strategy.algorithm == Algorithm::idastar && !strategy.ties) {
      Solution solution = climber_.solve(start, goal, automatic, run);
      if (solution.algorithm.empty()) solution.algorithm = to_string(Algorithm::idastar);
      return solution;
    }
    const NamedSearch search{start, goal,           strategy,         heuristic_for(strategy.algorithm, squares),
                             run,   options_.order, options_.onlooker};
    if (automatic && squares > max_table_squares && !options_.optimal && search.heuristic != Heuristic::none) {
      return search_for_a_short_solution(search);
    }
    return search_as_named(search);
  }

  [[nodiscard]] Heuristic heuristic_for(Algorithm algorithm, int squares) const {
    if (options_.heuristic != Heuristic::automatic) return options_.heuristic;
    if (is_blind(algorithm)) return Heuristic::none;
    if (squares > max_table_squares) return Heuristic::linear_conflict;
    return squares <= 9 || algorithm == Algorithm::bidirectional ? Heuristic::manhattan : Heuristic::pdb;
  }

  Solution search_as_named(const NamedSearch& search) {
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
  Solution search_with_tables(const NamedSearch& search) {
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

  /// A little IDA* settles a lightly shuffled board. After that, wider and wider beams look for any solution.
  Solution search_for_a_short_solution(const NamedSearch& search) {
    constexpr std::uint64_t brief = 1'000'000;
    Budget& budget = search.run.budget;
    const std::uint64_t held_back = budget.nodes_left() - std::min(budget.nodes_left(), brief);
    budget.spend_nodes(held_back);
    Solution earlier = search_as_named(search);
    budget.set_nodes_left(budget.nodes_left() + held_back);
    if (earlier.stopped != Stop::nodes || held_back == 0) return earlier;
    for (std::size_t width = 1000;; width *= 4) {
      const Strategy beam{.algorithm = Algorithm::beam, .beam_width = width};
      Solution wider = search_as_named({search.start, search.goal, beam, search.heuristic, search.run});
      add_earlier_attempt(wider, earlier);
      if (wider.stopped != Stop::beam) return wider;
      earlier = std::move(wider);
    }
  }

  const Options& options_;
  TableStore& store_;
  Ladder& ladder_;
  Climber climber_;
};

}  // namespace

struct Solver::Parts {
  explicit Parts(Options given) : options(settled(std::move(given))) {}

  Options options;
  TableStore store{options.cache, options.threads};
  Ladder ladder{store};
  Worker worker{options, store, ladder};
};

Solver::Solver(Options options) : parts_(std::make_unique<Parts>(std::move(options))) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& start, const Board& goal, const Limits& limits) {
  check_suits(parts_->options, start.shape(), limits);
  parts_->ladder.expect(1);
  return parts_->worker.solve(start, goal, limits, [&] { return parts_->options.threads; });
}

void Solver::solve_all(std::span<const Puzzle> puzzles, const Board& goal, const Limits& limits,
                       const std::function<void(std::size_t, const Solution&)>& deliver) {
  for (const Puzzle& puzzle : puzzles) check_suits(parts_->options, puzzle.start.shape(), limits);
  parts_->ladder.expect(puzzles.size());
  Batch<Solution> batch(puzzles.size(), parts_->options.threads, limits);
  const std::function<unsigned()> threads = [&] { return batch.threads_each(); };
  const auto make_worker = [&] {
    return [&, worker = Worker(parts_->options, parts_->store, parts_->ladder)](std::size_t index,
                                                                                const Limits& own) mutable {
      const Puzzle& puzzle = puzzles[index];
      return worker.solve(puzzle.start, puzzle.goal ? *puzzle.goal : goal, own, threads);
    };
  };
  batch.run(make_worker, deliver);
}

}  // namespace orienteer::tiles
