// Maps with a character for each cell.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "input/table.hpp"
#include "input/text_file.hpp"
#include "solvers/grid/reading/formats.hpp"

namespace orienteer::grid {
namespace {

enum Meaning : std::uint8_t { wall = 0, floor = 1, unknown = 2 };
using Legend = std::array<std::uint8_t, 256>;

constexpr Legend legend_of(std::string_view floors, std::string_view walls) {
  Legend legend{};
  legend.fill(unknown);
  for (const char character : floors) legend[static_cast<unsigned char>(character)] = floor;
  for (const char character : walls) legend[static_cast<unsigned char>(character)] = wall;
  return legend;
}

constexpr Legend moving_ai_legend = legend_of(".GSgs", "@OTWotw");
constexpr Legend maze_legend = legend_of(". SGEsge", "#@");

bool is_drawn_with(const Legend& legend, std::string_view line) {
  return std::ranges::none_of(line, [&](unsigned char character) { return legend[character] == unknown; });
}

void append_row(const Legend& legend, std::string_view line, std::size_t width, std::vector<std::uint8_t>& open,
                const std::string& source, int number) {
  open.resize(open.size() + line.size());
  std::uint8_t seen = 0;
  std::ranges::transform(line, open.end() - std::ssize(line), [&](unsigned char character) {
    seen |= legend[character];
    return legend[character];
  });
  if ((seen & unknown) != 0) {
    const auto* const strange =
        std::ranges::find(line, unknown, [&](unsigned char character) { return legend[character]; });
    input::fail_at(source, number, "there is an unknown kind of cell at " + input::quoted({strange, line.end()}));
  }
  if (line.size() != width)
    input::fail_at(source, number, fmt::format("this row has {} cells, but the map is {} wide", line.size(), width));
}

struct NumberedLine {
  int number;
  std::string_view text;
};

/// From the first line that is drawn as a maze, without empty lines.
std::vector<NumberedLine> maze_lines(std::string_view text, std::size_t most) {
  std::vector<NumberedLine> lines;
  for (int number = 1; !text.empty() && lines.size() < most; ++number) {
    const std::string_view line = input::take_line(text);
    const std::string_view drawn = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!drawn.empty() && (!lines.empty() || is_drawn_with(maze_legend, drawn))) lines.push_back({number, drawn});
  }
  return lines;
}

}  // namespace

bool is_moving_ai(std::string_view text) {
  const std::string_view head = text.substr(0, 1000);
  return input::has_word(head, {"height"}) && input::has_word(head, {"width"}) && input::has_word(head, {"map"}) &&
         input::has_word(head, {"type", "octile"});
}

Map parse_moving_ai(std::string_view text, const std::string& source) {
  std::int64_t width = 0;
  std::int64_t height = 0;
  int number = 0;
  for (bool in_header = true; in_header && !text.empty(); ++number) {
    const std::string_view line = input::trimmed(input::take_line(text));
    const std::string_view key = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = input::trimmed(line.substr(key.size()));
    if (input::has_word(key, {"width"})) std::from_chars(value.data(), value.data() + value.size(), width);
    if (input::has_word(key, {"height"})) std::from_chars(value.data(), value.data() + value.size(), height);
    in_header = !value.empty() || !input::has_word(key, {"map"});
  }
  input::blaming(source, number, [&] { check_size(width, height); });
  std::vector<std::uint8_t> open;
  open.reserve(std::min<std::size_t>(width * height, text.size()));
  while (!text.empty()) {
    const std::string_view line = input::trimmed(input::take_line(text));
    ++number;
    if (!line.empty()) append_row(moving_ai_legend, line, width, open, source, number);
  }
  if (std::ssize(open) != width * height) {
    input::fail_at(source, number,
                   fmt::format("the map has {} rows, but its height is given as {}", std::ssize(open) / width, height));
  }
  return {static_cast<int>(width), static_cast<int>(height), open};
}

bool is_maze(std::string_view text) {
  // A table of costs may have a row of walls, but most of its rows have numbers.
  const auto lines = maze_lines(text.substr(0, 1U << 20), 1000);
  const auto has_digit = [](const NumberedLine& line) {
    return line.text.find_first_of("0123456789") != std::string_view::npos;
  };
  return !lines.empty() && 3 * std::ranges::count_if(lines, has_digit) < std::ssize(lines);
}

MapFile parse_maze(std::string_view text, const std::string& source) {
  const auto lines = maze_lines(text, max_side + 1);
  const bool is_spaced = std::ranges::all_of(lines, [](const NumberedLine& line) {
    for (std::size_t at = 0; at < line.text.size(); ++at) {
      if ((line.text[at] == ' ') != (at % 2 != 0)) return false;
    }
    return true;
  });
  const std::size_t width = is_spaced ? (lines.front().text.size() + 1) / 2 : lines.front().text.size();
  input::blaming(source, lines.front().number,
                 [&] { check_size(static_cast<std::int64_t>(width), std::ssize(lines)); });

  std::vector<std::uint8_t> open;
  std::optional<Cell> start;
  std::optional<Cell> goal;
  for (int y = 0; y < std::ssize(lines); ++y) {
    std::string row(lines[y].text);
    if (is_spaced) std::erase(row, ' ');
    append_row(maze_legend, row, width, open, source, lines[y].number);
    for (int x = 0; x < std::ssize(row); ++x) {
      if (row[x] < 'A') continue;
      const bool is_start = row[x] == 'S' || row[x] == 's';
      if (std::exchange(is_start ? start : goal, Cell{x, y}))
        input::fail_at(source, lines[y].number, is_start ? "there is a second start" : "there is a second goal");
    }
  }
  return {Map(static_cast<int>(width), static_cast<int>(lines.size()), open), start, goal};
}

}  // namespace orienteer::grid
