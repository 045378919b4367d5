// The searches that `auto` relies on, each compiled for a few sizes of state.

#include <fmt/format.h>

#include "language/translation.hpp"
#include "solvers/planning/engine_problem.hpp"
#include "solvers/planning/move_tables.hpp"

namespace orienteer::planning {
namespace {

template <std::size_t Words>
std::unique_ptr<Search> astar_on(const Instance& instance, const Estimator& estimator) {
  EngineProblem<Words> problem(instance, estimator);
  const auto start = problem.state_of(instance.start.data());
  return std::make_unique<SearchBy<BestFirstSearch<EngineProblem<Words>, AStar>>>(std::move(problem), start, AStar{});
}

/// An exact factoring, for IDA*. A state is a byte for each token.
template <std::size_t Words>
struct TokenProblem {
  using State = std::array<std::uint8_t, Words * sizeof(Word)>;
  using Action = std::uint32_t;
  static constexpr bool unit_cost = true;
  static constexpr bool admissible = true;
  static constexpr std::size_t block_words = Words + 1;
  using Node = PackedNode<block_words>;

  void successors(const State& state, auto&& emit) const {
    for (std::size_t step = 0; step < tables->operators; ++step) {
      State next{};
      for (std::size_t token = 0; token < tables->tokens; ++token)
        next[token] = tables->next[token][state[token] * tables->operators + step];
      if (!std::ranges::contains(next, TokenKind::refused)) emit(next, 1, cases->operators[step].action);
    }
  }
  [[nodiscard]] bool is_goal(const State& state) const {
    for (std::size_t token = 0; token < tables->tokens; ++token) {
      if (!tables->databases->factoring->kind_of(token).goals[state[token]]) return false;
    }
    return true;
  }
  [[nodiscard]] Integer heuristic(const State& state) const { return tables->databases->estimate(state.data()); }

  static Node pack(const State& state) {
    Node node{};
    std::memcpy(node.data(), state.data(), state.size());
    return node;
  }
  static State unpack(const Node& node) {
    State state{};
    std::memcpy(state.data(), node.data(), state.size());
    return state;
  }
  static std::size_t parent_in_block(const Node& node) { return node.back() >> 32; }
  [[nodiscard]] BlockExpansion expand_block(Block<block_words> parents, Block<block_words> children,
                                            Integer allowance) const {
    return expand_tokens(*tables, parents.columns, parents.size, children.columns, static_cast<int>(allowance));
  }

  std::shared_ptr<const TokenTables> tables;
  const Cases* cases = nullptr;
  std::size_t max_successors = tables->max_successors;
};

template <std::size_t Words>
std::unique_ptr<Deepening> block_idastar_on(const Instance& instance, std::shared_ptr<const TokenTables> tables,
                                            const Deepening::Setup& setup) {
  typename TokenProblem<Words>::State start{};
  tables->databases->factoring->encode(instance.start.data(), start.data());
  return std::make_unique<DeepeningOn<TokenProblem<Words>>>(
      TokenProblem<Words>{std::move(tables), &instance.rules.cases()}, start, setup);
}

/// States of one word, numbered either by that word or, where it has many gaps, with a digit for each variable.
template <bool ByWord>
class IndexedProblem {
 public:
  using State = Word;
  using Cost = Integer;

  IndexedProblem(const Instance& instance, std::size_t size) : instance_(instance), size_(size) {
    const std::vector<Variable>& variables = instance.rules.cases().model.variables;
    for (VariableId id = 0; id < variables.size(); ++id)
      digits_.emplace_back(instance.rules.layout().field(id), variables[id].size());
  }

