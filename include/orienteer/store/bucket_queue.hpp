#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "orienteer/core/observer.hpp"

namespace orienteer::detail {

/// Nodes by small whole key, newest first among equals, at 4 bytes each and in constant time.
class BucketQueue {
 public:
  static constexpr std::size_t key_count = 4096;

  [[nodiscard]] bool empty() const { return occupied_groups_ == 0; }
  [[nodiscard]] std::size_t top_key() const { return least_; }
  [[nodiscard]] NodeId top() const { return buckets_[least_].back(); }

  /// The node that comes `ahead` places after the top if nothing is pushed, or one before it.
  [[nodiscard]] NodeId upcoming(std::size_t ahead) const {
    const auto& bucket = buckets_[least_];
    return bucket[bucket.size() - std::min(bucket.size(), ahead + 1)];
  }

  void push(std::size_t key, NodeId id) {
    if (key >= buckets_.size()) [[unlikely]]
      buckets_.resize(key + 1);
    auto& bucket = buckets_[key];
    if (bucket.empty()) {
      occupied_[key / 64] |= std::uint64_t{1} << key % 64;
      occupied_groups_ |= std::uint64_t{1} << key / 64;
      least_ = std::min(least_, key);
    }
    if (bucket.size() == bucket.capacity()) [[unlikely]]
      bytes_ += bucket.size() * sizeof(NodeId);
    bucket.push_back(id);
  }

  void pop() {
    buckets_[least_].pop_back();
    if (buckets_[least_].empty()) leave_bucket();
  }

  void clear() {
    while (!empty()) {
      buckets_[least_].clear();
      leave_bucket();
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void leave_bucket() {
    auto& group = occupied_[least_ / 64];
    group &= group - 1;
    if (group == 0) occupied_groups_ &= occupied_groups_ - 1;
    least_ = key_count;
    if (empty()) return;
    const auto first = static_cast<std::size_t>(std::countr_zero(occupied_groups_));
    least_ = first * 64 + static_cast<std::size_t>(std::countr_zero(occupied_[first]));
  }

  std::vector<std::vector<NodeId>> buckets_;
  std::array<std::uint64_t, key_count / 64> occupied_{};
  std::uint64_t occupied_groups_ = 0;
  std::size_t least_ = key_count;
  std::size_t bytes_ = 0;
};

}  // namespace orienteer::detail
