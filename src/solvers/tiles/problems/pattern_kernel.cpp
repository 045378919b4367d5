// The vector kernel for pattern databases on boards of up to 16 squares.
//
// The databases are far larger than the cache, so the time goes on waiting for memory unless many reads are under way
// together. A block is therefore expanded in passes. The first lists every child that the move filter allows. The
// second works out where each child's entries are, for a vector of children at a time, and prefetches them. The third
// reads them, by which time they have arrived. An entry is a single bit, since a move changes a pattern's distance by
// exactly one: with the old distance modulo 4, which the node carries, the bit tells a rise from a fall. The last pass
// adjusts the estimates, and keeps the children that are within the bound.

#include "solvers/tiles/problems/pattern_kernel.hpp"

#include <algorithm>
#include <bit>

#include "solvers/common/vector_targets.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/tiles/problems/pattern_kernel.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "solvers/common/byte_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace orienteer::tiles::HWY_NAMESPACE {
#if ORIENTEER_HAS_VECTORS
namespace {

// Each lane is one child, and a vector holds the same byte of many children: the square of one tile, say.
using namespace byte_vectors::HWY_NAMESPACE;  // NOLINT(*-using-namespace)
using View = PatternKernelTables::View;

template <class T>
using Column = std::array<T, max_block_size * direction_count + lanes>;

/// Every child of a block, before it is known which are kept.
struct Children {
  Column<std::uint32_t> low_squares;  // The parent's, for names 0 to 7.
  Column<std::uint32_t> high_squares;
  Column<std::uint32_t> steps;  // With the parent above each.
  Column<std::uint32_t> estimates;
  Column<std::uint8_t> movers;
  std::array<Column<const std::uint8_t*>, view_count> entries;
  std::array<Column<std::uint8_t>, view_count> entry_bits;
};

/// Writes four children for each parent, and advances by as many as the filter allows.
HWY_INLINE std::size_t list_children(const MoveFilter& filter, Block<2> parents, Children& children) {
  constexpr hn::FixedTag<std::uint32_t, direction_count> four;
  const auto copy = [&](std::uint64_t half, std::uint32_t& first)
                        HWY_ATTR { hn::StoreU(hn::Set(four, static_cast<std::uint32_t>(half)), four, &first); };
  const MoveFilter::Steps* const states = filter.states.data();
  auto parent = hn::Zero(four);
  std::size_t count = 0;
  for (std::size_t at = 0; at < parents.size; ++at) {
    const auto [squares, note] = parents[at];
    const MoveFilter::Steps& steps = states[(note & MoveFilter::step_mask) / MoveFilter::most_squares];
    const std::size_t first = std::exchange(count, count + MoveFilter::count(steps));
    hn::StoreU(hn::OrAnd(parent, hn::LoadU(four, steps.data()), hn::Set(four, MoveFilter::step_mask)), four,
               &children.steps[first]);
    copy(squares, children.low_squares[first]);
    copy(squares >> 32, children.high_squares[first]);
    copy(note >> 32, children.estimates[first]);
    parent = hn::Add(parent, hn::Set(four, 1U << MoveFilter::step_bits));
  }
  return count;
}

/// The squares of the tiles after the move, by name, and then one that every table turns into 0.
using Squares = std::array<Bytes, PackedBoard::capacity + 1>;

/// Returns the name of the tile that slid.
HWY_INLINE Bytes make_moves(const Children& children, std::size_t first, Bytes blank, Squares& squares) {
  const std::array halves{bytes_of(&children.low_squares[first]), bytes_of(&children.high_squares[first])};
  const Bytes old_blank = hn::And(halves[0][0], all(15));
  Bytes mover = hn::Zero(bytes);
  HWY_UNROLL(16)
  for (int name = 1; name < PackedBoard::capacity; ++name) {
    const Bytes pair = halves[name / 8][name % 8 / 2];
    const Bytes square = name % 2 == 0 ? hn::And(pair, all(15)) : hn::ShiftRight<4>(pair);
    const Flags slides = hn::Eq(square, blank);
    squares[name] = hn::IfThenElse(slides, old_blank, square);
    mover = hn::Or(mover, hn::IfThenElseZero(slides, all(name)));
  }
  return mover;
}

/// Where each lane's entry is, but for the parts that need a look-up in memory.
struct Addresses {
  std::array<std::uint16_t, lanes> occupied;
  std::array<std::uint16_t, lanes> byte_in_row;
  std::array<std::uint8_t, lanes> pattern;
  std::array<std::uint8_t, lanes> region_shift;
};

/// Returns each entry's bit within its byte.
HWY_INLINE Bytes locate_entries(const View& view, const Squares& squares, Bytes mover, Bytes blank,
                                Addresses& addresses) {
  const Bytes pattern = look_up(view.pattern_of, mover);
  const Flags is_first = hn::Eq(pattern, all(0));
  const Flags is_second = hn::Eq(pattern, all(1));
  std::array<Bytes, max_pattern_tiles> earliness;  // NOLINT(*-member-init)
  Bytes low = hn::Zero(bytes);
  Bytes high = hn::Zero(bytes);
  HWY_UNROLL(8)
  for (std::size_t tile = 0; tile < max_pattern_tiles; ++tile) {
    const Bytes square =
        hn::IfThenElse(is_first, squares[view.names[0][tile]],
                       hn::IfThenElse(is_second, squares[view.names[1][tile]], squares[view.names[2][tile]]));
    low = hn::Or(low, look_up(view.low_bit, square));
    high = hn::Or(high, look_up(view.high_bit, square));
    earliness[tile] = look_up(view.earliness, square);
  }
  hn::StoreInterleaved2(low, high, bytes, reinterpret_cast<std::uint8_t*>(addresses.occupied.data()));
  hn::StoreU(pattern, bytes, addresses.pattern.data());
  hn::StoreU(look_up(view.region_shift, blank), bytes, addresses.region_shift.data());

  // The rank is ones + 5! * middle + 7! * digits[7], and both factorials are multiples of 8, the bits in a byte.
  const std::array digits = rank_digits(earliness);
  const Bytes ones = low_part_of_rank(digits);
  const Bytes middle = hn::Add(digits[5], times<6>(digits[6]));
  const Bytes whole_bytes = hn::ShiftRight<3>(ones);
  constexpr hn::RepartitionToWide<decltype(bytes)> wide;
  constexpr hn::Half<decltype(bytes)> half;
  const auto store_offsets = [&](auto part_of, std::uint16_t* offsets) HWY_ATTR {
    const auto sum = hn::Add(hn::Mul(hn::PromoteTo(wide, part_of(middle)), hn::Set(wide, factorial[5] / 8)),
                             hn::Mul(hn::PromoteTo(wide, part_of(digits[7])), hn::Set(wide, factorial[7] / 8)));
    hn::StoreU(hn::Add(sum, hn::PromoteTo(wide, part_of(whole_bytes))), wide, offsets);
  };
  store_offsets([&](Bytes both) HWY_ATTR { return hn::LowerHalf(half, both); }, addresses.byte_in_row.data());
  store_offsets([&](Bytes both) HWY_ATTR { return hn::UpperHalf(half, both); },
                addresses.byte_in_row.data() + lanes / 2);
  return bit_number(hn::And(ones, all(7)));
}

HWY_INLINE void prefetch_entries(const PatternKernelTables& tables, std::size_t count, Children& children) {
  const std::uint64_t* const directories = tables.directories.data();
  Squares squares;  // NOLINT(*-member-init)
  squares[PatternKernelTables::no_name] = all(0x80);
  for (std::size_t first = 0; first < count; first += lanes) {
    const Bytes blank = hn::And(bytes_of(&children.steps[first])[0], all(15));
    const Bytes mover = make_moves(children, first, blank, squares);
    hn::StoreU(mover, bytes, &children.movers[first]);
    std::array<Addresses, view_count> addresses;  // NOLINT(*-member-init)
    for (std::size_t view = 0; view < view_count; ++view) {
      const Bytes bits = locate_entries(tables.views[view], squares, mover, blank, addresses[view]);
      hn::StoreU(bits, bytes, &children.entry_bits[view][first]);
    }
    for (std::size_t lane = 0; lane < std::min(lanes, count - first); ++lane) {
      for (std::size_t view = 0; view < view_count; ++view) {
        const Addresses& at = addresses[view];
        const std::size_t row = PatternIndex::row_in(directories[at.occupied[lane]], at.region_shift[lane]);
        const std::uint8_t* entry = tables.views[view].entries[at.pattern[lane]] +
                                    row * tables.views[view].row_bytes[at.pattern[lane]] + at.byte_in_row[lane];
        children.entries[view][first + lane] = entry;
        detail::prefetch(entry);
      }
    }
  }
}

/// Brings the estimates up to date, and returns a bit for each child within the allowance.
HWY_INLINE std::uint64_t apply_entries(const PatternKernelTables& tables,
                                       const std::array<Column<std::uint8_t>, view_count>& read, std::size_t first,
                                       int allowance, Children& children) {
  std::array<Bytes, 4> estimates = bytes_of(&children.estimates[first]);
  for (std::size_t view = 0; view < view_count; ++view) {
    const Flags second_bit =
        hn::TestBit(hn::LoadU(bytes, &read[view][first]), hn::LoadU(bytes, &children.entry_bits[view][first]));
    const Bytes pattern = look_up(tables.views[view].pattern_of, hn::LoadU(bytes, &children.movers[first]));
    const Bytes one = bit_number(hn::Add(pattern, pattern));
    const Bytes two = hn::Add(one, one);
    Bytes& residues = estimates[view_count + view];
    const Flags falls = hn::Xor(second_bit, hn::Xor(hn::TestBit(residues, one), hn::TestBit(residues, two)));
    estimates[view] = hn::Add(estimates[view], hn::Or(hn::VecFromMask(bytes, falls), all(1)));
    residues = hn::Or(hn::AndNot(two, hn::Xor(residues, one)), hn::IfThenElseZero(second_bit, two));
  }
  hn::StoreInterleaved4(estimates[0], estimates[1], estimates[2], estimates[3], bytes,
                        reinterpret_cast<std::uint8_t*>(&children.estimates[first]));
  const Bytes excess = hn::SaturatedSub(hn::Max(estimates[0], estimates[1]), all(std::min(allowance, 255)));
  return bits_of(bytes, hn::Eq(excess, all(0)));
}

BlockExpansion expand_with_patterns(const PatternKernelTables& tables, Block<2> parents, Block<2> kept, int allowance) {
  // NOLINTBEGIN(*-member-init): what is read before it is written is in lanes that are then ignored
  Children children;
  std::array<Column<std::uint8_t>, view_count> read;
  // NOLINTEND(*-member-init)
  const std::size_t count = list_children(*tables.filter, parents, children);
  prefetch_entries(tables, count, children);
  for (std::size_t at = 0; at < count; ++at) {
    for (std::size_t view = 0; view < view_count; ++view) read[view][at] = *children.entries[view][at];
  }
  kept.size = 0;
  for (std::size_t first = 0; first < count; first += lanes) {
    const std::uint64_t real = ~std::uint64_t{0} >> (64 - std::min(lanes, count - first));
    for (auto within = apply_entries(tables, read, first, allowance, children) & real; within != 0;
         within &= within - 1) {
      const std::size_t at = first + static_cast<std::size_t>(std::countr_zero(within));
      const std::uint64_t step = children.steps[at];
      const std::uint64_t squares = parents.columns[0][step >> MoveFilter::step_bits];
      const std::uint64_t swap = (squares ^ step) & 15U;
      kept.set(kept.size++, {squares ^ swap ^ swap << (4 * children.movers[at]),
                             std::uint64_t{children.estimates[at]} << 32 | step});
    }
  }
  // Every move changes both estimates by one, so f goes up in twos.
  return {kept.size, count, 2};
}

}  // namespace
#endif
}  // namespace orienteer::tiles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orienteer::tiles {

const std::vector<PatternKernel>& pattern_kernels() {
  // It is never destroyed, since another thread may still be solving while the process exits.
  static const auto* const kernels = new std::vector([] {
    std::vector<PatternKernel> usable;
    ORIENTEER_OFFER_VECTORS(usable, expand_with_patterns);
    return usable;
  }());
  return *kernels;
}

}  // namespace orienteer::tiles
#endif
