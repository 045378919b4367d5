#pragma once

// The words of one line of a board file, whatever separates them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orienteer::tiles {

struct Token {
  enum class Kind : std::uint8_t {
    cells,  ///< Digits and marks for the blank: one square, or in compact writing one square a character.
    empty,  ///< Nothing between two delimiters, as a spreadsheet saves an empty cell.
    word,
    start_label,
    goal_label,
  };

  [[nodiscard]] bool is_label() const { return kind == Kind::start_label || kind == Kind::goal_label; }

  std::string_view text;
  Kind kind = Kind::cells;
  bool ends_row = false;      ///< A slash, a semicolon or a closing bracket follows.
  bool before_colon = false;  ///< Which marks an id.
};

inline bool is_blank_mark(char character) {
  return std::string_view("_xX.*").find(character) != std::string_view::npos;
}

/// Turns full-width digits and punctuation into ASCII, and the lines of drawn boxes into spaces.
std::string with_plain_punctuation(std::string_view text);

/// Appends the tokens of a line of plain punctuation, up to any comment.
void split_line(std::string_view line, std::vector<Token>& tokens);

}  // namespace orienteer::tiles
