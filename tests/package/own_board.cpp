// The 8-puzzle on the engine alone.

#include <cstdlib>
#include <iostream>
#include <orienteer/orienteer.hpp>
#include <string>

int main() {
  const auto slide = [](const std::string& board, auto&& emit) {
    const auto blank = static_cast<int>(board.find('0'));
    for (int square = 0; square < 9; ++square) {
      if (std::abs(square / 3 - blank / 3) + std::abs(square % 3 - blank % 3) != 1) continue;
      std::string next = board;
      std::swap(next[square], next[blank]);
      emit(next);
    }
  };
  std::cout << orienteer::breadth_first(orienteer::problem<std::string>(slide, "123804765"), "283164705").cost
            << " moves\n";
}
