#include "solvers/tiles/manhattan_kernel.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/tiles/manhattan_kernel.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orienteer::tiles::HWY_NAMESPACE {
#if HWY_TARGET == HWY_AVX2

namespace hn = hwy::HWY_NAMESPACE;

// NOLINTNEXTLINE(misc-use-internal-linkage): Highway's macros name it from outside
BlockExpansion expand_manhattan(const ManhattanTables& tables, Block<2> parents, Block<2> children, int allowance) {
  const hn::FixedTag<std::uint64_t, parents_per_group> words;
  const hn::RebindToSigned<decltype(words)> numbers;
  const hn::Repartition<std::uint8_t, decltype(words)> bytes;
  const auto all = [&](auto value) { return hn::Set(words, static_cast<std::uint64_t>(value)); };
  const auto look_up = [&](const ManhattanTables::Bytes& table, auto indices) {
    return hn::BitCast(words,
                       hn::TableLookupBytesOr0(hn::LoadDup128(bytes, table.data()), hn::BitCast(bytes, indices)));
  };
  const auto greater = [&](auto a, auto b) {
    return hn::RebindMask(words, hn::Gt(hn::BitCast(numbers, a), hn::BitCast(numbers, b)));
  };

  const auto only_lowest_byte = all(0x8080808080808000U);
  const auto no_slack = all((static_cast<std::uint64_t>(allowance) << notes::estimate) - 1);
  const auto end = all(parents.size << notes::parent);
  auto parent = hn::ShiftLeft<notes::parent>(hn::Iota(words, 0));
  auto generated = hn::Zero(words);
  std::size_t kept = 0;

  for (std::size_t at = 0; at < parents.size; at += parents_per_group) {
    const auto board = hn::LoadU(words, parents.columns[0] + at);
    const auto note = hn::LoadU(words, parents.columns[1] + at);
    const auto blank = hn::And(note, all(15));
    const auto blank_index = hn::Or(blank, only_lowest_byte);
    const auto blank_shift = hn::ShiftLeft<2>(blank);
    const auto moves = hn::IfThenElseZero(
        greater(end, parent), hn::AndNot(hn::ShiftRight<notes::undo>(note), look_up(tables.moves, blank_index)));
    const auto tight = greater(note, no_slack);
    const auto inherited = hn::Or(hn::And(note, all(~std::uint64_t{0} << notes::estimate | 15U)), parent);

    HWY_UNROLL(4)
    for (int direction = 0; direction < direction_count; ++direction) {
      const auto legal = hn::TestBit(moves, all(1 << direction));
      const auto tile_shift = hn::And(hn::Add(blank_shift, all(4 * tables.step[direction])), all(63));
      const auto tile = hn::And(hn::Shr(board, tile_shift), all(15));
      const auto further =
          greater(look_up(tables.square_place[direction], blank_index), look_up(tables.home_place[direction], tile));
      const auto keep = hn::AndNot(hn::And(further, tight), legal);

      const std::int64_t closer =
          tables.step[direction] + (1 << (notes::undo + opposite(direction))) - (std::int64_t{1} << notes::estimate);
      const auto child_note = hn::Add(hn::Add(inherited, all(closer)),
                                      hn::IfThenElseZero(further, all(std::uint64_t{2} << notes::estimate)));
      const auto child_board = hn::Xor(board, hn::Xor(hn::Shl(tile, tile_shift), hn::Shl(tile, blank_shift)));
      hn::StoreU(hn::Compress(child_board, keep), words, children.columns[0] + kept);
      hn::StoreU(hn::Compress(child_note, keep), words, children.columns[1] + kept);
      kept += hn::CountTrue(words, keep);
      generated = hn::Sub(generated, hn::VecFromMask(words, legal));
    }
    parent = hn::Add(parent, all(parents_per_group << notes::parent));
  }
  // Every move changes the distance by one, so f goes up in twos.
  return {kept, hn::GetLane(hn::SumOfLanes(words, generated)), 2};
}

#endif
}  // namespace orienteer::tiles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orienteer::tiles {

const std::vector<ManhattanKernel>& manhattan_kernels() {
  // Highway's own dispatch is in a shared library that takes longer to load than an 8-puzzle takes to solve.
  static const std::vector<ManhattanKernel> kernels = [] {
    std::vector<ManhattanKernel> usable;
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) usable.push_back(&N_AVX2::expand_manhattan);
#endif
    return usable;
  }();
  return kernels;
}

}  // namespace orienteer::tiles
#endif
