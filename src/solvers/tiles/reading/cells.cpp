#include "solvers/tiles/reading/cells.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "input/text_file.hpp"
#include "orienteer/core/error.hpp"

namespace orienteer::tiles {
namespace {

Tile tile_of(std::string_view text, int base) {
  if (is_blank_mark(text.front()) && text.find_first_not_of(text.front()) == std::string_view::npos) return 0;
  Tile tile = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), tile, base);
  if (error != std::errc() || end != text.data() + text.size())
    throw InputError(input::quoted(text) + " is not a tile");
  return tile;
}

}  // namespace

Cells::Cells(std::span<const Token> tokens, bool compact) {
  // Whatever the rest of the file does, one long word can only be a whole board.
  compact |= tokens.size() == 1 && tokens.front().text.size() >= 4;
  tiles.reserve(compact && tokens.size() == 1 ? tokens.front().text.size() : tokens.size());
  int length = 0;
  for (const Token& token : tokens) {
    const bool by_character = compact && token.kind != Token::Kind::word;
    for (std::size_t at = 0; at < (by_character ? token.text.size() : 1); ++at, ++length) {
      tiles.push_back(by_character ? tile_of(token.text.substr(at, 1), 16) : tile_of(token.text, 10));
    }
    if (!compact && !token.ends_row && &token != &tokens.back()) continue;
    if (++rows == 1) columns = length;
    if (length != columns && uneven_row == 0) {
      uneven_row = rows;
      uneven_length = length;
    }
    length = 0;
  }
}

std::optional<Shape> Cells::shape(std::optional<Shape> given) const {
  if (uneven_row != 0) return std::nullopt;
  if (rows > 1 && columns > 1) return Shape{rows, columns};
  // In one column, the separator was between squares and not rows, as in "2;8;3;1;6;4;7;0;5".
  if (given) return given->squares() == std::ssize(tiles) ? given : std::nullopt;
  const auto side = static_cast<int>(std::lround(std::sqrt(tiles.size())));
  return side > 1 && side * side == std::ssize(tiles) ? std::optional(Shape{side, side}) : std::nullopt;
}

bool Cells::is_complete() const {
  std::vector<bool> seen(tiles.size());
  for (const Tile tile : tiles) {
    if (tile >= seen.size() || seen[tile]) return false;
    seen[tile] = true;
  }
  return true;
}

Board Cells::board(std::optional<Shape> given) && {
  if (uneven_row != 0) {
    throw InputError(fmt::format("row {} has {} squares, but the first has {}", uneven_row, uneven_length, columns));
  }
  const std::optional<Shape> found = shape(given);
  if (!found && given) {
    throw InputError(
        fmt::format("a {} board has {} squares, but this has {}", to_string(*given), given->squares(), tiles.size()));
  }
  if (!found) {
    throw InputError(
        fmt::format("{} squares do not make a square board; add what is missing, put / between the rows, "
                    "or give --size ROWSxCOLS",
                    tiles.size()));
  }
  if (given && found != given) {
    throw InputError(fmt::format("this board is {}, but should be {}", to_string(*found), to_string(*given)));
  }
  return {*found, std::move(tiles)};
}

}  // namespace orienteer::tiles
