#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/source.hpp"
#include "orienteer/solvers/graph/graph.hpp"

namespace orienteer::graph {

/// A graph with its hierarchy as bytes, in the format that save_graph writes.
class StoredGraph {
 public:
  static bool is_one(std::string_view contents);
  static std::string write(const Graph& graph, const Names& names);
  /// Throws InputError if it is damaged, or from a later version.
  static Graph read(std::string_view contents, const input::Source& source,
                    std::optional<std::size_t> memory_limit = {});
  /// The same for the record within, which no checksum guards.
  static Graph read_record(std::string_view record, std::optional<std::size_t> memory_limit = {});
};

}  // namespace orienteer::graph
