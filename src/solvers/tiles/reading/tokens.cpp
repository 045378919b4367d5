#include "solvers/tiles/reading/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>
#include "input/spelling.hpp"

namespace orienteer::tiles {
namespace {

using Kind = Token::Kind;

bool is_digit(char character) { return character >= '0' && character <= '9'; }
bool is_among(char character, std::string_view set) { return set.find(character) != std::string_view::npos; }

constexpr std::array<bool, 256> separators = [] {
  std::array<bool, 256> table{};
  for (const char character : std::string_view(" \t\v\f,;/:=|+()[]{}\"'`#"))
    table[static_cast<unsigned char>(character)] = true;
  return table;
}();

bool is_separator(char character) { return separators[static_cast<unsigned char>(character)]; }

/// The length of the first of `words` that `text` starts with as a whole word, in any letter case, or 0.
std::size_t leading_word(std::string_view text, std::initializer_list<std::string_view> words) {
  const auto lower = [](char character) { return std::tolower(static_cast<unsigned char>(character)); };
  for (const std::string_view word : words) {
    if (!std::ranges::equal(text.substr(0, word.size()), word, {}, lower, lower)) continue;
    const bool is_chinese = static_cast<unsigned char>(word.front()) > 0x7FU;
    if (is_chinese || text.size() == word.size() || is_separator(text[word.size()])) return word.size();
  }
  return 0;
}

/// Sixteen squares or a few less in one word, with letters for the tiles from 10 up.
bool is_hexadecimal_board(std::string_view text) {
  const auto is_square = [](char character) {
    return std::isxdigit(static_cast<unsigned char>(character)) != 0 || is_blank_mark(character);
  };
  return text.size() >= 12 && text.size() <= 16 && std::ranges::all_of(text, is_square) &&
         std::ranges::count_if(text, is_digit) >= 9;
}

Token first_token(std::string_view rest, bool after_label) {
  if (!is_digit(rest.front())) {
    if (const auto size = leading_word(rest, {"start", "initial", "s0", "s_0", "初始", "起始", "开始", "初态"})) {
      return {rest.substr(0, size), Kind::start_label};
    }
    if (const auto size = leading_word(rest, {"goal", "target", "sg", "s_g", "目标", "终态"})) {
      return {rest.substr(0, size), Kind::goal_label};
    }
    if (const auto size = leading_word(rest, {"state", "board", "状态"}); size != 0 && after_label) {
      return {rest.substr(0, size), Kind::word};
    }
  }
  // A hyphen parts numbers, but belongs to a word or to a negative number.
  const std::size_t hyphen = rest.find_first_not_of("0123456789");
  const bool hyphen_parts = hyphen != std::string_view::npos && hyphen > 0 && rest[hyphen] == '-';
  const std::string_view text(rest.begin(),
                              hyphen_parts ? rest.begin() + hyphen : std::ranges::find_if(rest, is_separator));
  const bool is_cells =
      std::ranges::all_of(text, [](char character) { return is_digit(character) || is_blank_mark(character); });
  return {text, is_cells || is_hexadecimal_board(text) ? Kind::cells : Kind::word};
}

char plain_form_of(char32_t character) {
  constexpr char32_t full_width_offset = 0xFEE0;
  if (character >= U'！' && character <= U'～') return static_cast<char>(character - full_width_offset);
  if (character == U'\u3000' || character == U'\u00A0' || character == U'\uFEFF' ||
      (character >= U'─' && character <= U'╿'))
    return ' ';
  constexpr std::pair<char32_t, char> others[] = {{U'、', ','}, {U'【', '['}, {U'】', ']'}, {U'□', '_'},
                                                  {U'×', 'x'},  {U'“', '"'},  {U'”', '"'},  {U'₀', '0'}};
  for (const auto& [wide, plain] : others) {
    if (wide == character) return plain;
  }
  return '\0';
}

}  // namespace

std::string with_plain_punctuation(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    // Every character that is replaced takes two or three bytes.
    const auto first = static_cast<unsigned char>(text[at]);
    const std::size_t more = first >> 4 == 0xEU ? 2 : first >> 5 == 0x6U ? 1 : 0;
    char replacement = '\0';
    if (more != 0 && at + more < text.size()) {
      char32_t character = first & (0x3FU >> more);
      for (const char byte : text.substr(at + 1, more))
        character = character << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
      replacement = plain_form_of(character);
    }
    plain += replacement == '\0' ? text[at] : replacement;
    if (replacement != '\0') at += more;
  }
  return plain;
}

void split_line(std::string_view line, std::vector<Token>& tokens) {
  const std::size_t first = tokens.size();
  bool field_is_empty = true;
  bool has_fields = false;
  for (std::size_t at = 0; at < line.size() && (line[at] != '#' || input::starts_with_formula_error(line.substr(at))) &&
                           line.substr(at, 2) != "//";) {
    const char character = line[at];
    const bool negative =
        character == '-' && at + 1 < line.size() && is_digit(line[at + 1]) && (at == 0 || is_separator(line[at - 1]));
    if (!is_separator(character) && (character != '-' || negative)) {
      const bool after_label = tokens.size() > first && tokens.back().is_label();
      const Token token = first_token(line.substr(at), after_label);
      // "Start state S0" is one label.
      const bool continues_label = after_label && (token.kind == tokens.back().kind ||
                                                   leading_word(token.text, {"state", "board", "状态"}) != 0);
      if (!continues_label) tokens.push_back({input::without_zero_decimals(token.text), token.kind});
      at += token.text.size();
      field_is_empty = false;
      continue;
    }
    if (is_among(character, ",;\t")) {
      if (field_is_empty) tokens.push_back({"_", Kind::empty});
      field_is_empty = has_fields = true;
    }
    if (tokens.size() > first) {
      tokens.back().ends_row |= is_among(character, "/;)]}");
      tokens.back().before_colon |= character == ':';
    }
    ++at;
  }
  if (has_fields && field_is_empty) tokens.push_back({"_", Kind::empty});
}

}  // namespace orienteer::tiles
