#include "orienteer/solvers/tiles/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "input/text_file.hpp"
#include "orienteer/core/error.hpp"
#include "solvers/tiles/reading/cells.hpp"
#include "solvers/tiles/reading/document.hpp"

namespace orienteer::tiles {
namespace {

using Lines = std::span<const Line>;

/// Decides how a document's lines make up boards.
class Reader {
 public:
  Reader(std::string_view text, std::string_view source, std::optional<Shape> shape)
      : document_(text), source_(source), shape_(shape) {}

  Board whole_as_board() {
    if (const auto& word = document_.first_word()) throw InputError(input::quoted(*word) + " is not a tile");
    if (document_.lines().empty() || document_.has_labels()) throw InputError("expected one board, such as 283164705");
    return drawn_board(document_.lines());
  }

  std::vector<Puzzle> puzzles() {
    read();
    if (starts_.empty()) fail(document_.lines().front(), "there is a goal but no start");
    if (goals_.size() > 1 && goals_.size() != starts_.size()) {
      fail(document_.lines().back(), fmt::format("there are {} starts for {} goals", starts_.size(), goals_.size()));
    }
    for (std::size_t at = 0; at < starts_.size(); ++at) {
      if (starts_[at].id.empty()) starts_[at].id = fmt::format_int(at + 1).str();
      if (!goals_.empty()) starts_[at].goal = goals_[std::min(at, goals_.size() - 1)];
    }
    return std::move(starts_);
  }

  Board goal() {
    read();
    if (goals_.size() == 1) return goals_.front();
    if (!goals_.empty() || starts_.size() > 1) fail(document_.lines().back(), "a goal file must hold one goal");
    return starts_.front().start;
  }

 private:
  [[noreturn]] void fail(const Line& line, std::string_view cause) const {
    input::fail_at(source_, line.number, cause);
  }

  [[nodiscard]] Cells cells_of(const Line& line, std::size_t skipped = 0) const {
    return input::blaming(source_, line.number,
                          [&] { return Cells(line.tokens.subspan(skipped), document_.is_compact()); });
  }

  [[nodiscard]] Cells cells_of(Lines lines) const {
    std::vector<Token> tokens;
    for (const Line& line : lines) {
      (void)cells_of(line);  // A token that is no tile is blamed on its own line.
      tokens.insert(tokens.end(), line.tokens.begin(), line.tokens.end());
    }
    // A labelled start and its goal need not be written in the same way.
    const auto is_row = [](const Token& token) { return token.text.size() > 2; };
    return {tokens, document_.is_compact() || (document_.has_labels() && std::ranges::all_of(tokens, is_row))};
  }

  /// The first board decides the shape of the rest.
  Board board_of(Cells cells, const Line& line) {
    Board board = input::blaming(source_, line.number, [&] { return std::move(cells).board(shape_); });
    shape_ = board.shape();
    return board;
  }

  /// Whether the first line only announces the size of the board below it, as "3" or "3 4".
  [[nodiscard]] bool starts_with_size(Lines lines) const {
    if (lines.size() < 3 || lines.front().tokens.empty() || cells_of(lines).is_complete()) return false;
    const Cells size(lines.front().tokens, false);
    const Cells below = cells_of(lines.subspan(1));
    return size.tiles.size() <= 2 && size.tiles.front() == below.rows && size.tiles.back() == below.columns;
  }

  Board drawn_board(Lines lines) {
    if (lines.size() > 1 && lines.front().tokens.empty()) lines = lines.subspan(1);
    if (lines.front().tokens.empty()) fail(lines.front(), "no board follows this label");
    if (starts_with_size(lines)) lines = lines.subspan(1);
    Cells cells = cells_of(lines);
    const Line& blamed = lines[cells.uneven_row != 0 && cells.rows == std::ssize(lines) ? cells.uneven_row - 1 : 0];
    return board_of(std::move(cells), blamed);
  }

  /// Two lines, one a whole board and the other without its blank, rather than the two rows of one board.
  [[nodiscard]] bool is_list_with_a_fault(Lines lines) const {
    const auto is_board = [&](const Line& line) { return cells_of(line).is_complete(); };
    return lines.size() == 2 && std::ranges::any_of(lines, is_board) && !cells_of(lines).is_complete();
  }

  void read() {
    const Lines lines = document_.lines();
    if (lines.empty()) throw InputError(fmt::format("{}: there is no board in it", source_));
    if (document_.has_labels()) {
      read_labelled(lines);
      return;
    }
    // Every listed board has a blank, but only one row of a drawn board has.
    const auto blanks = static_cast<std::size_t>(std::ranges::count_if(lines, &Line::has_blank));
    if (lines.size() == 1 || 2 * blanks > lines.size() || is_list_with_a_fault(lines)) {
      read_list(lines);
    } else if (blanks < 2 || !read_several_drawn(lines, blanks)) {
      starts_.push_back({"", drawn_board(lines)});
    }
  }

