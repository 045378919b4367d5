#include "solvers/graph/reading/edge_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "input/spelling.hpp"
#include "input/text_file.hpp"
#include "orienteer/core/cost.hpp"

namespace orienteer::graph {
namespace {

using input::Row;

/// Titles and the header are looked for in this many rows.
constexpr std::size_t rows_examined = 50;

class EdgeListReader {
 public:
  EdgeListReader(std::string_view text, const std::string& source, const ReadOptions& options)
      : table_(text, source, 3), options_(options) {}

  Graph read() {
    std::vector<Row> first_rows = table_.peek(rows_examined);
    for (Row& row : first_rows) split_at_arrow(row);
    const auto header = std::ranges::find_if(first_rows, [](const Row& row) { return end_columns(row).has_value(); });
    // A later row that reads like a header is an edge, such as one from "start" to "end".
    const bool has_header =
        header != first_rows.end() &&
        std::none_of(first_rows.begin(), header + 1,
                     [&](const Row& row) {
                       return row.cells.size() == header->cells.size() && table_.number(row, row.cells.back());
                     }) &&
        (header->cells.size() > 2 || !reappears(*header, first_rows));
    const std::span<const Row> preamble(first_rows.data(),
                                        has_header ? header - first_rows.begin() + 1 : find_data(first_rows));
    if (has_header) {
      take_columns_from(*header, header + 1 == first_rows.end() ? *header : header[1]);
    } else if (!options_.cost_column.empty()) {
      throw InputError(table_.source() + ": --cost-column needs a header that names the columns from and to");
    }

    Row row;
    for (std::size_t skipped = 0; skipped < preamble.size(); ++skipped) table_.next(row);
    while (table_.next(row)) add_edge(row);
    if (edges_.empty()) throw InputError(table_.source() + ": there are no edges in it");
    if (!has_header) check_nothing_was_lost(preamble, first_rows[preamble.size()]);
    if (!options_.exact_names) check_spellings();
    if (options_.directions != Directions::one_way) merge_mirrored_edges();
    return {std::move(names_), edges_};
  }

 private:
  static bool reappears(const Row& header, std::span<const Row> rows) {
    return std::ranges::any_of(rows, [&](const Row& row) {
      return row.line != header.line && std::ranges::find_first_of(row.cells, header.cells) != row.cells.end();
    });
  }

  void take_columns_from(const Row& header, const Row& first) {
    std::tie(from_, to_) = end_columns(header).value_or(std::pair(from_, to_));
    width_ = header.cells.size();
    const auto among = [&](auto is_candidate) {
      std::vector<std::size_t> columns;
      for (std::size_t column = 0; column < width_; ++column) {
        if (column != from_ && column != to_ && is_candidate(header.cells[column], column)) columns.push_back(column);
      }
      return columns;
    };
    const auto named = [&](std::initializer_list<std::string_view> words) {
      return among([&](std::string_view heading, std::size_t /*column*/) { return input::has_word(heading, words); });
    };
    std::vector<std::size_t> costs = among([&](std::string_view heading, std::size_t /*column*/) {
      return heading == options_.cost_column && !heading.empty();
    });
    if (costs.empty() && !options_.cost_column.empty())
      table_.fail(header, "there is no column " + input::quoted(options_.cost_column));
    if (costs.empty()) costs = named({"cost", "weight", "代价", "权"});
    if (costs.empty())
      costs = named(
          {"distance", "dist", "length", "km", "miles", "time", "minutes", "price", "距离", "长度", "时间", "费用"});
    if (costs.empty()) {
      costs = among([&](std::string_view heading, std::size_t column) {
        const bool is_label = heading.empty() || input::has_word(heading, {"id", "index", "no", "name", "label", "note",
                                                                           "type", "编号", "序号"});
        return !is_label && (width_ == 3 || (column < first.cells.size() && table_.number(first, first.cells[column])));
      });
    }
    if (costs.size() > 1) {
      table_.fail(header, fmt::format("the cost could be {} or {}; name its column with --cost-column",
                                      input::quoted(header.cells[costs[0]]), input::quoted(header.cells[costs[1]])));
    }
    if (!costs.empty()) cost_ = costs.front();
  }

  /// With no header to go by: sets the columns, and returns how many rows come before the first edge.
  std::size_t find_data(std::span<const Row> rows) {
    const auto has_cost = [&](const Row& row) { return row.cells.size() >= 3 && table_.number(row, row.cells[2]); };
    const auto is_pair = [](const Row& row) { return row.cells.size() == 2; };
    if (rows.empty()) return 0;
    auto first = std::ranges::find_if(rows, has_cost);
    if (first == rows.end() && is_pair(rows.back())) {
      first = std::ranges::find_if(rows, is_pair);
      const auto is_numeric = [&](const Row& row) {
        return table_.number(row, row.cells.front()) && table_.number(row, row.cells.back());
      };
      while (is_numeric(rows.back()) && !is_numeric(*first)) ++first;
      const auto lacks_an_end = [&](const Row& row) {
        return !table_.number(row, row.cells.front()) && table_.number(row, row.cells.back());
      };
      if (std::all_of(first, rows.end(), lacks_an_end)) {
        table_.fail(*first, "this looks like one name and a cost; separate the two names, or add a header 'from,to'");
      }
      width_ = 2;
    } else {
      cost_ = 2;
    }
    return first == rows.end() ? 0 : static_cast<std::size_t>(first - rows.begin());
  }

