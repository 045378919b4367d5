#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/common/report.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"
#include "orienteer/solvers/games.hpp"

namespace orienteer::cli {
namespace {

games::Options for_contender(games::Options options, const Contender& contender) {
  if (!contender.heuristic.empty()) throw InputError("a game has no heuristic to choose");
  options.method = parse_choice(games::method_names, contender.algorithm);
  return options;
}

struct BoardGameCommand {
  games::Game game = games::Game::tictactoe;
  std::vector<std::string> arguments;
  std::string encoding;
  games::Options options;
  Report report;

  [[nodiscard]] bool is_connect_four() const { return game == games::Game::connect_four; }

  [[nodiscard]] std::vector<std::string> positions(ReadSummary& summary) const {
    const std::string text = arguments.empty() ? "start" : fmt::to_string(fmt::join(arguments, " "));
    const auto is_no_cell = [](unsigned char mark) {
      return std::isalpha(mark) != 0 && std::tolower(mark) != 'x' && std::tolower(mark) != 'o';
    };
    if (input::names_a_file(text) || (text != "start" && std::ranges::count_if(text, is_no_cell) > 1))
      return games::read_positions(game, text, encoding, &summary);
    games::look_of(game, text);
    return {text};
  }

  [[nodiscard]] int compare(const std::vector<std::string>& all) const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      return [&, own = for_contender(options, contender)](std::size_t index, const Limits& limits) {
        const games::Answer answer = games::solve(game, all[index], own, limits);
        return Measurement::of(answer, "none", answer.estimate, answer.depth);
      };
    };
    return report.compare({options.depth ? "minimax,alpha-beta,deepening" : "minimax,alpha-beta,deepening,solve",
                           numbered_ids(all.size()), enter, options.method != games::Method::automatic});
  }

  [[nodiscard]] std::string verdict(const Look& look, const games::Answer& answer, const Outcome& outcome) const {
    const auto stones = [&](char player) { return static_cast<int>(std::ranges::count(look.name, player)); };
    const char mover = stones('X') > stones('O') ? 'O' : 'X';
    const char winner = answer.score > 0 ? mover : mover == 'X' ? 'O' : 'X';
    const std::string move = is_connect_four()
                                 ? tr("column {}", answer.move)
                                 : tr("row {}, column {}", (answer.move + 2) / 3, (answer.move + 2) % 3 + 1);
    const std::string range = tr("The score is from {} to {}.", answer.lower_bound, answer.upper_bound);
    if (answer.status != Status::solved) return tr("{} to move: {}. {}", mover, outcome.stop(), range);
    if (!answer.optimal) {
      return tr("{} to move: {} looks best, at {:g} after looking {} ahead; {}. {}", mover, move, answer.estimate,
                counted(answer.depth, "move"), outcome.stop(), range);
    }
    const std::string end =
        answer.score == 0   ? tr("a draw")
        : is_connect_four() ? tr("{} wins in {}", winner, counted(22 - std::abs(answer.score) - stones(winner), "move"))
                            : tr("{} wins", winner);
    return tr("{} to move: score {}, {}. Best move: {}.", mover, answer.score, end, move);
  }

  void print(const std::string& position, const games::Answer& answer, bool is_alone) {
    const Outcome outcome(answer, answer.optimal, answer.algorithm, "none");
    report.explain(
        outcome, [&] { return verdict(games::look_of(game, position), answer, outcome); }, position,
        options.depth ? Settings{{"depth limit", std::to_string(*options.depth)}} : Settings{});
    const auto add_fields = [&](JsonLine& line) {
      line.add("position", position);
      answer.optimal ? line.add("score", answer.score) : line.add_null("score");
      line.add("optimal", answer.optimal);
      if (answer.status == Status::solved && !report.style().no_path) line.add("move", answer.move);
      if (answer.optimal) return;
      line.add("lower_bound", answer.lower_bound);
      line.add("upper_bound", answer.upper_bound);
      if (answer.status != Status::solved) return;
      line.add("estimate", answer.estimate);
      line.add("depth", answer.depth);
    };
    report.print(outcome, add_fields, [&] {
      const Look look = games::look_of(game, position);
      const std::string board = drawn_board(look.board) + (is_connect_four() ? "1 2 3 4 5 6 7\n\n" : "\n");
      return (is_alone ? board : position + tr(": ")) + verdict(look, answer, outcome) + '\n';
    });
  }

