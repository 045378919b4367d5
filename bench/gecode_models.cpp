// Gecode on the models that Orienteer's own commands use: three all-different constraints for queens, and 27 for a
// sudoku. It prints the count, or each solution, and last the seconds spent.
//
//   gecode_models queens N val|dom size|afc
//   gecode_models sudoku FILE val|dom size|afc

#include <chrono>
#include <fstream>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace gecode_models {
namespace {

using namespace Gecode;

struct Choices {
  IntPropLevel level;
  bool by_failures;
};

class Model : public Space {
 public:
  Model(int size, Choices choices) : cells(*this, size, 0, size - 1) {
    distinct(*this, cells, choices.level);
    distinct(*this, IntArgs::create(size, 0, 1), cells, choices.level);
    distinct(*this, IntArgs::create(size, 0, -1), cells, choices.level);
    add_branching(choices);
  }

  Model(const std::string& clues, Choices choices) : cells(*this, 81, 1, 9) {
    for (int cell = 0; cell < 81; ++cell) {
      if (clues.at(cell) > '0') rel(*this, cells[cell], IRT_EQ, clues[cell] - '0');
    }
    for (int unit = 0; unit < 9; ++unit) {
      IntVarArgs box;
      for (int at = 0; at < 9; ++at) box << cells[(unit / 3 * 3 + at / 3) * 9 + unit % 3 * 3 + at % 3];
      distinct(*this, box, choices.level);
      distinct(*this, cells.slice(unit * 9, 1, 9), choices.level);
      distinct(*this, cells.slice(unit, 9, 9), choices.level);
    }
    add_branching(choices);
  }

  Model(Model& other) : Space(other) { cells.update(*this, other.cells); }
  Space* copy() override { return new Model(*this); }

  IntVarArray cells;

 private:
  void add_branching(Choices choices) {
    branch(*this, cells, choices.by_failures ? INT_VAR_AFC_SIZE_MAX() : INT_VAR_SIZE_MIN(), INT_VAL_MIN());
  }
};

void count_queens(int size, Choices choices) {
  Model model(size, choices);
  DFS<Model> search(&model);
  long count = 0;
  while (std::unique_ptr<Model>(search.next())) ++count;
  std::cout << count << '\n';
}

/// Like the command, it goes on to look for a second solution.
void solve_sudoku(const std::string& clues, Choices choices) {
  Model model(clues, choices);
  DFS<Model> search(&model);
  const std::unique_ptr<Model> first(search.next());
  const std::unique_ptr<Model> second(search.next());
  std::string digits;
  for (int cell = 0; first && !second && cell < 81; ++cell) digits += static_cast<char>('0' + first->cells[cell].val());
  std::cout << digits << '\n';
}

}  // namespace
}  // namespace gecode_models

int main(int count, char** arguments) {
  using namespace gecode_models;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const Choices choices{words.at(2) == "dom" ? IPL_DOM : IPL_VAL, words.at(3) == "afc"};
  const auto began = std::chrono::steady_clock::now();
  if (words[0] == "queens") {
    count_queens(std::stoi(words[1]), choices);
  } else {
    std::ifstream file(words[1]);
    for (std::string clues; file >> clues;) solve_sudoku(clues, choices);
  }
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() << '\n';
}
