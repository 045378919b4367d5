#pragma once

#include <compare>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "orienteer/solvers/strategy.hpp"

namespace orienteer::tiles {

/// 0 is the blank.
using Tile = std::uint16_t;

inline constexpr int max_squares = 65536;

/// Where the blank goes, in the order that a search tries them by default.
inline constexpr std::string_view move_letters = "LURD";
inline constexpr int direction_count = 4;
inline constexpr int no_square = -1;

/// Squares are numbered from 0, row by row.
struct Shape {
  int rows = 0;
  int columns = 0;

  [[nodiscard]] constexpr int squares() const { return rows * columns; }

  /// The square next to `square` in a direction of move_letters, or no_square.
  [[nodiscard]] constexpr int neighbour(int square, int direction) const {
    const int row = square / columns + (direction == 3 ? 1 : 0) - (direction == 1 ? 1 : 0);
    const int column = square % columns + (direction == 2 ? 1 : 0) - (direction == 0 ? 1 : 0);
    return row < 0 || row >= rows || column < 0 || column >= columns ? no_square : row * columns + column;
  }

  auto operator<=>(const Shape&) const = default;
};

/// Throws InputError unless the shape has from 2 to max_squares squares.
void check_shape(Shape shape);

/// As "4x4".
std::string to_string(Shape shape);

enum class NamedGoal : std::uint8_t { blank_last, blank_first, spiral };

inline constexpr Named<NamedGoal> goal_names[] = {
    {"blank-last", NamedGoal::blank_last}, {"blank-first", NamedGoal::blank_first}, {"spiral", NamedGoal::spiral}};

/// A shape that holds the blank and each tile once.
class Board {
 public:
  /// Throws InputError, naming any tile that is repeated, missing or too large.
  Board(Shape shape, std::vector<Tile> tiles);
  Board(Shape shape, NamedGoal goal);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] int blank() const { return blank_; }

  /// Moves the blank as a letter of move_letters says, and returns the tile that slid. Throws InputError if
  /// there is no such move.
  Tile move(char letter);

  bool operator==(const Board&) const = default;

 private:
  Shape shape_;
  int blank_ = 0;
  std::vector<Tile> tiles_;
};

/// As "2 8 3/1 6 4/7 0 5".
std::string to_string(const Board& board);

/// Named by its digits, as "283164705", or as to_string() has it if a tile needs two.
Look look_of(const Board& board);

/// Decided by parity, without search. Throws InputError if the shapes differ.
bool can_reach(const Board& start, const Board& goal);

/// Uniformly one of the boards that can reach `goal`. A seed gives the same boards on every platform.
Board random_board(const Board& goal, std::mt19937_64& random);

}  // namespace orienteer::tiles