  int run() {
    ReadSummary summary;
    const std::vector<std::string> all = positions(summary);
    if (report.compares()) return compare(all);
    options.onlooker = report.begin(all.size(), arguments);
    options.on_progress = report.progress();
    options.threads = report.threads();
    report.say(summary_line(summary));
    games::solve_all(game, all, options, report.limits(), [&](std::size_t index, const games::Answer& answer) {
      print(all[index], answer, all.size() == 1);
    });
    return report.finish("position", "exactly");
  }
};

struct GameTreeCommand {
  std::string file;
  std::string encoding;
  bool min_moves_first = false;
  games::Options options;
  games::Tree tree;
  Report report;

  [[nodiscard]] int compare() const {
    const auto enter = [&](const Contender& contender) -> Comparison::Runner {
      return [this, own = for_contender(options, contender)](std::size_t /*instance*/, const Limits& limits) {
        const games::TreeAnswer answer = games::search_tree(tree, own, limits);
        return Measurement::of(answer, "none", answer.value, 0);
      };
    };
    return report.compare({"minimax,alpha-beta", {"1"}, enter, options.method != games::Method::automatic});
  }

  [[nodiscard]] std::string listed(std::span<const std::size_t> nodes, std::string_view between) const {
    std::string text;
    for (const std::size_t node : nodes) text.append(text.empty() ? "" : between).append(tree.nodes[node].name);
    return input::printable(text);
  }

  [[nodiscard]] std::pair<std::size_t, std::size_t> leaves_seen(const games::TreeAnswer& answer) const {
    std::pair<std::size_t, std::size_t> seen_and_all;
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
      if (!tree.nodes[node].children.empty()) continue;
      seen_and_all.first += answer.findings[node].verdict ? 1 : 0;
      ++seen_and_all.second;
    }
    return seen_and_all;
  }

  [[nodiscard]] std::string conclusion(const games::TreeAnswer& answer, const Outcome& outcome) const {
    if (answer.status != Status::solved) return tr("No value: {}.", outcome.stop());
    const auto [seen, leaves] = leaves_seen(answer);
    return tr("Value {}, by {}. Leaves looked at: {} of {}.", cost_text(answer.value), listed(answer.line, " -> "),
              with_commas(seen), with_commas(leaves));
  }

  [[nodiscard]] std::string describe(const games::TreeAnswer& answer, const Outcome& outcome) const {
    std::string summary = conclusion(answer, outcome) + '\n';
    if (answer.status != Status::solved || report.style().no_path) return summary;
    using Node = std::pair<std::size_t, bool>;  // And whether MAX moves there.
    const auto describe_node = [&](Node node, std::vector<Node>& below) {
      const auto& [name, children, value] = tree.nodes[node.first];
      const auto [verdict, found] = answer.findings[node.first];
      const std::string label = input::printable(name) + (children.empty() ? "" : node.second ? " (MAX)" : " (MIN)");
      if (!verdict) return tr("{}: cut", label);
      for (const std::size_t child : children) below.emplace_back(child, !node.second);
      const std::string_view relation = verdict == Verdict::value ? "=" : verdict == Verdict::at_least ? ">=" : "<=";
      return fmt::format("{} {} {}", label, relation, cost_text(found));
    };
    return outline(Node{0, tree.max_moves_first}, describe_node) + '\n' + summary +
           (answer.cuts.empty() ? tr("Nothing is cut.\n") : tr("Cut: {}.\n", listed(answer.cuts, ", ")));
  }

  int run() {
    ReadSummary read;
    tree = games::read_tree(file, encoding, &read);
    tree.max_moves_first = !min_moves_first;
    if (report.compares()) return compare();
    options.onlooker = report.begin(1, {file});
    options.on_progress = report.progress();
    report.say(summary_line(read));
    const games::TreeAnswer answer = games::search_tree(tree, options, report.limits());
    const bool is_solved = answer.status == Status::solved;
    const Outcome outcome(answer, is_solved, answer.algorithm, "none");
    report.explain(
        outcome, [&] { return conclusion(answer, outcome); },
        tree.nodes[0].name + (min_moves_first ? " (MIN)" : " (MAX)"));
    const auto add_fields = [&](JsonLine& line) {
      const auto add_name = [&](std::size_t node) { line.add({}, tree.nodes[node].name); };
      is_solved ? line.add("score", min_moves_first ? -answer.value : answer.value) : line.add_null("score");
      line.add("optimal", is_solved);
      if (!is_solved) return;
      line.add("value", answer.value);
      line.add("move", tree.nodes[answer.line[1]].name);
      line.add("leaves", leaves_seen(answer).first);
      if (!report.style().no_path) line.add_list("path", answer.line, add_name);
      line.add_list("cut", answer.cuts, add_name);
    };
    report.print(outcome, add_fields, [&] { return describe(answer, outcome); });
    return report.finish();
  }
};

