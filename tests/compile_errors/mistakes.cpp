// A problem that compiles, unless one of the macros below puts a usual mistake into it.

#include "orienteer/orienteer.hpp"

namespace {

struct Mistaken {
#if defined(NO_EQUALITY)
  struct State {
    int number;
  };
#elif !defined(NO_STATE)
  using State = int;
#endif

#if defined(NARROWED_COST)
  void successors(const auto& state, auto&& emit) const { emit(state, 0.5); }
#elif defined(UNDECLARED_ACTION)
  void successors(const auto& state, auto&& emit) const { emit(state, 1, 'a'); }
#elif defined(MUTABLE_SUCCESSORS)
  void successors(const auto& state, auto&& emit) { emit(state); }
#else
  void successors(const auto& state, auto&& emit) const { emit(state); }
#endif

#ifndef NO_GOAL
  [[nodiscard]] bool is_goal(const auto& /*state*/) const { return true; }
#endif

#if defined(MUTABLE_HEURISTIC)
  int heuristic(int state) { return state; }
#elif defined(NARROWED_HEURISTIC)
  double heuristic(int state) const { return state; }
#elif defined(MUTABLE_HASH)
  std::size_t hash(int state) { return state; }
#elif defined(PRIVATE_HEURISTIC)
 private:
  int heuristic(int state) const { return state; }
#endif
};

}  // namespace

int main() { return orienteer::astar(Mistaken{}, {}) ? 0 : 1; }
