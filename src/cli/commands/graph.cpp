#include "orienteer/solvers/graph.hpp"

#include <fmt/format.h>

#include <memory>
#include <ranges>

#include "cli/commands/commands.hpp"
#include "cli/commands/graph_tables.hpp"
#include "cli/common/heuristic_check.hpp"
#include "cli/common/route_report.hpp"
#include "cli/common/watchdog.hpp"
#include "cli/common/wording.hpp"
#include "input/spelling.hpp"
#include "input/values.hpp"
#include "language/translation.hpp"
#include "output/file.hpp"

namespace orienteer::cli {
namespace {

using graph::Graph;
using Vertices = graph::Router::Vertices;

/// "A,B" is two nodes, unless one has that very name.
std::vector<Vertex> vertices_named(const std::vector<std::string>& texts, const Graph& graph, std::string_view option) {
  std::vector<Vertex> vertices;
  try {
    for (const std::string& text : texts) {
      if (text.empty() || graph.names().find(text)) {
        vertices.push_back(graph.names().at(text));
        continue;
      }
      for (const auto part : std::views::split(text, ','))
        vertices.push_back(graph.names().at(input::trimmed({part.begin(), part.end()})));
    }
  } catch (const InputError& error) {
    throw InputError(tr("{}: {}", option, translated(error.what())));
  }
  return vertices;
}

std::string introduction(const Graph& graph) {
  std::string text = counted(graph.size(), "node");
  if (graph.two_way_edges() != 0) text += tr(", ") + counted(graph.two_way_edges(), "two-way edge");
  if (graph.one_way_edges() != 0) text += tr(", ") + counted(graph.one_way_edges(), "one-way edge");
  return text + tr(". ");
}

class GraphPrinter {
 public:
  GraphPrinter(Report& report, const Graph& graph)
      : report_(report), nodes_{graph.names()}, no_path_(report.style().no_path) {}

  void print(Vertices starts, Vertices goals, const graph::Route& route) {
    print_route(
        report_, route, "", [&](JsonLine& line) { add_fields(starts, goals, route, line); },
        [&] { return describe(starts, goals, route); });
  }

  void print(Vertices starts, Vertices goals, const CountedPaths& paths) {
    print_count(report_, paths, "", [&](JsonLine& line) { add_ends(starts, goals, line); }, ends_text(starts, goals));
  }

 private:
  [[nodiscard]] std::string ends_text(Vertices starts, Vertices goals) const {
    const std::string_view either = translated(" or ");
    return nodes_.joined(starts, either).append(translated(" to ")).append(nodes_.joined(goals, either));
  }

  void add_ends(Vertices starts, Vertices goals, JsonLine& line) const {
    nodes_.add_ends(line, "from", starts);
    nodes_.add_ends(line, "to", goals);
  }

  void add_fields(Vertices starts, Vertices goals, const graph::Route& route, JsonLine& line) const {
    add_ends(starts, goals, line);
    if (route && !no_path_) nodes_.add_list(line, "path", route.path);
    if (route.stopped != Stop::none && !route && !no_path_) nodes_.add_list(line, "partial_path", route.partial_path);
    if (!route.paths.empty()) {
      line.add_list("paths", route.paths, [&](const graph::PricedPath& each) {
        line.add_object({}, [&] {
          line.add("cost", each.cost);
          if (!no_path_) nodes_.add_list(line, "path", each.path);
        });
      });
    }
    if (route.has_more_paths) line.add("more_paths", true);
    if (const auto& fault = route.overestimate) {
      line.add_object("overestimate", [&] {
        line.add("node", nodes_.names[fault->vertex]);
        line.add("estimate", fault->estimate);
        line.add("distance", fault->distance);
      });
    }
  }

  [[nodiscard]] std::vector<std::string> describe(Vertices starts, Vertices goals, const graph::Route& route) const {
    std::vector<std::string> lines{ends_text(starts, goals)};
    for (const graph::PricedPath& each : route.paths) {
      lines.push_back(tr("{}. cost {}{}", lines.size(), cost_text(each.cost),
                         no_path_ ? "" : tr(": ") + nodes_.joined(each.path, " -> ")));
    }
    if (route.has_more_paths) lines.push_back(tr("There are more; --max-paths sets how many are listed."));
    if (route && route.paths.empty() && !no_path_) lines.push_back(nodes_.joined(route.path, " -> "));
    if (const auto& fault = route.overestimate) {
      lines.push_back(tr("The estimate for {} is {}, above its true distance of {}, so this was algorithm A, not A*.",
                         input::quoted(nodes_.names[fault->vertex]), cost_text(fault->estimate),
                         cost_text(fault->distance)));
    }
    return lines;
  }

