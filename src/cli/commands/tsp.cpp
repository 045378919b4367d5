#include "orienteer/solvers/tsp.hpp"

#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <ranges>

#include "cli/commands/commands.hpp"
#include "cli/common/comparison.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"
#include "orienteer/explain/drawing.hpp"
#include "output/file.hpp"

namespace orienteer::cli {
namespace {

std::string tour_length_text(const tsp::Instance& instance, double length) {
  return cost_text(length) + (instance.metric() == tsp::Metric::great_circle ? tr(" km") : "");
}

std::string cities_text(const tsp::Instance& instance) {
  return fmt::format("{}{}{}", instance.title.empty() ? "" : input::printable(instance.title) + tr(": "),
                     counted(instance.size(), "city"),
                     instance.is_symmetric() ? "" : tr(", distances differ by direction"));
}

std::string tour_verdict(const tsp::Instance& instance, const tsp::Solution& solution) {
  std::string text = tr("Length {}", tour_length_text(instance, solution.cost));
  if (solution.optimal) return tr("{}, the least possible.", text);
  text = solution.stopped == Stop::none ? tr("{}, not proved the least.", text)
                                        : tr("{}, then stopped by {}.", text, cause_of(solution.stopped));
  if (solution.lower_bound <= 0) return text;
  // Rounded up, so that it stays true.
  const double excess = std::ceil(1e4 * (solution.cost / solution.lower_bound - 1)) / 100;
  return text + tr(" No tour is shorter than {}, so it is within {:.2f}%.",
                   tour_length_text(instance, solution.lower_bound), excess);
}

std::string tour_title(const tsp::Instance& instance, const tsp::Solution& solution) {
  const std::string length = tour_length_text(instance, solution.cost);
  const std::string bound = tour_length_text(instance, solution.lower_bound);
  return solution.optimal ? tr("{}\nLength {}, the least possible", cities_text(instance), length)
                          : tr("{}\nLength {}; lower bound {}", cities_text(instance), length, bound);
}

struct TspCommand {
  std::string file;
  std::string encoding;
  TableOptions table;
  ReadSummary summary;
  std::optional<std::string> tour_file;
  std::optional<std::string> from;
  std::optional<std::string> to;
  tsp::Options options;
  bool has_seed = false;
  Report report;

  [[nodiscard]] int compare(const tsp::Instance& instance) const {
    if (tour_file) throw InputError("--output does not go with --compare");
    Comparison::Contest contest{instance.size() <= 64 ? "ucs,greedy,astar,branch-and-bound,auto" : "auto",
                                numbered_ids(1),
                                {},
                                options.strategy.algorithm != Algorithm::automatic};
    contest.enter = [&](const Contender& contender) -> Comparison::Runner {
      tsp::Options own = options;
      own.strategy = adapted(own.strategy, parse_choice(algorithm_names, contender.algorithm));
      if (is_blind(own.strategy.algorithm)) own.heuristic = tsp::Heuristic::none;
      if (!contender.heuristic.empty()) own.heuristic = parse_choice(tsp::heuristic_names, contender.heuristic);
      if (own.strategy.algorithm != Algorithm::automatic && own.heuristic != tsp::Heuristic::held_karp)
        own.strategy = as_taught(own.strategy);
      return [&instance, chosen = tsp::resolve_options(own)](std::size_t /*index*/, const Limits& limits) {
        const tsp::Solution solution = tsp::solve(instance, chosen, limits);
        return Measurement::of(solution, solution.heuristic, solution.cost, solution.tour.size());
      };
    };
    return report.compare(contest);
  }

