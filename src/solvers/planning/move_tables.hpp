#pragma once

// A problem as coordinates with move tables, as solvers of Rubik's cube have it.
//
// The variables fall into a few groups that never exchange values, such as the places of a cube's corners and their
// twists. A group's coordinate is a number for each arrangement that the group can reach by itself, and its move table
// gives the coordinate that follows from each case of each operator. A state is then one number, which serves as a
// dense index, and a successor takes one look-up for each group.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solvers/planning/searches.hpp"

namespace orienteer::planning {

/// It has no goal and no costs, and so serves for counting. The start is state 0.
class MoveTables {
 public:
  using State = std::uint32_t;

  /// Nothing unless every operator is separable, there are a few groups, and they have at most `most_states` together.
  static std::optional<MoveTables> of(const Instance& instance, State most_states, Budget& budget);

  void successors(State state, auto&& emit) const {
    std::array<const State*, most_groups> rows{};
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const State arrangements = groups_[group].arrangements;
      rows[group] = &groups_[group].moves[std::exchange(state, state / arrangements) % arrangements * cases_];
    }
    for (std::size_t move = 0; move < cases_; ++move) {
      std::uint64_t next = std::uint64_t{rows[0][move]} + rows[1][move];
      for (std::size_t group = 2; group < groups_.size(); ++group) next += rows[group][move];
      if (next < inapplicable) emit(static_cast<State>(next));
    }
  }

  [[nodiscard]] std::size_t index_count() const { return states_; }
  static std::size_t index(State state) { return state; }
  static State state_at(std::size_t index) { return static_cast<State>(index); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::size_t most_groups = 4;
  static constexpr State inapplicable = ~State{0};

  struct Group {
    State arrangements = 0;
    /// By coordinate and then by case: what the next coordinate adds to the state's number, or `inapplicable`.
    std::vector<State> moves;
  };

  /// `bits` are those of the group's variables in a packed state.
  bool add_group(const Instance& instance, Word bits, State most_states, Budget& budget);

  std::size_t cases_ = 0;
  State states_ = 1;
  std::vector<Group> groups_;
};

}  // namespace orienteer::planning
