#pragma once

// What the manual's C++ examples take as given.

#include <cstdlib>
#include <iostream>
#include <orienteer/orienteer.hpp>
#include <vector>

/// From any number to 10, by adding one or doubling.
struct Counting {
  using State = int;
  static void successors(int number, auto&& emit) {
    if (number < 10) emit(number + 1);
    if (number < 10) emit(2 * number);
  }
  static bool is_goal(int number) { return number == 10; }
  static int heuristic(int number) { return number < 10 ? 1 : 0; }
};

/// It walks to the wall at 3.
struct Robot {
  using State = int;
  static void successors(int place, auto&& emit) { emit(place < 3 ? place + 1 : place); }
  static bool is_goal(int place) { return place == 3; }
};

inline constexpr Counting problem;
inline constexpr int start = 1;
inline constexpr int other_start = 2;
inline constexpr int a = 2;
inline constexpr int b = 3;
inline constexpr orienteer::Limits limits;
inline const std::vector possible_starts{0, 1, 2};

void draw(const std::vector<orienteer::NodeId>& /*open*/, const auto& /*nodes*/) {}
