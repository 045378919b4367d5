#include "solvers/tiles/collection/guided_beam.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "solvers/tiles/large/beam.hpp"
#include "solvers/tiles/solution_of.hpp"

namespace orienteer::tiles {
namespace {

class GuidedBeam {
  using Problem = CollectionProblem;

 public:
  GuidedBeam(const Problem& problem, const Problem::State& start, std::size_t width, std::uint64_t seed)
      : problem_(problem), beam_(width, seed), nodes_{start}, storage_(2 * Problem::block_words * column) {
    for (std::size_t word = 0; word < Problem::block_words; ++word) {
      parents_.columns[word] = &storage_[2 * word * column];
      children_.columns[word] = &storage_[(2 * word + 1) * column];
    }
    const Shape shape = problem.shape();
    for (int home = 0; home < shape.squares(); ++home) {
      for (int square = 0; square < shape.squares() && home != problem.blank_home(); ++square) {
        const int rows = std::abs(home / shape.columns - square / shape.columns);
        const int columns = std::abs(home % shape.columns - square % shape.columns);
        spreads_[problem.name_of(home)][square] =
            static_cast<std::uint8_t>(rows * (rows - 1) + columns * (columns - 1));
      }
    }
    nodes_.reserve(width);
    offered_.reserve(3 * width);
  }

  Attempt run(int longest, Run& run) {
    Attempt attempt;
    for (int allowance = longest - 1; allowance >= 0 && !nodes_.empty(); --allowance) {
      if (nodes_.size() > run.budget.nodes_left()) return attempt;
      run.budget.spend_nodes(nodes_.size());
      offered_.clear();
      for (std::size_t first = 0; first < nodes_.size(); first += max_block_size) {
        if ((attempt.stop = run.budget.check(0)) != Stop::none) return attempt;
        offer_children(first, allowance, attempt);
      }
      nodes_.clear();
      beam_.choose([&](std::size_t offer, std::size_t /*parent*/, int /*direction*/) {
        if (Problem::is_goal(offered_[offer])) attempt.moves = beam_.moves_to(beam_.depth(), nodes_.size());
        nodes_.push_back(offered_[offer]);
      });
      if (attempt.moves) break;
      run.report({});
    }
    return attempt;
  }

 private:
  static constexpr std::size_t column = max_block_size * direction_count + block_padding;

  /// The mean estimate, and as on larger boards a little for the squares of the tiles' distances.
  [[nodiscard]] int score_of(const Problem::State& state) const {
    int spread = 0;
    for (int name = 0; name + 1 < problem_.shape().squares(); ++name) spread += spreads_[name][state.squares[name]];

    return 16 * std::reduce(state.halves.begin(), state.halves.end(), 0) / static_cast<int>(problem_.views()) +
           spread * 3 / 2;
  }

  void offer_children(std::size_t first, int allowance, Attempt& attempt) {
    parents_.size = std::min(max_block_size, nodes_.size() - first);
    for (std::size_t at = 0; at < parents_.size; ++at) parents_.set(at, Problem::pack(nodes_[first + at]));
    const BlockExpansion expansion = problem_.expand_block(parents_, children_, allowance);
    attempt.expanded += parents_.size;
    attempt.generated += expansion.generated;
    for (std::size_t at = 0; at < expansion.kept; ++at) {
      Problem::State& child = offered_.emplace_back(Problem::unpack(children_[at]));
      const int from = nodes_[first + child.parent].blank();
      const std::uint64_t hash = Problem::hash(child);
      beam_.offer(hash ^ hash >> 32, score_of(child), first + child.parent,
                  direction_of(problem_.shape(), from, child.blank()));
    }
  }

  const Problem& problem_;
  std::array<std::array<std::uint8_t, max_table_squares>, Problem::State::names> spreads_{};  // By name and square.
  Beam beam_;
  std::vector<Problem::State> nodes_;
  std::vector<Problem::State> offered_;
  std::vector<std::uint64_t> storage_;
  CollectionBlock parents_;
  CollectionBlock children_;
};

}  // namespace

Attempt try_guided_beam(const CollectionProblem& problem, const CollectionProblem::State& start, int longest,
                        const Effort& effort, Run& run) {
  const auto depth = static_cast<std::size_t>(std::max(1, longest));
  const std::size_t width =
      effort.width_within(run.budget, effort.nodes / depth, Beam::bytes_a_place(depth) + 4 * sizeof start);
  return width == 0 ? Attempt{} : GuidedBeam(problem, start, width, effort.seed).run(longest, run);
}

}  // namespace orienteer::tiles
