#include "solvers/tiles/prover.hpp"

#include <type_traits>
#include <utility>

#include "orienteer/cluster/idastar.hpp"
#include "solvers/tiles/collection/guided_beam.hpp"
#include "solvers/tiles/packed_problem.hpp"
#include "solvers/tiles/solution_of.hpp"
#include "solvers/tiles/wide_problem.hpp"

namespace orienteer::tiles {
namespace {

/// `Problem` may be a reference.
template <class Problem>
class ProverOf final : public Prover {
  using P = std::remove_cvref_t<Problem>;

 public:
  ProverOf(Problem problem, const StateOf<P>& start, Shape shape, cluster::Team& team)
      : problem_(std::forward<Problem>(problem)), search_(problem_, start, team), shape_(shape) {}

  cluster::Deepening& search() override { return search_; }
  Stop advance(Budget& budget, const std::function<void()>& after_round, int longest) override {
    return search_.advance(budget, after_round, longest);
  }
  [[nodiscard]] int lower_bound() const override { return search_.lower_bound(); }
  [[nodiscard]] std::string moves() const override { return solution_of<P>(search_.result(), shape_).moves; }

 private:
  Problem problem_;
  cluster::SharedSearch<P> search_;
  Shape shape_;
};

template <class P>
std::unique_ptr<Prover> plain_prover_of(const Board& start, const Board& goal, Heuristic heuristic,
                                        cluster::Team& team) {
  P problem(goal, heuristic);
  const auto state = problem.state_of(start);
  auto prover = std::make_unique<ProverOf<P>>(std::move(problem), state, start.shape(), team);
  prover->heuristic = heuristic;
  return prover;
}

template <class P>
std::unique_ptr<Prover> table_prover_of(const P& problem, const Board& start, const Board& goal, cluster::Team& team) {
  auto prover = std::make_unique<ProverOf<const P&>>(problem, problem.state_of(start, goal), start.shape(), team);
  prover->tables = problem.description();
  return prover;
}

}  // namespace

std::unique_ptr<Prover> plain_prover(const Board& start, const Board& goal, Heuristic heuristic, cluster::Team& team) {
  const std::size_t squares = start.tiles().size();
  if (squares <= PackedBoard::capacity) return plain_prover_of<PackedProblem>(start, goal, heuristic, team);
  if (squares <= InlineCells().size()) return plain_prover_of<WideProblem<InlineCells>>(start, goal, heuristic, team);
  return plain_prover_of<WideProblem<AllocatedCells>>(start, goal, heuristic, team);
}

std::unique_ptr<Prover> prover_for(const PatternProblem& problem, const Board& start, const Board& goal,
                                   cluster::Team& team) {
  return table_prover_of(problem, start, goal, team);
}

std::unique_ptr<Prover> prover_for(const CollectionProblem& problem, const Board& start, const Board& goal,
                                   cluster::Team& team) {
  auto prover = table_prover_of(problem, start, goal, team);
  prover->guided_beam = [&problem, state = problem.state_of(start, goal)](int longest, const Effort& effort, Run& run) {
    return try_guided_beam(problem, state, longest, effort, run);
  };
  return prover;
}

}  // namespace orienteer::tiles
