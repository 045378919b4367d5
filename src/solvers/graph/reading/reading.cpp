#include "orienteer/solvers/graph/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "input/spelling.hpp"
#include "input/table.hpp"
#include "input/text_file.hpp"
#include "orienteer/core/error.hpp"
#include "solvers/graph/reading/dimacs.hpp"
#include "solvers/graph/reading/edge_list.hpp"

namespace orienteer::graph {
namespace {

using input::Row;
using input::Table;

std::optional<Vertex> vertex_named(const Graph& graph, std::string_view cell) {
  const auto vertex = graph.names().find(cell);
  return vertex ? vertex
                : graph.names().find(
                      input::without_zero_decimals(input::without_exponents(input::with_plain_marks(cell))));
}

Vertex vertex_at(const Table& table, const Row& row, std::size_t column, const Graph& graph) {
  if (column >= row.cells.size()) table.fail(row, "a node is missing");
  if (const auto vertex = vertex_named(graph, row.cells[column])) return *vertex;
  return input::blaming(table.source(), row.line, [&] { return graph.names().at(row.cells[column]); });
}

/// Calls `take(row, vertex)` for each row that names a node, after `on_header(row)` for each row above the first. The
/// names are in the column where that first one is. A node that the graph lacks is passed over: the caller checks that
/// none is left without a value, which is how a misspelling shows.
void for_each_node_row(Table& table, const Graph& graph, auto on_header, auto take) {
  std::optional<std::size_t> names;
  for (Row row; table.next(row);) {
    const auto is_number = [&](std::string_view cell) { return table.number(row, cell).has_value(); };
    if (!names) {
      const auto name =
          std::ranges::find_if(row.cells, [&](std::string_view cell) { return vertex_named(graph, cell).has_value(); });
      if (name == row.cells.end() || row.cells.size() < 2 || std::ranges::none_of(row.cells, is_number)) {
        on_header(row);
        continue;
      }
      names = name - row.cells.begin();
    }
    if (const auto vertex = vertex_named(graph, row.cells[std::min(*names, row.cells.size() - 1)]))
      take(row, *names, *vertex);
  }
}

void check_all_given(const std::string& source, const Graph& graph, std::string_view what, auto is_given) {
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (!is_given(vertex))
      throw InputError(fmt::format("{}: the {} of {} is missing", source, what, input::quoted(graph.names()[vertex])));
  }
}

/// Any projection is safe, since the heuristic's scale comes from the graph; this one keeps it tight.
void project(std::vector<Position>& positions, double units_per_degree) {
  double latitudes = 0;
  for (const Position& position : positions) latitudes += position.y;
  const double shrink =
      std::cos(latitudes / static_cast<double>(positions.size()) / units_per_degree * std::numbers::pi / 180);
  for (Position& position : positions) position.x *= std::max(0.1, std::abs(shrink));
}

}  // namespace

Graph read_graph(const std::string& path, const ReadOptions& options) {
  const std::string text = input::read_text(path, options.encoding, input::max_data_bytes);
  if (!is_dimacs(text)) return parse_edge_list(text, input::name_of(path), options);
  if (!options.cost_column.empty()) throw InputError("--cost-column does not apply to a DIMACS file");
  return parse_dimacs_graph(text, input::name_of(path), options.directions);
}

Graph read_graph_to_colour(const std::string& path, ReadOptions options) {
  const std::string text = input::read_text(path, options.encoding, input::max_data_bytes);
  const std::string source = input::name_of(path);
  if (is_dimacs_colouring(text)) return parse_dimacs_colouring(text, source);
  if (is_dimacs(text)) return parse_dimacs_graph(text, source, Directions::two_way);
  // As an edge list, its lines would all be edges from a node named e.
  Table table(text, source, 3);
  const std::vector<Row> rows = table.peek(50);
  const auto is_dimacs_edge = [](const input::Row& row) { return row.cells.size() == 3 && row.cells[0] == "e"; };
  if (rows.size() > 1 && std::all_of(rows.begin() + std::ssize(rows) / 2, rows.end(), is_dimacs_edge))
    input::fail_at(source, rows[0].line, "this looks like DIMACS, which must begin with 'p edge NODES EDGES'");
  options.directions = Directions::two_way;
  return parse_edge_list(text, source, options);
}