  Report& report_;
  NodeWriter nodes_;
  bool no_path_;
};

struct GraphCommand {
  std::string file;
  std::vector<std::string> from;
  std::vector<std::string> to;
  std::optional<std::string> queries;
  std::optional<std::string> estimates;
  std::optional<std::string> coordinates;
  std::optional<std::string> matrix;
  std::optional<std::string> tour;
  std::optional<std::string> saved;
  bool distances = false;
  bool is_open = false;
  bool count_paths = false;
  bool directed = false;
  bool undirected = false;
  bool all_paths = false;
  std::optional<std::size_t> max_paths;
  std::optional<std::size_t> k_shortest;
  graph::ReadOptions reading;
  graph::Options options;
  bool by_name = false;
  Report report;
  HeuristicCheck heuristic_check;

  [[nodiscard]] bool asks_for_routes() const {
    return !distances && !matrix && !tour && (!saved || queries || !from.empty() || !to.empty());
  }

  void check_question() const {
    if (std::ranges::count(
            std::array{distances, matrix.has_value(), tour.has_value(), all_paths, count_paths, k_shortest.has_value()},
            true) > 1)
      throw InputError("give only one of --distances, --matrix, --tour, --all-paths, --count-paths and --k-shortest");
    if (is_open && !tour) throw InputError("--open applies only with --tour");
    if (asks_for_routes()) {
      if (heuristic_check.is_wanted() && (to.empty() || queries)) throw InputError("--check-heuristic needs --to");
      if (report.compares() && (all_paths || k_shortest || count_paths))
        throw InputError("--compare does not go with several paths");
      if (queries ? !from.empty() || !to.empty() : (from.empty() && !heuristic_check.is_wanted()) || to.empty())
        throw InputError("give either --from and --to, or --queries");
      return;
    }
    const std::string_view option = distances ? "--distances" : matrix ? "--matrix" : tour ? "--tour" : "--save";
    const bool has_heuristic =
        options.heuristic != graph::Heuristic::automatic || estimates || coordinates || heuristic_check.is_wanted();
    require_plain_search(report, options.strategy, has_heuristic, option);
    if (queries) throw InputError(tr("--queries does not go with {}", option));
    if (distances && from.empty() == to.empty()) throw InputError("--distances needs either --from or --to");
    if (matrix && !(from.empty() && to.empty())) throw InputError("--from and --to do not go with --matrix");
  }

  void check() const {
    check_question();
    if (directed && undirected) throw InputError("give --directed or --undirected, not both");
    if (max_paths && !all_paths) throw InputError("--max-paths applies only with --all-paths");
    if (std::ranges::count(std::array{std::optional(file), queries, estimates, coordinates, matrix, tour}, "-") > 1) {
      throw InputError("only one file can come from standard input");
    }
  }

  [[nodiscard]] int compare(const Graph& graph, Vertices starts, Vertices goals,
                            std::span<const graph::Query> pairs) const {
    using enum graph::Heuristic;
    const graph::Heuristic plain = estimates ? table : coordinates ? distance : none;
    Comparison::Contest contest{plain == none ? "bfs,dfs,ids,ucs,bidirectional,astar:landmarks"
                                              : "bfs,dfs,ids,ucs,bidirectional:none,greedy,astar,idastar",
                                numbered_ids(std::max<std::size_t>(1, pairs.size())),
                                {},
                                options.strategy.algorithm != Algorithm::automatic};
    contest.enter = [&](const Contender& contender) -> Comparison::Runner {
      graph::Options own = contender.applied_to(options, graph::heuristic_names, plain);
      if (own.heuristic != table && own.heuristic != automatic) own.estimates.clear();
      if (own.heuristic != distance && own.heuristic != automatic) own.coordinates.clear();
      return [=, router = graph::Router(graph, std::move(own))](std::size_t index, const Limits& limits) mutable {
        const graph::Route route = pairs.empty() ? router.find(starts, goals, limits)
                                                 : router.find(pairs[index].from, pairs[index].to, limits);
        return Measurement::of(route, route.heuristic, route.cost, route.path.size() - 1);
      };
    };
    return report.compare(contest);
  }

