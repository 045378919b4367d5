#include <gtest/gtest.h>

#include <fstream>
#include <functional>

#include "support/boards.hpp"
#include "support/files.hpp"

namespace orienteer::tiles {
namespace {

namespace fs = std::filesystem;

class TileCache : public ::testing::Test {
 protected:
  [[nodiscard]] Solution solve_with(const fs::path& cache) const {
    Options options = plain_options(Algorithm::idastar, Heuristic::pdb);
    options.cache = cache;
    const Board start = parse_board("0 5 3 2 1/9 4 8 7 6");
    Solution solution = solve(start, goal, options);
    expect_leads_to(start, solution, goal);
    EXPECT_EQ(solution.moves.size(), 55);
    return solution;
  }

  [[nodiscard]] std::map<fs::path, std::string> files() const {
    std::map<fs::path, std::string> all;
    for (const auto& entry : fs::directory_iterator(directory.path()))
      all[entry.path()] = testing::contents_of(entry.path());
    return all;
  }

  testing::TemporaryDirectory directory;
  Board goal{{2, 5}, NamedGoal::blank_last};
};

TEST_F(TileCache, BuiltTablesAreUsedListedAndCleared) {
  std::ofstream(directory.path() / "notes.txt") << "mine";
  EXPECT_EQ(solve_with(directory.path()).tables, "6-3");
  EXPECT_EQ(build_tables(goal, directory.path()), Stop::none);
  EXPECT_EQ(solve_with(directory.path()).tables, "8-1");
  EXPECT_EQ(list_tables(directory.path()).size() + 1, files().size());
  clear_tables(directory.path());
  EXPECT_EQ(files().size(), 1);
}

TEST_F(TileCache, DamagedTablesAreRebuilt) {
  (void)solve_with(directory.path());
  const auto sound = files();
  const std::function<void(std::string&)> damages[] = {[](std::string& bytes) { bytes.clear(); },
                                                       [](std::string& bytes) { bytes.resize(bytes.size() / 2); },
                                                       [](std::string& bytes) { bytes += "more"; },
                                                       [](std::string& bytes) { bytes[bytes.size() / 2] ^= 4; },
                                                       [](std::string& bytes) { std::ranges::fill(bytes, 0); },
                                                       [&](std::string& bytes) { bytes = sound.begin()->second; }};
  for (const auto& damage : damages) {
    for (auto [path, bytes] : sound) {
      damage(bytes);
      std::ofstream(path, std::ios::binary) << bytes;
    }
    (void)solve_with(directory.path());
    EXPECT_TRUE(files() == sound);
  }
}

TEST_F(TileCache, UnusableDirectoryOnlyMattersToBuildingAhead) {
  std::ofstream(directory.path() / "file") << "in the way";
  (void)solve_with(directory.path() / "file" / "cache");
  EXPECT_THROW(build_tables(goal, directory.path() / "file" / "cache"), InputError);
}

TEST_F(TileCache, OldestAndAbandonedFilesMakeRoom) {
  const auto make = [&](const char* name, std::uint64_t bytes, int hours_ago) {
    std::ofstream(directory.path() / name).close();
    fs::resize_file(directory.path() / name, bytes);
    fs::last_write_time(directory.path() / name, fs::file_time_type::clock::now() - std::chrono::hours(hours_ago));
    return directory.path() / name;
  };
  const fs::path oldest = make("a.1.table", max_cache_bytes / 2, 9);
  const fs::path newer = make("b.1.table", max_cache_bytes / 2, 8);
  const fs::path abandoned = make("c.unfinished", 0, 7);
  (void)solve_with(directory.path());
  EXPECT_EQ(std::tuple(fs::exists(oldest), fs::exists(newer), fs::exists(abandoned)), std::tuple(false, true, false));
}

TEST_F(TileCache, StoppedBuildLeavesNothing) {
  EXPECT_EQ(build_tables(goal, directory.path(), {.seconds = 0}), Stop::time);
  EXPECT_EQ(build_tables(goal, directory.path(), {.memory = 1000}), Stop::memory);
  EXPECT_TRUE(files().empty());
}

}  // namespace
}  // namespace orienteer::tiles
