#pragma once

#include <string>
#include <string_view>

#include "orienteer/solvers/tsp/instance.hpp"

namespace orienteer::tsp {

bool is_tsplib(std::string_view text);
Instance parse_tsplib(std::string_view text, const std::string& source);

/// Points with or without names, or a square table of distances.
Instance parse_table(std::string_view text, const std::string& source);

}  // namespace orienteer::tsp
