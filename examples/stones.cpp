#include <iostream>
#include <orienteer/search/games.hpp>

struct Stones {  // Take 1, 3 or 4 from a heap. Whoever takes the last one wins.
  using State = int;
  using Action = int;
  static void moves(int heap, auto&& emit) {
    for (const int taken : {1, 3, 4}) {
      if (taken <= heap) emit(heap - taken, taken);
    }
  }
  static std::optional<int> outcome(int heap) { return heap == 0 ? std::optional(-1) : std::nullopt; }
};

int main() {
  const auto result = orienteer::solve_game(Stones{}, 101);
  std::cout << "score " << result.score << ", take " << result.move << '\n';
}
