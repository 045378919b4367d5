#include "orienteer/solvers/grid.hpp"

#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <ranges>

#include "cli/commands/commands.hpp"
#include "cli/common/heuristic_check.hpp"
#include "cli/common/route_report.hpp"
#include "cli/common/watchdog.hpp"
#include "cli/common/wording.hpp"
#include "input/values.hpp"
#include "language/translation.hpp"
#include "orienteer/solvers/grid/picture.hpp"

namespace orienteer::cli {
namespace {

using grid::Cell;
using grid::Map;

void add_cell(JsonLine& line, std::string_view key, Cell cell, const Map& map) {
  if (!map.frame()) return line.add_list(key, std::array{cell.x, cell.y}, [&](int number) { line.add({}, number); });
  const auto [x, y] = map.centre_of(cell);
  line.add_list(key, std::array{x, y}, [&](double metres) { line.add({}, std::round(metres * 1e9) / 1e9 + 0.0); });
}

void add_ends(const grid::Query& query, const Map& map, JsonLine& line) {
  add_cell(line, "from", query.from, map);
  add_cell(line, "to", query.to, map);
}

std::string ends_text(const grid::Query& query, const Map& map) {
  return to_string(query.from, map).append(translated(" to ")).append(to_string(query.to, map));
}

std::string closest_text(Cell cell, const Map& map) {
  return tr("The closest reachable cell is {}.", to_string(cell, map));
}

void add_fields(const grid::Query& query, const grid::Route& route, const Map& map, JsonLine& line) {
  add_ends(query, map, line);
  if (route.closest) add_cell(line, "closest", *route.closest, map);
  const std::vector<Cell>& path = route ? route.path : route.partial_path;
  if (!path.empty())
    line.add_list(route ? "path" : "partial_path", path, [&](Cell cell) { add_cell(line, {}, cell, map); });
}

/// The ends, and the cells where the path turns.
std::string turns_of(const std::vector<Cell>& path, const Map& map) {
  std::string text = to_string(path.front(), map);
  for (std::size_t at = 1; at < path.size(); ++at) {
    const bool goes_straight = at + 1 < path.size() && path[at - 1].x + path[at + 1].x == 2 * path[at].x &&
                               path[at - 1].y + path[at + 1].y == 2 * path[at].y;
    if (!goes_straight) text.append(" -> ").append(to_string(path[at], map));
  }
  return text;
}

void draw(const grid::Query& query, const std::vector<Cell>& path, const Map& map, std::vector<std::string>& lines) {
  constexpr int widest = 100;
  constexpr int tallest = 60;
  if (map.width() > widest || map.height() > tallest) return;
  std::vector<std::string> rows(map.height());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) rows[y] += map.is_open({x, y}) ? '.' : map.is_water({x, y}) ? '~' : '#';
  }
  for (const Cell cell : path) rows[cell.y][cell.x] = '*';
  rows[query.from.y][query.from.x] = 'S';
  rows[query.to.y][query.to.x] = 'G';
  lines.emplace_back();
  for (const std::string& row : rows) lines.push_back("  " + row);
  lines.emplace_back();
}

/// A row of text for each row of cells, with # for a blocked one and . for one that was not reached.
std::string distance_rows(const grid::DistanceMap& found, const Map& map) {
  std::vector<std::string> cells;
  std::size_t widest = 0;
  for (std::size_t index = 0; index < map.size(); ++index) {
    const Cell cell = map.cell_with_index(index);
    const bool is_passable = map.is_open(cell) || map.is_water(cell);
    const double cost = found.cost(cell);
    cells.push_back(std::isfinite(cost) ? cost_text(std::round(cost * 100) / 100) : is_passable ? "." : "#");
    widest = std::max(widest, cells.back().size());
  }
  std::string text;
  for (std::size_t index = 0; index < cells.size(); ++index)
    text.append(widest + 1 - cells[index].size(), ' ')
        .append(cells[index])
        .append((index + 1) % map.width() == 0 ? "\n" : "");
  return text;
}

