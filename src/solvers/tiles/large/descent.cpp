#include "solvers/tiles/large/descent.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "solvers/tiles/large/beam.hpp"

namespace orienteer::tiles {
namespace {

/// How many levels a beam may go without a better board.
std::size_t patience_on(Shape shape) { return 20 + 2 * static_cast<std::size_t>(shape.rows + shape.columns); }

/// Scores boards by the squares of their tiles' distances from home, and by linear conflicts. That is no lower bound,
/// but it brings in the furthest tiles first, where the Manhattan distance would leave them to be fetched through
/// order.
class Descent {
  using Spot = Remainder::Spot;

 public:
  Descent(Remainder& board, std::size_t width, std::uint64_t seed)
      : board_(board),
        shape_(board.shape),
        squares_(static_cast<std::size_t>(shape_.squares())),
        neighbours_(neighbours_of(shape_)),
        beam_(width, seed) {
    for (int square = 0; square < shape_.squares(); ++square) {
      spots_.push_back({square / shape_.columns, square % shape_.columns});
    }
    for (const Spot spot : spots_) {
      // In disorder most tiles want to move inwards, which drives the blank into a corner unless it is pulled back.
      const Spot off_centre = spot * 2 - Spot{shape_.rows - 1, shape_.columns - 1};
      const double disorder = shape_.squares() * (shape_.rows + shape_.columns) / 3.0;
      const double square = 1.0 * off_centre.row * off_centre.row + 1.0 * off_centre.column * off_centre.column;
      pulls_.push_back(shape_.rows + shape_.columns > 26 ? static_cast<float>(square / disorder) : 0);
      const Spot home = board.homes[board.square_of(board.corner + spot)] - board.corner;
      cells_.push_back(static_cast<Tile>(home.row * shape_.columns + home.column));
    }
    const Spot blank = board.blank - board.corner;
    nodes_.push_back({0, first_score, board.distance, blank.row * shape_.columns + blank.column, no_square});
    best_ = nodes_.front();
    blank_tile_ = cells_[nodes_.front().blank];
  }

  Stop run(Run& run, Counters& counters) {
    const std::size_t patience = patience_on(shape_);
    Stop stop = Stop::none;
    while (best_.distance > 0 && !nodes_.empty() && beam_.depth() < best_depth_ + patience) {
      if ((stop = offer_children(run)) != Stop::none) break;
      counters.expanded += nodes_.size();
      counters.generated += children_.size();
      make_children();
      if (nodes_.size() > 4096 || beam_.depth() % 256 == 0) run.report({});
    }
    for (const char move : beam_.moves_to(best_depth_, best_position_)) {
      board_.move_to(board_.blank + Remainder::steps[move_letters.find(move)]);
    }
    return stop;
  }

 private:
  /// Only differences matter.
  static constexpr int first_score = 1 << 28;
  static constexpr int conflict_cost = 22;

  struct Node {
    std::uint64_t hash;
    int score;
    int distance;
    int blank;
    int last_blank;
  };

  static std::uint64_t mark(int tile, int square) {
    const std::uint64_t mixed = (static_cast<std::uint64_t>(tile) << 16 | square) * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9U;
  }

  /// Of a tile that is so many rows, or columns, from home.
  static int cost_of(int offset) { return 4 * offset * (offset + 1); }

  /// How many tiles that belong in the row or column of `square` are on the wrong side of `tile` there.
  [[nodiscard]] int conflicts(const Tile* cells, int tile, int square, bool in_row) const {
    constexpr int longest_line = 32;
    const int stride = in_row ? 1 : shape_.columns;
    const int place = in_row ? spots_[square].column : spots_[square].row;
    const int length = in_row ? shape_.columns : shape_.rows;
    if (length > longest_line) return 0;
    const auto line = in_row ? &Spot::row : &Spot::column;
    int count = 0;
    for (int offset = -place; offset < length - place; ++offset) {
      const int other = cells[square + offset * stride];
      count += static_cast<int>(spots_[other].*line == spots_[tile].*line) & static_cast<int>(other != blank_tile_) &
               static_cast<int>((other - tile) * offset < 0);
    }
    return count;
  }