  void print(const tsp::Instance& instance, const tsp::Solution& solution) {
    const bool shows_tour = !report.style().no_path;
    std::vector<tsp::City> visits = solution.tour;
    if (solution.shape == tsp::Shape::round_trip) visits.push_back(visits.front());
    Outcome outcome(solution, solution.optimal, solution.algorithm, solution.heuristic);
    outcome.id = instance.title;
    report.say(cities_text(instance) + tr(". ") + summary_line(summary) + "\n");
    report.explain(
        outcome, [&] { return tour_verdict(instance, solution); },
        title_of(instance.name_of(visits.front()), instance.name_of(visits.back())),
        settings_of(options.strategy, solution.heuristic, "as in the file"));
    const auto add_fields = [&](JsonLine& line) {
      line.add("cost", solution.cost);
      line.add("optimal", solution.optimal);
      line.add("lower_bound", solution.lower_bound);
      line.add("cities", instance.size());
      if (solution.shape == tsp::Shape::path) line.add("open", true);
      if (shows_tour)
        line.add_list("tour", solution.tour, [&](tsp::City city) { line.add({}, city + instance.first_number); });
      if (shows_tour && instance.has_names())
        line.add_list("names", solution.tour, [&](tsp::City city) { line.add({}, instance.name_of(city)); });
      line.add("kicks", solution.kicks);
    };
    report.print(outcome, add_fields, [&] {
      std::string text = tour_verdict(instance, solution) + "\n";
      if (!shows_tour) return text;
      const auto name_of = [&](tsp::City city) { return input::printable(instance.name_of(city)); };
      return text +
             fmt::format("{}\n",
                         fmt::join(visits | std::views::transform(name_of) | std::ranges::to<std::vector>(), " -> "));
    });
  }

  int run() {
    const std::vector inputs{file};
    const tsp::Instance instance = tsp::read_instance(file, encoding, table, &summary);
    if (from) options.from = instance.city_named(*from);
    if (to) options.to = instance.city_named(*to);
    if (report.compares()) return compare(instance);

    Explanation& explanation = report.explanation();
    if (tour_file) output::check_destination(*tour_file, inputs);
    const auto pictures =
        explanation.take_answer_pictures(tsp::resolve_options(options).heuristic != tsp::Heuristic::held_karp, inputs);
    if (std::ranges::contains(pictures, tour_file) || std::ranges::contains(explanation.pictures(), tour_file))
      throw InputError("--output and --draw name the same file");
    report.limit_time_by_default(tsp::default_seconds);
    options.onlooker = report.begin(1, inputs);
    options = tsp::resolve_options(options);
    if (has_seed && options.heuristic != tsp::Heuristic::held_karp)
      throw InputError("--seed applies only with held-karp");

    options.on_progress = report.progress();
    const tsp::Solution solution = tsp::solve(instance, options, report.limits());
    print(instance, solution);
    if (tour_file) output::write_file(*tour_file, tsp::tour_text(instance, solution.tour));
    for (const std::string& picture : pictures) {
      Sketch sketch = tsp::sketch_of(instance, solution.tour, solution.shape);
      sketch.title = tour_title(instance, solution);
      draw(sketch, picture);
    }
    return report.finish();
  }
};

void declare_tsp(Command& command) {
  const auto self = std::make_shared<TspCommand>();
  command.argument("FILE", "A TSPLIB file, or a table of points or of distances", store_in(self->file));
  command.group("Ends");
  command.flag("--open", "A path through every city that does not return", self->options.open);
  command.option("--from", "CITY", "Where the path starts, by name or number", store_in(self->from));
  command.option("--to", "CITY", "Where it ends; the same city gives a round trip from there", store_in(self->to));
  command.group("Files");
  command.option("--output", "FILE", "Write the tour as a TSPLIB .tour file", store_in(self->tour_file));
  declare_table(command, self->table);
  declare_encoding(command, self->encoding);

  command.group("Search");
  command.option(
      "--algorithm", "NAME", "auto, branch-and-bound, or for up to 64 cities astar, ucs or greedy",
      [self](const std::string& text) { self->options.strategy.algorithm = parse_choice(algorithm_names, text); });
  command.option("--heuristic", "NAME", list_of(tsp::heuristic_names), [self](const std::string& text) {
    self->options.heuristic = parse_choice(tsp::heuristic_names, text);
  });
  command.option("--ties", "RULE", "Among equal f: " + list_of(tie_names),
                 [self](const std::string& text) { self->options.strategy.ties = parse_choice(tie_names, text); });
  command.option("--seed", "N", "Of the local search (default 0)", [self](const std::string& text) {
    self->options.seed = parse_count(text);
    self->has_seed = true;
  });
  self->report.declare(command);
  command.examples(
      "  orienteer tsp examples/capitals.csv --draw tour.svg\n"
      "  orienteer tsp pr1002.tsp --time-limit 5 --output pr1002.tour --no-path\n"
      "  orienteer tsp examples/five-cities.csv --trace");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand tsp_command() {
  return {"tsp", "Find the shortest tour of a set of cities (in 10 seconds, by default)", declare_tsp};
}

}  // namespace orienteer::cli
