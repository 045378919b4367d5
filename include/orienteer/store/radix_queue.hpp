#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "orienteer/core/observer.hpp"

namespace orienteer::detail {

/// Nodes by any 64-bit key, at 16 bytes each. Keys above a fence wait unsorted, grouped by the highest
/// digit in which they differ from it, and only the few up to the fence are kept in a heap. Keys that
/// mostly rise, as in A*, cost a few moves each and hardly a comparison; keys that fall cost what a
/// heap costs.
class RadixQueue {
 public:
  struct Entry {
    std::uint64_t key;
    NodeId id;
  };

  [[nodiscard]] bool empty() const { return size_ == 0; }

  const Entry& top() {
    if (front_.empty()) advance_fence();
    return front_.front();
  }

  void push(Entry entry) {
    most_ = std::max(most_, ++size_);
    place(entry);
  }

  /// Must follow top().
  void pop() {
    std::pop_heap(front_.begin(), front_.end(), Later{});
    front_.pop_back();
    --size_;
  }

  void clear() {
    for (auto& group : groups_) group.clear();
    front_.clear();
    occupied_ = {};
    fence_ = size_ = 0;
  }

  /// The groups keep their room, which comes to about three times the most entries ever held.
  [[nodiscard]] std::size_t bytes() const { return 3 * most_ * sizeof(Entry); }

 private:
  static constexpr unsigned digit_bits = 4;
  static constexpr unsigned digit_values = 1U << digit_bits;
  static constexpr unsigned group_count = 64 / digit_bits * digit_values;
  static constexpr std::size_t few = 8;

  /// Among equal keys the newer node goes first: it tends to be deeper, so nearer a goal.
  struct Later {
    bool operator()(const Entry& a, const Entry& b) const { return a.key != b.key ? a.key > b.key : a.id < b.id; }
  };

  void place(Entry entry) {
    if (entry.key <= fence_) {
      front_.push_back(entry);
      std::push_heap(front_.begin(), front_.end(), Later{});
      return;
    }
    if (groups_.empty()) [[unlikely]]
      groups_.resize(group_count);
    const auto digit = static_cast<unsigned>(63 - std::countl_zero(entry.key ^ fence_)) / digit_bits;
    const std::size_t group = digit * digit_values + (entry.key >> (digit * digit_bits)) % digit_values;
    groups_[group].push_back(entry);
    occupied_[group / 64] |= std::uint64_t{1} << group % 64;
  }

  /// Moves the fence into the lowest group. Any key of that group will do, since all of them agree with
  /// the old fence on the digits that placed the other groups.
  void advance_fence() {
    std::size_t word = 0;
    while (occupied_[word] == 0) ++word;
    auto& group = groups_[word * 64 + static_cast<std::size_t>(std::countr_zero(occupied_[word]))];
    occupied_[word] &= occupied_[word] - 1;
    std::uint64_t least = group.front().key;
    std::uint64_t greatest = least;
    for (const Entry& entry : group) {
      least = std::min(least, entry.key);
      greatest = std::max(greatest, entry.key);
    }
    fence_ = group.size() <= few ? greatest : least;
    for (const Entry& entry : group) place(entry);
    group.clear();
  }

  std::vector<Entry> front_;
  std::vector<std::vector<Entry>> groups_;
  std::array<std::uint64_t, group_count / 64> occupied_{};
  std::uint64_t fence_ = 0;
  std::size_t size_ = 0;
  std::size_t most_ = 0;
};

}  // namespace orienteer::detail
