#pragma once

#include <numeric>
#include <vector>

#include "solvers/tsp/weights.hpp"

namespace orienteer::tsp {

/// Disjoint sets.
class Groups {
 public:
  void reset(Vertex count) {
    leaders_.resize(count);
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  Vertex leader(Vertex member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  /// False if they were together already.
  bool join(Vertex a, Vertex b) {
    a = leader(a);
    b = leader(b);
    leaders_[a] = b;
    return a != b;
  }

 private:
  std::vector<Vertex> leaders_;
};

}  // namespace orienteer::tsp
