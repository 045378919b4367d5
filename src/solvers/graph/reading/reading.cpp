// Tells which format a graph is in, and reads adjacency matrices.

#include "input/matrix.hpp"
#include "language/translation.hpp"
#include "solvers/graph/reading/formats.hpp"
#include "solvers/graph/stored.hpp"

namespace orienteer::graph {
namespace {

/// The format that a text starts as, if it is one that would be misread as an edge list.
std::string_view other_format(std::string_view start, std::string_view text) {
  // NetworkX begins both of its kinds of adjacency list with the command line and the time.
  if (take_line(text).starts_with('#') && text.starts_with("# GMT ")) return "an adjacency list of NetworkX";
  if (start.starts_with("GRAPH [") || start.starts_with("CREATOR \"")) return "GML";
  if (has_word(start.substr(0, 7), "graph|digraph|strict") && contains(start, '{')) return "DOT";
  if (start.starts_with("*VERTICES") || start.starts_with("*NETWORK")) return "Pajek";
  return start.starts_with('{') ? "JSON" : start.starts_with("%%MATRIXMARKET") ? "Matrix Market" : "";
}

/// Whether a row is a node and then its neighbours, as "1: 2 3", or with their costs as "1 2,5 3,9".
bool lists_neighbours(const Row& row) {
  const std::string_view node = row.text.substr(0, row.text.find_first_of(" \t"));
  const std::string_view rest = trimmed(row.text.substr(node.size()));
  const auto gaps = std::ranges::count(rest, ' ') + std::ranges::count(rest, '\t');
  if (node.find_first_of(",;->") != npos) return false;
  return node.ends_with(':') ||
         (std::ranges::count(rest, ',') == gaps + 1 && is_number(rest.substr(rest.rfind(',') + 1)));
}

/// Refuses tables that have the shape of an edge list, but mean something else.
void check_is_edge_list(const Table& table, bool is_to_colour) {
  if (table.sample().empty() || table.header().size() != 0 || table.has_chosen_columns()) return;
  const auto is_each = [&](auto test) { return std::ranges::all_of(table.sample(), test); };
  const auto [narrowest, widest] = std::ranges::minmax_element(table.sample(), {}, &Row::size);
  if (is_each(lists_neighbours) || (widest->size() > narrowest->size() + 1 && !contains(widest->text, ',')))
    table.fail_at_top("adjacency lists are not read; write an edge a line, or give `columns=1,2,3` if these are edges");
  if (is_each([](const Row& row) { return row.size() == 2 && !is_number(row[0]) && is_number(row[1]); }))
    table.fail_at_top(
        "this looks like one name and a cost; separate the two names, or give `columns=1,2` if they are nodes");
  // The edges of a path count from 0 too, but there the second column is one ahead.
  const auto is_step = [](const Row& row) { return styled_number(row[1]) == styled_number(row[0]).value_or(0) + 1; };
  if (table.may_have_row_numbers() && widest->size() > 2 &&
      2 * std::ranges::count_if(table.sample(), is_step) < std::ssize(table.sample()))
    table.fail_at_top(
        "the first column could be nodes, or the numbers of the rows; give `columns=1,2,3` or `columns=2,3{}`",
        widest->size() > 3 ? ",4" : "");
  if (is_to_colour && table.sample().size() > 1 && is_each([](const Row& row) { return row[0] == "e"; }))
    table.fail_at_top("this looks like DIMACS, which must begin with 'p edge NODES EDGES'");
}

Graph graph_of(Matrix matrix, const Table& table, Directions directions) {
  const Source& source = table.source();
  source.set_format("an adjacency matrix");
  const bool is_triangle = matrix.is_triangle();
  // 0 is the usual way to say that there is no edge, but where infinity says so, 0 is a cost.
  const bool zero_is_cost = std::ranges::contains(matrix.values, INFINITY);
  if (zero_is_cost && std::ranges::count(matrix.values, 0) > std::ranges::count(matrix.values, INFINITY))
    table.fail_at_top("0 could be a cost here, or could mean no edge as inf does; write no edge in one way");
  std::ranges::replace_if(
      matrix.values, [&](double cost) { return std::isnan(cost) || (cost == 0 && !zero_is_cost); }, INFINITY);
  Names names;
  std::vector<Edge> edges;
  bool is_symmetric = true;
  for (Vertex from = 0; from < matrix.size(); ++from) {
    const std::string name = matrix.names.empty() ? std::to_string(from) : normalised(matrix.names[from]);
    if (names.add(name) != from) source.fail(matrix.lines[from], tr("two nodes are called {}", quoted(name)));
    for (Vertex to = 0; to < matrix.size(); ++to) {
      const double cost = matrix.at(from, to);
      if (cost < 0) source.fail(matrix.lines[from], "a cost is negative; write 0 or inf where there is no edge");
      if (std::isfinite(cost)) edges.push_back({from, to, cost});
      is_symmetric &= cost == matrix.at(to, from);
    }
  }
  if (matrix.names.empty()) source.add_detail(tr("nodes numbered from 0"));
  if (matrix.names.empty() && matrix.size() == 3 && !is_symmetric && !is_triangle && table.sizes().empty())
    table.fail_at_top(
        "this could be three edges, or a matrix of three nodes; give `columns=1,2,3` or `columns=A,B,C` for those");
  const bool is_one_way =
      directions == Directions::as_written ? !is_symmetric && !is_triangle : directions == Directions::one_way;
  if (is_symmetric && !is_one_way) std::erase_if(edges, [](const Edge& edge) { return edge.from > edge.to; });
  for (Edge& edge : edges) edge.one_way = is_one_way;
  return {std::move(names), edges};
}

Graph read_any(const std::string& path, const ReadOptions& options, ReadSummary* summary, bool is_to_colour) {
  const Source source{name_of(path), summary};
  std::string bytes = read_bytes(path);
  if (StoredGraph::is_one(bytes)) {
    if (!options.cost_column.empty() || options.table.is_given() || options.directions != Directions::as_written)
      source.fail("a saved graph is for routes, and its columns and directions were settled when it was saved");
    return StoredGraph::read(bytes, source, options.memory_limit);
  }
  const std::string text = decoded(std::move(bytes), options.encoding, path);
  if (is_dimacs(text)) {
    if (!options.cost_column.empty() || options.table.is_given()) source.fail("a DIMACS file has no header or columns");
    return parse_dimacs_graph(text, source, options.directions);
  }
  const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  const std::string start = in_capitals(std::string_view(text).substr(first, 40));
  if (start.starts_with("<?XML") || start.starts_with("<GRAPHML")) return parse_graphml(text, source, options);
  if (const std::string_view format = other_format(start, text); !format.empty() && !options.table.is_given())
    source.fail("this looks like {}, which is not read; save it as GraphML or as an edge list", translated(format));
  if (is_networkx(text)) return parse_networkx(text, source, options);

  Table table(text, source, {"an edge", 3, is_edge_header, true}, options.table);
  if (auto matrix = options.cost_column.empty() ? read_matrix(table, "cost") : std::nullopt)
    return graph_of(std::move(*matrix), table, options.directions);
  source.set_format("an edge list");
  check_is_edge_list(table, is_to_colour);
  return read_edges(table, options);
}

}  // namespace

Graph read_graph(const std::string& path, const ReadOptions& options, ReadSummary* summary) {
  return read_any(path, options, summary, false);
}

Graph read_graph_to_colour(const std::string& path, ReadOptions options, ReadSummary* summary) {
  options.directions = Directions::two_way;
  return read_any(path, options, summary, true);
}

}  // namespace orienteer::graph
