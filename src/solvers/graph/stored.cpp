// Version 1 is a sealed record (output/sealed.hpp) of:
//
//   the number of vertices, and their names, or no names if they are numbered from 1;
//   the numbers of one-way and of two-way edges;
//   for each vertex, a list of its arcs: the head, the cost, and whether it is one-way;
//   whether a contraction follows; and if so, whether it is symmetric, its order, and for each rank and side a list of
//   links: the other end, the skipped vertex plus one or else zero, and the cost.
//
// The table of the core and the unpacked shortcuts are large and quick to work out, so they are not stored.

#include "solvers/graph/stored.hpp"

#include <bit>

#include "language/translation.hpp"
#include "orienteer/solvers/graph/preparing.hpp"
#include "output/file.hpp"
#include "output/record.hpp"
#include "output/sealed.hpp"
#include "solvers/graph/cache.hpp"

namespace orienteer::graph {
namespace {

constexpr output::SealedFormat graph_format{"graph", 1};

/// With its bytes reversed, a cost that has few significant digits is a small integer, and is written in few bytes.
std::uint64_t code_of(double cost) { return std::byteswap(std::bit_cast<std::uint64_t>(cost)); }
double cost_of(std::uint64_t code) { return std::bit_cast<double>(std::byteswap(code)); }

void require_form(bool holds) {
  if (!holds) throw InputError("it is not in the form that this program writes");
}

template <class T>
T take(output::Reader& read) {
  T value{};
  read(value);
  return value;
}

void write_contraction(const Contraction& contraction, output::Writer& write) {
  write(contraction.is_symmetric, contraction.order);
  for (std::size_t rank = 0; rank < contraction.order.size(); ++rank) {
    for (std::size_t side = 0; side < contraction.sides(); ++side) {
      write(contraction.links_of(rank, side).size());
      for (const auto& [to, via, cost] : contraction.links_of(rank, side)) write(to, via + 1, code_of(cost));
    }
  }
}

Contraction read_contraction(output::Reader& read) {
  Contraction contraction;
  read(contraction.is_symmetric, contraction.order);
  for (std::size_t list = 0; list < contraction.order.size() * contraction.sides(); ++list) {
    for (auto left = take<std::size_t>(read); left > 0; --left)
      contraction.links.push_back({take<Vertex>(read), take<Vertex>(read) - 1, cost_of(take<std::uint64_t>(read))});
    contraction.firsts.push_back(static_cast<std::uint32_t>(contraction.links.size()));
  }
  return contraction;
}

}  // namespace

bool StoredGraph::is_one(std::string_view contents) { return graph_format.is_title_of(contents); }

std::string StoredGraph::write(const Graph& graph, const Names& names) {
  output::Writer write;
  write(graph.size(), names.is_numbered() ? 0 : names.size());
  for (Vertex vertex = 0; !names.is_numbered() && vertex < names.size(); ++vertex) write(names[vertex]);
  write(graph.one_way_edges(), graph.two_way_edges());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    write(graph.adjacency().from(vertex).size());
    for (const Arc& arc : graph.adjacency().from(vertex)) write(arc.to(), code_of(arc.cost()), graph.is_one_way(arc));
  }
  const Cache::Pointer exact = Cache::exact(graph);
  write(exact->hierarchy.get() != nullptr);
  if (const Hierarchy* hierarchy = exact->hierarchy.get()) write_contraction(hierarchy->contraction(), write);
  return graph_format.seal(write.bytes);
}

Graph StoredGraph::read_record(std::string_view record, std::optional<std::size_t> memory_limit) {
  output::Reader read(record);
  const auto size = take<std::size_t>(read);
  const auto named = take<std::size_t>(read);
  require_form(size <= record.size() && (named == 0 || named == size));
  Names names = named == 0 ? Names::numbered(size) : Names();
  for (Vertex vertex = 0; vertex < named; ++vertex) require_form(names.add(take<std::string>(read)) == vertex);
  const auto one_way_edges = take<std::size_t>(read);
  const auto two_way_edges = take<std::size_t>(read);

  std::vector<Edge> arcs;
  std::vector<bool> is_one_way;
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    for (auto left = take<std::size_t>(read); left > 0; --left) {
      arcs.push_back({vertex, take<Vertex>(read), cost_of(take<std::uint64_t>(read)), true});
      is_one_way.push_back(take<bool>(read));
    }
  }
  Graph graph(std::move(names), arcs);
  graph.is_one_way_ = std::move(is_one_way);
  graph.one_way_edges_ = one_way_edges;
  graph.two_way_edges_ = two_way_edges;
  if (take<bool>(read)) {
    Contraction contraction = read_contraction(read);
    require_form(contraction.order.size() == size);
    // The other half is for the graph itself and its queries.
    Budget budget({.memory = memory_limit.value_or(default_memory_limit()) / 2});
    Stop stop = Stop::none;
    Cache::exact(graph)->hierarchy.obtain(budget, stop,
                                          [&] { return Hierarchy::lay_out(std::move(contraction), budget, stop); });
  }
  require_form(read.at_end());
  return graph;
}

Graph StoredGraph::read(std::string_view contents, const input::Source& source,
                        std::optional<std::size_t> memory_limit) {
  const auto record = graph_format.unseal(contents);
  if (!record) source.fail("this saved graph cannot be read: {}", translated(record.error()));
  try {
    Graph graph = read_record(*record, memory_limit);
    source.set_format(Cache::exact(graph)->worth() > 0 ? "a saved graph with its hierarchy" : "a saved graph");
    return graph;
  } catch (const std::runtime_error& error) {
    source.fail("this saved graph cannot be read: {}", translated(error.what()));
  }
}

void save_graph(const Graph& graph, const std::filesystem::path& path) {
  output::write_file(path, StoredGraph::write(graph, graph.names()));
}

}  // namespace orienteer::graph
