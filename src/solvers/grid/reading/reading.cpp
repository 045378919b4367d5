#include "orienteer/solvers/grid/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <array>
#include "input/table.hpp"
#include "input/text_file.hpp"
#include "orienteer/solvers/grid/router.hpp"
#include "solvers/grid/reading/formats.hpp"

namespace orienteer::grid {
namespace {

Cell cell_from(double x, double y, const Map& map) {
  if (map.frame()) return map.cell_at({x, y});
  if (x != std::floor(x) || y != std::floor(y))
    throw InputError(fmt::format("({}, {}) is not a cell: a column and a row are whole numbers", x, y));
  return {static_cast<int>(std::clamp(x, -1e9, 1e9)), static_cast<int>(std::clamp(y, -1e9, 1e9))};
}

/// Of the start's x and y, and then the goal's.
using EndColumns = std::array<std::size_t, 4>;

/// As "x1, y1, x2, y2", "sx, sy, gx, gy" or "start x, start y, goal x, goal y", in any order.
std::optional<EndColumns> columns_in_header(const input::Row& row) {
  std::array<std::vector<std::size_t>, 2> found{
      input::columns_named(row, {"x", "sx", "gx", "tx", "col", "column", "列"}),
      input::columns_named(row, {"y", "sy", "gy", "ty", "row", "行"})};
  const auto lateness = [&](std::size_t column) {
    const std::string_view heading = row.cells[column];
    if (input::has_word(heading, {"0", "start", "from", "source", "sx", "sy", "起"})) return 0;
    return input::has_word(heading, {"2", "goal", "to", "end", "target", "gx", "gy", "tx", "ty", "终", "目标"}) ? 2 : 1;
  };
  for (auto& columns : found) {
    if (columns.size() != 2) return std::nullopt;
    if (lateness(columns[0]) > lateness(columns[1])) std::swap(columns[0], columns[1]);
  }
  return EndColumns{found[0][0], found[1][0], found[0][1], found[1][1]};
}

EndColumns columns_by_place(const input::Table& table, const input::Row& row, const Map& map) {
  const std::size_t count = row.cells.size();
  if (count == 4) return {0, 1, 2, 3};
  if (count < 9)
    table.fail(row, "expected a Moving AI scenario's nine columns, or four: start x, start y, goal x, goal y");
  if (map.frame()) table.fail(row, "a Moving AI scenario is in cells, but this map's points are in metres");
  // Counted from the end, since the map's path may hold spaces.
  const double width = table.number_at(row, count - 7, "map's width");
  const double height = table.number_at(row, count - 6, "map's height");
  if (width != map.width() || height != map.height())
    table.fail(row,
               fmt::format("this is for a {}x{} map, but the map is {}x{}", width, height, map.width(), map.height()));
  return {count - 5, count - 4, count - 3, count - 2};
}

}  // namespace

MapFile read_map(const std::string& path, const ReadOptions& options) {
  const std::string source = input::name_of(path);
  if (path.ends_with(".pgm") || path.ends_with(".png"))
    throw InputError(source + ": give the YAML file that describes this image");
  const std::string text = input::read_text(path, options.encoding, input::max_data_bytes);
  const bool ros = is_ros(text);
  const bool moving_ai = !ros && is_moving_ai(text);
  const bool maze = !ros && !moving_ai && is_maze(text);
  if (options.unknown_is_free && !ros) throw InputError("--unknown applies only to a ROS map");
  if (options.wall && (ros || moving_ai || maze)) throw InputError("--wall applies only to a table of costs");
  if (ros) return parse_ros(text, path, options.unknown_is_free.value_or(false));
  if (moving_ai) return {parse_moving_ai(text, source)};
  return maze ? parse_maze(text, source) : MapFile{parse_costs(text, source, options.wall)};
}

Cell parse_cell(std::string_view text, const Map& map) {
  std::string_view inner = input::trimmed(text);
  if (inner.size() > 2 && (inner.front() == '(' || inner.front() == '[')) inner = inner.substr(1, inner.size() - 2);
  input::Table table(inner, "", 0);
  if (input::Row row; table.next(row) && row.cells.size() == 2) {
    const auto x = table.number(row, row.cells[0]);
    const auto y = table.number(row, row.cells[1]);
    if (x && y && std::isfinite(*x + *y)) return cell_from(*x, *y, map);
  }
  throw InputError(input::quoted(text) + " is not a point; write X,Y");
}

std::vector<Query> read_scenario(const std::string& path, const Map& map, const std::string& encoding) {
  const std::string text = input::read_text(path, encoding, input::max_data_bytes);
  input::Table table(text, input::name_of(path), 9);
  std::vector<Query> queries;
  std::optional<EndColumns> named;
  for (input::Row row; table.next(row);) {
    const auto is_number = [&](std::string_view cell) { return table.number(row, cell).has_value(); };
    if (queries.empty() && (std::ranges::count_if(row.cells, is_number) < 3 && !is_number(row.cells[0]))) {
      if (const auto columns = columns_in_header(row)) named = columns;
      continue;
    }
    const EndColumns columns = named && row.cells.size() < 9 ? *named : columns_by_place(table, row, map);
    const auto number = [&](std::size_t at) { return table.number_at(row, columns[at], "coordinate"); };
    const double numbers[] = {number(0), number(1), number(2), number(3)};
    input::blaming(table.source(), row.line, [&] {
      queries.push_back({cell_from(numbers[0], numbers[1], map), cell_from(numbers[2], numbers[3], map)});
      check_end(map, queries.back().from, "start");
      check_end(map, queries.back().to, "goal");
    });
  }
  if (queries.empty()) throw InputError(table.source() + ": there are no queries in it");
  return queries;
}

}  // namespace orienteer::grid
