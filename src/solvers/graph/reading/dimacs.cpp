#include "solvers/graph/reading/dimacs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "input/spelling.hpp"
#include "input/text_file.hpp"

namespace orienteer::graph {
namespace {

/// Lines of a letter and then words. These files run to gigabytes, so they get a reader that does nothing else.
class Records {
 public:
  Records(std::string_view text, std::string_view source) : rest_(text), source_(source) {}

  /// The first word of the next line that is no comment, or nothing at the end.
  std::string_view next() {
    while (!rest_.empty()) {
      line_ = input::take_line(rest_);
      ++number_;
      const std::string_view kind = word();
      if (!kind.empty() && kind != "c" && !kind.starts_with("c\u00A0") && !kind.starts_with('#')) return kind;
    }
    return {};
  }

  std::string_view word() {
    const auto is_space = [](char character) { return character == ' ' || character == '\t'; };
    const auto* const first = std::ranges::find_if_not(line_, is_space);
    const auto* const last = std::find_if(first, line_.end(), is_space);
    line_ = {last, line_.end()};
    return {first, last};
  }

  double number(std::string_view what) {
    // Nearly every number is a few digits after one space, which takes a single pass.
    std::uint32_t whole = 0;
    std::size_t end = 1;
    for (; end < std::min<std::size_t>(line_.size(), 10) && line_[end] >= '0' && line_[end] <= '9'; ++end)
      whole = 10 * whole + (line_[end] - '0');
    if (end == 1 || (end < line_.size() && line_[end] != ' ')) return any_number(what);
    line_.remove_prefix(end);
    return whole;
  }

  double any_number(std::string_view what) {
    const std::string_view text = word();
    if (text.empty()) fail(fmt::format("the {} is missing", what));
    const double value = input::number_in<double>(text).value_or(NAN);
    if (!std::isfinite(value)) fail(fmt::format("the {} {} is not a number", what, input::quoted(text)));
    return value;
  }

  std::size_t count(std::string_view what, std::size_t least, std::size_t most) {
    const double value = number(what);
    if (value < static_cast<double>(least) || value > static_cast<double>(most) ||
        value != static_cast<double>(static_cast<std::int64_t>(value))) {
      fail(fmt::format("the {} is {}, but must be a whole number from {} to {}", what, value, least, most));
    }
    return static_cast<std::size_t>(value);
  }

  /// The numbers of nodes and of edges, from the problem line.
  std::pair<std::size_t, std::size_t> sizes(std::string_view of_edges) {
    constexpr std::size_t most_isolated = 1'000'000;
    const std::size_t vertices = count("number of nodes", 1, max_vertices);
    const std::size_t edges = count(of_edges, 0, max_edges);
    if (vertices > 2 * edges + most_isolated)
      fail(fmt::format("over {} of these {} nodes would have no edge, which is the limit", most_isolated, vertices));
    return {vertices, edges};
  }

  Vertex vertex(std::size_t vertices) { return static_cast<Vertex>(count("node", 1, vertices) - 1); }

  [[noreturn]] void fail(std::string_view cause) const { input::fail_at(source_, number_, cause); }

 private:
  std::string_view rest_;
  std::string_view source_;
  std::string_view line_;
  int number_ = 0;
};

}  // namespace

bool is_dimacs(std::string_view text) {
  Records records(text, "");
  if (records.next() != "p") return false;
  const std::string_view problem = records.word();
  return (problem == "sp" || problem == "aux") && !records.word().empty() && !records.word().empty();
}

Graph parse_dimacs_graph(std::string_view text, std::string_view source, Directions directions) {
  Records records(text, source);
  records.next();
  if (records.word() != "sp") records.fail("this is not a graph, whose problem line is 'p sp NODES ARCS'");
  const auto [vertices, arcs] = records.sizes("number of arcs");
  std::vector<Edge> edges;
  edges.reserve(std::min(arcs, text.size() / 8));
  for (std::string_view kind; !(kind = records.next()).empty();) {
    if (kind != "a") records.fail("expected an arc, as 'a FROM TO COST'");
    edges.push_back({records.vertex(vertices), records.vertex(vertices), records.number("cost"),
                     directions != Directions::two_way});
    if (edges.back().cost < 0) records.fail("the cost is negative");
  }
  if (edges.size() != arcs)
    records.fail(fmt::format("the file ends after {} arcs, but its problem line says {}", edges.size(), arcs));
  return {Names::numbered(vertices), edges};
}

bool is_dimacs_colouring(std::string_view text) {
  Records records(text, "");
  if (records.next() != "p") return false;
  const std::string_view problem = records.word();
  return (problem == "edge" || problem == "edges" || problem == "col") && !records.word().empty() &&
         !records.word().empty();
}

Graph parse_dimacs_colouring(std::string_view text, std::string_view source) {
  Records records(text, source);
  records.next();
  records.word();
  const auto [vertices, stated] = records.sizes("number of edges");
  std::vector<Edge> edges;
  for (std::string_view kind; !(kind = records.next()).empty();) {
    if (kind == "n") continue;  // A node's weight.
    if (kind != "e") records.fail("expected an edge, as 'e NODE NODE'");
    edges.push_back({records.vertex(vertices), records.vertex(vertices)});
  }
  // Some published files count each edge twice, and list it once.
  if (edges.size() < stated && 2 * edges.size() != stated)
    records.fail(fmt::format("the file ends after {} edges, but its problem line says {}", edges.size(), stated));
  return {Names::numbered(vertices), edges};
}

std::vector<Position> parse_dimacs_coordinates(std::string_view text, std::string_view source, const Graph& graph) {
  Records records(text, source);
  records.next();
  std::vector<Position> positions(graph.size(), {NAN, NAN});
  for (std::string_view kind; !(kind = records.next()).empty();) {
    if (kind != "v") records.fail("expected a node's coordinates, as 'v NODE X Y'");
    const std::string_view name = records.word();
    const auto vertex = graph.names().find(name);
    if (!vertex) records.fail("the graph has no node " + input::quoted(name));
    positions[*vertex] = {records.number("longitude"), records.number("latitude")};
  }
  return positions;
}

}  // namespace orienteer::graph