void print_distance_map(Report& report, const Map& map, Cell end, const grid::DistanceMap& found) {
  const auto add_rows = [&](JsonLine& line, std::string_view key, auto add_item) {
    line.add_list(key, std::views::iota(0, map.height()), [&](int y) {
      line.add_list({}, std::views::iota(0, map.width()), [&](int x) { add_item(Cell{x, y}); });
    });
  };
  const auto add_all = [&](JsonLine& line) {
    add_cell(line, found.leads_to_ends ? "to" : "from", end, map);
    add_rows(line, "distances", [&](Cell cell) { line.add({}, found.cost(cell)); });
    if (!found.leads_to_ends || report.style().no_path) return;
    add_rows(line, "next", [&](Cell cell) {
      const std::optional<Cell> next = found.next(cell);
      next ? add_cell(line, {}, *next, map) : line.add_null({});
    });
  };
  report.print(outcome_of(found), add_all, [&] {
    const auto reached = map.size() - std::ranges::count(found.costs, grid::blocked);
    return reach_line(found, to_string(end, map), counted(reached, "cell")) + "\n" + distance_rows(found, map) + "\n";
  });
}

struct GridCommand {
  std::string file;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> scenario;
  grid::Footprint footprint;
  bool distances = false;
  bool count_paths = false;
  grid::ReadOptions reading;
  grid::Options options;
  std::string order;
  Report report;
  HeuristicCheck check;

  /// `map` is the loaded one, inflated if there is a radius.
  [[nodiscard]] Cell end_of(const std::optional<std::string>& text, std::optional<Cell> marked, const Map& loaded,
                            const Map& map, std::string_view role) const {
    if (!text && !marked) throw InputError("give either --from and --to, or --scenario");
    const Cell cell = text ? grid::parse_cell(*text, map) : marked.value_or(Cell{});
    if (map.frame() && map.contains(cell) && !loaded.is_open(cell) && reading.unknown_is_free != true) {
      throw InputError(tr("the {} {} is blocked: it is occupied or unknown (see --unknown)", translated(role),
                          to_string(cell, map)));
    }
    grid::check_end(loaded, cell, role);
    if (!map.is_open(cell) && !map.is_water(cell))
      throw InputError(
          tr("the {} {} is blocked: it is within --radius of an obstacle", translated(role), to_string(cell, map)));
    return cell;
  }

  [[nodiscard]] std::string introduction(const Map& map) const {
    return tr("{}x{} cells{}; {}. ", map.width(), map.height(), map.frame() ? tr(" of {} m", map.cell_size()) : "",
              translated(options.any_angle     ? "any angle"
                         : options.moves == 4  ? "4 moves"
                         : options.cut_corners ? "8 moves, cutting corners"
                                               : "8 moves, cutting no corner"));
  }

  [[nodiscard]] int compare(const Map& map, std::span<const grid::Query> queries) const {
    Comparison::Contest contest{can_jump(options, map) && order.empty()
                                    ? "bfs,dfs,ucs,bidirectional,greedy,astar:distance,astar,jps:octile"
                                    : "bfs,dfs,ucs,bidirectional,greedy,astar:distance,astar",
                                numbered_ids(queries.size()),
                                {},
                                options.strategy.algorithm != Algorithm::automatic};
    contest.enter = [&](const Contender& contender) -> Comparison::Runner {
      grid::Router router(map, contender.applied_to(options, grid::heuristic_names, plain_heuristic(options)));
      return [queries, router = std::move(router)](std::size_t index, const Limits& limits) mutable {
        const grid::Route route = router.find(queries[index].from, queries[index].to, limits);
        return Measurement::of(route, route.heuristic, route.cost, route.path.size() - 1);
      };
    };
    return report.compare(contest);
  }

  void explain(const Map& loaded, const Map& map, const grid::Query& query, const grid::Route& route) {
    Settings settings = settings_of(options.strategy, route.heuristic, order);
    if (map.frame()) settings.push_back({"costs", "in cells"});
    const auto answer = [&] {
      const std::string verdict = capitalised(route_verdict(route, map.frame() ? " m" : ""));
      return route.closest ? tr("{} {}", verdict, closest_text(*route.closest, map)) : verdict;
    };
    report.explain({route, route.optimal, route.algorithm, route.heuristic}, answer,
                   title_of(to_string(query.from, map), to_string(query.to, map)), std::move(settings),
                   report.explanation().pictures().empty() ? Sketch{} : sketch_of(loaded, map, query, route.path));
  }

