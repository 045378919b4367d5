#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "orienteer/solvers/chip/design.hpp"

namespace orienteer::chip {

/// An edge of the grid: twice the index of its left or lower cell, and 1 more if it is vertical.
using Channel = std::uint32_t;
using Wire = std::vector<Channel>;
using Price = std::int64_t;

/// How full each edge is, and what one more wire on it would cost.
class Channels {
 public:
  /// The price of an edge that nobody contends for.
  static constexpr Price unit = 32;

  explicit Channels(const Design& design)
      : capacities_{design.horizontal_capacity, design.vertical_capacity},
        wires_(2 * static_cast<std::size_t>(design.width) * design.height),
        tolls_(wires_.size()),
        prices_(wires_.size(), unit) {}

  [[nodiscard]] Price price(Channel channel) const { return prices_[channel]; }
  [[nodiscard]] int wires(Channel channel) const { return wires_[channel]; }
  /// Negative while there is room.
  [[nodiscard]] int excess(Channel channel) const { return wires_[channel] - capacities_[channel % 2]; }
  [[nodiscard]] std::size_t size() const { return wires_.size(); }
  [[nodiscard]] std::int64_t overflow() const { return overflow_; }
  [[nodiscard]] std::int64_t wirelength() const { return wirelength_; }

  [[nodiscard]] Price price(const Wire& wire) const {
    Price sum = 0;
    for (const Channel channel : wire) sum += prices_[channel];
    return sum;
  }

  void lay(const Wire& wire) {
    for (const Channel channel : wire) {
      ++wires_[channel];
      overflow_ += excess(channel) > 0 ? 1 : 0;
      reprice(channel);
    }
    wirelength_ += std::ssize(wire);
  }

  void rip_up(const Wire& wire) {
    for (const Channel channel : wire) {
      overflow_ -= excess(channel) > 0 ? 1 : 0;
      --wires_[channel];
      reprice(channel);
    }
    wirelength_ -= std::ssize(wire);
  }

  /// A toll is an edge's memory of having overflowed. It makes the nets that have another way leave room for those
  /// that have none. The `fine` is for each wire that does not fit. Both are in lengths of wire.
  void negotiate(double fine, double urgency) {
    terms_ = {.fine = fine, .crowding = 0.1, .highest = 60};
    for (Channel channel = 0; channel < wires_.size(); ++channel) {
      const int over = std::clamp(excess(channel), -3, 3);
      const double change = fine * over * (over > 0 ? 0.2 * urgency : 0.04);
      tolls_[channel] = static_cast<float>(std::clamp(tolls_[channel] + change, 0.0, terms_.highest));
      reprice(channel);
    }
  }

  /// From now on only overflow and length count, in that order.
  void abolish_tolls() {
    terms_ = {.fine = 1e6, .crowding = 0, .highest = 1e6};
    std::ranges::fill(tolls_, 0.0F);
    for (Channel channel = 0; channel < wires_.size(); ++channel) reprice(channel);
  }

 private:
  struct Terms {
    double fine = 0;
    double crowding = 0;  // For each of the last few places, so that wires spread before they must.
    double highest = 0;
  };

  void reprice(Channel channel) {
    const int over = excess(channel) + 1;
    const double extra = std::min(terms_.highest, tolls_[channel] + (over > 0 ? terms_.fine : 0));
    prices_[channel] = static_cast<std::int32_t>(unit * (1 + extra + terms_.crowding * std::clamp(over + 3, 0, 3)));
  }

  std::array<int, 2> capacities_;
  std::vector<int> wires_;
  std::vector<float> tolls_;
  std::vector<std::int32_t> prices_;
  Terms terms_{};
  std::int64_t overflow_ = 0;
  std::int64_t wirelength_ = 0;
};

}  // namespace orienteer::chip
