// The ready-made solver for sliding tiles.

#include <iostream>
#include <orienteer/solvers/tiles.hpp>

int main() {
  using namespace orienteer::tiles;
  const Board start = parse_board("8 1 5 7/13 14 9 2/3 0 6 12/10 4 11 15");
  const Solution solution = solve(start, Board(start.shape(), NamedGoal::blank_last));
  std::cout << solution.moves.size() << " moves: " << solution.moves << '\n';
}
