#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "orienteer/search/constraints/domains.hpp"

namespace orienteer::detail {

/// Removes the values that a user's constraint allows in no combination with the others' values.
class TestFilter {
 public:
  explicit TestFilter(const ConstraintModel& model) : model_(model), partners_(model.tests().size()) {}

  /// No domain of the scope may be empty. False if no combination is allowed, and then only `victim` loses its values.
  bool revise(std::uint32_t number, Domains& domains, Variable victim) {
    const ConstraintModel::Test& test = model_.tests()[number];
    const auto is_narrow = [&](Variable variable) { return model_.domain(variable).span <= 64; };
    if (test.scope.size() != 2 || !std::ranges::all_of(test.scope, is_narrow))
      return try_combinations(test, domains, victim);

    std::vector<std::uint64_t>& partners = partners_[number];
    if (partners.empty()) tabulate(test, partners);
    const std::uint64_t seconds = domains.low_bits(test.scope[1]);
    std::array<std::uint64_t, 2> supported{};
    for (std::uint64_t firsts = domains.low_bits(test.scope[0]); firsts != 0; firsts &= firsts - 1) {
      const std::uint64_t allowed = partners[std::countr_zero(firsts)] & seconds;
      supported[0] |= allowed != 0 ? firsts & (0 - firsts) : 0;
      supported[1] |= allowed;
    }
    if (supported[0] == 0) return domains.keep(victim, 0) != 0;
    domains.keep(test.scope[0], supported[0]);
    domains.keep(test.scope[1], supported[1]);
    return true;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  [[nodiscard]] int value_at(Variable variable, std::uint32_t place) const {
    return model_.domain(variable).low + static_cast<int>(place);
  }

  void tabulate(const ConstraintModel::Test& test, std::vector<std::uint64_t>& partners) {
    const Variable x = test.scope[0];
    const Variable y = test.scope[1];
    partners.resize(model_.domain(x).span);
    bytes_ += partners.size() * sizeof(std::uint64_t);
    for (std::uint32_t first = 0; first < partners.size(); ++first) {
      for (std::uint32_t second = 0; second < model_.domain(y).span; ++second) {
        const std::array pair = {value_at(x, first), value_at(y, second)};
        if (model_.has_value(x, pair[0]) && model_.has_value(y, pair[1]) && test.allows(pair))
          partners[first] |= std::uint64_t{1} << second;
      }
    }
  }

  bool try_combinations(const ConstraintModel::Test& test, Domains& domains, Variable victim) {
    const std::size_t arity = test.scope.size();
    dials_.resize(std::max(arity, dials_.size()));
    values_.resize(arity);
    std::size_t unsupported = 0;
    for (std::size_t at = 0; at < arity; ++at) {
      Dial& dial = dials_[at];
      const Variable variable = test.scope[at];
      dial.places.clear();
      for (auto place = domains.next(variable); place != Domains::no_place; place = domains.next(variable, place + 1))
        dial.places.push_back(place);
      dial.is_supported.assign(dial.places.size(), false);
      dial.turn = 0;
      unsupported += dial.places.size();
    }
    const std::size_t all = unsupported;
    for (bool has_more = true; has_more && unsupported != 0; has_more = turn_dials(arity)) {
      bool is_news = false;
      for (std::size_t at = 0; at < arity; ++at) {
        values_[at] = value_at(test.scope[at], dials_[at].places[dials_[at].turn]);
        is_news |= !dials_[at].is_supported[dials_[at].turn];
      }
      if (!is_news || !test.allows(values_)) continue;
      for (std::size_t at = 0; at < arity; ++at) {
        unsupported -= dials_[at].is_supported[dials_[at].turn] ? 0 : 1;
        dials_[at].is_supported[dials_[at].turn] = true;
      }
    }
    domains.make_room(unsupported);
    for (std::size_t at = 0; at < arity; ++at) {
      if (unsupported == all && test.scope[at] != victim) continue;
      for (std::size_t turn = 0; turn < dials_[at].places.size(); ++turn) {
        if (!dials_[at].is_supported[turn]) domains.strike(test.scope[at], dials_[at].places[turn]);
      }
    }
    return unsupported != all;
  }

  /// False once they have all come round.
  bool turn_dials(std::size_t arity) {
    for (std::size_t at = 0; at < arity; ++at) {
      if (++dials_[at].turn < dials_[at].places.size()) return true;
      dials_[at].turn = 0;
    }
    return false;
  }

  struct Dial {
    std::vector<std::uint32_t> places;
    std::vector<bool> is_supported;
    std::size_t turn = 0;
  };

  const ConstraintModel& model_;
  std::vector<std::vector<std::uint64_t>> partners_;  // For a narrow pair: by the first's place, those of the second.
  std::vector<Dial> dials_;
  std::vector<int> values_;
  std::size_t bytes_ = 0;
};

}  // namespace orienteer::detail
