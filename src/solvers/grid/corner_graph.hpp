#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "solvers/grid/geometry.hpp"
#include "solvers/landmarks.hpp"

namespace orienteer::grid {

/// A simple subgoal graph (Uras, Koenig and Hernández), for eight moves of one cost that cut no corner. Shortest paths
/// turn only at the outer corners of walls, so those are its vertices. Two are joined if the whole parallelogram of
/// octile paths between them is open and holds no other.
class CornerGraph {
 public:
  /// Finds the corners, which is quick.
  explicit CornerGraph(const Map& map);

  /// Joins them, unless the budget ends first.
  Stop join(Budget& budget);

  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  [[nodiscard]] Cell cell_of(Vertex corner) const { return corners_[corner].cell(); }

  /// Appends an arc for each corner that the cell would be joined to.
  void link(Cell cell, std::vector<Arc>& arcs) const;
  /// The same, or if the cell is a corner only an arc to itself.
  void link_end(Cell cell, std::vector<Arc>& arcs) const;

 private:
  template <int Dx, int Dy>
  int look(Cell from, int room, double cost, std::vector<Arc>& arcs) const;
  template <int Dx, int Dy>
  void sweep(Cell from, int room_across, int room_down, std::vector<Arc>& arcs) const;
  bool add_if_corner(Cell cell, double cost, std::vector<Arc>& arcs) const;

  const Map& map_;
  BitGrid is_corner_;
  BitGrid plain_rows_;  // Open cells that are not corners.
  BitGrid plain_columns_;
  std::vector<Vertex> corners_before_;  // By word.
  std::vector<Spot> corners_;
  Adjacency adjacency_;
};

/// One query on a corner graph, whose start and goal come after the corners.
class CornerProblem {
 public:
  using State = Vertex;
  using Cost = double;

  void pose(const Map& map, const CornerGraph& graph, const Landmarks* landmarks, Cell start, Cell goal);

  [[nodiscard]] Vertex start() const { return corner_count_; }
  [[nodiscard]] Cell cell_of(Vertex vertex) const {
    return vertex < corner_count_ ? graph_->cell_of(vertex) : ends_[vertex - corner_count_];
  }

  void successors(Vertex vertex, auto&& emit) const {
    for (const Arc& arc : vertex == start() ? std::span<const Arc>(from_start_) : graph_->adjacency().from(vertex))
      emit(arc.to(), arc.cost());
    if (is_beside_goal_[vertex]) emit(corner_count_ + 1, octile(cell_of(vertex), ends_[1]));
  }
  [[nodiscard]] bool is_goal(Vertex vertex) const { return vertex > corner_count_; }
  [[nodiscard]] double heuristic(Vertex vertex) const {
    const double plain = octile(cell_of(vertex), ends_[1]);
    if (landmarks_ == nullptr || vertex >= corner_count_) return plain;
    return std::max(plain, landmarks_->between(landmarks_->row(vertex), goal_row_));
  }
  static Vertex index(Vertex vertex) { return vertex; }
  [[nodiscard]] std::size_t index_count() const { return corner_count_ + 2; }

 private:
  Landmarks::Row goal_row_{};
  const CornerGraph* graph_ = nullptr;
  const Landmarks* landmarks_ = nullptr;
  Vertex corner_count_ = 0;
  std::array<Cell, 2> ends_{};
  std::vector<Arc> from_start_;
  std::vector<Arc> to_goal_;
  std::vector<bool> is_beside_goal_;
};

}  // namespace orienteer::grid
