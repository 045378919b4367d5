#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "input/spelling.hpp"
#include "input/table.hpp"
#include "input/text_file.hpp"
#include "solvers/tsp/formats.hpp"
#include "solvers/tsp/matrices.hpp"
#include "solvers/tsp/metric.hpp"

namespace orienteer::tsp {
namespace {

using input::Row;
using input::Table;

struct Columns {
  std::size_t x = 0;
  std::size_t y = 1;
  std::optional<std::size_t> z{};
  std::optional<std::size_t> name{};
  Metric metric = Metric::euclidean;
  std::size_t width = 0;
};

std::optional<Columns> columns_in_header(const Table& table, const Row& row) {
  auto xs = input::columns_named(row, {"lon", "lng", "long", "longitude", "经度"});
  auto ys = input::columns_named(row, {"lat", "latitude", "纬度"});
  const bool is_planar = xs.empty() || ys.empty();
  if (is_planar) xs = input::columns_named(row, {"x", "easting", "横坐标"});
  if (is_planar) ys = input::columns_named(row, {"y", "northing", "纵坐标"});
  if (xs.empty() || ys.empty() || xs.front() == ys.front() || numbers_in(table, row) > 0) return std::nullopt;
  if (xs.size() > 1 || ys.size() > 1) table.fail(row, "several columns could hold the same coordinate");
  Columns columns{.x = xs.front(), .y = ys.front(), .width = row.cells.size()};
  if (!is_planar) columns.metric = Metric::great_circle;
  if (const auto zs = input::columns_named(row, {"z"}); is_planar && !zs.empty()) columns.z = zs.front();
  // The name is in a column that says so, or else in the first that is left.
  std::vector<std::size_t> others =
      input::columns_named(row, {"name", "city", "town", "place", "label", "名", "城市", "地点"});
  for (std::size_t column = 0; column < row.cells.size(); ++column) others.push_back(column);
  std::erase_if(others,
                [&](std::size_t column) { return column == columns.x || column == columns.y || column == columns.z; });
  if (!others.empty()) columns.name = others.front();
  return columns;
}

/// With no header to say otherwise, a row is x and y, with or without a name before them.
Columns columns_by_place(const Table& table, std::span<const Row> rows) {
  const std::size_t width = rows.front().cells.size();
  if (width == 2) return {.width = 2};
  const auto is_label = [&](const Row& row) {
    const auto number = table.number(row, row.cells.front());
    const auto is_same = [&](const Row& other) { return other.cells.front() == row.cells.front(); };
    return !number || (*number == std::floor(*number) && std::ranges::count_if(rows, is_same) == 1);
  };
  if (width != 3 || (numbers_in(table, rows.front()) == 3 && !std::ranges::all_of(rows, is_label)))
    table.fail(rows.front(),
               "it is not clear which columns are the coordinates; name them x and y, or lat and lon, in a header. A "
               "table of distances needs 0 or nothing on its diagonal");
  return {.x = 1, .y = 2, .name = 0, .width = 3};
}

Instance read_points(Table& table, const Columns& columns, int first_line) {
  std::vector<Point> points;
  std::vector<std::string> names;
  const bool is_planar = columns.metric == Metric::euclidean;
  for (Row row; table.next(row);) {
    if (row.line < first_line) continue;
    if (row.cells.size() > columns.width)
      table.fail(row, fmt::format("there are {} cells, and {} were expected", row.cells.size(), columns.width));
    if (points.size() == most_cities) table.fail(row, fmt::format("the limit is {} cities", most_cities));
    points.push_back({table.number_at(row, columns.x, is_planar ? "x" : "longitude"),
                      table.number_at(row, columns.y, is_planar ? "y" : "latitude"),
                      columns.z ? table.number_at(row, *columns.z, "z") : 0});
    if (points.size() > 1 && input::names_a_total(row.cells.front()) && table.peek(1).empty()) {
      points.pop_back();
      break;
    }
    input::blaming(table.source(), row.line, [&] { check_point(points.back(), columns.metric); });
    if (!columns.name) continue;
    const bool is_named = *columns.name < row.cells.size() && !row.cells[*columns.name].empty();
    names.push_back(is_named ? std::string(row.cells[*columns.name]) : std::to_string(points.size()));
  }
  if (points.empty()) throw InputError(table.source() + ": there are no cities in it");
  Instance instance(std::move(points), columns.metric);
  if (columns.name) instance.set_names(std::move(names));
  return instance;
}

}  // namespace

Instance parse_table(std::string_view text, const std::string& source) {
  Table table(text, source, 3);
  const std::vector<Row> rows = table.peek(50);
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const std::span rest(row, rows.end());
    const Row* const above = row == rows.begin() ? nullptr : &row[-1];
    if (const auto names = column_of_names(table, rest)) return read_named_matrix(table, *row, rest[1], *names);
    if (const auto first = first_column_of_matrix(table, rest)) return read_matrix(table, *row, *first, above);
    // A header of X, Y and Z may be naming the cities of a matrix.
    if (first_column_of_matrix(table, rest.subspan(1)) == 1U && std::ranges::count(row->cells, rest[1].cells[0]) != 0)
      continue;
    if (const auto columns = columns_in_header(table, *row)) return read_points(table, *columns, row->line + 1);
    if (numbers_in(table, *row) < 2 || first_column_of_matrix(table, rest.subspan(1))) continue;
    // What is as wide as the data and has a number is a faulty row, not a title.
    const bool is_faulty =
        above != nullptr && above->cells.size() == row->cells.size() && numbers_in(table, *above) > 0;
    return read_points(table, columns_by_place(table, rest), (is_faulty ? *above : *row).line);
  }
  if (rows.empty()) throw InputError(source + ": there are no cities in it");
  table.fail(rows.front(), "expected a TSPLIB file, or a table with a name, x and y in each row");
}

}  // namespace orienteer::tsp
