#pragma once

#include <functional>
#include <memory>
#include <string>

#include "orienteer/cluster/deepening.hpp"
#include "solvers/tiles/large/attempt.hpp"
#include "solvers/tiles/patterns/store.hpp"

namespace orienteer::tiles {

/// A shared IDA* on one board, whatever the kind of problem.
class Prover {
 public:
  Prover() = default;
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  virtual ~Prover() = default;

  virtual cluster::Deepening& search() = 0;
  /// Looks for a solution of at most `longest` moves.
  virtual Stop advance(Budget& budget, const std::function<void()>& after_round, int longest) = 0;
  [[nodiscard]] virtual int lower_bound() const = 0;
  [[nodiscard]] virtual std::string moves() const = 0;

  Heuristic heuristic = Heuristic::pdb;
  std::string tables;
  /// Empty, or a beam search with the same estimates. Any thread may call it.
  std::function<Attempt(int longest, const Effort&, Run&)> guided_beam;
};

std::unique_ptr<Prover> plain_prover(const Board& start, const Board& goal, Heuristic heuristic, cluster::Team& team);

/// The problem must outlive it.
std::unique_ptr<Prover> prover_for(const PatternProblem& problem, const Board& start, const Board& goal,
                                   cluster::Team& team);
std::unique_ptr<Prover> prover_for(const CollectionProblem& problem, const Board& start, const Board& goal,
                                   cluster::Team& team);

}  // namespace orienteer::tiles
