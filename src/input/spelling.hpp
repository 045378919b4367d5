#pragma once

// The different ways in which people write the same word or number.

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace orienteer::input {

/// Nothing unless the whole text is such a number.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A number with full-width digits, a decimal comma or its thousands apart, as "1 200,5". A lone comma is a decimal
/// mark.
std::optional<double> styled_number(std::string_view text);

/// "7" for "7.0", as data frames save whole numbers. Any other text is left as it is.
std::string_view without_zero_decimals(std::string_view text);

/// With "15" for each "1.500e+01", as NumPy saves whole numbers.
std::string without_exponents(std::string text);

/// With full-width letters, digits and punctuation, typographic quotes, minus signs and arrows as ASCII has them.
std::string with_plain_marks(std::string_view text);

std::string in_capitals(std::string_view word);

/// Whether the text starts with what a spreadsheet writes for a failed formula, which must not pass for a comment.
bool starts_with_formula_error(std::string_view text);

}  // namespace orienteer::input
