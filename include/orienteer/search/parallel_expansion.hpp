#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "orienteer/core/expansion_guard.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/core/thread_pool.hpp"
#include "orienteer/store/node_table.hpp"
#include "orienteer/store/reused_list.hpp"

namespace orienteer::detail {

/// Expands a batch of thousands of nodes on several threads, for ThreadedLoop. It adds the same nodes in the same
/// order as one thread would. Moving data between cores costs more than most problems spend on a successor, so each
/// thread keeps one part of the batch through all three steps:
///
/// 1. It generates the part's successors. The table then makes room for them all.
/// 2. It looks them up. A successor with a new state claims a slot of the index, under a temporary number that is above
///    every node's. If a later successor of another part got there first, the two are put in order afterwards.
/// 3. It makes the nodes that it has claimed, and puts their real numbers in the slots.
///
/// What is left for the search is to put the new nodes on OPEN, and to deal with the cheaper paths to known states.
template <class P>
class ParallelExpansion {
  using State = StateOf<P>;
  using Cost = CostOf<P>;

 public:
  struct Successor {
    State state;
    std::pair<Cost, NodeId> path;  // Its cost and its parent.
    std::uint64_t address;
  };

  /// Expands the nodes, unless a limit stops that. Then it has changed nothing. The search holds `bytes`.
  Stop expand(const P& problem, NodeTable<P>& nodes, std::span<const NodeId> batch, bool is_informed,
              const Budget& budget, std::size_t bytes, ThreadPool& pool) {
    problem_ = &problem;
    nodes_ = &nodes;
    is_informed_ = is_informed;
    parts_.resize(pool.size());
    pool.run([&](unsigned part) {
      const std::size_t first = batch.size() * part / pool.size();
      generate(parts_[part], batch.subspan(first, batch.size() * (part + 1) / pool.size() - first), budget, bytes);
    });
    NodeId successors = 0;
    for (Part& part : parts_) {
      if (part.stop != Stop::none) return part.stop;
      part.first_claim = nodes.size() + successors;
      successors += static_cast<NodeId>(part.successors.size());
    }

    nodes.make_room(problem, successors, pool);
    pool.run([&](unsigned part) { look_up(parts_[part]); });
    for (Part& part : parts_) settle_disputes(part);

    NodeId size = nodes.size();
    for (Part& part : parts_) {
      part.first_node = size;
      size += static_cast<NodeId>(part.claims.size() - part.lost);
    }
    nodes.reserve(size);
    pool.run([&](unsigned part) { make_nodes(parts_[part]); });
    std::size_t owned = 0;
    for (const Part& part : parts_) owned += part.owned_bytes;
    nodes.adopt(size, owned);
    return Stop::none;
  }

  /// Calls `visit(id, g, h)` for each node that expand() added, in order.
  void for_each_new_node(auto visit) const {
    for (const Part& part : parts_) {
      NodeId id = part.first_node;
      for (const auto& [g, h] : part.added) visit(id++, g, h);
    }
  }

  /// Calls `visit(successor)` for those that expand() left to the search: cheaper paths, and dead ends.
  void for_each_left_over(auto visit) {
    for (Part& part : parts_) {
      for (const std::uint32_t at : part.left_over) visit(part.successors[at]);
    }
  }

  [[nodiscard]] std::uint64_t generated() const {
    std::uint64_t sum = 0;
    for (const Part& part : parts_) sum += part.generated;
    return sum;
  }

 private:
  struct Claim {
    std::uint32_t at;  // The successor's place in its part.
    bool holds_slot;
    Cost h;
    std::size_t slot;
  };

  /// It starts a cache line, so that no two threads write to one.
  struct alignas(64) Part {
    ReusedList<Successor> successors;
    ExpansionGuard guard;
    Stop stop = Stop::none;
    std::uint64_t generated = 0;
    NodeId first_claim = 0;  // The temporary number of its first successor.
    std::vector<Claim> claims;
    std::vector<std::size_t> disputes;  // Places of the claims that found a later successor in their slot.
    std::size_t lost = 0;               // How many of the claims hold no slot.
    std::vector<std::uint32_t> left_over;
    NodeId first_node = 0;
    std::vector<std::pair<Cost, Cost>> added;  // The g and h of each new node.
    std::size_t owned_bytes = 0;
  };