  /// A row above the first edge is a title, or the numbers of nodes and edges, unless it names a node.
  void check_nothing_was_lost(std::span<const Row> preamble, const Row& first) const {
    const auto gives_sizes = [&](const Row& row, std::size_t edges) {
      const auto nodes = table_.number(row, row.cells.front());
      return row.cells.size() <= 2 && nodes >= static_cast<double>(names_.size() - (cost_ ? 0 : 2)) &&
             (row.cells.size() == 1 || table_.number(row, row.cells.back()) == static_cast<double>(edges));
    };
    for (const Row& row : preamble) {
      if (row.cells.size() < 2 || row.cells.size() > 3 || gives_sizes(row, edges_.size())) continue;
      if (!names_.find(row.cells[0]) && !names_.find(row.cells[1])) continue;
      if (cost_) (void)table_.number_at(row, *cost_, "cost");
      if (row.cells.size() == 2) table_.fail(row, "this row is unlike the rest; if it is a title, start it with #");
    }
    const auto is_within = [&](Vertex vertex) {
      return table_.number(first, names_[vertex]) <= table_.number(first, first.cells[0]);
    };
    if (!cost_ && edges_.size() > 1 && gives_sizes(first, edges_.size() - 1) &&
        std::ranges::all_of(edges_.begin() + 1, edges_.end(),
                            [&](const Edge& edge) { return is_within(edge.from) && is_within(edge.to); })) {
      table_.fail(
          first,
          "this could be an edge, or the numbers of nodes and edges; remove it, or add a header 'from to' above it");
    }
  }

  void add_edge(Row& row) {
    const bool has_arrow = split_at_arrow(row);
    if (row.cells.size() > width_) {
      table_.fail(row,
                  fmt::format("this row has {} cells where {} were expected{}", row.cells.size(), width_,
                              cost_ ? "; quote a name that holds the separator, or add a header that names the columns"
                                    : "; every edge must have a cost if one has"));
    }
    if (row.cells.size() <= std::max(from_, to_) || row.cells[from_].empty() || row.cells[to_].empty()) {
      if (input::names_a_total(row.cells.front()) && table_.peek(1).empty()) return;
      table_.fail(row, "an edge needs a node at each end");
    }
    const double cost = cost_ ? table_.number_at(row, *cost_, "cost") : 1;
    if (!std::isfinite(cost) || cost < 0) {
      table_.fail(row, fmt::format("the edge from {} to {} costs {}; a cost must be a number of 0 or more",
                                   input::quoted(row.cells[from_]), input::quoted(row.cells[to_]), cost));
    }
    const bool one_way =
        options_.directions == Directions::one_way || (options_.directions == Directions::as_written && has_arrow);
    edges_.push_back({names_.add(row.cells[from_]), names_.add(row.cells[to_]), cost, one_way});
    lines_.push_back(row.line);
  }

  /// A slip such as "arad" for "Arad" would make a node of its own, and so a wrong route.
  void check_spellings() const {
    Names keys;
    std::vector<Vertex> spellings;  // By key, of the names that differ from theirs.
    for (Vertex vertex = 0; vertex < names_.size(); ++vertex) {
      const std::string name = names_[vertex];
      std::string key = input::in_capitals(input::without_zero_decimals(input::with_plain_marks(name)));
      if (key.size() > 1 && key.back() == '.' && key.find('.') == key.size() - 1) key.pop_back();
      if (key == name) continue;
      const Vertex known = keys.add(key);
      if (known == spellings.size()) spellings.push_back(names_.find(key).value_or(vertex));
      if (spellings[known] != vertex) fail_as_alike(std::minmax(spellings[known], vertex));
    }
  }

  [[noreturn]] void fail_as_alike(std::pair<Vertex, Vertex> alike) const {
    const auto line_of = [&](Vertex vertex) {
      const auto has_it = [&](const Edge& edge) { return edge.from == vertex || edge.to == vertex; };
      return lines_[std::ranges::find_if(edges_, has_it) - edges_.begin()];
    };
    input::fail_at(
        table_.source(), line_of(alike.second),
        fmt::format("{} differs from {} on line {} only in how it is typed; spell them alike, or give --exact-names if "
                    "they are two nodes",
                    input::quoted(names_[alike.second]), input::quoted(names_[alike.first]), line_of(alike.first)));
  }

