#include "orienteer/store/open_list.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace orienteer::detail {
namespace {

/// Pushes keys that mostly rise but also fall, and pops between them.
template <class Key>
void expect_sorted_output(Key step) {
  std::mt19937 random(1);
  RankedOpen<Key, Key> open(Ties::any);
  std::multiset<Key> expected;
  for (NodeId id = 0; id < 50'000; ++id) {
    const Key key = step * static_cast<Key>(random() % 10 == 0 ? random() % (id + 1) : id + random() % 300);
    open.push(key, 0, id);
    expected.insert(key);
    while (!expected.empty() && (random() % 3 == 0 || id % 20'000 == 0)) {
      if (id % 10'000 >= 5000) open.look_ahead([&](NodeId upcoming) { EXPECT_LE(upcoming, id); });
      ASSERT_EQ(open.top_key(), *expected.begin());
      open.pop();
      expected.erase(expected.begin());
    }
    ASSERT_EQ(open.empty(), expected.empty());
  }
}

TEST(OpenList, GivesLeastKeyFirst) {
  expect_sorted_output<std::int64_t>(1);
  expect_sorted_output<std::int64_t>(1'000'000'007);
  expect_sorted_output<std::int64_t>(100'000'000'000'001);
  for (const double step : {0.37, 0.0, 1e-310, 1e303, 1e305}) expect_sorted_output(step);
}

}  // namespace
}  // namespace orienteer::detail
