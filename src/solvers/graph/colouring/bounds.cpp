#include "solvers/graph/colouring/bounds.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

namespace orienteer::graph {

Adjacency simple_graph(const Adjacency& arcs) {
  const Adjacency backward = arcs.reversed();
  return Adjacency::of(arcs.size(), [&](auto add) {
    std::vector<Vertex> last_joined(arcs.size(), ~Vertex{0});
    for (Vertex vertex = 0; vertex < arcs.size(); ++vertex) {
      last_joined[vertex] = vertex;
      for (const Adjacency* each : {&arcs, &backward}) {
        for (const Arc& arc : each->from(vertex)) {
          if (std::exchange(last_joined[arc.to()], vertex) != vertex) add(vertex, arc.to(), 1);
        }
      }
    }
  });
}

int first_free_colour(const Adjacency& graph, const std::vector<int>& colours, Vertex vertex) {
  std::vector<bool> is_used(graph.from(vertex).size() + 2);
  for (const Arc& arc : graph.from(vertex)) {
    if (static_cast<std::size_t>(colours[arc.to()]) < is_used.size()) is_used[colours[arc.to()]] = true;
  }
  return static_cast<int>(std::find(is_used.begin() + 1, is_used.end(), false) - is_used.begin());
}

std::vector<int> colour_greedily(const Adjacency& graph, Budget& budget) {
  std::vector<int> colours(graph.size());
  std::vector<std::vector<int>> nearby(graph.size());  // Sorted.
  std::priority_queue<std::tuple<std::uint32_t, std::uint32_t, Vertex>> queue;
  const auto enqueue = [&](Vertex vertex) { queue.emplace(nearby[vertex].size(), graph.from(vertex).size(), ~vertex); };
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) enqueue(vertex);
  while (!queue.empty()) {
    if (budget.check(0) != Stop::none) return {};
    const Vertex vertex = ~std::get<2>(queue.top());
    queue.pop();
    if (colours[vertex] != 0) continue;
    const int colour = colours[vertex] = first_free_colour(graph, colours, vertex);
    for (const Arc& arc : graph.from(vertex)) {
      std::vector<int>& seen = nearby[arc.to()];
      const auto place = std::ranges::lower_bound(seen, colour);
      if (colours[arc.to()] != 0 || (place != seen.end() && *place == colour)) continue;
      seen.insert(place, colour);
      enqueue(arc.to());
    }
  }
  return colours;
}

std::vector<Vertex> large_clique(const Adjacency& graph, std::size_t enough, Budget& budget) {
  constexpr std::size_t most_work = 100'000'000;
  std::vector<Vertex> seeds(graph.size());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::ranges::sort(seeds, {}, [&](Vertex vertex) { return std::pair(-std::ssize(graph.from(vertex)), vertex); });
  std::vector<Vertex> best;
  std::vector<std::size_t> rounds(graph.size());  // The last in which each vertex was a candidate.
  std::size_t round = 0;
  std::size_t work = 0;
  for (const Vertex seed : seeds) {
    if (best.size() >= enough || work > most_work) break;
    // Each time it takes the candidate that keeps the most others.
    std::vector<Vertex> clique;
    std::vector<Vertex> candidates{seed};
    const auto may_win = [&] { return clique.empty() || clique.size() + candidates.size() > best.size(); };
    while (!candidates.empty() && may_win() && budget.check(0) == Stop::none) {
      const auto is_candidate = [&](const Arc& arc) { return rounds[arc.to()] == round || clique.empty(); };
      const auto links = [&](Vertex vertex) {
        work += graph.from(vertex).size();
        return std::ranges::count_if(graph.from(vertex), is_candidate);
      };
      std::pair<std::ptrdiff_t, Vertex> most{-1, 0};
      for (const Vertex vertex : candidates) most = std::max(most, {links(vertex), vertex});
      candidates.clear();
      for (const Arc& arc : graph.from(most.second)) {
        if (is_candidate(arc)) candidates.push_back(arc.to());
      }
      ++round;
      for (const Vertex vertex : candidates) rounds[vertex] = round;
      clique.push_back(most.second);
    }
    if (clique.size() > best.size()) best = std::move(clique);
  }
  return best;
}

std::vector<Vertex> peel(const Adjacency& graph, int colours) {
  std::vector<std::ptrdiff_t> degrees;
  std::vector<Vertex> peeled;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (degrees.emplace_back(std::ssize(graph.from(vertex))) < colours) peeled.push_back(vertex);
  }
  for (std::size_t at = 0; at < peeled.size(); ++at) {
    for (const Arc& arc : graph.from(peeled[at])) {
      if (degrees[arc.to()]-- == colours) peeled.push_back(arc.to());
    }
  }
  return peeled;
}

}  // namespace orienteer::graph
