#include "input/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

namespace orienteer::input {

std::optional<double> styled_number(std::string_view text) {
  constexpr std::size_t longest = 100;
  const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 && byte != 'e' && byte != 'E'; };
  if (text.size() > longest || std::ranges::any_of(text, is_letter)) return std::nullopt;
  std::string plain = with_plain_marks(text);
  if (const std::size_t first = plain.find_first_of(",. '"); first != std::string::npos) {
    const char mark = plain[first];
    const bool groups = mark == ' ' || mark == '\'' || plain.find_first_of(",.", first + 1) != std::string::npos;
    if (groups && first - std::min(first, plain.find_first_not_of("+-")) - 1 >= 3) return std::nullopt;
    for (std::size_t at = first; groups && at < plain.size() && plain[at] == mark; at += 3) {
      plain.erase(at, 1);
      if (std::min(plain.size(), plain.find_first_not_of("0123456789", at)) != at + 3) return std::nullopt;
    }
  }
  std::ranges::replace(plain, ',', '.');
  return number_in<double>(plain);
}

std::string_view without_zero_decimals(std::string_view text) {
  const std::size_t point = text.find_first_not_of("0123456789");
  const bool is_whole = point != 0 && point < text.size() - 1 && text[point] == '.' &&
                        text.find_first_not_of('0', point + 1) == std::string_view::npos;
  return is_whole ? text.substr(0, point) : text;
}

std::string without_exponents(std::string text) {
  constexpr std::size_t longest_mantissa = 24;
  std::string plain;
  std::size_t copied = 0;
  for (std::size_t plus = text.find("+0"); plus != std::string::npos; plus = text.find("+0", plus + 1)) {
    if (plus < copied + 2 || std::toupper(static_cast<unsigned char>(text[plus - 1])) != 'E') continue;
    const std::size_t reach = std::min(plus - 1 - copied, longest_mantissa);
    const std::string_view before = std::string_view(text).substr(plus - 1 - reach, reach);
    const std::size_t first = plus - 1 - reach + (before.find_last_not_of("0123456789.") + 1);
    const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789", plus + 1));
    const double number = number_in<double>(std::string_view(text).substr(first, end - first)).value_or(0.5);
    if (number != std::floor(number) || number > 1e15) continue;
    plain.append(text, copied, first - copied).append(std::to_string(static_cast<long long>(number)));
    copied = end;
  }
  return copied == 0 ? std::move(text) : std::move(plain.append(text, copied));
}

std::string with_plain_marks(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> plain_forms[] = {
      {"→", "->"}, {"⇒", "->"},     {"−", "-"},      {"–", "-"},     {"、", ","}, {"。", "."},
      {"·", "."},  {"【", "["},     {"】", "]"},     {"“", "\""},    {"”", "\""}, {"∧", "&"},
      {"∨", "|"},  {"\u3000", " "}, {"\u00A0", " "}, {"\u202F", " "}};
  std::string plain;
  while (!text.empty()) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    std::size_t length = 1;
    if (byte(0) < 0x80) {
      plain += text[0];
    } else if (text.size() > 2 && text >= "！" && text < "｟") {
      plain += static_cast<char>(0x20 + (byte(1) - 0xBC) * 64 + (byte(2) - 0x80));
      length = 3;
    } else {
      const auto* form =
          std::ranges::find_if(plain_forms, [&](const auto& each) { return text.starts_with(each.first); });
      const bool is_known = form != std::end(plain_forms);
      length = is_known ? form->first.size() : 1;
      plain += is_known ? form->second : text.substr(0, 1);
    }
    text.remove_prefix(length);
  }
  return plain;
}

std::string in_capitals(std::string_view word) {
  std::string capitals(word);
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return capitals;
}

bool starts_with_formula_error(std::string_view text) {
  constexpr std::string_view errors[] = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
  return text.starts_with('#') &&
         std::ranges::any_of(errors, [&](std::string_view error) { return text.starts_with(error); });
}

}  // namespace orienteer::input
