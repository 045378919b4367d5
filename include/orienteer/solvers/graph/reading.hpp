#pragma once

// Graphs and what goes with them, from files; docs/graphs.md has the formats. A path may be "-" for standard input,
// and a file may be gzipped. Every fault is an InputError that names the file, the line and the cause. A
// reader that is given a `summary` notes there what it read.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "orienteer/input/reading.hpp"
#include "orienteer/solvers/graph/graph.hpp"

namespace orienteer::graph {

enum class Directions : std::uint8_t {
  as_written,  ///< Two-way, unless an arrow, a column or the format says otherwise.
  one_way,
  two_way,
};

struct ReadOptions {
  Directions directions = Directions::as_written;
  std::string cost_column{};  ///< Its name in the header, where several columns could hold the cost.
  /// Names that differ only in letter case, in width or by a closing point are different nodes, and not refused as
  /// slips.
  bool exact_names = false;
  std::string encoding = "UTF-8";
  TableOptions table{};
  /// In bytes, as in Limits. A saved hierarchy takes at most half of it, and is left out if it cannot.
  std::optional<std::size_t> memory_limit{};
};

/// An edge list, an adjacency matrix, GraphML, a DIMACS graph, or what save_graph wrote.
Graph read_graph(const std::string& path, const ReadOptions& options = {}, ReadSummary* summary = nullptr);

/// The same, with every edge two-way.
Graph read_graph_to_colour(const std::string& path, ReadOptions options = {}, ReadSummary* summary = nullptr);

/// One for each vertex.
std::vector<double> read_estimates(const std::string& path, const Graph& graph, const std::string& encoding = "UTF-8",
                                   ReadSummary* summary = nullptr);

/// One for each vertex, from a table or a DIMACS file. Longitudes and latitudes are projected onto a plane.
std::vector<Position> read_coordinates(const std::string& path, const Graph& graph,
                                       const std::string& encoding = "UTF-8", ReadSummary* summary = nullptr);

std::vector<Query> read_queries(const std::string& path, const Graph& graph, const std::string& encoding = "UTF-8",
                                ReadSummary* summary = nullptr);

/// A node in each row, or all in one row.
std::vector<Vertex> read_nodes(const std::string& path, const Graph& graph, const std::string& encoding = "UTF-8",
                               ReadSummary* summary = nullptr);

}  // namespace orienteer::graph
