#pragma once

// Connect Four as a game for the engine. A set of cells is 64 bits: seven to a column from the bottom up, the seventh
// always clear so that lines do not wrap.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "orienteer/search/games/game.hpp"

namespace orienteer::games::connect_four {

using Cells = std::uint64_t;

inline constexpr int columns = 7;
inline constexpr int rows = 6;
inline constexpr int cell_count = columns * rows;
inline constexpr Cells bottom_row = 0x40810204081;
inline constexpr Cells whole_board = bottom_row * 0x3F;
inline constexpr Cells odd_rows = bottom_row * 0x15;  ///< The first, third and fifth.
inline constexpr Cells even_rows = bottom_row * 0x2A;

constexpr Cells column_cells(int column) { return Cells{0x3F} << (7 * column); }

/// Without the instruction, which the build may not assume, this beats a call.
constexpr int count_cells(Cells cells) {
  cells -= cells >> 1 & 0x5555555555555555;
  cells = (cells & 0x3333333333333333) + (cells >> 2 & 0x3333333333333333);
  return static_cast<int>(((cells + (cells >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

constexpr bool has_four(Cells cells) {
  const auto along = [cells](int step) {
    const Cells pairs = cells & cells >> step;
    return pairs & pairs >> 2 * step;
  };
  return (along(1) | along(6) | along(7) | along(8)) != 0;
}

/// The cells, taken or not, that would make four with `stones`.
constexpr Cells completions(Cells stones) {
  const auto along = [stones](int step) {
    const Cells before = stones << step;
    const Cells after = stones >> step;
    return (before & stones << 2 * step & (stones << 3 * step | after)) |
           (after & stones >> 2 * step & (stones >> 3 * step | before));
  };
  return ((stones << 1 & stones << 2 & stones << 3) | along(6) | along(7) | along(8)) & whole_board;
}

struct Position {
  Cells mine = 0;  ///< Of the side to move.
  Cells taken = 0;
  Cells my_threats = 0;  ///< Empty cells that would win.
  Cells their_threats = 0;
  int stones = 0;
  bool is_lost = false;  ///< The last move made four.

  bool operator==(const Position&) const = default;

  [[nodiscard]] Cells playable() const { return (taken + bottom_row) & whole_board; }

  [[nodiscard]] Position after(Cells cell) const {
    const Cells filled = taken | cell;
    return {mine ^ taken,
            filled,
            their_threats & ~cell,
            completions(mine | cell) & ~filled,
            stones + 1,
            (my_threats & cell) != 0};
  }

  /// The moves after which the other side cannot win at once.
  [[nodiscard]] Cells safe_moves() const {
    const Cells forced = playable() & their_threats;
    const Cells candidates = forced == 0 ? playable() : (forced & (forced - 1)) == 0 ? forced : 0;
    return candidates & ~(their_threats >> 1);
  }
};

struct Rules {
  using State = Position;
  using Action = std::uint8_t;  ///< A column, from 1.
  using Score = std::int16_t;

  /// A point of the published score, so that every evaluation lies between the slowest loss and the slowest win.
  static constexpr int point = 100;
  static constexpr int best_score = 18;

  /// For the player who wins by adding a stone to so many; 0 if the board is full by then.
  static constexpr Score win_after(int stones) {
    return static_cast<Score>(std::max(0, cell_count + 1 - stones) / 2 * point);
  }

  static std::optional<Score> outcome(const Position& position) {
    if (position.is_lost) return static_cast<Score>(-win_after(position.stones - 1));
    return position.stones == cell_count ? std::optional<Score>(0) : std::nullopt;
  }

  void moves(const Position& position, auto&& emit) const {
    Cells cells = position.playable();
    if (is_expert) {
      const Cells wins = cells & position.my_threats;
      const Cells safe = position.safe_moves();
      const Cells blocks = cells & position.their_threats;
      cells = wins != 0 ? wins : safe != 0 ? safe : blocks != 0 ? blocks : cells;
    }
    for (; cells != 0; cells &= cells - 1) {
      const Cells cell = cells & -cells;
      const int place = std::countr_zero(cell);
      const Position next = position.after(cell);
      emit(next, static_cast<Action>(place / 7 + 1), is_expert ? promise(position, next, place) : 0);
    }
  }

  static ScoreRange<Score> bounds(const Position& position) {
    const int stones = position.stones;
    if ((position.playable() & position.my_threats) != 0) return {win_after(stones), win_after(stones)};
    const auto loss = static_cast<Score>(-win_after(stones + 1));
    if (position.safe_moves() == 0) return {loss, loss};
    return {static_cast<Score>(-win_after(stones + 3)), std::min(win_after(stones + 2), ceiling(position))};
  }

  /// Mirror images share a key only early on, while both are likely to come up.
  static std::uint64_t key(const Position& position) {
    const Cells plain = position.mine + position.taken;
    if (position.stones > 12) return plain;
    Cells mirrored = 0;
    for (int column = 0; column < columns; ++column) mirrored = mirrored << 7 | (plain >> 7 * column & 0x7F);
    return std::min(plain, mirrored);
  }

  static Score evaluate(const Position& position) {
    const auto worth = [](Cells stones, Cells threats, Cells good_rows) {
      constexpr Cells middle = column_cells(2) | column_cells(3) | column_cells(4);
      return 6 * count_cells(threats) + 8 * count_cells(threats & good_rows) + count_cells(stones & middle) +
             2 * count_cells(stones & column_cells(3));
    };
    const Cells my_rows = position.stones % 2 == 0 ? odd_rows : even_rows;
    const int lead = worth(position.mine, position.my_threats, my_rows) -
                     worth(position.mine ^ position.taken, position.their_threats, ~my_rows);
    return static_cast<Score>(std::clamp(lead, 1 - point, point - 1));
  }

  /// Leaves out moves that lose at once, and ranks the rest.
  bool is_expert = true;

 private:
  /// The most that the side to move can get if the other answers each move on top of it, or in another column of odd
  /// height. That makes the second player sure of the even rows. The first player can do the same once there is a
  /// threat in an odd row, by taking the odd rows of that one column.
  static Score ceiling(const Position& position) {
    constexpr Score none = cell_count * point;
    const Cells later = whole_board & ~position.taken & ~position.playable();
    Cells claimed = even_rows & later;
    if (position.stones % 2 != 0) {
      const Cells odd_threats = position.their_threats & odd_rows & later;
      if (odd_threats == 0) return none;
      claimed ^= column_cells(std::countr_zero(odd_threats) / 7) & later;
    }
    // The game ends at a threat in a claimed cell, so nothing above it is reached.
    const Cells fatal = position.their_threats & claimed;
    const Cells stops = fatal | bottom_row << rows;
    const Cells reached = (stops - bottom_row) & ~stops;
    const Cells theirs = (position.mine ^ position.taken) | claimed;
    if (has_four(reached & ~theirs)) return none;
    if (fatal != 0) return static_cast<Score>(-win_after(count_cells(reached)));
    return has_four(theirs) ? -point : 0;
  }

  /// Threats count most, and then the lines through the cell. The weights were fitted by counting nodes.
  static int promise(const Position& position, const Position& next, int place) {
    static constexpr std::array<std::uint8_t, 49> worth = [] {
      std::array<std::uint8_t, 49> table{};
      for (int at = 0; at < 49; ++at) {
        const int column = std::min(at / 7, 6 - at / 7);
        const int row = std::max(0, std::min(at % 7, 5 - at % 7));
        constexpr int lines[4][3] = {{3, 4, 5}, {4, 6, 8}, {5, 8, 11}, {7, 10, 13}};
        table[at] = static_cast<std::uint8_t>(lines[column][row] + 10 * column + 10 * (at % 7 % 2));
      }
      return table;
    }();
    const Cells threats = next.their_threats;
    const int forces = (threats & next.playable()) != 0 ? 37 : 0;
    const int spoils_a_threat = (position.my_threats >> place & 2) != 0 ? 200 : 0;
    return 100 * count_cells(threats & ~(position.their_threats << 1)) + worth[place] + forces - spoils_a_threat;
  }
};

}  // namespace orienteer::games::connect_four
