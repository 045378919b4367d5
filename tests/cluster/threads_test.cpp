#include <gtest/gtest.h>

#include <atomic>
#include <tuple>

#include "orienteer/cluster/idastar.hpp"
#include "orienteer/search/strategies.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/problems.hpp"
#include "support/thread_team.hpp"

namespace orienteer::cluster {
namespace {

using testing::Plane;
using testing::TemporaryDirectory;
using testing::ThreadTeam;

TEST(SharedSearch, EveryRankGetsTheSameCheapestPath) {
  std::vector<ResultOf<Plane>> results(3);
  ThreadTeam::run(3, [&](Team& team) {
    results[team.rank()] = idastar(Plane{7}, {0, 0}, {}, {.team = &team, .threads = 1 + team.rank()});
  });
  for (const auto& result : results) {
    EXPECT_EQ(std::tuple(result.cost, result.optimal, result.path.back()), std::tuple(14, true, std::array{7, 7}));
    EXPECT_EQ(std::tie(result.path, result.expanded), std::tie(results[0].path, results[0].expanded));
  }
}

/// No node is lost or counted twice, wherever the search is cut and whoever takes it up.
TEST(SharedSearch, ResumesWithAnyRanksAndThreads) {
  const auto whole = orienteer::idastar(Plane{7}, {0, 0}, {.cost = 13});
  const TemporaryDirectory directory;
  ResultOf<Plane> last;
  unsigned runs = 0;
  for (; last.stopped != Stop::cost; ++runs) {
    const std::uint64_t before = last.expanded;
    ThreadTeam::run(1 + runs % 3, [&](Team& team) {
      auto result = idastar(Plane{7}, {0, 0}, {.nodes = 9000, .cost = 13},
                            {.team = &team, .threads = 1 + runs % 2, .checkpoint = directory.path() / "c"});
      if (team.leads()) last = std::move(result);
    });
    ASSERT_GT(last.expanded, before);
    ASSERT_LE(last.expanded, before + 9000);
  }
  EXPECT_GT(runs, 5);
  EXPECT_EQ(std::tie(last.expanded, last.generated, last.lower_bound),
            std::tie(whole.expanded, whole.generated, whole.lower_bound));
}

TEST(SharedSearch, OneRankCancelsAll) {
  const std::atomic<bool> cancelled = true;
  ThreadTeam::run(2, [&](Team& team) {
    const Limits limits{.cancel = team.leads() ? nullptr : &cancelled};
    EXPECT_EQ(idastar(Plane{100}, {0, 0}, limits, {.team = &team, .threads = 1}).status, Status::interrupted);
  });
}

TEST(SharedSearch, RanksWithOtherInstancesAreRefused) {
  ThreadTeam::run(2, [&](Team& team) {
    EXPECT_THROW(idastar(Plane{3}, {0, static_cast<int>(team.rank())}, {}, {.team = &team, .threads = 1}), InputError);
  });
}

TEST(SharedSearch, RanksShareAListOfBoards) {
  using namespace tiles;
  std::mt19937_64 random(1);
  const Board goal({3, 3}, NamedGoal::spiral);
  std::vector<Puzzle> puzzles(7, {"", goal});
  for (Puzzle& puzzle : puzzles) puzzle.start = wandered(goal, 20, random);
  ThreadTeam::run(2, [&](Team& team) {
    std::size_t delivered = 0;
    Solver({.threads = 2, .cache = {}, .team = &team})
        .solve_all(puzzles, goal, {}, [&](std::size_t index, const Solution& solution) {
          EXPECT_EQ(index, delivered++);
          EXPECT_TRUE(solution.optimal);
          expect_leads_to(puzzles[index].start, solution, goal);
        });
    EXPECT_EQ(delivered, puzzles.size());
  });
}

}  // namespace
}  // namespace orienteer::cluster
