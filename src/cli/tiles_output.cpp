#include "cli/tiles_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "cli/wording.hpp"
#include "input/text_file.hpp"
#include "output/json_line.hpp"

namespace orienteer::cli {
namespace {

using tiles::Board;
using tiles::Solution;

constexpr std::size_t page_width = 80;

struct Picture {
  std::string caption;
  Board board;
};

/// Side by side, as many to a row as fit the page.
std::string drawn(const std::vector<Picture>& pictures) {
  const auto [rows, columns] = pictures.front().board.shape();
  const std::size_t digits = fmt::formatted_size("{}", rows * columns - 1);
  std::size_t width = columns * (digits + 1) - 1;
  for (const Picture& picture : pictures) width = std::max(width, picture.caption.size());
  const std::size_t across = std::max<std::size_t>(1, (page_width + 2) / (width + 4));
  std::string text;
  for (std::size_t first = 0; first < pictures.size(); first += across) {
    for (int row = -1; row < rows; ++row) {
      for (std::size_t at = first; at < std::min(first + across, pictures.size()); ++at) {
        std::string part = row < 0 ? pictures[at].caption : "";
        for (int column = 0; row >= 0 && column < columns; ++column) {
          const tiles::Tile tile = pictures[at].board.tiles()[row * columns + column];
          part += fmt::format("{:>{}}", tile == 0 ? "." : std::to_string(tile), digits + (column == 0 ? 0 : 1));
        }
        text += fmt::format("  {:{}}  ", part, width);
      }
      text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    text += '\n';
  }
  return text;
}

/// Makes the move, and says which tile slid which way.
std::string slide(Board& board, char move) {
  constexpr std::string_view ways[] = {" right", " down", " left", " up"};
  return fmt::format_int(board.move(move)).str().append(ways[tiles::move_letters.find(move)]);
}

std::string verdict(const Solution& solution) {
  if (solution.status == Status::unsolvable) {
    std::string text = "No solution: this board cannot reach this goal.";
    if (solution.reachable_goal)
      text += fmt::format(" It can reach --goal {}.", name_in(tiles::goal_names, *solution.reachable_goal));
    return text;
  }
  const std::string moves = counted(solution.moves.size(), "move");
  if (solution.optimal) return "Solved in " + moves + ", the fewest possible.";
  const std::string bound = "at least " + counted(solution.lower_bound, "move");
  if (!solution) return fmt::format("Stopped by {}. A solution takes {}.", cause_of(solution.stopped), bound);
  const std::string stop =
      solution.stopped == Stop::none ? "" : fmt::format(", then stopped by {}", cause_of(solution.stopped));
  return fmt::format("Solved in {}{}. The shortest solution takes {}.", moves, stop, bound);
}

std::string effort(const Solution& solution) {
  if (solution.status == Status::unsolvable) return "Decided by parity, without search";
  std::string method(solution.algorithm);
  if (solution.heuristic != tiles::Heuristic::none) method += fmt::format(" with {}", to_string(solution.heuristic));
  if (!solution.tables.empty()) method += " " + solution.tables;
  return method + ": " + counters_line(solution, solution.prepare_seconds);
}

}  // namespace

void TilesPrinter::print(const tiles::Puzzle& puzzle, const Board& goal, const Solution& solution) {
  totals_.add(solution.status, solution.optimal, solution, solution.prepare_seconds);
  moves_ += solution.moves.size();
  if (solution && !solution.optimal) unproved_squares_ = std::max(unproved_squares_, goal.shape().squares());
  console_.count_done(totals_.count(), count_);

  if (explanation_.is_whole_output()) return;
  const bool is_new_goal = goal_ != goal;
  if (is_new_goal) goal_text_ = to_string(goal_.emplace(goal));
  if (style_.json) {
    print_json(puzzle, solution);
  } else if (count_ == 1) {
    print_page(puzzle.start, goal, solution);
  } else {
    if (is_new_goal) console_.print(fmt::format("Goal: {}\n\n", goal_text_));
    console_.print(fmt::format("{}: {}\n{}{}  {}\n", input::printable(puzzle.id), verdict(solution),
                               style_.shows_start ? "  Start: " + to_string(puzzle.start) + "\n" : "",
                               path_lines(puzzle.start, solution, "  "), effort(solution)));
  }
}

int TilesPrinter::finish() {
  if (!style_.json && count_ > 1 && !explanation_.is_whole_output())
    console_.print(totals_.summary(count_, counted(count_, "board"), " in " + counted(moves_, "move")));
  if (!style_.json) console_.print(hint());
  return totals_.exit_status();
}

std::string TilesPrinter::hint() const {
  if (unproved_squares_ == 0 || !style_.suggests_optimal) return "";
  return fmt::format("{}--optimal finds the shortest, {}.\n",
                     style_.suggests_time_limit ? "--time-limit SECONDS looks for a shorter solution. " : "",
                     unproved_squares_ <= tiles::max_table_squares
                         ? "in seconds to hours"
                         : "but at this size only if it is a few dozen moves");
}

void TilesPrinter::print_json(const tiles::Puzzle& puzzle, const Solution& solution) {
  JsonLine line;
  line.add("id", puzzle.id);
  line.add("start", to_string(puzzle.start));
  line.add("goal", goal_text_);
  line.add_outcome(solution.status, solution.stopped);
  solution ? line.add("cost", solution.moves.size()) : line.add_null("cost");
  line.add("optimal", solution.optimal);
  solution.status == Status::unsolvable ? line.add_null("lower_bound") : line.add("lower_bound", solution.lower_bound);
  if (solution && !style_.no_path) line.add("moves", solution.moves);
  if (!solution.partial_moves.empty() && !style_.no_path) line.add("partial_moves", solution.partial_moves);
  if (solution.reachable_goal) line.add("reachable_goal", name_in(tiles::goal_names, *solution.reachable_goal));
  line.add("algorithm", solution.algorithm);
  line.add("heuristic", to_string(solution.heuristic));
  if (!solution.tables.empty()) line.add("tables", solution.tables);
  line.add_counters(solution, solution.prepare_seconds);
  explanation_.add_steps(line);
  console_.print(line.finish());
}

void TilesPrinter::print_page(const Board& start, const Board& goal, const Solution& solution) {
  console_.print(fmt::format("{}{}\n{}{}\n", drawn({{"Start", start}, {"Goal", goal}}), verdict(solution),
                             path_lines(start, solution, ""), effort(solution)));
}

std::string TilesPrinter::path_lines(const Board& start, const Solution& solution, std::string_view indent) const {
  const std::string& moves = solution ? solution.moves : solution.partial_moves;
  if (style_.no_path || moves.empty()) return "";
  constexpr std::size_t most_listed = 5000;
  if (moves.size() > most_listed && !style_.boards) {
    return fmt::format("{}Blank: {}\n", indent, moves);  // Naming each tile would take ten times the room.
  }
  std::string text = solution ? "" : fmt::format("{}The way to the closest board seen:\n", indent);
  Board board = start;
  if (style_.boards) {
    std::vector<Picture> pictures;
    for (const char move : moves) {
      std::string caption = fmt::format("{}: {}", pictures.size() + 1, slide(board, move));
      pictures.push_back({std::move(caption), board});
    }
    text.append("\n").append(drawn(pictures));
  } else {
    std::size_t line_start = text.size();
    text.append(indent).append("Slide:");
    for (const char move : moves) {
      const std::string step = slide(board, move);
      if (text.size() - line_start + step.size() + 2 > page_width) {
        line_start = text.append("\n").size();
        text.append(indent).append(6, ' ');
      }
      text.append(" ").append(step).append(",");
    }
    text.back() = '\n';
  }
  return text.append(indent).append("Blank: ").append(moves).append("\n");
}

}  // namespace orienteer::cli
