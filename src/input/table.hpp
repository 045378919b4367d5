#pragma once

// Rows of cells, as a spreadsheet or a person saves them.

#include <array>
#include <cstddef>
#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orienteer::input {

/// The limit on the files that graphs, maps and queries come from, once unpacked.
inline constexpr std::size_t max_data_bytes = std::size_t{2} << 30;

struct Row {
  int line = 0;
  std::vector<std::string_view> cells;  ///< Trimmed and unquoted. The last is not empty.
};

/// Reads one row after another, passing over empty lines and comments. The separator is decided once: a tab, a
/// semicolon, a comma, a bar, or else spaces.
class Table {
 public:
  /// `usual_width` settles lines that could be split in two ways, such as "A B 1,5". It is 0 for a grid of any
  /// width, where a lone # is a cell. The text must outlive the table.
  Table(std::string_view text, std::string source, std::size_t usual_width);

  /// False at the end. Cells stay valid for as long as the table.
  bool next(Row& row) &;

  /// Up to `count` rows, which next() will still give.
  std::vector<Row> peek(std::size_t count) &;

  /// Nothing if the cell is not a number. Throws InputError if it could be two, as "1,234".
  [[nodiscard]] std::optional<double> number(const Row& row, std::string_view cell) const;

  /// Throws InputError, naming the cell as `what`, if it is missing or not a number.
  [[nodiscard]] double number_at(const Row& row, std::size_t column, std::string_view what) const;

  [[nodiscard]] const std::string& source() const { return source_; }
  [[noreturn]] void fail(const Row& row, std::string_view cause) const;

 private:
  /// False if a quote is left open.
  bool split(std::string_view line, std::string_view separator, std::vector<std::string_view>& cells);
  bool split_quoted(std::string_view line, std::string_view separator, std::vector<std::string_view>& cells);
  /// Takes the further lines of a row that has a line break within quotes.
  bool split_with_line_breaks(std::string_view line, std::vector<std::string_view>& cells);
  /// In a number such as 1.234 or 1,234: as other numbers show, or else a comma with semicolons and otherwise a point.
  [[nodiscard]] bool reads_as_decimal(char mark) const;
  std::string_view choose_separator(std::size_t usual_width);

  std::string_view opening_;
  std::string_view rest_;
  std::string source_;
  int line_ = 0;
  bool hash_is_cell_;
  std::string_view separator_;
  std::deque<std::string> unquoted_;
  mutable std::array<std::optional<bool>, 2> is_decimal_;  // For a point and for a comma, once asked.
};

std::string_view trimmed(std::string_view text);

/// Whether a heading has one of `words`, in any letter case, as "Distance (km)" has "km".
bool has_word(std::string_view heading, std::initializer_list<std::string_view> words);

/// The columns whose headings have one of `words`.
std::vector<std::size_t> columns_named(const Row& header, std::initializer_list<std::string_view> words);

/// Whether a cell is what a spreadsheet has before the sums of its columns.
bool names_a_total(std::string_view cell);

}  // namespace orienteer::input