void declare_game_method(Command& command, games::Options& options, const std::string& help) {
  command.group("Search");
  command.option("--algorithm", "NAME", help,
                 [&](const std::string& text) { options.method = parse_choice(games::method_names, text); });
}

void declare_board_game(Command command, games::Game game, const std::string& notation, const std::string& examples) {
  const auto self = std::make_shared<BoardGameCommand>();
  self->game = game;
  command.arguments("POSITION|FILE", notation + "; or a file with one first on each line (default: the start)",
                    self->arguments);
  declare_encoding(command, self->encoding);
  declare_game_method(command, self->options, "auto, minimax, alpha-beta, deepening or solve");
  command.option("--depth-limit", "N", "Look so many moves ahead, and then evaluate",
                 [self](const std::string& text) { self->options.depth = parse_count(text, 1); });
  if (game == games::Game::tictactoe)
    command.flag("--merge-symmetric", "Of moves that are alike by symmetry, look only at the first",
                 self->options.merge_symmetric);
  self->report.declare(command);
  command.examples(examples);
  command.on_run([self] { return self->run(); });
}

void declare_game(Command& game) {
  declare_board_game(game.subcommand("connect4", "Connect Four"), games::Game::connect_four,
                     "The columns played, 1 to 7",
                     "  orienteer game connect4 4444433326\n"
                     "  orienteer game connect4 4 --time-limit 1");
  declare_board_game(game.subcommand("tictactoe", "Tic-tac-toe"), games::Game::tictactoe,
                     "Nine cells, each X, O or a dot",
                     "  orienteer game tictactoe XO./.X./...\n"
                     "  orienteer game tictactoe --depth-limit 2 --draw tree.html");

  const auto self = std::make_shared<GameTreeCommand>();
  Command command = game.subcommand("tree", "A typed tree, with the branches that alpha-beta cuts");
  command.argument("FILE", "As [[3, 12], [2, 4]], or lines like 'A -> B C' and 'B -> 3 12'", store_in(self->file));
  declare_encoding(command, self->encoding);
  declare_game_method(command, self->options, "alpha-beta (default) or minimax");
  command.flag("--min-first", "MIN moves at the root", self->min_moves_first);
  self->report.declare(command);
  command.examples("  orienteer game tree examples/game-tree.txt --draw tree.svg");
  command.on_run([self] { return self->run(); });
}

}  // namespace

Subcommand game_command() { return {"game", "Find the score and the best move in a two-player game", declare_game}; }

}  // namespace orienteer::cli
