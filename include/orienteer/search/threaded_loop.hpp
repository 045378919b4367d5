#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "orienteer/core/limits.hpp"
#include "orienteer/core/thread_pool.hpp"
#include "orienteer/search/open_closed.hpp"
#include "orienteer/search/parallel_expansion.hpp"

namespace orienteer::detail {

/// The loop of a BestFirstSearch that has several threads. It selects nodes of one key, has ParallelExpansion expand
/// them, and puts the new ones on OPEN. Where few nodes share a key, one thread works for a while instead.
template <class Search, class P, class Ordering>
class ThreadedLoop {
 public:
  /// Expands at most `steps` nodes, and takes their number from it.
  void operator()(Search& search, Budget& budget, std::uint64_t& steps) const {
    ThreadPool pool(search.threads_);
    std::vector<NodeId> room;
    for (std::uint64_t alone = 0; search.goes_on(steps);) {
      const std::uint64_t branching = search.branching();
      // A batch is a small fraction of the search so far. That bounds both the expansions that it can waste and the
      // time by which it can overrun a limit.
      const std::uint64_t successors = std::min<std::uint64_t>(search.nodes().size() / 32, most_successors);
      room.resize(static_cast<std::size_t>(std::min({steps, budget.nodes_left(), successors / branching})));
      const std::span batch(room.data(), room.size() * branching < least_successors ? 0 : search.select(budget, room));
      if (batch.empty() && !search.goes_on(steps)) return;
      // The nodes that came before a goal must be expanded, or the lower bound would not reach its cost.
      if (batch.size() * branching >= least_successors || search.goal() != no_node) {
        alone = 0;
        if (!expand(search, batch, budget, pool)) return search.put_back(batch);
        steps -= batch.size();
      } else {
        search.put_back(batch);
        alone = std::clamp<std::uint64_t>(2 * alone, Search::largest_batch, longest_turn_alone);
        std::uint64_t turn = std::min(steps, alone);
        steps -= turn;
        search.expand_on_one_thread(budget, turn);
        steps += turn;
        if (turn != 0) return;  // It has met a goal, a limit or the end of OPEN.
      }
    }
  }

 private:
  static constexpr std::uint64_t least_successors = 1024;
  static constexpr std::uint64_t most_successors = 32768;
  static constexpr std::uint64_t longest_turn_alone = 4096;

  /// False if a limit stopped it.
  bool expand(Search& search, std::span<const NodeId> batch, Budget& budget, ThreadPool& pool) const {
    auto& lists = search.lists_;
    search.stop_ =
        expansion_->expand(search.problem(), lists.nodes(), batch, Ordering::informed, budget, search.bytes(), pool);
    if (search.stop_ != Stop::none) return false;
    budget.spend_nodes(batch.size());
    search.counters_.expanded += batch.size();
    search.counters_.generated += expansion_->generated();
    expansion_->for_each_new_node([&](NodeId id, CostOf<P> g, CostOf<P> h) {
      lists.admit(id, lists.nodes()[id].state(), g, h);
      if (lists.options().goal_test == GoalTest::generation) search.test_on_generation(id);
    });
    expansion_->for_each_left_over(
        [&](const auto& next) { search.relax(next.state, next.address, next.path.first, next.path.second); });
    if (!batch.empty()) lists.finish_expansion(batch.back());
    return true;
  }

  // The search keeps this loop in a std::function, which must be able to copy it.
  std::shared_ptr<ParallelExpansion<P>> expansion_ = std::make_shared<ParallelExpansion<P>>();
};

}  // namespace orienteer::detail
