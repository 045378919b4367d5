#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "input/table.hpp"
#include "orienteer/solvers/graph/reading.hpp"

namespace orienteer::graph {

Graph parse_edge_list(std::string_view text, const std::string& source, const ReadOptions& options);

/// The columns of the two ends, if the row is a header that names them.
std::optional<std::pair<std::size_t, std::size_t>> end_columns(const input::Row& row);

/// Splits "A->B", "A -> B:", "A--B" and the like into two cells. True if it was a one-way arrow.
bool split_at_arrow(input::Row& row);

}  // namespace orienteer::graph