  void successors(State state, auto&& emit) const {
    instance_.rules.for_each_successor<1>(&state, instance_.start_breaks_invariant,
                                          [&](const Word* next, auto... /*cost and action*/) { emit(*next); });
  }
  [[nodiscard]] std::size_t index_count() const { return size_; }
  [[nodiscard]] std::size_t index(State state) const {
    if (ByWord) return state;
    std::size_t index = 0;
    for (const auto& [field, size] : digits_ | std::views::reverse) index = index * size + field.read(&state);
    return index;
  }
  [[nodiscard]] State state_at(std::size_t index) const {
    if (ByWord) return index;
    State state = 0;
    for (const auto& [field, size] : digits_) field.fill(&state, std::exchange(index, index / size) % size);
    return state;
  }

 private:
  const Instance& instance_;
  std::size_t size_;
  std::vector<std::pair<Field, std::size_t>> digits_;
};

template <std::size_t Words>
StateCount count_stored(const Instance& instance, const Limits& limits, unsigned threads) {
  const EngineProblem<Words> problem(instance);
  return count_states(problem, problem.state_of(instance.start.data()), limits, threads);
}

}  // namespace

Instance::Instance(const Rules& compiled, const State& state)
    : rules(compiled), start(), start_breaks_invariant(false) {
  const auto is_in_domain = [](Integer value, const Variable& variable) {
    return value >= variable.low && value <= variable.high;
  };
  if (!std::ranges::equal(state, rules.cases().model.variables, is_in_domain))
    throw InputError("a start must have a value for each variable, within its domain");
  start = rules.layout().pack(state);
  start_breaks_invariant = !rules.keeps_invariant(start.data());
}

void Estimator::refuse_negative(const Rules& rules, std::size_t heuristic, const Word* state) {
  rules.fail_in(state, tr("{}: an estimate cannot be negative, so write max(0, ...); it is {}",
                          rules.cases().model.heuristics[heuristic].place, rules.estimate(heuristic, state)));
}

std::unique_ptr<Search> make_astar(const Instance& instance, const Estimator& estimator) {
  const std::size_t words = instance.rules.layout().words();
  return (words == 1 ? astar_on<1> : words == 2 ? astar_on<2> : astar_on<any_words>)(instance, estimator);
}

std::unique_ptr<Deepening> make_block_idastar(const Instance& instance, std::shared_ptr<const TokenTables> tables,
                                              const Deepening::Setup& setup) {
  const auto make = tables->tokens <= 3 * sizeof(Word) ? block_idastar_on<3>
                                                       : block_idastar_on<TokenTables::most_tokens / sizeof(Word)>;
  return make(instance, std::move(tables), setup);
}

StateCount count_reachable(const Instance& instance, bool may_index, const Limits& limits, unsigned threads,
                           std::size_t& index_size) {
  constexpr std::uint32_t most_indexed = 1U << 30;
  Budget budget(limits);
  if (const auto tables = may_index ? MoveTables::of(instance, most_indexed, budget) : std::nullopt;
      tables && budget.fits(tables->bytes() + bytes_to_count_densely(tables->index_count()))) {
    index_size = tables->index_count();
    return count_states(*tables, MoveTables::State{0}, limits, threads);
  }
  const Layout& layout = instance.rules.layout();
  double possible = 1;
  for (const Variable& variable : instance.rules.cases().model.variables)
    possible *= static_cast<double>(variable.size());
  const double words = std::exp2(static_cast<double>(layout.bits()));
  const bool is_by_word = words <= std::min<double>(most_indexed, 16 * possible);
  index_size = static_cast<std::size_t>(std::min<double>(is_by_word ? words : possible, most_indexed));
  if (may_index && possible <= most_indexed && budget.fits(bytes_to_count_densely(index_size))) {
    return is_by_word ? count_states(IndexedProblem<true>(instance, index_size), instance.start[0], limits, threads)
                      : count_states(IndexedProblem<false>(instance, index_size), instance.start[0], limits, threads);
  }
  index_size = 0;
  return (layout.words() == 1 ? count_stored<1> : count_stored<any_words>)(instance, limits, threads);
}

}  // namespace orienteer::planning
