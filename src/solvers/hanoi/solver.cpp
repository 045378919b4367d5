#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "input/text_file.hpp"
#include "language/translation.hpp"
#include "solvers/common/coded_problem.hpp"
#include "solvers/common/counters.hpp"
#include "solvers/hanoi/picture.hpp"
#include "solvers/hanoi/reduction.hpp"

namespace orienteer::hanoi {
namespace {

/// An arrangement as a number, with two or three bits for the peg of each disc.
struct Packing {
  [[nodiscard]] unsigned peg_of(std::uint64_t state, int disc) const {
    return static_cast<unsigned>(state >> bits * disc) & ((1U << bits) - 1);
  }

  [[nodiscard]] std::uint64_t packed(const std::string& arrangement) const {
    std::uint64_t state = 0;
    for (int disc = 0; disc < discs; ++disc)
      state |= static_cast<std::uint64_t>(arrangement[disc] - '1') << bits * disc;
    return state;
  }

  void expand(std::uint64_t state, CodedProblem::Successors& next) const {
    unsigned covered = 0;
    for (int disc = 0; disc < discs && covered + 1 != 1U << pegs; ++disc) {
      const unsigned from = peg_of(state, disc);
      if ((covered >> from & 1) != 0) continue;
      covered |= 1U << from;
      for (unsigned to = 0; to < pegs; ++to) {
        if ((covered >> to & 1) == 0) next.add(state ^ std::uint64_t{from ^ to} << bits * disc);
      }
    }
  }

  [[nodiscard]] int misplaced(std::uint64_t state, std::uint64_t goal) const {
    int count = 0;
    for (int disc = 0; disc < discs; ++disc) count += peg_of(state ^ goal, disc) != 0 ? 1 : 0;
    return count;
  }

  [[nodiscard]] Move move_between(std::uint64_t before, std::uint64_t after) const {
    const int disc = std::countr_zero(before ^ after) / bits;
    return {disc + 1, static_cast<int>(peg_of(before, disc)) + 1, static_cast<int>(peg_of(after, disc)) + 1};
  }

  [[nodiscard]] Look look_of(std::uint64_t state, const Puzzle& puzzle) const {
    std::string name;
    for (int disc = 0; disc < discs; ++disc) name += static_cast<char>('1' + peg_of(state, disc));
    return {.name = name, .drawing = drawing_of(puzzle, name), .has_own_words = true};
  }

