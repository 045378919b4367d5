#include "input/board_lines.hpp"

#include <array>
#include <ranges>

namespace orienteer::input {
namespace {

using Label = BoardLine::Label;
enum class Kind : std::uint8_t { letter, square, separator };
using Kinds = std::array<Kind, 256>;

void split_line(std::string_view line, const Kinds& kinds, std::vector<BoardToken>& tokens) {
  const auto kind_of = [&](unsigned char character) { return kinds[character]; };
  bool is_field_empty = true;
  bool has_fields = false;
  while (!line.empty() && !line.starts_with("//") && (line[0] != '#' || starts_with_formula_error(line))) {
    if (kind_of(line[0]) == Kind::separator) {
      const bool ends_field = line[0] == ',' || line[0] == ';' || line[0] == '\t';
      if (ends_field && std::exchange(is_field_empty, true)) tokens.emplace_back();
      has_fields |= ends_field;
      if (line[0] != ' ' && !tokens.empty()) tokens.back().ends_row |= contains("/;:)]}", line[0]);
      line.remove_prefix(1);
      continue;
    }
    // A hyphen that is no square parts numbers, but belongs to a word or to a negative number.
    std::string_view::iterator end =
        std::ranges::find_if(line, [&](char each) { return kind_of(each) != Kind::square; });
    const bool is_word = end != line.end() && kind_of(*end) == Kind::letter && (*end != '-' || end == line.begin());
    if (is_word) end = std::ranges::find(line, Kind::separator, kind_of);
    const std::string_view text(line.begin(), end);
    const bool is_hexadecimal =
        is_word && text.size() >= 12 && text.size() <= 16 && std::ranges::count_if(text, is_digit) >= 9;
    if (!is_word || text.find_first_not_of('-') != npos) tokens.push_back({text, is_word && !is_hexadecimal});
    line.remove_prefix(text.size() + (end != line.end() && *end == '-' ? 1 : 0));
    is_field_empty = false;
  }
  if (has_fields && is_field_empty) tokens.emplace_back();
}

Label label_of(const BoardToken& token) {
  if (!token.is_word) return Label::none;
  if (is_word(token.text, "start|initial|s 0") || has_word(token.text.substr(0, 6), "初始|起始|开始|初态"))
    return Label::start;
  return is_word(token.text, "goal|target|sg|s g") || has_word(token.text.substr(0, 6), "目标|终态") ? Label::goal
                                                                                                     : Label::none;
}

/// A title or a header row. When in doubt it is not, since a mistyped board must never be skipped.
bool is_title(const BoardLine& line) {
  const auto words = std::ranges::count_if(line.tokens, &BoardToken::is_word);
  if (words == 0) return false;
  const auto numbers = std::ssize(line.tokens) - words - std::ranges::count(line.tokens, "", &BoardToken::text);
  const auto resembles_board = [&](const BoardToken& token) {
    const auto digits = std::ranges::count_if(token.text, is_digit);
    const bool is_compact = digits >= 5 ? digits + 1 >= std::ssize(token.text)
                                        : std::ranges::is_permutation(token.text, std::string_view("0123"));
    return (is_compact && words <= 2 && numbers <= 1) || (!token.is_word && token.text.size() >= 16);
  };
  if (std::ranges::any_of(line.tokens, resembles_board)) return false;
  return words >= numbers || is_word(line.tokens[0].text, "id|编号") ||
         (line.tokens[0].is_word && words >= 2 && numbers <= 2 * words + 2);
}

/// Cuts a line at each label, of which "Start state S0" is one.
void cut_at_labels(std::vector<BoardLine>& parts) {
  for (const BoardToken& token : std::exchange(parts[0].tokens, {})) {
    if (token.text == "array") continue;  // NumPy prints a board as array([[...]]).
    const Label label = label_of(token);
    const bool follows_label = parts.back().label != Label::none && parts.back().tokens.empty();
    if (follows_label && (label == parts.back().label || is_word(token.text, "state|board|状态"))) continue;
    label == Label::none ? parts.back().tokens.push_back(token) : parts.push_back({parts[0].number, label});
  }
}

/// By default pandas numbers the rows as well as the columns, and then the first line is ",0,1,2" and so on.
bool begins_with_index_header(std::string_view text) {
  if (text.empty() || !contains(",;\t", text[0])) return false;
  const char separator = text[0];
  text.remove_prefix(1);
  std::vector<std::string_view> cells;
  for (const auto cell : std::views::split(trimmed(take_line(text)), separator)) cells.emplace_back(cell);
  // Further columns may be empty or have names. No symbol of a board is as long as a name.
  while (!cells.empty() && (cells.back().empty() || cells.back().size() > 2)) cells.pop_back();
  return counts_from_zero(cells);
}

}  // namespace

BoardLines::BoardLines(std::string_view text, const Source& source, std::string_view blank_marks)
    : plain(with_plain_integers(with_plain_marks(text))) {
  Kinds kinds{};
  for (const unsigned char character : std::string_view(" \t\v\f,;/:=|!+()[]{}\"'`#"))
    kinds[character] = Kind::separator;
  for (const unsigned char character : "0123456789" + std::string(blank_marks)) kinds[character] = Kind::square;
  const bool has_index = begins_with_index_header(plain);
  std::vector<BoardToken> tokens;
  std::vector<BoardLine> parts;
  std::string_view rest = plain;
  for (int number = 1; !rest.empty(); ++number, tokens.clear()) {
    const std::string_view line = take_line(rest);
    if (has_index && number == 1) continue;
    split_line(has_index ? line.substr(line.find(plain[0]) + 1) : line, kinds, tokens);
    parts.clear();
    parts.push_back({number, Label::none, tokens});
    const auto word = std::ranges::find_if(tokens, &BoardToken::is_word);
    if (word != tokens.end()) cut_at_labels(parts);
    if (word != tokens.end() && first_word.empty()) first_word = word->text;
    if (word != tokens.end() && std::ranges::any_of(parts, is_title)) {
      if (!lines.empty() && late_title.first == 0) late_title = {number, word->text};
      source.skip(number);
      continue;
    }
    for (BoardLine& part : parts) {
      if (part.label != Label::none || !part.tokens.empty()) lines.push_back(std::move(part));
    }
  }
  std::vector<std::string_view> cells;
  if (!lines.empty()) std::ranges::transform(lines[0].tokens, std::back_inserter(cells), &BoardToken::text);
  numbers_columns = !has_index && counts_from_zero(cells) && cells[1].data()[-1] != ' ';
}

}  // namespace orienteer::input
