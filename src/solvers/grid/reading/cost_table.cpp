#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "input/table.hpp"
#include "input/text_file.hpp"
#include "solvers/grid/reading/formats.hpp"

namespace orienteer::grid {
namespace {

bool marks_wall(std::string_view cell) { return cell == "#" || cell == "x" || cell == "X" || cell == "@"; }

/// Settles which numbers are walls.
void mark_walls(std::vector<double>& costs, std::optional<double> wall, const std::string& source) {
  const auto is_binary = [](double cost) { return cost == 0 || cost == 1 || cost == blocked; };
  const bool only_zeros_and_ones =
      std::ranges::all_of(costs, [&](double cost) { return cost == wall || is_binary(cost); });
  if (!wall && only_zeros_and_ones && std::ranges::count(costs, 0) != 0) {
    throw InputError(source + ": in a grid of 0 and 1 either could be the wall; say which with --wall 0 or --wall 1");
  }
  for (double& cost : costs) {
    if (cost == wall.value_or(0)) {
      cost = blocked;
    } else if (cost == 0 && only_zeros_and_ones) {
      cost = 1;
    } else if (cost == 0) {
      throw InputError(source + ": a cell costs 0, which is not the wall; an open cell must cost more");
    }
  }
}

}  // namespace

Map parse_costs(std::string_view text, const std::string& source, std::optional<double> wall) {
  input::Table table(text, source, 0);
  std::vector<double> costs;
  std::size_t width = 0;
  for (input::Row row; table.next(row);) {
    const auto is_cell = [&](std::string_view cell) { return marks_wall(cell) || table.number(row, cell); };
    // A title or a header has hardly any numbers. A row with a slip in it has, and must not be passed over.
    if (width == 0 &&
        2 * std::ranges::count_if(row.cells, is_cell) < std::ssize(row.cells) + (is_cell(row.cells[0]) ? 0 : 1))
      continue;
    if (width == 0) width = row.cells.size();
    if (row.cells.size() != width)
      table.fail(row, fmt::format("this row has {} cells, but the first has {}", row.cells.size(), width));
    for (std::size_t column = 0; column < width; ++column) {
      costs.push_back(marks_wall(row.cells[column]) ? blocked : table.number_at(row, column, "cost"));
      if (costs.back() < 0 && costs.back() != wall)
        table.fail(row, fmt::format("a cell costs {0}; if that marks a wall, give --wall {0}", costs.back()));
    }
    input::blaming(source, row.line, [&] {
      check_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(costs.size() / width));
    });
  }
  if (costs.empty())
    throw InputError(source + ": this is not a Moving AI map, a text maze, a table of costs or a ROS map's YAML");
  mark_walls(costs, wall, source);
  return {static_cast<int>(width), static_cast<int>(costs.size() / width), costs};
}

}  // namespace orienteer::grid
