// The usual way to solve 15-puzzles, to compare with: recursive IDA* with 6-6-3 pattern tables, reflection and direct
// indexing. Reads "id tile..." lines, solves towards the blank-first goal, and prints "id moves expansions" for each.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

constexpr int squares = 16;
constexpr std::array<int, squares> pattern_of = {0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 2, 2, 2};
constexpr std::array<int, squares> shift_of = {0, 0, 0, 4, 4, 8, 8, 12, 12, 16, 16, 20, 20, 0, 4, 8};
constexpr std::array<int, 4> steps = {-1, -4, 1, 4};
constexpr std::array<unsigned, 4> can_step = {0xEEEE, 0xFFF0, 0x7777, 0x0FFF};

using Indices = std::array<std::uint32_t, 3>;

constexpr int mirrored(int square) { return square % 4 * 4 + square / 4; }

unsigned flood(unsigned region, unsigned free) {
  for (unsigned before = 0; before != region;) {
    before = region;
    region |= (region << 4 | region >> 4 | (region & can_step[2]) << 1 | (region & can_step[0]) >> 1) & free;
  }
  return region;
}

/// By four bits for each tile's square. Breadth-first over the tiles and the blank's region.
std::vector<std::uint8_t> build_table(int pattern) {
  int bits = 0;
  std::uint32_t goal = 0;
  unsigned goal_free = 0xFFFF;
  for (int tile = 1; tile < squares; ++tile) {
    if (pattern_of[tile] != pattern) continue;
    goal |= tile << shift_of[tile];
    goal_free ^= 1U << tile;
    bits += 4;
  }
  struct Node {
    std::uint32_t index;
    std::uint16_t free;
    std::uint16_t region;
  };
  std::vector<std::uint8_t> table(std::size_t{1} << bits);
  std::vector<std::uint16_t> seen(table.size());
  seen[goal] = static_cast<std::uint16_t>(flood(1, goal_free));
  std::vector<Node> level{{goal, static_cast<std::uint16_t>(goal_free), seen[goal]}};
  std::vector<Node> next;
  for (std::uint8_t distance = 1; !level.empty(); ++distance, level.swap(next), next.clear()) {
    for (const Node node : level) {
      for (int shift = 0; shift < bits; shift += 4) {
        const int from = static_cast<int>(node.index >> shift & 15U);
        for (int direction = 0; direction < 4; ++direction) {
          const int to = from + steps[direction];
          if ((can_step[direction] >> from & 1U) == 0 || (node.region >> to & 1) == 0) continue;
          const std::uint32_t index = node.index ^ (from ^ to) << shift;
          next.push_back({index, static_cast<std::uint16_t>(node.free ^ 1 << from ^ 1 << to),
                          static_cast<std::uint16_t>(1U << from)});
        }
      }
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < next.size(); ++at) {
      __builtin_prefetch(&seen[next[std::min(at + 16, next.size() - 1)].index]);
      Node node = next[at];
      if ((seen[node.index] & node.region) != 0) continue;
      if (seen[node.index] == 0) table[node.index] = distance;
      seen[node.index] |= node.region = static_cast<std::uint16_t>(flood(node.region, node.free));
      next[kept++] = node;
    }
    next.resize(kept);
  }
  return table;
}

class Solver {
 public:
  int solve(const std::array<int, squares>& board) {
    board_ = board;
    plain_ = mirror_ = {};
    expansions = 0;
    for (int square = 0; square < squares; ++square) {
      const int tile = board[square];
      if (tile == 0) continue;
      plain_[pattern_of[tile]] |= square << shift_of[tile];
      mirror_[pattern_of[mirrored(tile)]] |= mirrored(square) << shift_of[mirrored(tile)];
    }
    const auto blank = static_cast<int>(std::ranges::find(board, 0) - board.begin());
    int bound = std::max(sum(plain_), sum(mirror_));
    while (!search(blank, -1, bound)) bound += 2;
    return bound;
  }

  std::uint64_t expansions = 0;

 private:
  [[nodiscard]] int sum(const Indices& at) const { return tables_[0][at[0]] + tables_[1][at[1]] + tables_[2][at[2]]; }

  bool search(int blank, int last, int left) {
    if (left == 0) return true;
    ++expansions;
    for (int direction = 0; direction < 4; ++direction) {
      const int from = blank + steps[direction];
      if ((can_step[direction] >> blank & 1U) == 0 || from == last) continue;
      const int tile = board_[from];
      const std::uint32_t change = (from ^ blank) << shift_of[tile];
      plain_[pattern_of[tile]] ^= change;
      if (sum(plain_) < left) {
        const int twin = mirrored(tile);
        const std::uint32_t mirror_change = mirrored(from ^ blank) << shift_of[twin];
        mirror_[pattern_of[twin]] ^= mirror_change;
        board_[blank] = tile;
        if (sum(mirror_) < left && search(from, blank, left - 1)) return true;
        board_[from] = tile;
        mirror_[pattern_of[twin]] ^= mirror_change;
      }
      plain_[pattern_of[tile]] ^= change;
    }
    return false;
  }

  std::array<std::vector<std::uint8_t>, 3> tables_{build_table(0), build_table(1), build_table(2)};
  std::array<int, squares> board_{};
  Indices plain_{};
  Indices mirror_{};
};

}  // namespace

int main() {
  Solver solver;
  std::array<int, squares> board{};
  for (int id = 0; std::cin >> id;) {
    for (int& tile : board) std::cin >> tile;
    const int moves = solver.solve(board);
    std::cout << id << ' ' << moves << ' ' << solver.expansions << '\n';
  }
}
