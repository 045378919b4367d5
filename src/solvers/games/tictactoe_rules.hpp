#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

namespace orienteer::games::tictactoe {

/// Sets of cells, row by row from the lowest bit.
struct Position {
  unsigned crosses = 0;
  unsigned noughts = 0;
  bool crosses_move = true;

  bool operator==(const Position&) const = default;
  [[nodiscard]] unsigned mine() const { return crosses_move ? crosses : noughts; }
  [[nodiscard]] unsigned theirs() const { return crosses_move ? noughts : crosses; }
  [[nodiscard]] unsigned empty() const { return 0777 & ~(crosses | noughts); }
};

inline int lines_within(unsigned cells) {
  constexpr std::array<unsigned, 8> lines = {07, 070, 0700, 0111, 0222, 0444, 0421, 0124};
  return static_cast<int>(std::ranges::count_if(lines, [&](unsigned line) { return (line & ~cells) == 0; }));
}

struct Rules {
  using State = Position;
  using Action = std::uint8_t;  ///< A cell, from 1.

  /// A win, with 1 more for each cell that it leaves empty, so that a quick one is preferred.
  static constexpr int point = 100;
  static constexpr int best_score = 1;

  static std::optional<int> outcome(const Position& position) {
    if (lines_within(position.theirs()) != 0) return -point - std::popcount(position.empty());
    return position.empty() == 0 ? std::optional(0) : std::nullopt;
  }

  static void moves(const Position& position, auto&& emit) {
    for (unsigned cell = 0; cell < 9; ++cell) {
      if ((position.empty() >> cell & 1) == 0) continue;
      Position next{position.crosses, position.noughts, !position.crosses_move};
      (position.crosses_move ? next.crosses : next.noughts) |= 1U << cell;
      emit(next, static_cast<Action>(cell + 1));
    }
  }

  /// The lines still open to the side to move, less those open to the other.
  static int evaluate(const Position& position) {
    return lines_within(position.mine() | position.empty()) - lines_within(position.theirs() | position.empty());
  }

  static std::uint64_t key(const Position& position) { return position.mine() << 9 | position.theirs(); }
};

}  // namespace orienteer::games::tictactoe
