#include "solvers/common/hierarchy/hierarchy.hpp"

#include <algorithm>
#include <cmath>

#include "orienteer/core/error.hpp"

namespace orienteer {
namespace {

/// The table then takes 512 bytes for each vertex of the graph.
std::size_t core_size_for(std::size_t vertices, std::size_t largest) {
  const auto size = static_cast<std::size_t>(8 * std::sqrt(static_cast<double>(vertices)));
  return std::min({size, vertices / 2, largest});
}

void require(bool holds) {
  if (!holds) throw InputError("its hierarchy is not in the form that this program writes");
}

}  // namespace

std::unique_ptr<Hierarchy> Hierarchy::build(const Adjacency& graph, Patience patience, Run& run, Stop& stop) {
  auto contraction = contract(graph, patience, run, stop);
  return contraction ? lay_out(std::move(*contraction), run.budget, stop) : nullptr;
}

std::unique_ptr<Hierarchy> Hierarchy::lay_out(Contraction contraction, Budget& budget, Stop& stop) {
  const std::size_t without_table = 64 * contraction.links.size() + 32 * contraction.order.size();
  if ((stop = budget.check(without_table)) != Stop::none) return nullptr;
  std::size_t core = 4096;
  while (!budget.fits(without_table + core * core * sizeof(double))) core /= 2;
  return std::make_unique<Hierarchy>(std::move(contraction), core);
}

Hierarchy::Hierarchy(Contraction contraction, std::size_t largest_core)
    : contraction_(std::move(contraction)),
      core_size_(static_cast<Place>(core_size_for(contraction_.order.size(), largest_core))) {
  const std::vector<std::uint32_t> ranks = checked_ranks();
  choose_places(ranks);
  lay_out_arcs(ranks);
  fill_table();
}

std::vector<std::uint32_t> Hierarchy::checked_ranks() const {
  const auto& [is_symmetric, order, firsts, links] = contraction_;
  require(firsts.size() == order.size() * contraction_.sides() + 1 && std::ranges::is_sorted(firsts) &&
          firsts.front() == 0 && firsts.back() == links.size());
  std::vector<std::uint32_t> ranks(order.size(), no_vertex);
  for (std::uint32_t rank = 0; const Vertex vertex : order) {
    require(vertex < order.size() && ranks[vertex] == no_vertex);
    ranks[vertex] = rank++;
  }
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
    for (std::size_t at = firsts[rank * contraction_.sides()]; at < firsts[(rank + 1) * contraction_.sides()]; ++at) {
      const auto& [to, via, cost] = links[at];
      require(to < order.size() && ranks[to] > rank && cost >= 0 && cost < 1e300);
      require(via == no_vertex || (via < order.size() && ranks[via] < rank));
    }
  }
  return ranks;
}

void Hierarchy::choose_places(const std::vector<std::uint32_t>& ranks) {
  const auto& [is_symmetric, order, firsts, links] = contraction_;
  places_.assign(order.size(), no_vertex);
  // A vertex is placed after all those that its arcs lead up to.
  std::vector<std::pair<Vertex, std::uint32_t>> trail;  // Each with the next of its links.
  const auto visit = [&](Vertex vertex) {
    if (places_[vertex] == no_vertex) trail.emplace_back(vertex, firsts[ranks[vertex] * contraction_.sides()]);
  };
  const auto place_from = [&](Vertex root) {
    for (visit(root); !trail.empty();) {
      auto& [vertex, next] = trail.back();
      if (next < firsts[(ranks[vertex] + 1) * contraction_.sides()]) {
        visit(links[next++].to);
      } else {
        places_[vertex] = static_cast<Place>(vertices_.size());
        vertices_.push_back(vertex);
        trail.pop_back();
      }
    }
  };
  for (Vertex vertex = 0; vertex < order.size(); ++vertex) {
    if (ranks[vertex] >= order.size() - core_size_) place_from(vertex);
  }
  for (Vertex vertex = 0; vertex < order.size(); ++vertex) place_from(vertex);
}

void Hierarchy::lay_out_arcs(const std::vector<std::uint32_t>& ranks) {
  upward_.arcs.reserve(contraction_.links.size());
  for (std::size_t side = 0; side < contraction_.sides(); ++side) {
    for (const Vertex vertex : vertices_) {
      for (const auto& link : contraction_.links_of(ranks[vertex], side))
        upward_.arcs.emplace_back(places_[link.to], link.cost);
      upward_.firsts.push_back(static_cast<std::uint32_t>(upward_.arcs.size()));
    }
  }

  // By rank, so that the two halves of a shortcut come before it.
  unpackings_.resize(upward_.arcs.size());
  double least = infinite_cost<double>;
  double total = 0;
  for (std::size_t rank = 0; rank < size(); ++rank) {
    const Place place = places_[contraction_.order[rank]];
    for (std::size_t side = 0; side < contraction_.sides(); ++side) {
      for (const Arc* arc = up(place, static_cast<Side>(side)).data();
           const auto& link : contraction_.links_of(rank, side)) {
        if (link.via != no_vertex) note_unpacking(*arc, place, static_cast<Side>(side), link.via);
        least = std::min(least, link.cost);
        total += link.via == no_vertex ? link.cost : 0;
        ++arc;
      }
    }
  }
  may_have_free_cycles_ = least <= total * 1e-14;
}

