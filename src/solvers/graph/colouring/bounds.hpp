#pragma once

// What can be said about a graph's colours without search.

#include <cstddef>
#include <vector>

#include "orienteer/core/limits.hpp"
#include "orienteer/solvers/adjacency.hpp"

namespace orienteer::graph {

/// Each neighbour once, both ways, with no loops.
Adjacency simple_graph(const Adjacency& arcs);

/// Brélaz's method: next the vertex whose neighbours have the most colours. Empty if the budget ends it.
std::vector<int> colour_greedily(const Adjacency& graph, Budget& budget);

/// Vertices that are all joined, and so need a colour each. It is the largest that a bounded effort finds.
std::vector<Vertex> large_clique(const Adjacency& graph, std::size_t enough, Budget& budget);

/// The vertices that can be taken away one after another, each with fewer than `colours` neighbours left. However the
/// rest is coloured, these can be in the opposite order.
std::vector<Vertex> peel(const Adjacency& graph, int colours);

/// The least colour that no neighbour has; 0 is no colour.
int first_free_colour(const Adjacency& graph, const std::vector<int>& colours, Vertex vertex);

}  // namespace orienteer::graph
