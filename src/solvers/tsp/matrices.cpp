#include "solvers/tsp/matrices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "input/spelling.hpp"
#include "input/table.hpp"
#include "input/text_file.hpp"
#include "solvers/tsp/formats.hpp"
#include "solvers/tsp/metric.hpp"

namespace orienteer::tsp {

using input::Row;
using input::Table;

std::ptrdiff_t numbers_in(const Table& table, const Row& row) {
  return std::ranges::count_if(row.cells, [&](std::string_view cell) { return table.number(row, cell).has_value(); });
}

std::optional<std::size_t> first_column_of_matrix(const Table& table, std::span<const Row> rows) {
  // Three columns could as well be a name, x and y.
  if (rows.size() < 3 || rows[0].cells.size() < (rows.size() == 3 ? 3 : 4) || numbers_in(table, rows[0]) == 0)
    return std::nullopt;
  const auto cell = [&](std::size_t row, std::size_t column) {
    return column < rows[row].cells.size() ? rows[row].cells[column] : "";
  };
  const bool numbers_columns =
      (cell(0, 1) == "0" && cell(0, 2) == "1") || (cell(0, 1) == "1" && cell(0, 2) == "2" && cell(0, 3) == "3");
  if (cell(0, 0).empty() && numbers_columns) return std::nullopt;
  for (std::size_t first = 0; first < 2 && first + 3 <= rows[0].cells.size(); ++first) {
    const auto is_zero = [&](std::size_t at) { return table.number(rows[at], cell(at, first + at)) == 0; };
    const auto is_blank = [&](std::size_t at) { return cell(at, first + at).empty() || cell(at, first + at) == "-"; };
    constexpr std::size_t three[] = {0, 1, 2};
    if (std::ranges::all_of(three, is_zero) || std::ranges::all_of(three, is_blank)) return first;
  }
  return std::nullopt;
}

Instance read_matrix(Table& table, const Row& first_row, std::size_t first_column, const Row* header) {
  const std::size_t size = first_row.cells.size() - first_column;
  if (size > most_cities_in_matrix)
    table.fail(first_row, fmt::format("a matrix may have up to {} cities", most_cities_in_matrix));
  std::vector<double> distances;
  std::vector<std::string> names;
  if (header != nullptr && header->cells.size() >= size)
    names.assign(header->cells.end() - std::ptrdiff_t(size), header->cells.end());
  const bool is_headed = !names.empty();
  Row row;
  for (std::size_t from = 0; from < size;) {
    if (!table.next(row))
      table.fail(row, fmt::format("there are {} columns of distances, but only {} rows", size, from));
    if (row.line < first_row.line) continue;
    if (row.cells.size() > first_column + size) table.fail(row, "this row has more distances than the first");
    if (first_column == 1 && !is_headed) names.emplace_back(row.cells.front());
    if (first_column == 1 && input::in_capitals(names[from]) != input::in_capitals(row.cells.front()))
      table.fail(row, fmt::format("expected the row of {}, as in the header", input::quoted(names[from])));
    if (first_column == 1) names[from] = row.cells.front();
    for (std::size_t to = 0; to < size; ++to) {
      distances.push_back(from == to ? 0 : table.number_at(row, first_column + to, "distance"));
      input::blaming(table.source(), row.line, [&] { check_distance(distances.back(), from, to); });
    }
    ++from;
  }
  if (table.next(row) && (!input::names_a_total(row.cells.front()) || table.next(row)))
    table.fail(row, fmt::format("there are more rows than the {} columns of distances", size));
  Instance instance(size, std::move(distances));
  if (!names.empty()) instance.set_names(std::move(names));
  return instance;
}

std::optional<std::size_t> column_of_names(const Table& table, std::span<const Row> rows) {
  const Row& header = rows.front();
  if (rows.size() < 4 || numbers_in(table, header) != 0) return std::nullopt;
  // Names stand near one side or the other, and a wide table must not be tried at every column.
  for (const std::size_t column : {std::size_t{0}, std::size_t{1}, rows[1].cells.size() - 1}) {
    const auto is_a_heading = [&](const Row& row) {
      if (column >= row.cells.size() || row.cells[column].empty()) return false;
      const auto own =
          static_cast<std::size_t>(std::ranges::find(header.cells, row.cells[column]) - header.cells.begin());
      const std::string_view cell = own < row.cells.size() ? row.cells[own] : "";
      return own < header.cells.size() && (cell.empty() || cell == "-" || table.number(row, cell) == 0);
    };
    if (std::ranges::all_of(rows.subspan(1, 3), is_a_heading)) return column;
  }
  return std::nullopt;
}

Instance read_named_matrix(Table& table, const Row& header, const Row& first, std::size_t name_column) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const std::string_view heading = header.cells[column];
    const bool has_distance = column < first.cells.size() && table.number(first, first.cells[column]);
    if (column != name_column && !heading.empty() && !input::names_a_total(heading) &&
        (has_distance || heading == first.cells[name_column]))
      columns.push_back(column);
  }
  const std::size_t size = columns.size();
  if (size > most_cities_in_matrix)
    table.fail(header, fmt::format("a matrix may have up to {} cities", most_cities_in_matrix));
  std::vector<std::string> names;
  std::vector<std::size_t> places;  // Of each row's city among the columns.
  std::vector<double> distances;
  for (Row row; table.next(row);) {
    const std::string_view name = name_column < row.cells.size() ? row.cells[name_column] : "";
    if (row.line < first.line || input::names_a_total(name)) continue;
    const auto heading_of = [&](std::size_t column) { return header.cells[column]; };
    const auto place = static_cast<std::size_t>(std::ranges::find(columns, name, heading_of) - columns.begin());
    if (place == size) table.fail(row, input::quoted(name) + " has no column with a distance in the first row");
    if (std::ranges::count(places, place) != 0) table.fail(row, input::quoted(name) + " has a row above");
    if (row.cells.size() > std::max(header.cells.size(), name_column + 1))
      table.fail(row, "this row has more cells than the header");
    for (std::size_t to = 0; to < size; ++to) {
      distances.push_back(to == place ? 0 : table.number_at(row, columns[to], "distance"));
      if (to != place) input::blaming(table.source(), row.line, [&] { check_distance(distances.back(), place, to); });
    }
    names.emplace_back(name);
    places.push_back(place);
  }
  if (names.size() != size)
    table.fail(header, fmt::format("there are {} columns of distances, but only {} rows", size, names.size()));
  for (auto row = distances.begin(); row != distances.end(); row += std::ssize(places)) {
    const std::vector<double> by_column(row, row + std::ssize(places));
    std::ranges::transform(places, row, [&](std::size_t place) { return by_column[place]; });
  }
  Instance instance(size, std::move(distances));
  instance.set_names(std::move(names));
  return instance;
}

}  // namespace orienteer::tsp
