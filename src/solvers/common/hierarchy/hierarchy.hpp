#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "orienteer/store/large_array.hpp"
#include "solvers/common/hierarchy/contraction.hpp"

namespace orienteer {

/// A contraction laid out for queries.
///
/// Each vertex has a place, and every arc leads up to a smaller place. So a search can take the places that it has
/// reached from the greatest down, and never comes back to one. The first few thousand places are the core: the last
/// vertices to be contracted, which most searches reach. A table has the distance between every two of them, and
/// searches stop there. Both parts are in depth-first order, which keeps what one search reads close together.
class Hierarchy {
 public:
  using Place = std::uint32_t;
  using ArcId = std::uint32_t;

  /// Throws InputError if the contraction, which may come from a file, is not well formed.
  explicit Hierarchy(Contraction contraction, std::size_t largest_core = 4096);

  /// Returns null if `contract` or lay_out() gives nothing.
  static std::unique_ptr<Hierarchy> build(const Adjacency& graph, Patience patience, Run& run, Stop& stop);
  /// With as large a table as fits the memory. Returns null, and sets `stop`, if the rest does not fit.
  static std::unique_ptr<Hierarchy> lay_out(Contraction contraction, Budget& budget, Stop& stop);
  /// On a road network.
  static double price_in_seconds(std::size_t arcs) { return 1e-4 + 1.5e-6 * static_cast<double>(arcs); }

  [[nodiscard]] const Contraction& contraction() const { return contraction_; }
  [[nodiscard]] std::size_t size() const { return vertices_.size(); }
  [[nodiscard]] Place core_size() const { return core_size_; }
  [[nodiscard]] Place place_of(Vertex vertex) const { return places_[vertex]; }
  [[nodiscard]] Vertex vertex_at(Place place) const { return vertices_[place]; }

  /// The arcs that lead up from a place. On the backward side, they are followed against their arrows.
  [[nodiscard]] std::span<const Arc> up(Place place, Side side) const { return upward_.from(list_of(place, side)); }
  [[nodiscard]] ArcId id_of(const Arc& arc) const { return static_cast<ArcId>(&arc - upward_.arcs.data()); }
  /// The distances from a place of the core to each of the others.
  [[nodiscard]] const double* core_row(Place from) const { return &table_[std::size_t{from} * core_size_]; }
  /// The distance from one place of the core to another, or on the backward side the other way.
  [[nodiscard]] const double& across_core(Place from, Place to, Side side) const {
    return side == forward_side || contraction_.is_symmetric ? core_row(from)[to] : core_row(to)[from];
  }

  /// Appends the vertices of the graph that an arc skips, from its lower end on, or from its upper end.
  void unpack(ArcId arc, bool from_above, std::vector<Vertex>& path) const;
  /// Whether a cycle might cost nothing, or so little that it is lost in rounding. A path may then come out with loops.
  [[nodiscard]] bool may_have_free_cycles() const { return may_have_free_cycles_; }

 private:
  /// A short arc has its skipped vertices written out in skipped_, from `first` on. A long one has there the arc from
  /// the middle vertex up to its lower end, that vertex, and the arc from it up to the upper end.
  struct Unpacking {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  static constexpr std::uint32_t longest_written_out = 32;

  [[nodiscard]] Place list_of(Place place, Side side) const {
    return contraction_.is_symmetric || side == forward_side ? place : place + static_cast<Place>(size());
  }

  [[nodiscard]] std::vector<std::uint32_t> checked_ranks() const;
  void choose_places(const std::vector<std::uint32_t>& ranks);
  void lay_out_arcs(const std::vector<std::uint32_t>& ranks);
  void note_unpacking(const Arc& arc, Place lower, Side side, Vertex via);
  void fill_table();

  Contraction contraction_;
  Place core_size_;
  std::vector<Place> places_;
  std::vector<Vertex> vertices_;
  Adjacency upward_;  // The forward side's lists, and then if they differ the backward side's.
  std::vector<Unpacking> unpackings_;
  std::vector<std::uint32_t> skipped_;
  LargeArray<double> table_;
  bool may_have_free_cycles_ = false;
};

}  // namespace orienteer
