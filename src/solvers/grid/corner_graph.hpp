#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solvers/common/hierarchy/queries.hpp"
#include "solvers/common/landmarks.hpp"
#include "solvers/grid/geometry.hpp"

namespace orienteer::grid {

/// The steps on from a corner that the way there does not rule out. If the last step in and the first step out could be
/// replaced by something shorter, no shortest path takes both, by whichever equal way it came.
struct Onward {
  std::uint8_t steps = 0xFF;
  // At least so many of the corner's links, at each end of their list, are ruled out and need not be read.
  std::uint8_t skipped_first = 0;
  std::uint8_t skipped_last = 0;
};

struct Arrival {
  Vertex corner = 0;
  Onward onward{};
  bool operator==(const Arrival& other) const { return corner == other.corner; }
};

/// A simple subgoal graph (Uras, Koenig and Hernández), for eight moves of one cost that cut no corner. Shortest paths
/// turn only at the outer corners of walls, so those are its vertices. Two are joined if the whole parallelogram of
/// octile paths between them is open and holds no other.
class CornerGraph {
 public:
  struct Link {
    double cost = 0;
    Vertex corner = 0;
    std::uint8_t steps = 0;  ///< A bit for each kind of step on the way: one straight, one diagonal, or both.
    Onward onward{};
  };

  /// Finds the corners, which is quick.
  explicit CornerGraph(const Map& map);

  /// Joins them, unless the budget ends first.
  Stop join(Budget& budget);

  [[nodiscard]] std::size_t size() const { return corners_.size(); }
  [[nodiscard]] std::span<const Link> from(Vertex corner) const {
    return {links_.data() + firsts_[corner], links_.data() + firsts_[corner + 1]};
  }
  /// All the links that the arrival allows, and perhaps some others.
  [[nodiscard]] std::span<const Link> from(Arrival arrival) const {
    return {links_.data() + firsts_[arrival.corner] + arrival.onward.skipped_first,
            links_.data() + firsts_[arrival.corner + 1] - arrival.onward.skipped_last};
  }
  [[nodiscard]] Cell cell_of(Vertex corner) const { return corners_[corner].cell(); }
  [[nodiscard]] std::size_t link_count() const { return links_.size(); }
  [[nodiscard]] Adjacency adjacency() const;

  /// Replaces `links` with those that the cell would have, or if it is a corner with one to itself.
  void link_end(Cell cell, std::vector<Link>& links) const;

 private:
  void link(Cell cell, std::vector<Link>& links) const;
  template <std::size_t Step, std::size_t EarlierStep>
  int look(Cell from, int room, double cost, std::vector<Link>& links) const;
  template <std::size_t Step>
  void sweep(Cell from, const std::array<int, 4>& rooms, std::vector<Link>& links) const;
  bool add_if_corner(Cell cell, double cost, std::size_t step, std::size_t other_step, std::vector<Link>& links) const;

  const Map& map_;
  BitGrid is_corner_;
  BitGrid plain_rows_;  // Open cells that are not corners.
  BitGrid plain_columns_;
  std::vector<Vertex> corners_before_;  // By word.
  std::vector<Spot> corners_;
  std::vector<std::array<std::uint8_t, steps.size()>> onward_;  // By corner and last step.
  std::vector<std::size_t> firsts_{0};
  std::vector<Link> links_;
};

/// Moves from corner to corner, with no goal.
struct CornerMoves {
  using State = Arrival;
  using Cost = double;

  static void follow(std::span<const CornerGraph::Link> links, Arrival arrival, auto& emit) {
    for (const auto& link : links) {
      if ((link.steps & ~arrival.onward.steps) == 0) emit(Arrival{link.corner, link.onward}, link.cost);
    }
  }

  void successors(Arrival arrival, auto&& emit) const { follow(graph->from(arrival), arrival, emit); }
  static Arrival as_start(Arrival arrival) { return {arrival.corner}; }
  static bool is_goal(Arrival /*arrival*/) { return false; }
  static Vertex index(Arrival arrival) { return arrival.corner; }
  [[nodiscard]] std::size_t index_count() const { return graph->size(); }

  const CornerGraph* graph;
};

/// One query on a corner graph, whose start and goal come after the corners.
class CornerProblem {
 public:
  using State = Arrival;
  using Cost = double;

  static constexpr bool admissible = true;

  void pose(const Map& map, const CornerGraph& graph, const ExactLandmarks* landmarks, Cell start, Cell goal);

  /// Whether the way from the start to the goal needs no corner.
  [[nodiscard]] bool is_direct() const { return !from_start_.empty() && from_start_.front().corner > corner_count_; }
  /// The corners that are joined to the start (0) or the goal (1).
  std::span<const Arc> arcs_at_end(std::size_t end);

  [[nodiscard]] Vertex start() const { return corner_count_; }
  [[nodiscard]] Cell cell_of(Vertex vertex) const {
    return vertex < corner_count_ ? graph_->cell_of(vertex) : ends_[vertex - corner_count_];
  }

  void successors(Arrival arrival, auto&& emit) const {
    auto prefetch_and_emit = [&](Arrival next, double cost) {
      if (next.corner < corner_count_) prefetch_for(next);
      emit(next, cost);
    };
    CornerMoves::follow(arrival.corner == start() ? from_start_ : graph_->from(arrival), arrival, prefetch_and_emit);
    if (is_beside_goal_[arrival.corner]) emit(Arrival{corner_count_ + 1}, octile(cell_of(arrival.corner), ends_[1]));
  }
  [[nodiscard]] double step_cost(Arrival from, Arrival to) const {
    return octile(cell_of(from.corner), cell_of(to.corner));
  }
  [[nodiscard]] bool is_goal(Arrival arrival) const { return arrival.corner > corner_count_; }
  [[nodiscard]] double heuristic(Arrival arrival) const {
    const double plain = octile(cell_of(arrival.corner), ends_[1]);
    if (landmarks_ == nullptr || arrival.corner >= corner_count_) return plain;
    return std::max(plain, landmarks_->between(landmarks_->row(arrival.corner), goal_row_));
  }
  static Vertex index(Arrival arrival) { return arrival.corner; }
  [[nodiscard]] std::size_t index_count() const { return corner_count_ + 2; }

 private:
  /// A corner that is reached is estimated at once, and is often the next to be expanded.
  void prefetch_for(Arrival arrival) const {
    detail::prefetch(graph_->from(arrival).data());
    if (landmarks_ == nullptr) return;
    const auto& distances = landmarks_->row(arrival.corner).distances;
    detail::prefetch(&distances.front());
    detail::prefetch(&distances.back());
  }

  ExactLandmarks::Row goal_row_{};
  const CornerGraph* graph_ = nullptr;
  const ExactLandmarks* landmarks_ = nullptr;
  Vertex corner_count_ = 0;
  std::array<Cell, 2> ends_{};
  std::vector<CornerGraph::Link> from_start_;
  std::vector<CornerGraph::Link> to_goal_;
  std::array<std::vector<Arc>, 2> arcs_at_ends_;
  std::vector<bool> is_beside_goal_;
};

}  // namespace orienteer::grid
