#pragma once

// Maps and queries from files; docs/grids.md has the formats. A path may be "-" for standard input, and a file may be
// gzipped. Every fault is an InputError that names the file and the cause.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orienteer/solvers/grid/map.hpp"

namespace orienteer::grid {

struct ReadOptions {
  std::optional<bool> unknown_is_free{};  ///< For a ROS map. By default its unknown cells are blocked.
  std::optional<double> wall{};           ///< For a table of costs: the number that marks a blocked cell.
  std::string encoding = "UTF-8";
};

struct MapFile {
  Map map;
  std::optional<Cell> start{};  ///< As a text maze marks them.
  std::optional<Cell> goal{};
  std::string image{};  ///< The file that a ROS map's YAML names.
};

/// A Moving AI map, a text maze, a table of costs, or the YAML file of a ROS map.
MapFile read_map(const std::string& path, const ReadOptions& options = {});

/// From "X,Y": metres if the map has a frame, and otherwise a column and a row. It may be off the map.
Cell parse_cell(std::string_view text, const Map& map);

/// A Moving AI scenario, or rows of four coordinates. Each start and goal is checked to be open.
std::vector<Query> read_scenario(const std::string& path, const Map& map, const std::string& encoding = "UTF-8");

}  // namespace orienteer::grid