void Hierarchy::note_unpacking(const Arc& arc, Place lower, Side side, Vertex via) {
  const auto half = [&](Side half_side, Place end) {
    const auto arcs = up(places_[via], half_side);
    const auto found = std::ranges::find(arcs, end, &Arc::to);
    require(found != arcs.end());
    return id_of(*found);
  };
  const ArcId to_lower = half(opposite(side), lower);
  const ArcId to_upper = half(side, arc.to());
  const std::size_t count = std::size_t{unpackings_[to_lower].count} + 1 + unpackings_[to_upper].count;
  require(count < 16 * size() && skipped_.size() < no_vertex - longest_written_out);
  const auto first = static_cast<std::uint32_t>(skipped_.size());
  if (count > longest_written_out) {
    skipped_.insert(skipped_.end(), {to_lower, via, to_upper});
  } else {
    // The halves are copied from skipped_ itself, so it must not move meanwhile.
    skipped_.resize(first + count);
    const auto [lower_first, lower_count] = unpackings_[to_lower];
    const auto middle =
        std::ranges::reverse_copy(std::span(skipped_).subspan(lower_first, lower_count), &skipped_[first]).out;
    *middle = via;
    std::copy_n(&skipped_[unpackings_[to_upper].first], unpackings_[to_upper].count, middle + 1);
  }
  unpackings_[id_of(arc)] = {first, static_cast<std::uint32_t>(count)};
}

void Hierarchy::unpack(ArcId arc, bool from_above, std::vector<Vertex>& path) const {
  // It calls itself for the shorter half only, so its depth is at most the logarithm of the length.
  const std::size_t begin = path.size();
  path.resize(begin + unpackings_[arc].count);
  const auto write = [this](this const auto& self, ArcId id, bool is_reversed, Vertex* out) -> void {
    while (unpackings_[id].count > longest_written_out) {
      const std::uint32_t* const parts = &skipped_[unpackings_[id].first];
      const ArcId down = parts[is_reversed ? 2 : 0];
      const ArcId up = parts[is_reversed ? 0 : 2];
      Vertex* const middle = out + unpackings_[down].count;
      *middle = parts[1];
      is_reversed = unpackings_[down].count > unpackings_[up].count;
      is_reversed ? self(up, false, middle + 1) : self(down, true, out);
      id = is_reversed ? down : up;
      out = is_reversed ? out : middle + 1;
    }
    const auto vertices = std::span(skipped_).subspan(unpackings_[id].first, unpackings_[id].count);
    if (is_reversed) {
      std::ranges::reverse_copy(vertices, out);
    } else {
      std::ranges::copy(vertices, out);
    }
  };
  write(arc, from_above, path.data() + begin);
}

/// A shortest path goes up and then down. The first pass finds the ways down to each place, and the second puts the
/// ways up before them. In both, a row is the least over the rows that its arcs lead to, which compilers turn into
/// vector code.
void Hierarchy::fill_table() {
  const std::size_t width = core_size_;
  table_ = LargeArray<double>(width * width);
  std::fill_n(table_.data(), table_.size(), infinite_cost<double>);
  const auto pass = [&](Side side) {
    for (Place place = 0; place < core_size_; ++place) {
      double* const row = &table_[place * width];
      row[place] = 0;
      for (const Arc& arc : up(place, side)) {
        const double* const above = core_row(arc.to());
        const double cost = arc.cost();
        const std::size_t end = side == backward_side ? arc.to() + 1 : width;
        for (std::size_t at = 0; at < end; ++at) row[at] = std::min(row[at], above[at] + cost);
      }
    }
  };
  pass(backward_side);
  constexpr std::size_t tile = 16;  // Transposing a tile at a time keeps to the cache.
  for (std::size_t left = 0; left < width; left += tile) {
    for (std::size_t row = left; row < width; ++row) {
      for (std::size_t column = left; column < std::min(left + tile, row); ++column)
        std::swap(table_[row * width + column], table_[column * width + row]);
    }
  }
  pass(forward_side);
}

}  // namespace orienteer
