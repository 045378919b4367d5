#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "orienteer/core/block.hpp"
#include "orienteer/solvers/tiles/solver.hpp"
#include "solvers/tiles/patterns/layout.hpp"
#include "solvers/tiles/patterns/move_filter.hpp"
#include "solvers/tiles/patterns/table.hpp"

namespace orienteer::tiles {

/// Boards of up to 16 squares under pattern tables, for every goal with the blank's home on one square. The estimate
/// is the greater of two views' sums, and a move reads one entry in each view.
class PatternProblem : public TileRules {
 public:
  /// The words of a node: each view's board; for each pattern, both views' occupied squares and ranks; and notes.
  static constexpr std::size_t block_words = view_count + max_patterns + 1;
  using Node = PackedNode<block_words>;
  using Nodes = Block<block_words>;

  struct State {
    Node words;
    bool operator==(const State& other) const { return words[0] == other.words[0]; }
  };

  /// `tables` has one for each pattern of the layout. Only blocks obey the filter.
  PatternProblem(Shape shape, Layout layout, std::vector<std::shared_ptr<const PatternTable>> tables,
                 std::shared_ptr<const MoveFilter> filter);

  [[nodiscard]] const std::string& description() const { return description_; }

  /// Whether one table holds every tile, so that look_up() can read a shortest solution straight off it.
  [[nodiscard]] bool is_exact() const { return layout_[0].patterns.size() == 1; }
  [[nodiscard]] Solution look_up(const Board& start, const Board& goal) const;

  [[nodiscard]] State state_of(const Board& board, const Board& goal) const;
  static int blank_of(const State& state) { return static_cast<int>(blank_in(state.words[notes])); }

  void successors(const State& state, auto&& emit) const {
    for (unsigned direction = 0; direction < direction_count; ++direction) {
      if (neighbours_[blank_of(state)][direction] != no_square) emit(after(state, direction));
    }
  }

  static int heuristic(const State& state) {
    return std::max(estimate_in(state.words[notes], 0), estimate_in(state.words[notes], 1));
  }
  static bool is_goal(const State& state) { return heuristic(state) == 0; }
  static std::uint64_t hash(const State& state) { return state.words[0]; }

  [[nodiscard]] Node pack(const State& state) const;
  static State unpack(const Node& node) { return {node}; }
  static std::size_t parent_in_block(const Node& node) { return node[notes] >> parent_shift & parent_mask; }
  [[nodiscard]] BlockExpansion expand_block(Nodes parents, Nodes children, int allowance) const;

 private:
  static constexpr std::size_t first_entry = view_count;
  static constexpr std::size_t notes = block_words - 1;

  // The notes, from the lowest bit: the filter's stage, the blank, the parent, each pattern's distance modulo 4,
  // and each view's estimate.
  static constexpr unsigned blank_shift = MoveFilter::stage_bits;
  static constexpr unsigned parent_shift = blank_shift + 4;
  static constexpr unsigned residue_shift = parent_shift + 10;
  static constexpr unsigned estimate_shift = residue_shift + 2 * view_count * max_patterns;
  static constexpr std::uint64_t parent_mask = (1U << (residue_shift - parent_shift)) - 1;
  static_assert(max_block_size <= parent_mask + 1 && estimate_shift + 8 * view_count <= 64);

  static unsigned blank_in(std::uint64_t note) { return note >> blank_shift & 15U; }
  static int estimate_in(std::uint64_t note, unsigned view) {
    return static_cast<int>(note >> (estimate_shift + 8 * view) & 255U);
  }

  /// A move of the blank as one view sees it.
  struct Slide {
    std::int32_t occupied_gain;
    std::int32_t sign;          // 1 if the tile goes to a later square, else -1.
    std::uint16_t passed_mask;  // Covers the tiles between the two squares, once shifted down.
    std::uint8_t passed_shift;
    std::uint8_t from;
    std::uint8_t to;
    std::uint8_t new_blank;  // On the user's board.
  };

  /// A tile as one view sees it.
  struct alignas(128) Mover {
    const PatternTable* table;
    std::uint32_t entry_word;
    std::uint32_t residue_at;
    std::array<std::int16_t, PackedBoard::capacity> rank_gains;  // By the tile passed.
    std::array<std::uint64_t, 8> note_gains;                     // By the old residue and the bit read.
  };

  struct View {
    std::array<std::array<Slide, direction_count>, PackedBoard::capacity> slides;
    std::array<Mover, PackedBoard::capacity> movers;
    std::array<const PatternTable*, max_patterns> tables;
  };

  /// A look-up that has been worked out but not yet read.
  struct Probe {
    const std::uint64_t* word;
    const Mover* mover;
    std::uint32_t entry;
  };

  void prepare_slides(std::size_t view);
  void prepare_movers(std::size_t view);
  [[nodiscard]] PackedBoard board_in(std::size_t view, const Board& board, const Board& goal) const;
  [[nodiscard]] Placement placement_in(PackedBoard board, const Pattern& pattern) const;

  [[nodiscard]] Probe probe(const Nodes& nodes, std::size_t at, unsigned direction, unsigned view) const;
  static std::uint64_t note_after(std::uint64_t note, const Probe& probe);
  [[nodiscard]] State after(State state, unsigned direction) const;
  /// All but the two entries that the move changes.
  void write_child(const Nodes& parents, std::size_t parent, unsigned direction, std::uint64_t note,
                   const Nodes& children, std::size_t at) const;

  Shape shape_;
  Layout layout_;
  std::string description_;
  std::vector<std::shared_ptr<const PatternTable>> tables_;
  std::shared_ptr<const MoveFilter> filter_;
  std::vector<std::array<int, direction_count>> neighbours_;
  std::array<View, view_count> views_{};
};

}  // namespace orienteer::tiles
