#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/tiles/reading/tokens.hpp"

namespace orienteer::tiles {

/// A line with squares on it, or the part of one that follows a label.
struct Line {
  int number = 0;
  std::span<const Token> tokens;  ///< The last ends a row. Only a label's line can be empty.
  std::optional<Token::Kind> label;
  bool has_blank = false;
};

/// A text without its comments, titles and empty lines, and with the conventions that hold throughout it.
class Document {
 public:
  explicit Document(std::string_view text);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  [[nodiscard]] bool has_labels() const { return has_labels_; }
  [[nodiscard]] const std::optional<std::string_view>& first_word() const { return first_word_; }
  /// One square a character, as in "283164705".
  [[nodiscard]] bool is_compact() const { return is_compact_; }

  struct Title {
    int line;
    std::string_view first_word;
  };
  /// The first line of mere text below a line with squares.
  [[nodiscard]] const std::optional<Title>& late_title() const { return late_title_; }

 private:
  void add_line(int number, std::span<Token> tokens);
  void decide_conventions(std::span<const std::span<Token>> lines);

  std::string text_;
  std::vector<Token> tokens_;
  std::vector<Line> lines_;
  std::optional<Title> late_title_;
  std::optional<std::string_view> first_word_;
  bool has_labels_ = false;
  bool is_compact_ = true;
  bool empty_cells_are_blank_ = true;
};

}  // namespace orienteer::tiles
