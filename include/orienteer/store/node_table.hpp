#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "orienteer/core/observer.hpp"
#include "orienteer/core/problem.hpp"
#include "orienteer/platform/resources.hpp"
#include "orienteer/store/stable_vector.hpp"
#include "orienteer/store/state_index.hpp"

namespace orienteer {

/// A state with the best known way to it.
template <class State, class Cost>
class Node {
 public:
  Node(const State& state, Cost g, NodeId parent) : g_(g), link_(parent << 1), state_(state) {}

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] Cost g() const { return g_; }
  [[nodiscard]] NodeId parent() const { return link_ >> 1; }
  [[nodiscard]] bool closed() const { return (link_ & 1U) != 0; }

  void close() { link_ |= 1U; }
  void reopen() { link_ &= ~1U; }
  /// Records a cheaper way here, which leaves the node open. The state is equal to the old one, but may differ
  /// in what equality ignores, such as the direction it was entered from.
  void reach(const State& state, Cost g, NodeId parent) {
    state_ = state;
    g_ = g;
    link_ = parent << 1;
  }

 private:
  Cost g_;
  std::uint32_t link_;
  State state_;
};

/// Every state that a search has reached, each once: up to a billion, at the size of the state and of a
/// cost plus 4 bytes a node, and 6 to 43 bytes more in the index, or at most 13 past 20 million nodes.
template <class P>
class NodeTable {
  using State = StateOf<P>;
  using Cost = CostOf<P>;
  static constexpr bool dense = HasDenseIndex<P>;

 public:
  using Node = orienteer::Node<State, Cost>;
  /// A move back to the parent can never be cheaper, so it needs no look-up. Telling it by a comparison with
  /// state_before() costs less than the look-up only for small, flat states.
  static constexpr bool spots_moves_back = std::is_trivially_copyable_v<State> && sizeof(State) <= 32;

  void clear([[maybe_unused]] const P& problem) {
    nodes_.clear();
    owned_bytes_ = 0;
    if constexpr (dense) {
      index_.clear(static_cast<std::size_t>(problem.index_count()));
    } else {
      index_.clear();
    }
  }