  int print_distances(const grid::MapFile& loaded, const Map& map, const ReadSummary& of_map) {
    if (scenario || count_paths || (from && to) || (!from && !to && !loaded.start))
      throw InputError("--distances needs either --from or --to, and no other query");
    const Cell end =
        to ? end_of(to, {}, loaded.map, map, "goal") : end_of(from, loaded.start, loaded.map, map, "start");
    report.begin(1, {file});
    grid::Router router(map, options);
    const grid::DistanceMap found =
        to ? router.distances_to({&end, 1}, report.limits()) : router.distances_from({&end, 1}, report.limits());
    report.say(introduction(map) + summary_line(of_map) + "\n");
    print_distance_map(report, map, end, found);
    return report.finish();
  }

  int print_counts(const Map& map, std::span<const grid::Query> queries) {
    for (const grid::Query& query : queries) {
      if (*report.limits().cancel) break;
      print_count(
          report, grid::count_optimal_paths(map, query, options, report.limits()), map.frame() ? " m" : "",
          [&](JsonLine& line) { add_ends(query, map, line); }, ends_text(query, map));
    }
    return report.finish("query");
  }

  void check_options() const {
    if (distances || count_paths) {
      const std::string_view option = distances ? "--distances" : "--count-paths";
      require_plain_search(report, options.strategy,
                           options.heuristic != grid::Heuristic::automatic || check.is_wanted(), option);
      if (options.any_angle || options.closest)
        throw InputError(tr("--any-angle and --closest do not go with {}", option));
    }
    if (scenario && (from || to)) throw InputError("give either --from and --to, or --scenario");
    if (scenario == "-" && file == "-") throw InputError("only one file can come from standard input");
  }

  int run() {
    check_options();
    if (scenario) limit_reading(infinite_cost<double>);
    ReadSummary of_map;
    ReadSummary of_scenario;
    const grid::MapFile loaded = grid::read_map(file, reading, &of_map);
    const auto [radius, inflation] = footprint;
    const auto inflated = radius + inflation > 0 ? std::optional(loaded.map.inflated(radius, inflation)) : std::nullopt;
    const Map& map = inflated ? *inflated : loaded.map;
    if (distances) return print_distances(loaded, map, of_map);
    if (check.is_wanted()) {
      const Cell goal = end_of(to, loaded.goal, loaded.map, map, "goal");
      return report.check(check, options.strategy,
                          [&](const Limits& limits) { return grid::check_heuristic(map, goal, options, limits); });
    }
    const std::vector<grid::Query> queries =
        scenario ? grid::read_scenario(*scenario, map, reading.encoding, &of_scenario)
                 : std::vector{grid::Query{end_of(from, loaded.start, loaded.map, map, "start"),
                                           end_of(to, loaded.goal, loaded.map, map, "goal")}};

    options.allow_blocked_ends = scenario.has_value();
    if (report.compares()) return compare(map, queries);

    if (!report.explanation().pictures().empty()) check_drawable(map);
    options.onlooker =
        report.begin(queries.size(), {file, loaded.image, scenario.value_or("")}, Explanation::Ground::map);
    options.threads = report.threads();
    options.with_path = !report.style().no_path;
    options.on_progress = report.progress();
    grid::Router router(map, options);
    report.say(introduction(map) + summary_line(of_map) + summary_line(of_scenario, scenario.value_or("")) + "\n");
    if (count_paths) return print_counts(map, queries);
    router.find_all(queries, report.limits(), [&](std::size_t index, const grid::Route& route) {
      const grid::Query& query = queries[index];
      if (report.is_observed()) explain(loaded.map, map, query, route);
      const auto describe = [&] {
        std::vector<std::string> lines{ends_text(query, map)};
        if (route.closest) lines.push_back(closest_text(*route.closest, map));
        const std::vector<Cell>& path = route.closest ? route.partial_path : route.path;
        if (!path.empty()) lines.push_back(turns_of(path, map));
        if (!path.empty() && queries.size() == 1) draw(query, path, loaded.map, lines);
        return lines;
      };
      print_route(
          report, route, map.frame() ? " m" : "", [&](JsonLine& line) { add_fields(query, route, map, line); },
          describe);
    });
    return report.finish("query");
  }
};

