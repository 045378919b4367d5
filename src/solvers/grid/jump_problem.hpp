#pragma once

#include <cstdint>

#include "solvers/grid/geometry.hpp"

namespace orienteer::grid {

/// Jump point search (Harabor and Grastien), for eight moves of one cost that cut no corner. Of all equal paths it
/// follows only the one that goes diagonally first, and stops only where a wall has just ended beside it. Scans read
/// 56 cells at a time, and a diagonal is gone through rather than stopped on.
struct JumpProblem {
  using Cost = double;
  static constexpr bool admissible = true;

  struct State {
    Spot spot;
    std::int16_t dx = 0;  ///< The last step, which is straight. Both are 0 at the start.
    std::int16_t dy = 0;
    bool operator==(const State& other) const { return spot == other.spot; }
  };

  void successors(const State& state, auto&& emit) const {
    const Cell at = state.spot.cell();
    const BitGrid& open = map->rows();
    const bool is_start = state.dx == 0 && state.dy == 0;
    // A side is worth turning to if the cell behind it is blocked.
    const auto opens = [&](int x, int y) {
      return is_start ||
             (open[open.place(at.x + x, at.y + y)] && !open[open.place(at.x + x - state.dx, at.y + y - state.dy)]);
    };
    const bool left = state.dx < 0 || (state.dx == 0 && opens(-1, 0));
    const bool right = state.dx > 0 || (state.dx == 0 && opens(1, 0));
    const bool up = state.dy < 0 || (state.dy == 0 && opens(0, -1));
    const bool down = state.dy > 0 || (state.dy == 0 && opens(0, 1));
    if (left) jump<-1, 0>(at, 0, emit);
    if (up) jump<0, -1>(at, 0, emit);
    if (right) jump<1, 0>(at, 0, emit);
    if (down) jump<0, 1>(at, 0, emit);
    if (left && up) sweep<-1, -1>(at, emit);
    if (right && up) sweep<1, -1>(at, emit);
    if (right && down) sweep<1, 1>(at, emit);
    if (left && down) sweep<-1, 1>(at, emit);
  }

  static double step_cost(const State& from, const State& to) { return octile(from.spot.cell(), to.spot.cell()); }
  [[nodiscard]] bool is_goal(const State& state) const { return state.spot.cell() == goal; }
  [[nodiscard]] double heuristic(const State& state) const { return octile(state.spot.cell(), goal); }
  [[nodiscard]] std::size_t index(const State& state) const { return map->index(state.spot.cell()); }
  [[nodiscard]] std::size_t index_count() const { return map->size(); }
  static std::size_t hash(const State& state) { return state.spot.word; }

  template <int Dx, int Dy>
  void sweep(Cell at, auto& emit) const {
    for (double cost = 0; can_step(map->rows(), at, Dx, Dy);) {
      cost += diagonal;
      at = {at.x + Dx, at.y + Dy};
      if (at == goal) return emit(State{Spot::of(at)}, cost);
      jump<Dx, 0>(at, cost, emit);
      jump<0, Dy>(at, cost, emit);
    }
  }

  template <int Dx, int Dy>
  void jump(Cell from, double cost, auto& emit) const {
    using Along = Scan<Dx + Dy>;
    const BitGrid& open = Dx != 0 ? map->rows() : map->columns();
    const std::ptrdiff_t first = Dx != 0 ? open.place(from.x, from.y) : open.place(from.y, from.x);
    int distance = 0;
    for (std::ptrdiff_t at = first;; at += (Dx + Dy) * Along::reach, distance += Along::reach) {
      const std::uint64_t above = Along::read(open, at - open.stride);
      const std::uint64_t below = Along::read(open, at + open.stride);
      const std::uint64_t openings = (above & ~Along::delayed(above)) | (below & ~Along::delayed(below));
      if (const std::uint64_t stops = (openings | ~Along::read(open, at)) & Along::covered; stops != 0) {
        distance += Along::first(stops);
        break;
      }
    }
    const int to_goal = Dx * (goal.x - from.x) + Dy * (goal.y - from.y);
    if ((Dx != 0 ? goal.y == from.y : goal.x == from.x) && to_goal > 0) distance = std::min(distance, to_goal);
    if (open[first + (Dx + Dy) * distance])
      emit(State{Spot::of({from.x + Dx * distance, from.y + Dy * distance}), Dx, Dy}, cost + distance);
  }

  const Map* map;
  Cell goal{};
};

}  // namespace orienteer::grid
