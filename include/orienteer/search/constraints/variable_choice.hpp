#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "orienteer/search/constraints/propagation.hpp"

namespace orienteer::detail {

/// Finds the free variable with the fewest values, or the fewest for its weight; among equals, the first.
class VariableChoice {
 public:
  explicit VariableChoice(bool is_weighted) : is_weighted_(is_weighted) {}

  /// The scores have changed in ways that the trail does not show.
  void forget() { heap_.clear(); }

  /// `from` is where the trail stood before the last assignment.
  Variable least(Propagation& state, std::size_t from) {
    if (state.notes_changes()) [[unlikely]]
      return least_of_many(state, from);
    return least_by_scan(state);
  }

 private:
  /// A score and a variable make one number, so the least is found without a branch. Floats that are not negative are
  /// in the order of their bits.
  [[nodiscard]] std::uint64_t key_of(const Propagation& state, Variable variable) const {
    std::uint32_t score = state.domains().size(variable);
    if (is_weighted_) score = std::bit_cast<std::uint32_t>(static_cast<float>(score) / state.weight(variable));
    return std::uint64_t{score} << 32 | variable;
  }

  [[nodiscard]] Variable least_by_scan(const Propagation& state) const {
    std::uint64_t least = ~std::uint64_t{0};
    for (const Variable variable : state.free_variables()) least = std::min(least, key_of(state, variable));
    return static_cast<Variable>(least);
  }

  /// A scan for each choice would take quadratic time on a large, sparse model. The heap has an entry for each free
  /// variable that is no greater than its key; one that is out of date is put right when it comes to the top.
  ORIENTEER_OUT_OF_LINE Variable least_of_many(Propagation& state, std::size_t from) {
    const std::size_t free = state.free_variables().size();
    const bool is_sparse = state.changes().size() + state.domains().mark() - from < free / 16;
    if (!is_sparse || heap_.size() > 4 * free) heap_.clear();
    if (is_sparse && heap_.empty()) {
      for (const Variable variable : state.free_variables()) heap_.push_back(key_of(state, variable));
      std::ranges::make_heap(heap_, std::greater{});
    } else if (is_sparse) {
      for (const Variable variable : state.changes()) push(state, variable);
      for (std::size_t at = from; at < state.domains().mark(); ++at) push(state, state.domains().changed(at));
    }
    state.forget_changes();
    if (!is_sparse) return least_by_scan(state);
    while (true) {
      const auto variable = static_cast<Variable>(heap_.front());
      if (state.is_free(variable) && heap_.front() == key_of(state, variable)) return variable;
      std::ranges::pop_heap(heap_, std::greater{});
      heap_.pop_back();
      push(state, variable);
    }
  }

  void push(const Propagation& state, Variable variable) {
    if (!state.is_free(variable)) return;
    heap_.push_back(key_of(state, variable));
    std::ranges::push_heap(heap_, std::greater{});
  }

  bool is_weighted_;
  std::vector<std::uint64_t> heap_;
};

}  // namespace orienteer::detail
