#include "input/table.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <utility>

#include "input/spelling.hpp"
#include "input/text_file.hpp"

namespace orienteer::input {
namespace {

constexpr std::string_view spaces = " ";
constexpr auto none = std::string_view::npos;

bool is_space(char character) { return character == ' ' || character == '\t'; }

/// A table of costs may mark its walls with #, so there only one that has words after it starts a comment.
bool has_words(std::string_view text) { return text.find_first_not_of("#xX@0123456789.,;|-inf \t") != none; }

bool is_comment(std::string_view line, bool hash_is_cell) {
  if (line.starts_with('#')) return !starts_with_formula_error(line) && (!hash_is_cell || has_words(line));
  return line.starts_with('%') || line.starts_with("//");
}

/// "Gate #3" is a name, but "A B 3 # a note" ends in a comment.
std::string_view without_comment(std::string_view line, std::string_view separator, bool hash_is_cell) {
  std::ptrdiff_t quotes = 0;
  for (std::size_t last = 0, at = line.find('#'); at != none; last = at, at = line.find('#', at + 1)) {
    quotes += std::count(line.begin() + last, line.begin() + at, '"');
    const std::string_view after = line.substr(at + 1);
    const bool numbers_a_name =
        separator != spaces && !after.empty() && std::isdigit(static_cast<unsigned char>(after[0])) != 0;
    if (at > 0 && line[at - 1] == ' ' && !numbers_a_name &&
        (!hash_is_cell || has_words(after.substr(0, after.find('#')))) && quotes % 2 == 0 &&
        !starts_with_formula_error(line.substr(at))) {
      return line.substr(0, at);
    }
  }
  return line;
}

std::optional<double> plain_number(std::string_view text) {
  // Whole numbers are the usual case, and several times quicker to read as such.
  if (const auto whole = number_in<std::uint32_t>(text)) return whole;
  return number_in<double>(text);
}

/// Whether the text has the mark between digits where it cannot be separating thousands.
bool shows_decimal(std::string_view text, char mark) {
  constexpr std::string_view digits = "0123456789";
  for (std::size_t at = text.find(mark); at != none; at = text.find(mark, at + 1)) {
    const std::size_t before = at - (text.substr(0, at).find_last_not_of(digits) + 1);
    const std::size_t after = std::min(text.size(), text.find_first_not_of(digits, at + 1)) - at - 1;
    if (before > 0 && after > 0 && (after != 3 || before > 3 || text[at - before] == '0')) return true;
  }
  return false;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  for (std::size_t length = none; std::exchange(length, text.size()) != text.size();) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    if (text.empty() || static_cast<unsigned char>(text.front() | text.back()) < 0x80U) break;
    for (const std::string_view wide : {std::string_view("\u00A0"), std::string_view("\u3000")}) {
      if (text.starts_with(wide)) text.remove_prefix(wide.size());
      if (text.ends_with(wide)) text.remove_suffix(wide.size());
    }
  }
  return text;
}

Table::Table(std::string_view text, std::string source, std::size_t usual_width)
    : opening_(text.substr(0, 1U << 20)), rest_(text), source_(std::move(source)), hash_is_cell_(usual_width == 0) {
  separator_ = choose_separator(usual_width);
}

std::string_view Table::choose_separator(std::size_t usual_width) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = rest_; !rest.empty() && lines.size() < 100;) {
    const std::string_view line = take_line(rest);
    if (!trimmed(line).empty() && !is_comment(trimmed(line), hash_is_cell_))
      lines.push_back(without_comment(line, ",", hash_is_cell_));
  }
  std::vector<std::string_view> cells;
  const auto breaks_quotes = [&, all = lines](std::string_view separator) {
    return !std::ranges::all_of(all, [&](auto line) { return split(line, separator, cells); });
  };
  // Titles come first, so the later half has the say.
  lines.erase(lines.begin(), lines.begin() + std::ssize(lines) / 2);
  const auto mostly = [&](std::string_view separator, auto test) {
    return 2 * std::ranges::count_if(lines, [&](auto line) { return split(line, separator, cells) && test(); }) >=
           std::ssize(lines);
  };
  for (const std::string_view separator : {"\t", ";", ",", "，", "|"}) {
    if (!mostly(separator, [&] { return cells.size() > 1; })) continue;
    if (breaks_quotes(separator) && !breaks_quotes(",") && mostly(",", [&] { return cells.size() > 1; })) continue;
    const auto is_usual_row = [&] {
      return cells.size() == usual_width && (plain_number(cells.back()) || styled_number(cells.back()));
    };
    const auto is_narrow = [&] { return cells.size() < usual_width; };
    const auto has_lone_separator = [&] {
      return std::ranges::any_of(cells, [&](auto cell) { return cell.ends_with(separator); });
    };
    const bool spaces_fit =
        mostly(separator, is_narrow) && mostly(spaces, [&] { return is_usual_row() && !has_lone_separator(); });
    return spaces_fit ? spaces : separator;
  }
  return spaces;
}

bool Table::split(std::string_view line, std::string_view separator, std::vector<std::string_view>& cells) {
  cells.clear();
  if (line.find('"') != none && separator.size() == 1) return split_quoted(line, separator, cells);
  if (separator == spaces) {
    for (const char *at = line.data(), *const end = at + line.size();
         (at = std::find_if_not(at, end, is_space)) != end;) {
      const char* const first = std::exchange(at, std::find_if(at, end, is_space));
      cells.emplace_back(first, at);
    }
    return true;
  }
  while (true) {
    const std::size_t end = separator.size() == 1 ? line.find(separator.front()) : line.find(separator);
    cells.push_back(trimmed(line.substr(0, end)));
    if (end == none) return true;
    line.remove_prefix(end + separator.size());
  }
}

