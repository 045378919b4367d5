#include <algorithm>
#include <array>
#include <iostream>
#include <orienteer/orienteer.hpp>

struct Jugs {  // Measure 2 litres with a 4-litre and a 3-litre jug.
  using State = std::array<int, 2>;
  static void successors(const State& jugs, auto&& emit) {
    const auto [a, b] = jugs;
    const int ab = std::min(a, 3 - b);  // What can be poured each way.
    const int ba = std::min(b, 4 - a);
    for (const State next : {State{4, b}, {a, 3}, {0, b}, {a, 0}, {a - ab, b + ab}, {a + ba, b - ba}}) emit(next);
  }
  static bool is_goal(const State& jugs) { return jugs[0] == 2; }
};

int main() {
  const auto result = orienteer::astar(Jugs{}, {0, 0});
  for (const auto [a, b] : result.path) std::cout << a << ' ' << b << '\n';
  std::cout << result.cost << " steps\n";
}
