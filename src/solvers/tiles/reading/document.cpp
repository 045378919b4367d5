#include "solvers/tiles/reading/document.hpp"

#include <algorithm>
#include <cctype>

#include "input/spelling.hpp"
#include "input/text_file.hpp"

namespace orienteer::tiles {
namespace {

using Kind = Token::Kind;

bool is_cells(const Token& token) { return token.kind == Kind::cells; }
bool is_word(const Token& token) { return token.kind == Kind::word; }
bool is_empty(const Token& token) { return token.kind == Kind::empty; }

bool is_blank_character(char character) { return character == '0' || is_blank_mark(character); }

/// A whole board in one word, perhaps mistyped.
bool resembles_compact_board(const Token& token) {
  const auto digits = std::ranges::count_if(token.text, [](unsigned char byte) { return std::isdigit(byte) != 0; });
  return digits >= 5 && digits + 1 >= std::ssize(token.text);
}

/// A title or a header row. When in doubt it is not, since a mistyped board must never be passed over.
bool is_mere_text(std::span<const Token> tokens) {
  const auto words = std::ranges::count_if(tokens, is_word);
  if (words == 0) return false;
  const Token& first = *std::ranges::find_if_not(tokens, is_empty);
  if (first.text == "id" || first.text == "ID" || first.text == "Id" || first.text == "编号") return true;
  const auto numbers = std::ranges::count_if(tokens, is_cells);
  if (words <= 2 && numbers <= 1 && std::ranges::any_of(tokens, resembles_compact_board)) return false;
  if (words == 1 && numbers == 1 && is_word(first)) {
    const std::string_view number = std::ranges::find_if(tokens, is_cells)->text;
    return number.size() != 4 || !std::ranges::all_of(std::string_view("123"), [&](char tile) {
             return number.find(tile) != std::string_view::npos;
           });
  }
  return words >= numbers || (words >= 2 && !is_cells(first) && numbers <= 2 * words + 2);
}

}  // namespace

Document::Document(std::string_view text) : text_(input::without_exponents(with_plain_punctuation(text))) {
  struct Extent {
    int number;
    std::size_t first;
    std::size_t count;
  };
  std::vector<Extent> extents;
  std::string_view rest = text_;
  for (int number = 1; !rest.empty(); ++number) {
    const std::size_t first = tokens_.size();
    split_line(input::take_line(rest), tokens_);
    const auto tokens = std::span(tokens_).subspan(first);
    const auto word = std::ranges::find_if(tokens, is_word);
    if (word != tokens.end() && !first_word_) first_word_ = word->text;
    const bool is_title = is_mere_text(tokens);
    if (is_title && !extents.empty() && !late_title_) late_title_ = {number, word->text};
    if (is_title || std::ranges::all_of(tokens, is_empty)) {
      tokens_.resize(first);
    } else {
      extents.push_back({number, first, tokens.size()});
    }
  }
  std::vector<std::span<Token>> lines;
  lines.reserve(extents.size());
  for (const Extent& extent : extents) lines.push_back(std::span(tokens_).subspan(extent.first, extent.count));
  decide_conventions(lines);
  for (std::size_t at = 0; at < lines.size(); ++at) add_line(extents[at].number, lines[at]);
}

void Document::decide_conventions(std::span<const std::span<Token>> lines) {
  bool zero_padded = false;
  bool has_blank_token = false;
  for (const std::span<Token> line : lines) {
    const bool may_have_id = std::ranges::count_if(line, is_cells) > 1;
    const Token* first = &*std::ranges::find_if_not(line, is_empty);
    for (const Token& token : line) {
      if (!is_cells(token)) continue;
      const bool is_blank = std::ranges::all_of(token.text, is_blank_character);
      has_blank_token |= is_blank;
      if (may_have_id && &token == first) continue;
      zero_padded |= is_blank;
      is_compact_ &= token.text.size() > 1;
    }
  }
  is_compact_ &= !zero_padded;
  empty_cells_are_blank_ = !is_compact_ && !has_blank_token;
}

void Document::add_line(int number, std::span<Token> tokens) {
  if (!empty_cells_are_blank_) tokens = {tokens.begin(), std::remove_if(tokens.begin(), tokens.end(), is_empty)};
  while (!tokens.empty()) {
    Line line{.number = number, .tokens = {}, .label = {}};
    if (tokens.front().is_label()) {
      line.label = tokens.front().kind;
      has_labels_ = true;
      tokens = tokens.subspan(1);
    }
    const std::span<Token> squares(tokens.begin(), std::ranges::find_if(tokens, &Token::is_label));
    tokens = tokens.subspan(squares.size());
    if (!std::ranges::all_of(squares, is_empty)) {
      // In a file saved with semicolons, they are between squares.
      if (std::all_of(squares.begin(), squares.end() - 1, [](const Token& token) { return token.ends_row; })) {
        for (Token& token : squares) token.ends_row = false;
      }
      squares.back().ends_row = true;
      line.tokens = squares;
    }
    line.has_blank = std::ranges::any_of(line.tokens, [&](const Token& token) {
      return is_compact_ || (line.tokens.size() == 1 && token.text.size() >= 4)
                 ? std::ranges::any_of(token.text, is_blank_character)
                 : std::ranges::all_of(token.text, is_blank_character);
    });
    lines_.push_back(line);
  }
}

}  // namespace orienteer::tiles
