#pragma once

// Each format of map: whether a text is in it, and its reader.

#include <string>
#include <string_view>

#include "orienteer/solvers/grid/reading.hpp"

namespace orienteer::grid {

bool is_moving_ai(std::string_view text);
Map parse_moving_ai(std::string_view text, const std::string& source);

/// What the YAML file of a ROS map says.
struct RosDescription {
  std::string image;
  Frame frame;
  double occupied;
  double free;
  bool negate;
  bool is_raw;
};

bool is_ros(std::string_view text);
RosDescription describe_ros(const std::string& text, const std::string& source);
MapFile parse_ros(const std::string& text, const std::string& path, bool unknown_is_free);

bool is_maze(std::string_view text);
MapFile parse_maze(std::string_view text, const std::string& source);

Map parse_costs(std::string_view text, const std::string& source, std::optional<double> wall);

}  // namespace orienteer::grid