  /// The graph is saved even if it has no hierarchy. False if a limit stopped it.
  bool save(const Graph& graph, const std::string& path) {
    const graph::Preparation prepared = graph::prepare(graph, report.limits(), report.progress());
    if (prepared.stopped == Stop::none) graph::save_graph(graph, path);
    const std::string name = input::printable(path);
    const std::string text =
        prepared.stopped != Stop::none ? tr("Nothing was saved: it was stopped by {}.\n", cause_of(prepared.stopped))
        : prepared.has_hierarchy       ? tr("Saved the graph and its hierarchy as {}.\n", name)
                                       : tr("Saved the graph as {}. It has no hierarchy that would help.\n", name);
    if (!matrix) report.say(text);
    if (prepared.stopped != Stop::none || (!asks_for_routes() && !distances && !matrix && !tour)) {
      report.print_json([&](JsonLine& line) {
        line.add_outcome(status_of(prepared.stopped == Stop::none, prepared.stopped), prepared.stopped);
        line.add("hierarchy", prepared.has_hierarchy);
      });
    }
    return prepared.stopped == Stop::none;
  }

  int print_table(const Graph& graph, Vertices starts, Vertices goals, Vertices listed) {
    if (distances) return print_distances(report, graph, goals.empty() ? starts : goals, !goals.empty());
    if (matrix) return print_matrix(report, graph, listed);
    if (!tour) return report.finish();
    if (starts.size() > 1 || goals.size() > 1) throw InputError("with --tour, --from and --to each take one node");
    const auto end_of = [](Vertices given) { return given.empty() ? std::nullopt : std::optional(given.front()); };
    return print_tour(report, graph, listed, {is_open, end_of(starts), end_of(goals)});
  }

  int run() {
    check();
    const std::optional<std::string> list = matrix ? matrix : tour;
    const std::vector inputs{file, queries.value_or(""), estimates.value_or(""), coordinates.value_or(""),
                             list.value_or("")};
    if (saved) output::check_destination(*saved, inputs);
    if (queries) limit_reading(infinite_cost<double>);
    reading.memory_limit = report.limits().memory;
    if (directed || undirected) reading.directions = directed ? graph::Directions::one_way : graph::Directions::two_way;
    ReadSummary of_graph;
    ReadSummary of_estimates;
    ReadSummary of_coordinates;
    ReadSummary of_queries;
    Graph graph = graph::read_graph(file, reading, &of_graph);
    if (by_name) graph.sort_neighbours_by_name();
    if (estimates) options.estimates = graph::read_estimates(*estimates, graph, reading.encoding, &of_estimates);
    if (coordinates)
      options.coordinates = graph::read_coordinates(*coordinates, graph, reading.encoding, &of_coordinates);
    const std::vector<Vertex> starts = vertices_named(from, graph, "--from");
    const std::vector<Vertex> goals = vertices_named(to, graph, "--to");
    const auto pairs =
        queries ? graph::read_queries(*queries, graph, reading.encoding, &of_queries) : std::vector<graph::Query>{};
    ReadSummary of_list;
    const std::vector<Vertex> listed = !list ? std::vector<Vertex>{}
                                       : input::names_a_file(*list)
                                           ? graph::read_nodes(*list, graph, reading.encoding, &of_list)
                                           : vertices_named({*list}, graph, matrix ? "--matrix" : "--tour");

    if (heuristic_check.is_wanted()) {
      return report.check(heuristic_check, options.strategy, [&](const Limits& limits) {
        return graph::Router(graph, options).check_heuristic(goals, limits);
      });
    }
    if (report.compares()) return compare(graph, starts, goals, pairs);

    options.onlooker = report.begin(std::max<std::size_t>(1, pairs.size()), inputs);
    options.with_path = !report.style().no_path;
    options.threads = report.threads();
    options.on_progress = report.progress();
    graph::Router router(graph, options);
    if (!matrix) {
      report.say(introduction(graph) + summary_line(of_graph) + summary_line(of_estimates, estimates.value_or("")) +
                 summary_line(of_coordinates, coordinates.value_or("")) +
                 summary_line(of_queries, queries.value_or("")) + summary_line(of_list, tour.value_or("")) + "\n");
    }
    if (saved && !save(graph, *saved)) return std::max<int>(report.finish(), exit_limit);
    return asks_for_routes() ? print_routes(graph, router, starts, goals, pairs)
                             : print_table(graph, starts, goals, listed);
  }