std::vector<double> read_estimates(const std::string& path, const Graph& graph, const std::string& encoding) {
  const std::string text = input::read_text(path, encoding, input::max_data_bytes);
  Table table(text, input::name_of(path), 2);
  std::vector<double> estimates(graph.size(), NAN);
  std::vector<std::size_t> named;
  std::size_t width = 2;
  const auto on_header = [&](const Row& row) {
    named = input::columns_named(row, {"h", "estimate", "heuristic", "distance", "km", "cost", "value", "估", "距离"});
    width = std::max<std::size_t>(2, row.cells.size());
  };
  for_each_node_row(table, graph, on_header, [&](const Row& row, std::size_t names, Vertex vertex) {
    if (row.cells.size() > width) table.fail(row, "expected a node and its estimate, but there are more cells");
    const bool is_named = named.size() == 1 && named.front() != names;
    const double estimate = table.number_at(row, is_named ? named.front() : names == 0 ? 1 : 0, "estimate");
    if (estimate < 0) table.fail(row, "the estimate is negative");
    if (!std::isnan(estimates[vertex]) && estimates[vertex] != estimate)
      table.fail(row, "this node has another estimate above");
    estimates[vertex] = estimate;
  });
  check_all_given(table.source(), graph, "estimate", [&](Vertex vertex) { return !std::isnan(estimates[vertex]); });
  return estimates;
}

std::vector<Position> read_coordinates(const std::string& path, const Graph& graph, const std::string& encoding) {
  const std::string text = input::read_text(path, encoding, input::max_data_bytes);
  const std::string source = input::name_of(path);
  std::vector<Position> positions(graph.size(), {NAN, NAN});
  double units_per_degree = 0;
  if (is_dimacs(text)) {
    positions = parse_dimacs_coordinates(text, source, graph);
    units_per_degree = 1e6;
  } else {
    Table table(text, source, 3);
    std::size_t x = 1;
    std::size_t y = 2;
    const auto on_header = [&](const Row& row) {
      const auto xs = input::columns_named(row, {"x", "lon", "lng", "long", "longitude", "经度"});
      const auto ys = input::columns_named(row, {"y", "lat", "latitude", "纬度"});
      if (xs.empty() || ys.empty()) return;
      std::tie(x, y) = std::pair(xs.front(), ys.front());
      units_per_degree = input::has_word(row.cells[y], {"y"}) ? 0 : 1;
    };
    for_each_node_row(table, graph, on_header, [&](const Row& row, std::size_t /*names*/, Vertex vertex) {
      positions[vertex] = {table.number_at(row, x, "x"), table.number_at(row, y, "y")};
      if (!std::isfinite(positions[vertex].x + positions[vertex].y)) table.fail(row, "a coordinate is infinite");
    });
  }
  check_all_given(source, graph, "position", [&](Vertex vertex) { return !std::isnan(positions[vertex].x); });
  if (units_per_degree != 0) project(positions, units_per_degree);
  return positions;
}

std::vector<Query> read_queries(const std::string& path, const Graph& graph, const std::string& encoding) {
  const std::string text = input::read_text(path, encoding, input::max_data_bytes);
  Table table(text, input::name_of(path), 2);
  const auto is_node = [&](std::string_view cell) { return vertex_named(graph, cell).has_value(); };
  std::optional<std::pair<std::size_t, std::size_t>> columns;
  std::optional<Row> doubtful;  // A pair of unknown names, which is only a title if a header follows.
  std::vector<Query> queries;
  for (Row row; table.next(row);) {
    split_at_arrow(row);
    if (queries.empty() && !columns) {
      const bool is_pair_of_nodes =
          std::ranges::count_if(row.cells, is_node) == std::ssize(row.cells) && row.cells.size() >= 2;
      if (!is_pair_of_nodes && (columns = end_columns(row))) continue;
      if (!is_pair_of_nodes && (row.cells.size() != 2 || std::ranges::none_of(row.cells, is_node))) {
        if (row.cells.size() == 2) doubtful = row;
        if (row.cells.size() == 1 || !is_node(row.cells[0])) continue;
      }
      if (doubtful) (void)vertex_at(table, *doubtful, 0, graph);
    }
    if (!columns && row.cells.size() > 2)
      table.fail(row, "expected two nodes, but there are more cells; a header can name the columns from and to");
    const auto [from, to] = columns.value_or(std::pair<std::size_t, std::size_t>(0, 1));
    queries.push_back({vertex_at(table, row, from, graph), vertex_at(table, row, to, graph)});
  }
  if (queries.empty() && doubtful && !columns) (void)vertex_at(table, *doubtful, 0, graph);
  if (queries.empty()) throw InputError(table.source() + ": there are no queries in it");
  return queries;
}

}  // namespace orienteer::graph
