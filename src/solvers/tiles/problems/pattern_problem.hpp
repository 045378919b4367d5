#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "orienteer/solvers/tiles/solver.hpp"
#include "solvers/tiles/databases/database.hpp"
#include "solvers/tiles/problems/pattern_kernel.hpp"

namespace orienteer::tiles {

/// Boards of up to 16 squares under pattern databases, for every goal with the blank's home on one square. The estimate
/// is the greater of two views' sums, and a move reads one entry in each view.
class PatternProblem : public TileRules {
 public:
  static constexpr std::size_t block_words = 2;
  static constexpr bool takes_threads = true;
  static_assert(max_block_size <= 1U << (32 - MoveFilter::step_bits));

  struct State {
    PackedBoard squares;  ///< Inside out: the square of each tile, by the name that pattern_kernel.hpp gives it.
    Estimates estimates;
    bool operator==(const State& other) const { return squares == other.squares; }
  };

  /// `tables` has one for each pattern of the layout. Only blocks obey the filter.
  PatternProblem(Shape shape, int blank_home, Layout layout, std::vector<std::shared_ptr<const OneBitDatabase>> tables,
                 std::shared_ptr<const MoveFilter> filter);

  [[nodiscard]] const std::string& description() const { return description_; }

  /// Whether one table holds every tile, so that look_up() can read a shortest solution straight off it.
  [[nodiscard]] bool is_exact() const { return layout_[0].patterns.size() == 1; }
  [[nodiscard]] Solution look_up(const Board& start, const Board& goal) const;

  [[nodiscard]] State state_of(const Board& board, const Board& goal) const;
  static int blank_of(const State& state) { return state.squares[0]; }
  static int tile_on(const State& state, int square, const Board& goal) {
    return goal.tiles()[state.squares.find(square) ^ goal.blank()];
  }
  /// Blocks cannot be expanded after this.
  void try_moves_in(std::string_view order) { neighbours_ = neighbours_of(shape_, order); }

  void successors(const State& state, auto&& emit) const {
    for (const int square : neighbours_[blank_of(state)]) {
      if (square != no_square) emit(after(state, square));
    }
  }

  static int heuristic(const State& state) { return std::ranges::max(state.estimates.sums); }
  static bool is_goal(const State& state) { return heuristic(state) == 0; }
  static std::uint64_t hash(const State& state) { return state.squares.bits; }

  static PackedNode<2> pack(const State& state) { return pack(state, MoveFilter::first_step(blank_of(state))); }
  static State unpack(const PackedNode<2>& node) {
    return {{node[0]}, std::bit_cast<Estimates>(static_cast<std::uint32_t>(node[1] >> 32))};
  }
  static std::size_t parent_in_block(const PackedNode<2>& node) {
    return static_cast<std::uint32_t>(node[1]) >> MoveFilter::step_bits;
  }

  [[nodiscard]] BlockExpansion expand_block(Block<2> parents, Block<2> children, int allowance) const {
    return kernel_ != nullptr ? kernel_(kernel_tables_, parents, children, allowance)
                              : expand_without_vectors(parents, children, allowance);
  }

  /// Null means no vector instructions.
  void use_kernel(PatternKernel kernel) { kernel_ = kernel; }

 private:
  static PackedNode<2> pack(const State& state, std::uint64_t parent_and_step) {
    return {state.squares.bits, std::uint64_t{std::bit_cast<std::uint32_t>(state.estimates)} << 32 | parent_and_step};
  }

  void prepare_view(std::size_t view);
  [[nodiscard]] PackedBoard squares_of(const Board& board, const Board& goal) const;
  [[nodiscard]] Placement placement_of(PackedBoard squares, std::size_t view, std::size_t pattern) const;
  [[nodiscard]] State after(State state, int new_blank) const;
  [[nodiscard]] BlockExpansion expand_without_vectors(Block<2> parents, Block<2> children, int allowance) const;

  Shape shape_;
  int blank_home_;
  Layout layout_;
  std::string description_;
  std::vector<std::shared_ptr<const OneBitDatabase>> tables_;
  std::array<std::array<const OneBitDatabase*, max_patterns>, view_count> database_of_{};
  std::array<std::array<int, PackedBoard::capacity>, view_count> users_square_{};
  std::shared_ptr<const MoveFilter> filter_;
  std::vector<std::array<int, direction_count>> neighbours_;
  PatternKernelTables kernel_tables_;
  PatternKernel kernel_ = nullptr;
};

}  // namespace orienteer::tiles