  int discs = 0;
  unsigned pegs = 0;
  int bits = pegs <= 4 ? 2 : 3;
};

Answer solve_by_search(const Puzzle& puzzle, const Strategy& strategy, const Options& options, Run& run) {
  const Packing packing{puzzle.discs, static_cast<unsigned>(puzzle.pegs)};
  if (packing.bits * puzzle.discs > 64) {
    throw InputError(
        tr("state-space search takes at most {} discs on {} pegs; try `reduction`", 64 / packing.bits, puzzle.pegs));
  }
  std::vector<std::uint64_t> goals(puzzle.goals.size());
  std::ranges::transform(puzzle.goals, goals.begin(), [&](const std::string& goal) { return packing.packed(goal); });
  CodedProblem problem{[&](std::uint64_t state, auto& next) { packing.expand(state, next); },
                       [&](std::uint64_t state) { return std::ranges::find(goals, state) != goals.end(); },
                       {},
                       [&](std::uint64_t state) { return packing.look_of(state, puzzle); },
                       [&](std::uint64_t before, std::uint64_t after, std::size_t /*place*/) {
                         const auto [disc, from, to] = packing.move_between(before, after);
                         return fmt::format("disc {}: {}→{}", disc, from, to);
                       }};
  const bool is_informed = !is_blind(strategy.algorithm) && strategy.algorithm != Algorithm::bidirectional;
  if (!is_informed && options.heuristic == Heuristic::misplaced)
    throw InputError("a heuristic does not apply to bidirectional search here");
  if (is_informed && options.heuristic != Heuristic::none) {
    problem.estimate = [&](std::uint64_t state) {
      int least = puzzle.discs;
      for (const std::uint64_t goal : goals) least = std::min(least, packing.misplaced(state, goal));
      return least;
    };
  }
  const auto found = search_coded(problem, packing.packed(puzzle.start), goals, strategy, options.onlooker, run);
  Answer answer{found,
                found.status,
                found.stopped,
                found.cost,
                found.lower_bound,
                found.optimal,
                {},
                {},
                to_string(strategy.algorithm),
                problem.estimate ? "misplaced" : "none"};
  for (std::size_t at = 1; options.lists_moves && at < found.path.size(); ++at)
    answer.moves.push_back(packing.move_between(found.path[at - 1], found.path[at]));
  return answer;
}

/// For a search that has filled its memory. Reduction needs very little, and keeps the bound that the search has
/// proved. IDA* would hardly ever end, since there are so many paths between any two arrangements.
Answer reduce_after(const Answer& searched, const Puzzle& puzzle, const Options& options, Run& run) {
  Answer answer = solve_by_reduction(puzzle, options, run);
  if (answer.status != Status::solved) return searched;
  add_work(answer, searched);
  answer.stored = std::max(answer.stored, searched.stored);
  answer.lower_bound = std::max(answer.lower_bound, searched.lower_bound);
  answer.optimal = answer.cost == answer.lower_bound;
  answer.stopped = answer.optimal ? Stop::none : Stop::memory;
  return answer;
}

}  // namespace

Puzzle spelled_out(Puzzle puzzle) {
  if (puzzle.discs < 1 || puzzle.discs > most_discs) throw InputError("there must be from 1 to 60 discs");
  if (puzzle.pegs < 3 || puzzle.pegs > most_pegs) throw InputError("there must be from 3 to 8 pegs");
  const auto spell_out = [&](std::string& arrangement) {
    const std::string given = arrangement;
    std::erase_if(arrangement, [](char mark) { return mark == ',' || mark == ' ' || mark == '(' || mark == ')'; });
    if (arrangement.size() == 1) arrangement.resize(puzzle.discs, arrangement[0]);
    const auto is_peg = [&](char mark) { return mark >= '1' && mark < '1' + puzzle.pegs; };
    if (std::ssize(arrangement) != puzzle.discs || !std::ranges::all_of(arrangement, is_peg)) {
      throw InputError(tr("{} is not a peg from 1 to {}, nor one for each of the {} discs", input::quoted(given),
                          puzzle.pegs, puzzle.discs));
    }
  };
  if (puzzle.goals.empty()) puzzle.goals.push_back(std::to_string(puzzle.pegs));
  spell_out(puzzle.start);
  std::ranges::for_each(puzzle.goals, spell_out);
  return puzzle;
}

Answer solve(const Puzzle& puzzle, const Options& options, const Limits& limits) {
  const Puzzle whole = spelled_out(puzzle);
  const bool has_heuristic = options.heuristic == Heuristic::misplaced;
  Strategy strategy = resolve_options(options.strategy, has_heuristic);
  const bool is_free = strategy.algorithm == Algorithm::automatic && !has_heuristic;
  if (options.by_reduction && !is_free)
    throw InputError("`reduction` does not go with `algorithm`, its options or a heuristic");
  Run run{Budget(limits), options.on_progress, one_thread()};
  if (options.by_reduction || (is_free && options.onlooker == nullptr && reduction_is_optimal(whole)))
    return solve_by_reduction(whole, options, run);
  const bool is_automatic = strategy.algorithm == Algorithm::automatic;
  if (options.onlooker != nullptr) {
    if (is_automatic) strategy.algorithm = has_heuristic ? Algorithm::astar : Algorithm::bfs;
    return solve_by_search(whole, as_taught(strategy), options, run);
  }
  if (is_automatic) strategy.algorithm = has_heuristic ? Algorithm::astar : Algorithm::bidirectional;
  const Answer searched = solve_by_search(whole, strategy, options, run);
  const bool goes_on = is_automatic && searched.status == Status::limit && searched.stopped == Stop::memory;
  return goes_on ? reduce_after(searched, whole, options, run) : searched;
}

}  // namespace orienteer::hanoi