  /// "A B 3" and "B A 3" are one two-way edge. With different costs they are probably not two-way at all.
  void merge_mirrored_edges() {
    // Each edge's number stands in for its cost, grouped by the lower of its ends.
    const Adjacency groups = Adjacency::of(names_.size(), [&](auto add) {
      for (std::size_t number = 0; number < edges_.size(); ++number) {
        const Edge& edge = edges_[number];
        if (!edge.one_way) add(std::min(edge.from, edge.to), std::max(edge.from, edge.to), static_cast<double>(number));
      }
    });
    constexpr std::size_t unseen = detail::unlimited;
    std::vector<std::array<std::size_t, 2>> cheapest(names_.size(), {unseen, unseen});  // By the higher end, each way.
    std::vector<bool> is_dropped(edges_.size());
    for (Vertex lower = 0; lower < names_.size(); ++lower) {
      for (const Arc& arc : groups.from(lower)) {
        const auto number = static_cast<std::size_t>(arc.cost());
        std::size_t& best = cheapest[arc.to()][edges_[number].from == lower ? 0 : 1];
        if (best == unseen || edges_[number].cost < edges_[best].cost) best = number;
      }
      for (const Arc& arc : groups.from(lower)) {
        const auto [earlier, later] = std::ranges::minmax(std::exchange(cheapest[arc.to()], {unseen, unseen}));
        if (later == unseen) continue;
        is_dropped[later] = edges_[earlier].cost == edges_[later].cost;
        if (!is_dropped[later] && options_.directions == Directions::as_written) fail_as_ambiguous(earlier, later);
      }
    }
    std::erase_if(edges_, [&](const Edge& edge) { return is_dropped[&edge - edges_.data()]; });
  }

  [[noreturn]] void fail_as_ambiguous(std::size_t earlier, std::size_t later) const {
    const Edge& edge = edges_[later];
    input::fail_at(
        table_.source(), lines_[later],
        fmt::format("{} to {} costs {}, but the other way costs {} on line {}; give --directed if edges are one-way, "
                    "or --undirected if these are two roads",
                    input::quoted(names_[edge.from]), input::quoted(names_[edge.to]), edge.cost, edges_[earlier].cost,
                    lines_[earlier]));
  }

  input::Table table_;
  const ReadOptions& options_;
  std::size_t from_ = 0;
  std::size_t to_ = 1;
  std::optional<std::size_t> cost_;
  std::size_t width_ = 3;
  Names names_;
  std::vector<Edge> edges_;
  std::vector<int> lines_;
};

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> end_columns(const Row& row) {
  const auto froms = input::columns_named(
      row, {"from", "source", "src", "start", "origin", "tail", "node 1", "city 1", "起点", "起始", "出发", "源"});
  const auto tos = input::columns_named(row, {"to", "target", "dst", "dest", "destination", "end", "goal", "head",
                                              "node 2", "city 2", "终点", "目标", "目的", "到达"});
  if (froms.size() != 1 || tos.size() != 1 || froms == tos) return std::nullopt;
  // In "Roads from Arad to Bucharest" they are words of a title.
  if (row.cells.size() > 3 && tos.front() == froms.front() + 2 && froms.front() > 0) return std::nullopt;
  return std::pair(froms.front(), tos.front());
}

bool split_at_arrow(Row& row) {
  auto& cells = row.cells;
  for (std::size_t column = 0; column < std::min<std::size_t>(2, cells.size()); ++column) {
    const std::string_view cell = cells[column];
    if (std::ranges::none_of(cell, [](char byte) { return byte == '-' || byte == '\xE2'; })) continue;
    for (const std::string_view arrow : {"<->", "↔", "-->", "->", "→", "--"}) {
      const std::size_t at = cell.find(arrow);
      // Past the first cell, it can only be what joins the first to the next.
      if (at == std::string_view::npos || (column == 1 && at != 0)) continue;
      cells[column] = input::trimmed(cell.substr(0, at));
      cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(column) + 1,
                   input::trimmed(cell.substr(at + arrow.size())));
      std::erase_if(cells, [](std::string_view each) { return each.empty() || each == ":"; });
      // With no other separator, the cost may follow a colon.
      if (const std::size_t colon = cells.size() < 2 ? std::string_view::npos : cells[1].rfind(':');
          colon != std::string_view::npos) {
        const std::string_view cost = input::trimmed(cells[1].substr(colon + 1));
        if (cost.empty() || cells.size() == 2) cells[1] = input::trimmed(cells[1].substr(0, colon));
        if (!cost.empty() && cells.size() == 2) cells.push_back(cost);
      }
      if (cells.empty()) cells.push_back(cell);
      return arrow == "-->" || arrow == "->" || arrow == "→";
    }
  }
  return false;
}

Graph parse_edge_list(std::string_view text, const std::string& source, const ReadOptions& options) {
  return EdgeListReader(text, source, options).read();
}

}  // namespace orienteer::graph
