#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace orienteer::detail {

/// A list of three-field items that outlive clear(), so that a state which owns memory is assigned into
/// the room of an earlier one and allocates nothing.
template <class Item>
class ReusedList {
 public:
  void clear() { size_ = 0; }

  void push(const auto& state, auto second, auto third) {
    if (size_ == room_) [[unlikely]] {
      items_.push_back({state, second, third});
      ++room_;
    } else {
      auto& [a, b, c] = items_[size_];
      a = state;
      b = second;
      c = third;
    }
    ++size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  const Item& operator[](std::size_t at) const { return items_[at]; }
  Item* begin() { return items_.data(); }
  Item* end() { return items_.data() + size_; }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

}  // namespace orienteer::detail
