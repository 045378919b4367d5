#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "orienteer/search/constraints/model.hpp"

namespace orienteer::detail {

/// The places that each variable may still take, as bits, with a trail of changes by which they are put back.
class Domains {
 public:
  static constexpr std::uint32_t no_place = ~std::uint32_t{0};

  struct Change {
    std::uint64_t bits;
    Variable variable;
    std::uint32_t word;
    std::uint32_t size;
  };

  static std::size_t bytes_for(const ConstraintModel& model) {
    std::size_t bytes = 0;
    for (Variable variable = 0; variable < model.size(); ++variable)
      bytes += sizeof(Layout) + sizeof(std::uint64_t) * words_for(model.domain(variable).span);
    return bytes;
  }

  explicit Domains(const ConstraintModel& model) {
    words_.reserve(bytes_for(model) / sizeof(std::uint64_t));  // Growing would hold the words twice.
    for (Variable variable = 0; variable < model.size(); ++variable) {
      const auto [low, span, list] = model.domain(variable);
      const std::size_t first = words_.size();
      if (first + words_for(span) > no_place) throw SearchError("the domains hold too many values in all");
      Layout& layout = layouts_.emplace_back(Layout{static_cast<std::uint32_t>(first), span, span});
      words_.resize(first + words_for(span));
      std::fill_n(&words_[first], span / 64, ~std::uint64_t{0});
      if (span % 64 != 0) words_.back() = bit(span) - 1;
      for (std::uint32_t place = 0; list != 0 && place < span; ++place) {
        if (model.has_value(variable, low + static_cast<int>(place))) continue;
        words_[first + place / 64] &= ~bit(place);
        --layout.size;
      }
    }
  }

  [[nodiscard]] std::uint32_t size(Variable variable) const { return layouts_[variable].size; }
  /// The whole domain, if it spans no more than 64.
  [[nodiscard]] std::uint64_t low_bits(Variable variable) const { return words_[layouts_[variable].first]; }

  [[nodiscard]] bool has(Variable variable, std::uint32_t place) const {
    const Layout& layout = layouts_[variable];
    return place < layout.span && (words_[layout.first + place / 64] & bit(place)) != 0;
  }

  /// The first place from `from` on, or no_place.
  [[nodiscard]] std::uint32_t next(Variable variable, std::uint32_t from = 0) const {
    const Layout& layout = layouts_[variable];
    for (; from < layout.span; from = (from | 63) + 1) {
      const std::uint64_t rest = words_[layout.first + from / 64] >> from % 64;
      if (rest != 0) return from + static_cast<std::uint32_t>(std::countr_zero(rest));
    }
    return no_place;
  }

  /// Must come before so many calls of strike().
  void make_room(std::size_t changes) {
    if (mark_ + changes >= trail_.size()) [[unlikely]]
      grow(changes);
  }

  /// Removes a place, which need not be there or even within the span, and returns how many are left. Whether it is
  /// there is a coin toss, so nothing branches on it.
  std::uint32_t strike(Variable variable, std::uint32_t place) {
    Layout& layout = layouts_[variable];
    const auto is_within = static_cast<std::uint32_t>(place < layout.span);
    const std::uint32_t word = layout.first + (place / 64 & (0 - is_within));
    const std::uint64_t bits = words_[word];
    const std::uint32_t size = layout.size;
    const auto hit = static_cast<std::uint32_t>(bits >> place % 64 & is_within);
    trail_[mark_] = {bits, variable, word, size};
    mark_ += hit;
    words_[word] = bits ^ std::uint64_t{hit} << place % 64;
    return layout.size = size - hit;
  }

  /// Narrows a domain that spans no more than 64, and returns how many are left.
  std::uint32_t keep(Variable variable, std::uint64_t kept) {
    const std::uint64_t bits = low_bits(variable);
    if ((bits & ~kept) == 0) return size(variable);
    change(variable, layouts_[variable].first, bits & kept);
    return layouts_[variable].size = static_cast<std::uint32_t>(std::popcount(bits & kept));
  }

  /// Leaves only this place, which must be there.
  void fix(Variable variable, std::uint32_t place) {
    Layout& layout = layouts_[variable];
    for (std::uint32_t word = 0; word < words_for(layout.span); ++word) {
      const std::uint64_t bits = word == place / 64 ? bit(place) : 0;
      if (words_[layout.first + word] != bits) change(variable, layout.first + word, bits);
    }
    layout.size = 1;
  }

  [[nodiscard]] std::size_t mark() const { return mark_; }
  [[nodiscard]] Variable changed(std::size_t at) const { return trail_[at].variable; }

  void undo_to(std::size_t mark) {
    for (std::size_t at = mark_; at-- > mark;) {
      const Change& change = trail_[at];
      words_[change.word] = change.bits;
      layouts_[change.variable].size = change.size;
    }
    mark_ = mark;
  }

  /// With the trail's next growth, so that a memory limit can forestall it.
  [[nodiscard]] std::size_t bytes() const { return words_.size() * sizeof(std::uint64_t) + 3 * mark_ * sizeof(Change); }

 private:
  struct Layout {
    std::uint32_t first;
    std::uint32_t span;
    std::uint32_t size;
  };

  static constexpr std::uint64_t bit(std::uint32_t place) { return std::uint64_t{1} << place % 64; }
  static constexpr std::uint32_t words_for(std::uint32_t span) { return std::max(1U, (span + 63) / 64); }

  ORIENTEER_OUT_OF_LINE void grow(std::size_t changes) { trail_.resize(2 * (mark_ + changes) + 1); }

  void change(Variable variable, std::uint32_t word, std::uint64_t bits) {
    make_room(1);
    trail_[mark_++] = {words_[word], variable, word, size(variable)};
    words_[word] = bits;
  }

  std::vector<Layout> layouts_;
  std::vector<std::uint64_t> words_;
  std::vector<Change> trail_;
  std::size_t mark_ = 0;
};

}  // namespace orienteer::detail
