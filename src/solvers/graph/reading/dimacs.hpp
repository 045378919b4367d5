#pragma once

// The formats of the DIMACS Implementation Challenges: the 9th, on shortest paths, unless noted.

#include <string_view>
#include <vector>

#include "orienteer/solvers/graph/reading.hpp"

namespace orienteer::graph {

/// Whether the first line that is no comment states a problem, as "p sp 5 7" does.
bool is_dimacs(std::string_view text);

Graph parse_dimacs_graph(std::string_view text, std::string_view source, Directions directions);

/// Whether it is a graph of the 2nd challenge, on colouring, whose problem line is as "p edge 5 7".
bool is_dimacs_colouring(std::string_view text);

Graph parse_dimacs_colouring(std::string_view text, std::string_view source);

/// Longitude and latitude in millionths of a degree. Those of a vertex that is not listed are NaN.
std::vector<Position> parse_dimacs_coordinates(std::string_view text, std::string_view source, const Graph& graph);

}  // namespace orienteer::graph
