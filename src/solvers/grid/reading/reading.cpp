#include "orienteer/solvers/grid/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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
  for (input::Row row; table.next(row);) {
    const auto is_number = [&](std::string_view cell) { return table.number(row, cell).has_value(); };
    const std::size_t count = row.cells.size();
    if (queries.empty() && (std::ranges::count_if(row.cells, is_number) < 3 && !is_number(row.cells[0]))) continue;
    if (count != 4 && count < 9)
      table.fail(row, "expected a Moving AI scenario's nine columns, or four: start x, start y, goal x, goal y");
    // Counted from the end, since the map's path may hold spaces.
    const std::size_t first = count == 4 ? 0 : count - 5;
    const auto number = [&](std::size_t column) { return table.number_at(row, column, "coordinate"); };
    if (count != 4 && map.frame())
      table.fail(row, "a Moving AI scenario is in cells, but this map's points are in metres");
    if (count != 4 && (number(first - 2) != map.width() || number(first - 1) != map.height())) {
      table.fail(row, fmt::format("this is for a {}x{} map, but the map is {}x{}", number(first - 2), number(first - 1),
                                  map.width(), map.height()));
    }
    const double numbers[] = {number(first), number(first + 1), number(first + 2), number(first + 3)};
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