  int print_routes(const Graph& graph, graph::Router& router, Vertices starts, Vertices goals,
                   std::span<const graph::Query> pairs) {
    GraphPrinter printer(report, graph);
    const Limits& limits = report.limits();
    const auto print = [&](Vertices first, Vertices last, const graph::Route& route) {
      if (report.is_observed()) {
        report.explain(
            {route, route.optimal, route.algorithm, route.heuristic},
            [&] { return capitalised(route_verdict(route, "")); },
            title_of(NodeWriter{graph.names()}.joined(first, ", "), NodeWriter{graph.names()}.joined(last, ", ")),
            settings_of(options.strategy, route.heuristic, by_name ? "by name" : "as in the file"));
      }
      printer.print(first, last, route);
    };
    const auto answer = [&](Vertices first, Vertices last) {
      if (count_paths) return printer.print(first, last, router.count_optimal_paths(first, last, limits));
      print(first, last,
            all_paths    ? router.optimal_paths(first, last, max_paths.value_or(1000), limits)
            : k_shortest ? router.shortest_paths(first, last, *k_shortest, limits)
                         : router.find(first, last, limits));
    };

    if (!queries) {
      answer(starts, goals);
    } else if (all_paths || k_shortest || count_paths) {
      for (std::size_t index = 0; index < pairs.size() && !*limits.cancel; ++index)
        answer({&pairs[index].from, 1}, {&pairs[index].to, 1});
    } else {
      router.find_all(pairs, limits, [&](std::size_t index, const graph::Route& route) {
        print({&pairs[index].from, 1}, {&pairs[index].to, 1}, route);
      });
    }
    return report.finish("query");
  }
};

constexpr Named<bool> neighbour_orders[] = {{"file", false}, {"name", true}};

void declare_graph(Command& command) {
  const auto self = std::make_shared<GraphCommand>();
  command.argument("FILE",
                   "An edge list (from, to, optional cost), an adjacency matrix, GraphML, DIMACS or a saved graph",
                   store_in(self->file));

  command.group("Queries");
  command.repeated_option("--from", "NODE", "The start; repeat it, or write A,B, for several", self->from);
  command.repeated_option("--to", "NODE", "The goal, or several", self->to);
  command.option("--queries", "FILE", "A start and a goal on each line, or DIMACS queries", store_in(self->queries));
  command.flag("--all-paths", "List every optimal path", self->all_paths);
  command.option("--max-paths", "N", "The most that --all-paths lists (default 1000)",
                 [self](const std::string& text) { self->max_paths = parse_count(text, 1); });
  command.flag("--count-paths", "Count the optimal paths, without listing them", self->count_paths);
  command.option("--k-shortest", "K", "List the K cheapest paths",
                 [self](const std::string& text) { self->k_shortest = parse_count(text, 1); });

  command.flag("--distances", "The cost to every node from --from, or from every node to --to", self->distances);
  command.option("--matrix", "NODES", "The cost between every two, as CSV; give a file, or A,B,C",
                 store_in(self->matrix));
  command.option("--tour", "NODES", "The best round trip through them, with its route", store_in(self->tour));
  command.flag("--open", "The tour does not return; --from and --to fix its ends", self->is_open);

  command.group("Files");
  command.option("--save", "FILE", "Prepare the graph for fast queries, and save it", store_in(self->saved));
  command.flag("--directed", "Every edge is one-way", self->directed);
  command.flag("--undirected", "Every edge is two-way", self->undirected);
  command.option("--cost-column", "NAME", "Where several columns could hold the cost",
                 store_in(self->reading.cost_column));
  command.option("--estimates", "FILE", "A node and its estimate on each line, or as h(A) = 3",
                 store_in(self->estimates));
  command.option("--coordinates", "FILE", "A node, x and y on each line, or DIMACS coordinates",
                 store_in(self->coordinates));
  declare_graph_reading(command, self->reading);

  command.group("Search");
  declare_strategy(command, self->options.strategy);
  declare_heuristic(command, graph::heuristic_names, self->options.heuristic);
  self->report.declare(command, true);
  self->heuristic_check.declare(command);
  command.option("--order", "file|name", "In which a node's neighbours are tried (default: file)",
                 [self](const std::string& text) { self->by_name = parse_choice(neighbour_orders, text); });
  command.examples(
      "  orienteer graph examples/romania/roads.csv --from Arad --to Bucharest --estimates "
      "examples/romania/to-bucharest.csv\n"
      "  orienteer graph roads.gr.gz --queries pairs.txt --json --no-path\n"
      "  orienteer graph examples/romania/roads.csv --tour Arad,Craiova,Fagaras,Oradea");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand graph_command() { return {"graph", "Find routes on a graph", declare_graph}; }

}  // namespace orienteer::cli