  void read_labelled(Lines lines) {
    if (!lines.front().label)
      fail(lines.front(), "this board has no label, though a later one has; write start: before it");
    while (!lines.empty()) {
      const Lines section(lines.begin(),
                          std::find_if(lines.begin() + 1, lines.end(), [](const Line& line) { return line.label; }));
      if (section.front().label == Token::Kind::goal_label) {
        goals_.push_back(drawn_board(section));
      } else {
        starts_.push_back({"", drawn_board(section)});
      }
      lines = lines.subspan(section.size());
    }
  }

  /// False if the lines do not divide into that many boards.
  bool read_several_drawn(Lines lines, std::size_t count) {
    const std::size_t rows = lines.size() / count;
    if (lines.size() % count != 0 || !cells_of(lines.first(rows)).is_complete()) return false;
    if (count == 2) {
      fail(lines[rows],
           "a second board begins here, which could be the goal or another puzzle; "
           "write start: or goal: before each board");
    }
    for (; !lines.empty(); lines = lines.subspan(rows)) starts_.push_back({"", drawn_board(lines.first(rows))});
    return true;
  }

  static bool has_marked_id(const Line& line) {
    const Token& first = line.tokens.front();
    const bool numbers_an_item = first.text.size() > 1 && first.text.size() < 4 && first.text.back() == '.';
    return line.tokens.size() > 1 && (first.kind == Token::Kind::word || first.before_colon || numbers_an_item);
  }

  /// A bare number is an id if the line makes a board's shape only without it.
  [[nodiscard]] bool has_bare_id(const Line& line) const {
    if (line.tokens.size() < 2) return false;
    const bool fits_without = cells_of(line, 1).shape(shape_).has_value();
    const bool is_too_long_for_a_tile = line.tokens.front().text.size() > 4;
    return fits_without && ((is_too_long_for_a_tile && !document_.is_compact()) || !cells_of(line).shape(shape_));
  }

  void read_list(Lines lines) {
    if (const auto& title = document_.late_title())
      input::fail_at(source_, title->line, input::quoted(title->first_word) + " is not a tile");
    // Decided once: otherwise a line that has lost a tile could pass for one without an id.
    const auto bare = std::ranges::find_if_not(lines, has_marked_id);
    // "9 1 2 3 4 5 6 7 8 0" may be a 2x5 board, and then it needs its size; 17 or 26 numbers are hardly one board.
    const auto could_be_whole = [&](const Line& line) {
      const std::size_t count = line.tokens.size();
      return count % 2 == 0 && count < 17 && line.tokens.front().text.size() <= 4 && cells_of(line).is_complete();
    };
    const bool has_ids =
        bare != lines.end() && has_bare_id(*bare) && (shape_ || !std::ranges::all_of(lines, could_be_whole));
    starts_.reserve(lines.size());
    for (const Line& line : lines) {
      const bool has_id = has_marked_id(line) || (document_.is_compact() ? has_bare_id(line) : has_ids);
      starts_.push_back(
          {has_id ? std::string(line.tokens.front().text) : "", board_of(cells_of(line, has_id ? 1 : 0), line)});
    }
  }

  Document document_;
  std::string_view source_;
  std::optional<Shape> shape_;
  std::vector<Puzzle> starts_;
  std::vector<Board> goals_;
};

}  // namespace

Shape parse_shape(std::string_view text) {
  const std::string plain = with_plain_punctuation(text);
  const char* const end = plain.data() + plain.size();
  Shape shape;
  const auto rows = std::from_chars(plain.data(), end, shape.rows);
  const bool has_cross =
      rows.ec == std::errc() && rows.ptr != end && (*rows.ptr == 'x' || *rows.ptr == 'X' || *rows.ptr == '*');
  if (!has_cross || std::from_chars(rows.ptr + 1, end, shape.columns).ptr != end) {
    throw InputError(input::quoted(text) + " is not a size; write ROWSxCOLS, such as 4x4");
  }
  check_shape(shape);
  return shape;
}

Board parse_board(std::string_view text, std::optional<Shape> shape) {
  return Reader(text, "", shape).whole_as_board();
}

bool looks_like_board(std::string_view text) {
  const Document document(text);
  return !document.first_word() && !document.has_labels() && !document.lines().empty();
}

std::vector<Puzzle> parse_puzzles(std::string_view text, std::string_view source, std::optional<Shape> shape) {
  return Reader(text, source, shape).puzzles();
}

Board parse_goal(std::string_view text, std::string_view source, std::optional<Shape> shape) {
  return Reader(text, source, shape).goal();
}

}  // namespace orienteer::tiles