  [[nodiscard]] Node after(const Node& node, const Tile* cells, int from, bool is_vertical) const {
    const int tile = cells[from];
    const auto axis = is_vertical ? &Spot::row : &Spot::column;
    const int before = std::abs(spots_[from].*axis - spots_[tile].*axis);
    const int now = std::abs(spots_[node.blank].*axis - spots_[tile].*axis);
    int change = cost_of(now) - cost_of(before);
    if (before + now == 1) {
      change += conflict_cost * (before - now) * conflicts(cells, tile, now == 0 ? node.blank : from, is_vertical);
    }
    return {node.hash ^ mark(tile, from) ^ mark(tile, node.blank), node.score + change, node.distance + now - before,
            from, node.blank};
  }

  [[nodiscard]] int rated(const Node& node) const {
    return node.score + static_cast<int>(pulls_[node.blank] * static_cast<float>(node.distance));
  }

  Stop offer_children(Run& run) {
    children_.clear();
    held_ += (nodes_.size() + 8) * sizeof(std::uint32_t);
    if (nodes_.size() > run.budget.nodes_left()) return Stop::nodes;
    run.budget.spend_nodes(nodes_.size());
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      if (const Stop stop = at % 64 == 0 ? run.budget.check(held_) : Stop::none; stop != Stop::none) return stop;
      for (int direction = 0; direction < direction_count; ++direction) {
        const int from = neighbours_[nodes_[at].blank][direction];
        if (from == no_square || from == nodes_[at].last_blank) continue;
        const Node& child = children_.emplace_back(after(nodes_[at], &cells_[at * squares_], from, direction % 2 != 0));
        beam_.offer(child.hash ^ child.hash >> 32, rated(child), at, direction);
      }
    }
    return Stop::none;
  }

  void make_children() {
    nodes_.clear();
    next_cells_.clear();
    beam_.choose([&](std::size_t offer, std::size_t parent, int /*direction*/) {
      const Node& child = children_[offer];
      const Tile* from = &cells_[parent * squares_];
      const auto cells = next_cells_.insert(next_cells_.end(), from, from + squares_);
      cells[child.last_blank] = from[child.blank];
      cells[child.blank] = blank_tile_;
      if (child.distance == 0 || rated(child) < rated(best_)) {
        best_ = child;
        best_depth_ = beam_.depth();
        best_position_ = nodes_.size();
      }
      nodes_.push_back(child);
    });
    cells_.swap(next_cells_);
  }

  Remainder& board_;
  Shape shape_;
  std::size_t squares_;
  std::vector<std::array<int, direction_count>> neighbours_;
  std::vector<Spot> spots_;   // By square. A tile is named after its home.
  std::vector<float> pulls_;  // By the blank's square, for each unit of distance.
  Tile blank_tile_ = 0;
  Beam beam_;
  std::vector<Node> nodes_;
  std::vector<Node> children_;
  std::vector<Tile> cells_;  // Of each node in turn.
  std::vector<Tile> next_cells_;
  Node best_{};
  std::size_t best_depth_ = 0;
  std::size_t best_position_ = 0;
  std::size_t held_ = 0;
};

}  // namespace

Stop descend(Remainder& remainder, Effort& effort, Run& run, Counters& counters) {
  const auto squares = static_cast<std::size_t>(remainder.shape.squares());
  const std::size_t depth = 2 * static_cast<std::size_t>(remainder.distance) + patience_on(remainder.shape);
  const std::size_t node_price = 256 + squares;  // In 256ths of a small board's: larger ones take longer to copy.
  constexpr std::size_t narrowest = 48;          // Below this, going line by line does better.
  constexpr int longest_side = 256;              // Beyond this, scores could overflow.
  // Half the effort is kept for the smaller rectangles, where the beam will be run again if it stalls.
  const std::size_t wanted = effort.nodes / 2 / depth * 256 / node_price;
  const std::size_t width = effort.width_within(run.budget, wanted, Beam::bytes_a_place(depth) + 8 * squares + 192);
  if (width < narrowest || std::max(remainder.shape.rows, remainder.shape.columns) > longest_side) return Stop::none;
  const std::uint64_t before = counters.expanded;
  const Stop stop = Descent(remainder, width, effort.seed).run(run, counters);
  effort.nodes -= std::min(effort.nodes, (counters.expanded - before) * node_price / 256);
  return stop;
}

}  // namespace orienteer::tiles
