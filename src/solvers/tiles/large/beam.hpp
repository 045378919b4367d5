#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "orienteer/core/system.hpp"
#include "orienteer/solvers/tiles/board.hpp"

namespace orienteer::tiles {

/// Chooses the boards that a beam search keeps at each depth, and remembers the way to them. Unlike the engine's
/// BeamSearch it holds no boards, so a child is made only once it is chosen, and a past level takes four bytes a node.
class Beam {
 public:
  /// Beams with different seeds break ties differently.
  Beam(std::size_t width, std::uint64_t seed)
      : width_(width), seed_(seed * 2 + 1), seen_(std::max<std::size_t>(1U << 15, std::bit_ceil(6 * width))) {}

  /// The most that a beam takes for each unit of its width, but for the boards.
  static std::size_t bytes_a_place(std::size_t depth) { return 128 + 4 * depth; }

  /// Lower scores are better. `parent` is a position in the last level.
  void offer(std::uint64_t hash, int score, std::size_t parent, int direction) {
    const auto noise = static_cast<int>(hash * seed_ * 0x9E3779B97F4A7C15U >> (64 - noise_bits));
    offers_.push_back({hash, score << noise_bits | noise, static_cast<std::uint32_t>(parent * 4 + direction)});
  }

  /// Makes a level of the best offers that were not seen lately, calling `keep(offer, parent, direction)` for each
  /// with the number of its offer.
  void choose(auto keep) {
    const auto [worst, spare] = last_place();
    std::vector<std::uint32_t>& level = levels_.emplace_back();
    level.reserve(std::min(width_, offers_.size()));
    for (std::size_t at = 0, ties = 0; at < offers_.size(); ++at) {
      const Offer& offer = offers_[at];
      if (offer.score > worst || (offer.score == worst && ties++ >= spare)) continue;
      level.push_back(offer.link);
      keep(at, offer.link / 4, static_cast<int>(offer.link % 4));
    }
    offers_.clear();
  }

  [[nodiscard]] std::size_t depth() const { return levels_.size(); }

  [[nodiscard]] std::string moves_to(std::size_t depth, std::size_t position) const {
    std::string moves(depth, ' ');
    while (depth-- > 0) {
      moves[depth] = move_letters[levels_[depth][position] % 4];
      position = levels_[depth][position] / 4;
    }
    return moves;
  }

 private:
  static constexpr int noise_bits = 2;
  static constexpr int repeated = INT32_MAX;

  struct Offer {
    std::uint64_t hash;
    int score;
    std::uint32_t link;  // The parent times 4, plus the direction.
  };

  /// Strikes out repeats, and returns the worst score to keep and how many offers of that score have room.
  std::pair<int, std::size_t> last_place() {
    constexpr std::size_t lookahead = 16;
    const std::size_t mask = seen_.size() - 1;
    int best = repeated;
    for (std::size_t at = 0; at < offers_.size(); ++at) {
      detail::prefetch(&seen_[offers_[std::min(at + lookahead, offers_.size() - 1)].hash & mask]);
      Offer& offer = offers_[at];
      const auto mark = static_cast<std::uint32_t>(offer.hash >> 32);
      offer.score = std::exchange(seen_[offer.hash & mask], mark) == mark ? repeated : offer.score;
      best = std::min(best, offer.score);
    }
    if (best == repeated) return {-1, 0};
    constexpr int span = 4095;  // Offers that are further behind the best are dropped.
    std::array<std::uint32_t, span + 1> counts{};
    for (const Offer& offer : offers_) ++counts[std::min(offer.score - best, span)];
    std::size_t room = width_;
    int excess = 0;
    while (excess + 1 < span && counts[excess] < room) room -= counts[excess++];
    return {best + excess, room};
  }

  std::size_t width_;
  std::uint64_t seed_;
  std::vector<Offer> offers_;
  std::vector<std::uint32_t> seen_;  // Each hash drives out the last one in its place.
  std::vector<std::vector<std::uint32_t>> levels_;
};

}  // namespace orienteer::tiles