  ORIENTEER_FLATTEN void generate(Part& part, std::span<const NodeId> batch, Budget budget, std::size_t bytes) const {
    constexpr std::size_t ahead = 8;
    const NodeTable<P>& nodes = *nodes_;
    std::uint64_t generated = 0;
    part.successors.clear();
    part.stop = Stop::none;
    for (std::size_t at = 0; at < batch.size() && part.stop == Stop::none; ++at) {
      if (at + 2 * ahead < batch.size()) {
        prefetch(&nodes[batch[at + 2 * ahead]]);
        nodes.prefetch_state_before(nodes[batch[at + ahead]]);
      }
      const auto& node = nodes[batch[at]];
      const State& previous = nodes.state_before(node);
      const auto keep = [&](const State& next, Cost step, const auto& /*action*/) {
        ++generated;
        if (NodeTable<P>::spots_moves_back && are_equal(next, previous)) return;
        part.successors.push(next, std::pair(add_costs(node.g(), step), batch[at]), std::uint64_t{0});
      };
      part.stop = part.guard.run(
          budget, [&] { return bytes + parts_.size() * part.successors.bytes(); },
          [&](auto count) { for_each_successor(*problem_, node.state(), keep, count); });
    }
    part.generated = generated;
    for (Successor& next : part.successors) next.address = nodes.address(*problem_, next.state);
  }

  /// The part of the successor that has this temporary number.
  Part& part_of(NodeId number) {
    const auto is_before = [](NodeId id, const Part& part) { return id < part.first_claim; };
    return std::upper_bound(parts_.begin(), parts_.end(), number, is_before)[-1];
  }

  const Successor& claimant(NodeId number) {
    const Part& part = part_of(number);
    return part.successors[number - part.first_claim];
  }

  ORIENTEER_FLATTEN void look_up(Part& part) {
    // A slot is fetched twice this far ahead, and then the node that it names.
    constexpr std::size_t ahead = 16;
    NodeTable<P>& nodes = *nodes_;
    const NodeId known = nodes.size();
    const std::size_t count = part.successors.size();
    part.claims.clear();
    part.disputes.clear();
    part.left_over.clear();
    for (std::uint32_t at = 0; at < count; ++at) {
      if (at + 2 * ahead < count) {
        nodes.prefetch_slot(part.successors[at + 2 * ahead].address);
        if constexpr (!HasDenseIndex<P>) nodes.prefetch_match(part.successors[at + ahead].address);
      }
      const Successor& next = part.successors[at];
      const Cost g = next.path.first;
      const NodeId number = part.first_claim + at;
      Cost h = 0;
      const auto matches = [&](NodeId id) {
        return are_equal(id < known ? nodes[id].state() : claimant(id).state, next.state);
      };
      const auto is_wanted = [&] {
        return !is_informed_ || (h = estimate(*problem_, next.state)) != infinite_cost<Cost>;
      };
      const Place place = nodes.claim(next.address, number, g, matches, is_wanted);
      if (place.id < known) {
        if (nodes.is_cheaper(place, g)) part.left_over.push_back(at);
      } else if (place.id == no_node || (place.id < number && cheaper(g, claimant(place.id).path.first))) {
        part.left_over.push_back(at);
      } else if (place.id >= number) {
        if (place.id != number) part.disputes.push_back(part.claims.size());
        part.claims.push_back({at, place.id == number, h, place.slot});
      }
    }
    part.lost = part.disputes.size();
  }

  /// The first successor with a state gets its node, whichever thread was quicker. Breadth-first search relies on that.
  void settle_disputes(Part& part) {
    for (const std::size_t place : part.disputes) {
      Claim& claim = part.claims[place];
      const Successor& next = part.successors[claim.at];
      const NodeId holder = nodes_->holder_of(claim.slot, next.address);
      if (holder < part.first_claim + claim.at) {
        if (cheaper(next.path.first, claimant(holder).path.first)) part.left_over.push_back(claim.at);
        continue;
      }
      Part& other = part_of(holder);
      Claim& later = *std::partition_point(other.claims.begin(), other.claims.end(),
                                           [&](const Claim& each) { return each.at < holder - other.first_claim; });
      std::swap(claim.holds_slot, later.holds_slot);
      claim.h = later.h;
      --part.lost;
      ++other.lost;
      if (cheaper(claimant(holder).path.first, next.path.first)) other.left_over.push_back(later.at);
      nodes_->fill(claim.slot, next.address, part.first_claim + claim.at, next.path.first);
    }
  }

  void make_nodes(Part& part) {
    constexpr std::size_t ahead = 16;
    std::sort(part.left_over.begin(), part.left_over.end());
    part.added.resize(part.claims.size() - part.lost);
    NodeId id = part.first_node;
    std::size_t owned = 0;
    for (std::size_t at = 0; at < part.claims.size(); ++at) {
      const Claim& claim = part.claims[at];
      if (at + ahead < part.claims.size()) nodes_->prefetch_slot(part.successors[part.claims[at + ahead].at].address);
      if (!claim.holds_slot) continue;
      const auto& [state, path, address] = part.successors[claim.at];
      owned += nodes_->construct(id, state, path.first, path.second);
      nodes_->fill(claim.slot, address, id, path.first);
      part.added[id++ - part.first_node] = {path.first, claim.h};
    }
    part.owned_bytes = owned;
  }

  const P* problem_ = nullptr;
  NodeTable<P>* nodes_ = nullptr;
  bool is_informed_ = false;
  std::vector<Part> parts_;
};

}  // namespace orienteer::detail