constexpr Named<int> move_names[] = {{"4", 4}, {"8", 8}};
constexpr Named<bool> unknown_names[] = {{"blocked", false}, {"free", true}};

/// As "UDLR", "u,d,ul" or "N NE E".
std::vector<Cell> steps_named(std::string_view text) {
  const bool has_separators = text.find_first_of(", ") != std::string_view::npos;
  std::vector<Cell> steps;
  bool begins_step = true;
  for (const char letter : normal_name(text)) {
    const std::size_t way = std::string_view("lurdwnes").find(letter);
    if (way == std::string_view::npos && letter != ',' && letter != ' ') {
      throw InputError(tr("{} is not a list of steps such as UDLR, U,UR,R or N,NE,E", input::quoted(text)));
    }
    if (way != std::string_view::npos) {
      if (begins_step) steps.emplace_back();
      (way % 2 == 0 ? steps.back().x : steps.back().y) += way % 4 < 2 ? -1 : 1;
    }
    begins_step = !has_separators || way == std::string_view::npos;
  }
  return steps;
}

void declare_grid(Command& command) {
  const auto self = std::make_shared<GridCommand>();
  command.argument("MAP", "A Moving AI map, a text maze, a grid of costs, an image, or a ROS map's YAML",
                   store_in(self->file));

  command.group("Queries");
  command.option("--from", "X,Y", "A column and a row from the top left, or metres on a ROS map (default: a maze's S)",
                 store_in(self->from));
  command.option("--to", "X,Y", "Likewise (default: a maze's G)", store_in(self->to));
  command.option("--scenario", "FILE", "A Moving AI scenario, or X,Y,X,Y on each line", store_in(self->scenario));
  command.flag("--closest", "If the goal is out of reach, go as near as can be", self->options.closest);
  command.flag("--distances", "The cost to every cell from --from, or from every cell to --to", self->distances);
  command.flag("--count-paths", "Count the optimal paths, without listing them", self->count_paths);

  command.group("Moves");
  command.option("--moves", "4|8", "Default: 8",
                 [self](const std::string& text) { self->options.moves = parse_choice(move_names, text); });
  command.flag("--cut-corners", "Let a diagonal step brush one blocked cell", self->options.cut_corners);
  command.flag("--any-angle", "Pull the path taut into straight lines", self->options.any_angle);
  command.option("--radius", "METRES", "Of a round robot; in cells, unless it is a ROS map",
                 [self](const std::string& text) { self->footprint.radius = parse_amount(text); });
  command.option("--inflation", "METRES", "Cells this near an obstacle cost more, the nearer the more",
                 [self](const std::string& text) { self->footprint.inflation = parse_amount(text); });

  command.group("Files");
  command.option(
      "--unknown", "WHAT", "A ROS map's unknown cells: blocked (default) or free",
      [self](const std::string& text) { self->reading.unknown_is_free = parse_choice(unknown_names, text); });
  command.option("--wall", "NUMBER", "What marks a blocked cell in a table of costs (default 0)",
                 [self](const std::string& text) {
                   self->reading.wall = text.starts_with('-') ? -parse_amount(text.substr(1)) : parse_amount(text);
                 });
  declare_table(command, self->reading.table);
  declare_encoding(command, self->reading.encoding);

  command.group("Search");
  declare_strategy(command, self->options.strategy);
  declare_heuristic(command, grid::heuristic_names, self->options.heuristic);
  self->report.declare(command, true);
  self->check.declare(command);
  command.option("--order", "STEPS", "Those to try first, as UDLR or N,NE,E (default L,U,R,D,UL,UR,DR,DL)",
                 [self](const std::string& text) {
                   self->options.order = steps_named(text);
                   self->order = text;
                 });
  command.examples(
      "  orienteer grid examples/maze.txt\n"
      "  orienteer grid arena.map --scenario arena.map.scen --json --no-path\n"
      "  orienteer grid office.yaml --from -2,-0.5 --to 2,0.5 --radius 0.2 --any-angle");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand grid_command() { return {"grid", "Find routes on a grid or a robot's map", declare_grid}; }

}  // namespace orienteer::cli
