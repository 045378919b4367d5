#include <iostream>
#include <orienteer/search/constraints.hpp>

int main() {  // SEND + MORE = MONEY, with another digit for each letter.
  orienteer::ConstraintModel model;
  const auto digit = [&](int least) { return model.add_variable(least, 9); };
  const std::array letters{digit(1), digit(0), digit(0), digit(0), digit(1), digit(0), digit(0), digit(0)};
  const auto [s, e, n, d, m, o, r, y] = letters;
  model.all_different({letters.begin(), letters.end()});
  model.constraint({letters.begin(), letters.end()}, [](std::span<const int> v) {
    return 1000 * v[0] + 91 * v[1] - 90 * v[2] + v[3] - 9000 * v[4] - 900 * v[5] + 10 * v[6] - v[7] == 0;
  });
  // These follow from the sum, and let the search see a dead end sooner.
  model.constraint({d, e, y}, [](std::span<const int> v) { return (v[0] + v[1]) % 10 == v[2]; });
  model.binary(s, m, [](int first, int second) { return first + second >= 10 * second - 1; });

  const auto found = orienteer::count_solutions(model);
  for (const auto letter : {m, o, n, e, y}) std::cout << found.values[letter];
  std::cout << " is MONEY; solutions: " << found.count << '\n';
}