  [[nodiscard]] NodeId size() const { return nodes_.size(); }
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }

  /// The state of the node's parent, or its own if it is a start.
  [[nodiscard]] const State& state_before(const Node& node) const {
    return (node.parent() == no_node ? node : nodes_[node.parent()]).state();
  }
  void prefetch_state_before(const Node& node) const {
    if (spots_moves_back && node.parent() != no_node) detail::prefetch(&nodes_[node.parent()]);
  }

  /// A state's hash or dense index. Computing it apart lets a caller prefetch before it looks.
  [[nodiscard]] std::uint64_t address(const P& problem, const State& state) const {
    if constexpr (dense) {
      const auto index = static_cast<std::uint64_t>(problem.index(state));
      if (index >= index_.size()) [[unlikely]] {
        detail::throw_bad_index(state);
      }
      return index;
    } else {
      return detail::hash_state(problem, state);
    }
  }

  /// With a dense index: false if the state has been added or offered for no more. It reads no node.
  [[nodiscard]] bool may_improve(std::uint64_t address, Cost g) const { return index_.may_improve(address, g); }
  void note_offer(std::uint64_t address, Cost g) { index_.lower(address, g); }

  void prefetch_slot(std::uint64_t address) const { index_.prefetch(address); }

  /// Prefetches the node that locate() will most likely compare with. Useful once the slot itself has arrived.
  void prefetch_match(std::uint64_t address) {
    const NodeId id = index_.first_candidate(address);
    detail::prefetch(&nodes_[id * static_cast<NodeId>(id < size())]);  // A branch here would be a coin toss.
  }

  [[nodiscard]] detail::Place locate(std::uint64_t address, [[maybe_unused]] const State& state) const {
    if constexpr (dense) {
      return index_.find(address);
    } else {
      return index_.find(address, [&](NodeId id) { return detail::are_equal(nodes_[id].state(), state); });
    }
  }

  /// The node of a state, or no_node.
  [[nodiscard]] NodeId find(const P& problem, const State& state) const {
    return locate(address(problem, state), state).id;
  }

  /// Must come before the locate() calls whose places will be filled. A pool of threads may be given for the work.
  void make_room([[maybe_unused]] const P& problem, [[maybe_unused]] std::size_t more, [[maybe_unused]] auto&... pool) {
    if constexpr (!dense) {
      if (size() >= next_hash_check_) [[unlikely]]
        check_newest_hashes(problem);
      index_.reserve(size() + more, size(), [&](NodeId id) { return address(problem, nodes_[id].state()); }, pool...);
    }
  }

  /// If the place is that of a known state, the new node stands for the state from now on.
  NodeId add(detail::Place place, std::uint64_t address, const State& state, Cost g, NodeId parent) {
    const NodeId id = size();
    owned_bytes_ += detail::owned_bytes(nodes_.emplace_back(state, g, parent).state());
    fill(place.slot, address, id, g);
    return id;
  }

  // The parts of locate() and add(), for several threads at once. ParallelExpansion says how they are used.

  detail::Place claim(std::uint64_t address, NodeId id, [[maybe_unused]] Cost g, [[maybe_unused]] auto matches,
                      auto is_wanted) {
    if constexpr (dense) {
      return index_.claim(address, id, g, is_wanted);
    } else {
      return index_.claim(address, id, matches, is_wanted);
    }
  }

  /// Whether a path is cheaper than that of the node in the place. With a dense index it seldom has to read the node.
  [[nodiscard]] bool is_cheaper(detail::Place place, Cost g) const {
    if constexpr (dense) {
      if (g >= index_.cost_in(place.slot)) return false;
    }
    return cheaper(g, nodes_[place.id].g());
  }

  [[nodiscard]] NodeId holder_of(std::size_t slot, std::uint64_t address) const {
    return index_.holder_of(slot, address);
  }

  void fill(std::size_t slot, [[maybe_unused]] std::uint64_t address, NodeId id, [[maybe_unused]] Cost g) {
    if constexpr (dense) {
      index_.fill(slot, id, g);
    } else {
      index_.fill(slot, address, id);
    }
  }

  void reserve(NodeId size) { nodes_.reserve(size); }
  /// Makes a node in reserved room, and returns the memory that its state owns.
  std::size_t construct(NodeId id, const State& state, Cost g, NodeId parent) {
    return detail::owned_bytes(std::construct_at(&nodes_[id], state, g, parent)->state());
  }
  void adopt(NodeId size, std::size_t more_owned_bytes) {
    nodes_.adopt(size);
    owned_bytes_ += more_owned_bytes;
  }

  /// Memory in use. A table that is out of node numbers reports more than any limit.
  [[nodiscard]] std::size_t bytes() const {
    constexpr NodeId most_nodes = NodeId{1} << 30;
    if (size() > most_nodes) [[unlikely]]
      return detail::unlimited / 4;
    return size() * sizeof(Node) + owned_bytes_ + index_.bytes(size());
  }

  /// Replaces `path` with the states from a start to the node.
  void trace(NodeId id, std::vector<State>& path) const {
    path.clear();
    for (; id != no_node; id = nodes_[id].parent()) path.push_back(nodes_[id].state());
    std::reverse(path.begin(), path.end());
  }

 private:
  /// A hash that disagrees with equality fills the table with equal states, so comparing the newest few with all the
  /// others finds it. That is done while the first search is small, for some 20,000 comparisons in all.
  ORIENTEER_OUT_OF_LINE void check_newest_hashes(const P& problem) {
    constexpr NodeId newest = 4;
    for (NodeId id = size() - std::min(size(), newest); id < size(); ++id) {
      for (NodeId other = 0; other < id; ++other)
        detail::check_hashes_agree(problem, nodes_[other].state(), nodes_[id].state());
    }
    next_hash_check_ = size() < 16 ? size() + newest : size() < 2048 ? 4 * size() : no_node;
  }

  detail::StableVector<Node> nodes_;
  std::conditional_t<dense, detail::DenseIndex<Cost>, detail::HashIndex> index_;
  std::size_t owned_bytes_ = 0;
  NodeId next_hash_check_ = 2;
};

}  // namespace orienteer
