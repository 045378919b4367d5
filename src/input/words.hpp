#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "input/spelling.hpp"
#include "input/text_file.hpp"

namespace orienteer::input {

/// Reads formats that are keywords and numbers, a word at a time, and knows the line that it is on.
class Words {
 public:
  /// Any of `gaps` separates words. A line that starts with # is a comment. The text must outlive the reader.
  Words(std::string_view text, std::string source, std::string_view gaps)
      : text_(text), source_(std::move(source)), gaps_(gaps) {}

  /// Goes to the next line that has a word. False at the end.
  bool next_line() {
    for (rest_ = {}; !text_.empty(); rest_ = {}) {
      rest_ = take_line(text_);
      ++lines_read_;
      if (is_line_over() || rest_.starts_with('#')) continue;
      line_ = lines_read_;
      return true;
    }
    return false;
  }

  bool is_line_over() {
    while (const std::size_t gap = gap_at(0)) rest_.remove_prefix(gap);
    return rest_.empty();
  }

  /// The next word of this line, or nothing at its end.
  std::string_view peek() {
    std::size_t length = is_line_over() ? 0 : 1;
    while (length < rest_.size() && gap_at(length) == 0) ++length;
    return rest_.substr(0, length);
  }

  std::string_view take() {
    const std::string_view word = peek();
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string_view rest_of_line() { return is_line_over() ? std::string_view() : rest_; }

  /// Throws InputError, naming the word as `what`, if it is missing or not such a number.
  template <class Number>
  Number take_number(std::string_view what) {
    const std::string_view word = take();
    if (const auto value = number_in<Number>(std::integral<Number> ? without_zero_decimals(word) : word)) return *value;
    if (word.empty()) fail("the " + std::string(what) + " is missing");
    fail("the " + std::string(what) + " " + quoted(word) + " is not a " + (std::integral<Number> ? "whole " : "") +
         "number");
  }

  /// Of the last line that had a word.
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[noreturn]] void fail(std::string_view cause) const { fail_at(source_, line_, cause); }

 private:
  /// The length of the separator there, or 0.
  [[nodiscard]] std::size_t gap_at(std::size_t at) const {
    if (at == rest_.size() || (rest_[at] >= '0' && rest_[at] <= '9')) return 0;
    if (rest_.substr(at).starts_with("\u00A0")) return 2;
    if (rest_.substr(at).starts_with("\u3000")) return 3;
    return gaps_.find(rest_[at]) != std::string_view::npos ? 1 : 0;
  }

  std::string_view text_;
  std::string_view rest_;
  std::string source_;
  std::string_view gaps_;
  int lines_read_ = 0;
  int line_ = 1;
};

}  // namespace orienteer::input
