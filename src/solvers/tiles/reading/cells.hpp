#pragma once

// Making a board of tokens that are known to be meant as one.

#include <optional>
#include <span>

#include "orienteer/solvers/tiles/board.hpp"
#include "solvers/tiles/reading/tokens.hpp"

namespace orienteer::tiles {

/// Tiles as written, before any check that they make a board.
struct Cells {
  /// `compact` means one square a character, and then each token is a row.
  Cells(std::span<const Token> tokens, bool compact);

  /// The rows as written. With none, the shape `given` if it has as many squares, or else a square one.
  [[nodiscard]] std::optional<Shape> shape(std::optional<Shape> given) const;

  /// Whether each number from 0 up is there once.
  [[nodiscard]] bool is_complete() const;

  /// Throws InputError if it is not one, or not of the shape given.
  [[nodiscard]] Board board(std::optional<Shape> given) &&;

  std::vector<Tile> tiles;
  int rows = 0;
  int columns = 0;     ///< Of the first row.
  int uneven_row = 0;  ///< The first of another length, counted from 1.
  int uneven_length = 0;
};

}  // namespace orienteer::tiles