bool Table::split_quoted(std::string_view line, std::string_view separator, std::vector<std::string_view>& cells) {
  const std::size_t first = unquoted_.size();
  const auto keep = [](void* cell, std::size_t size, void* kept) {
    static_cast<std::deque<std::string>*>(kept)->emplace_back(static_cast<const char*>(cell), size);
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
  csv_set_delim(&parser, static_cast<unsigned char>(separator.front()));
  csv_set_space_func(&parser, [](unsigned char /*character*/) { return 0; });
  if (separator != spaces)
    csv_set_space_func(&parser, [](unsigned char character) { return character == ' ' ? 1 : 0; });
  const bool is_sound = csv_parse(&parser, line.data(), line.size(), keep, nullptr, &unquoted_) == line.size() &&
                        csv_fini(&parser, keep, nullptr, &unquoted_) == 0;
  csv_free(&parser);
  for (std::size_t at = first; at < unquoted_.size(); ++at) {
    if (separator != spaces || !unquoted_[at].empty()) cells.push_back(trimmed(unquoted_[at]));
  }
  return is_sound;
}

bool Table::split_with_line_breaks(std::string_view line, std::vector<std::string_view>& cells) {
  constexpr int most_breaks = 100;
  auto quotes = std::ranges::count(line, '"');
  for (int breaks = 0; quotes % 2 != 0 && breaks < most_breaks && !rest_.empty(); ++breaks, ++line_) {
    const std::string_view more = take_line(rest_);
    quotes += std::ranges::count(more, '"');
    line = {line.data(), more.data() + more.size()};
  }
  return separator_ != spaces && split(line, separator_, cells);
}

bool Table::next(Row& row) & {
  while (!rest_.empty()) {
    const std::string_view line = take_line(rest_);
    row.line = ++line_;
    if (is_comment(trimmed(line), hash_is_cell_)) continue;
    if (!split(without_comment(line, separator_, hash_is_cell_), separator_, row.cells) &&
        !split_with_line_breaks(line, row.cells))
      fail(row, "a quotation mark is out of place or left open");
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.empty()) continue;
    if (starts_with_formula_error(row.cells.front()))
      fail(row, "a formula has failed here: " + quoted(row.cells.front()));
    return true;
  }
  return false;
}

std::vector<Row> Table::peek(std::size_t count) & {
  const std::pair place(rest_, line_);
  std::vector<Row> rows;
  for (Row row; rows.size() < count && next(row);) rows.push_back(row);
  std::tie(rest_, line_) = place;
  return rows;
}

bool Table::reads_as_decimal(char mark) const {
  const auto is_shown = [&](char each) { return separator_.front() != each && shows_decimal(opening_, each); };
  std::optional<bool>& known = is_decimal_[mark == ',' ? 1 : 0];
  if (!known) known = is_shown(mark) || (!is_shown(mark == ',' ? '.' : ',') && (mark == ',') == (separator_ == ";"));
  return *known;
}

std::optional<double> Table::number(const Row& row, std::string_view cell) const {
  auto number = plain_number(cell);
  if (!number) number = styled_number(cell);
  const char mark = cell.size() > 4 ? cell[cell.size() - 4] : '0';
  if (number && (mark == '.' || mark == ',') && std::abs(*number) >= 1 && std::abs(*number) < 1000 &&
      !reads_as_decimal(mark)) {
    fail(row,
         quoted(cell) +
             " could have a decimal mark or a thousands separator; add a 0 to a decimal, or leave the separator out");
  }
  return number;
}

double Table::number_at(const Row& row, std::size_t column, std::string_view what) const {
  if (column >= row.cells.size() || row.cells[column].empty()) fail(row, fmt::format("the {} is missing", what));
  const auto found = number(row, row.cells[column]);
  if (!found || std::isnan(*found))
    fail(row, fmt::format("the {} {} is not a number", what, quoted(row.cells[column])));
  return *found;
}

void Table::fail(const Row& row, std::string_view cause) const { fail_at(source_, row.line, cause); }

bool has_word(std::string_view heading, std::initializer_list<std::string_view> words) {
  // With a space between words, in "fromCity" and "node1" as well.
  std::string spaced = " ";
  for (unsigned char last = 0; const char character : heading) {
    const auto byte = static_cast<unsigned char>(character);
    if ((std::isupper(byte) != 0 && std::islower(last) != 0) || (std::isdigit(byte) != 0 && std::isalpha(last) != 0))
      spaced += ' ';
    spaced += std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
    last = byte;
  }
  spaced += ' ';
  return std::ranges::any_of(words, [&](std::string_view word) {
    const bool is_chinese = static_cast<unsigned char>(word.front()) > 0x7FU;
    return is_chinese ? heading.find(word) != none : spaced.find(fmt::format(" {} ", word)) != none;
  });
}

std::vector<std::size_t> columns_named(const Row& header, std::initializer_list<std::string_view> words) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    if (has_word(header.cells[column], words)) columns.push_back(column);
  }
  return columns;
}

bool names_a_total(std::string_view cell) {
  constexpr std::string_view words[] = {"TOTAL", "TOTAL:", "TOTALS", "SUM", "合计", "总计"};
  return cell.size() <= 6 && std::ranges::count(words, in_capitals(cell)) != 0;
}

}  // namespace orienteer::input
