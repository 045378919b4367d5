#include "solvers/planning/move_tables.hpp"

#include <algorithm>
#include <unordered_map>

#include "solvers/common/disjoint_sets.hpp"

namespace orienteer::planning {
namespace {

Word bits_taken_by(const Field& field) { return field.mask << field.shift; }

/// The bits of each group of variables that exchange values, directly or through others.
std::vector<Word> groups_of_variables(const Rules& rules) {
  const std::size_t variables = rules.cases().model.variables.size();
  DisjointSets joined(variables);
  for (const Case& each : rules.cases().operators) {
    for (const Transfer& transfer : each.transfers) joined.join(transfer.source, transfer.target);
  }
  std::vector<Word> groups(variables);
  for (VariableId variable = 0; variable < variables; ++variable)
    groups[joined.leader(variable)] |= bits_taken_by(rules.layout().field(variable));
  std::erase(groups, 0);
  return groups;
}

/// What a case does to the group that has these bits, or nothing if the group's variables rule it out.
std::optional<Word> arrangement_after(const Case& move, Word arrangement, Word bits, const Layout& layout) {
  // A variable with only one value takes no bits, and belongs to every group.
  const auto is_in_group = [&](const Field& field) { return (bits_taken_by(field) & ~bits) == 0; };
  for (const auto& [variable, codes] : move.condition.allowed) {
    const Field& field = layout.field(variable);
    if (is_in_group(field) && !codes[field.read(&arrangement)]) return std::nullopt;
  }
  Word next = arrangement;
  for (const auto& [target, source, table] : move.transfers) {
    const Field& field = layout.field(target);
    if ((bits_taken_by(field) & bits) == 0) continue;
    next &= ~bits_taken_by(field);
    field.fill(&next, table[layout.field(source).read(&arrangement)]);
  }
  return next;
}

}  // namespace

std::optional<MoveTables> MoveTables::of(const Instance& instance, State most_states, Budget& budget) {
  const Rules& rules = instance.rules;
  const auto is_separable = [](const Case& each) { return each.condition.rest.empty() && each.other_effects.empty(); };
  if (rules.layout().words() != 1 || rules.may_have_faults() || instance.start_breaks_invariant ||
      !rules.cases().has_unit_costs || rules.cases().operators.empty() ||
      !std::ranges::all_of(rules.cases().operators, is_separable))
    return std::nullopt;
  // With one group, making its table would be the whole search.
  const std::vector<Word> groups = groups_of_variables(rules);
  if (groups.size() < 2 || groups.size() > most_groups) return std::nullopt;
  MoveTables tables;
  tables.cases_ = rules.cases().operators.size();
  for (const Word bits : groups) {
    if (!tables.add_group(instance, bits, most_states, budget)) return std::nullopt;
  }
  return tables;
}

std::size_t MoveTables::bytes() const {
  std::size_t sum = 0;
  for (const Group& group : groups_) sum += group.moves.capacity() * sizeof(State);
  return sum;
}

bool MoveTables::add_group(const Instance& instance, Word bits, State most_states, Budget& budget) {
  constexpr std::size_t most_entries = std::size_t{1} << 21;
  constexpr std::size_t bytes_to_number_one = 64;
  std::vector<Word> arrangements{instance.start[0] & bits};
  std::unordered_map<Word, State> coordinates{{arrangements[0], 0}};
  Group& group = groups_.emplace_back();
  for (std::size_t at = 0; at < arrangements.size(); ++at) {
    if (arrangements.size() > most_states / states_ || arrangements.size() * cases_ > most_entries ||
        budget.check(bytes() + arrangements.size() * bytes_to_number_one) != Stop::none)
      return false;
    for (const Case& move : instance.rules.cases().operators) {
      State& entry = group.moves.emplace_back(inapplicable);
      const std::optional<Word> next = arrangement_after(move, arrangements[at], bits, instance.rules.layout());
      if (!next) continue;
      const auto [known, is_new] = coordinates.try_emplace(*next, static_cast<State>(arrangements.size()));
      if (is_new) arrangements.push_back(*next);
      entry = known->second * states_;
    }
  }
  group.arrangements = static_cast<State>(arrangements.size());
  states_ *= group.arrangements;
  return true;
}

}  // namespace orienteer::planning
