#pragma once

// A problem file as the engine sees it, and the engine's searches as a Search.

#include <array>
#include <cstring>
#include <string>

#include "orienteer/search/depth_first.hpp"
#include "solvers/planning/searches.hpp"

namespace orienteer::planning {

/// A state is an array of so many words. With any_words it is a string of bytes, which needs no allocation up to 15 of
/// them; that form serves all the strategies that are not worth compiling once for each size.
template <std::size_t Words>
class EngineProblem {
 public:
  using State = std::conditional_t<Words == any_words, std::string, std::array<Word, Words>>;
  using Cost = Integer;
  using Action = std::uint32_t;
  static constexpr bool takes_threads = true;

  explicit EngineProblem(const Instance& instance, Estimator estimator = {})
      : admissible(estimator.is_admissible),
        rules_(instance.rules),
        estimator_(std::move(estimator)),
        checks_invariant_(instance.start_breaks_invariant) {}

  [[nodiscard]] State state_of(const Word* words) const {
    if constexpr (Words == any_words) {
      return {reinterpret_cast<const char*>(words), bytes_};
    } else {
      State state;
      std::copy_n(words, Words, state.begin());
      return state;
    }
  }

  [[nodiscard]] decltype(auto) words_of(const State& state) const {
    if constexpr (Words == any_words) {
      Layout::Buffer words;  // NOLINT(*-member-init): only the layout's words are read
      words[rules_.layout().words() - 1] = 0;
      std::memcpy(words.data(), state.data(), state.size());
      return words;
    } else {
      return state;
    }
  }

  void successors(const State& state, auto&& emit) const {
    rules_.for_each_successor<Words>(
        words_of(state).data(), checks_invariant_,
        [&](const Word* next, Cost cost, Action action) { emit(state_of(next), cost, action); });
  }

  void predecessors(const State& state, auto&& emit) const {
    if (checks_invariant_ && !rules_.keeps_invariant(words_of(state).data())) return;
    rules_.for_each_predecessor(words_of(state).data(), [&](const Word* earlier, Cost cost, Action action) {
      emit(state_of(earlier), cost, action);
    });
  }

  [[nodiscard]] bool is_goal(const State& state) const { return rules_.is_goal(words_of(state).data()); }
  [[nodiscard]] Cost heuristic(const State& state) const { return estimator_.estimate(rules_, words_of(state).data()); }
  [[nodiscard]] Look look_of(const State& state) const {
    return rules_.problem().look_of(rules_.layout().unpack(words_of(state).data()));
  }

  bool admissible;

 private:
  const Rules& rules_;
  Estimator estimator_;
  bool checks_invariant_;
  std::size_t bytes_ = rules_.layout().bytes();
};

Findings findings_of(const auto& result) {
  return {result, result.status, result.stopped, result.cost, result.actions};
}

/// One of the engine's search objects, which owns its problem.
template <class Engine, class Interface = Search>
class SearchBy : public Interface {
 public:
  explicit SearchBy(auto&&... arguments) : engine_(std::forward<decltype(arguments)>(arguments)...) {}

  void set_threads([[maybe_unused]] unsigned threads) override {
    if constexpr (requires { engine_.set_threads(threads); }) engine_.set_threads(threads);
  }
  Stop advance(Budget& budget) override { return engine_.advance(budget); }
  [[nodiscard]] Counters counters() const override { return engine_.counters(); }
  std::optional<double> quick_lower_bound() override { return static_cast<double>(engine_.lower_bound()); }
  Findings findings() override { return findings_of(engine_.result()); }

 protected:
  Engine engine_;
};

template <class P>
class DeepeningOn final : public SearchBy<DepthFirstSearch<P, IdaStar>, Deepening> {
 public:
  DeepeningOn(P problem, const StateOf<P>& start, const Deepening::Setup& setup)
      : SearchBy<DepthFirstSearch<P, IdaStar>, Deepening>(
            std::move(problem), start,
            // A greater bound could be rounded up.
            IdaStar{std::min(static_cast<double>(setup.known_lower_bound), largest_exact_integer<double>)},
            DepthFirstOptions{.coordinator = setup.coordinator}) {}

  [[nodiscard]] detail::IterationPlan plan() const override { return this->engine_.plan(); }
  void follow(const detail::IterationPlan& plan) override { this->engine_.follow(plan); }
};

}  // namespace orienteer::planning
