#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "orienteer/cluster/idastar.hpp"
#include "support/files.hpp"

namespace orienteer::cluster {
namespace {

using testing::contents_of;
using testing::TemporaryDirectory;

TEST(CheckpointFile, KeepsEntries) {
  const TemporaryDirectory directory;
  const std::string bytes("\0\n\xff", 3);
  Checkpoint first(directory.path() / "c", {"boards", "settings"});
  first.set(1ULL << 40, bytes);
  first.save();
  const Checkpoint second(directory.path() / "c", {"boards", "settings"});
  EXPECT_EQ(second.entry(1ULL << 40), bytes);
  EXPECT_EQ(second.entry(0), "");
}

TEST(CheckpointFile, AnyDamageIsRefusedByNameAndLeftAlone) {
  const TemporaryDirectory directory;
  const auto path = directory.path() / "mine";
  Checkpoint(path, {"boards", "settings"}).save();
  const std::string sound = contents_of(path);
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string flipped = sound;
    flipped[at] ^= 2;
    for (const std::string& damaged : {flipped, sound.substr(0, at), sound + sound[at]}) {
      std::ofstream(path, std::ios::binary) << damaged;
      EXPECT_THAT([&] { Checkpoint(path, {"boards", "settings"}).save(); },
                  ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("mine")));
      EXPECT_EQ(contents_of(path), damaged);
    }
  }
}

/// Adds a half or a whole, up to a limit.
struct Halves {
  using State = double;
  using Cost = double;
  void successors(double sum, auto&& emit) const {
    if (sum < 4) emit(sum + 0.5, 0.3);
    if (sum < 4) emit(sum + 1, 0.7);
  }
  [[nodiscard]] bool is_goal(double sum) const { return sum == target; }

  double target;
};

TEST(CheckpointFile, FinishedSearchIsReadBackWithoutWork) {
  const TemporaryDirectory directory;
  for (const double target : {0.0, 3.5, 9.0}) {
    const Options options{.threads = 1, .checkpoint = directory.path() / std::to_string(target)};
    const auto first = idastar(Halves{target}, 0, {}, options);
    EXPECT_EQ(first.status, target == 9 ? Status::unsolvable : Status::solved);
    EXPECT_TRUE(!first || std::abs(first.cost - 0.6 * target) < 1e-9);
    const auto again = idastar(Halves{target}, 0, {.nodes = 0}, options);
    EXPECT_EQ(std::tie(again.status, again.path, again.expanded), std::tie(first.status, first.path, first.expanded));
    EXPECT_THROW(idastar(Halves{target}, 1, {}, options), InputError);
  }
}

}  // namespace
}  // namespace orienteer::cluster
