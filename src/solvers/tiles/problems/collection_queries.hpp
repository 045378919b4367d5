// Reads many entries of a collection's databases together, for collection_kernel.cpp. Each lane of a vector is one
// query, and a vector holds the same byte of many: the square of each group's first tile, say. Like byte_vectors.hpp,
// this is compiled once for each instruction set.

#if defined(ORIENTEER_COLLECTION_QUERIES) == defined(HWY_TARGET_TOGGLE)
#ifdef ORIENTEER_COLLECTION_QUERIES
#undef ORIENTEER_COLLECTION_QUERIES
#else
#define ORIENTEER_COLLECTION_QUERIES
#endif

#include <algorithm>
#include <array>
#include <utility>

#include "solvers/common/byte_vectors.hpp"
#include "solvers/tiles/problems/collection_kernel.hpp"

HWY_BEFORE_NAMESPACE();
#if ORIENTEER_HAS_VECTORS
namespace orienteer::tiles::HWY_NAMESPACE::collection {

using namespace byte_vectors::HWY_NAMESPACE;  // NOLINT(*-using-namespace)
using Tables = CollectionKernelTables;

inline constexpr std::size_t tiles_in_group = Collection::most_tiles;

/// Queries, and then their answers. The first four bytes of each are apart from the last four.
struct Queries {
  static constexpr std::size_t capacity = 8192;
  static constexpr std::size_t room = capacity + 2 * lanes;

  std::array<std::array<std::uint32_t, room>, 2> halves;
  std::array<std::uint8_t, room> answers;  // Not 0 if the entry's bit is set.
  std::size_t size = 0;
};

/// The sets of squares are numbered in rising order, so the number of a set is the sum of C(square, place + 1) over its
/// squares from the least. Each term is given here in four digits of base 32, whose sums fit in a byte.
inline constexpr int digit_bits = 5;
inline constexpr auto binomial_digits = [] {
  std::array<std::array<Tables::BySquare, 4>, tiles_in_group> digits{};
  for (int square = 0; square < max_table_squares; ++square) {
    for (int place = 0, binomial = 1; std::cmp_less(place, tiles_in_group); ++place) {
      binomial = binomial * (square - place) / (place + 1);
      for (int digit = 0; digit < 4; ++digit)
        digits[place][digit][CollectionNode::nowhere - square] = binomial >> (digit_bits * digit) & 31;
    }
  }
  return digits;
}();

/// The squares of a group's tiles as Tables::turns gives them, so that an earlier square is a greater number.
using Earliness = std::array<Bytes, tiles_in_group>;

HWY_INLINE void store_set_numbers(Earliness squares, std::uint32_t* numbers) {
  constexpr std::pair<int, int> sorting_network[] = {{0, 5}, {1, 3}, {2, 4}, {1, 2}, {3, 4}, {0, 3},
                                                     {2, 5}, {0, 1}, {2, 3}, {4, 5}, {1, 2}, {3, 4}};
  HWY_UNROLL(12)
  for (const auto& [a, b] : sorting_network)
    squares[b] = hn::Min(std::exchange(squares[a], hn::Max(squares[a], squares[b])), squares[b]);
  std::array sums{all(0), all(0), all(0), all(0)};
  HWY_UNROLL(6)
  for (std::size_t place = 0; place < tiles_in_group; ++place) {
    // C(24, n) has no more than n digits.
    HWY_UNROLL(4)
    for (std::size_t digit = 0; digit < std::min(place + 1, sums.size()); ++digit)
      sums[digit] = hn::Add(sums[digit], look_up(binomial_digits[place][digit], squares[place]));
  }
  hn::StoreInterleaved4(sums[0], sums[1], sums[2], sums[3], bytes, reinterpret_cast<std::uint8_t*>(numbers));
  constexpr hn::Repartition<std::uint32_t, decltype(bytes)> words;
  for (std::size_t at = 0; at < lanes; at += hn::Lanes(words)) {
    const auto digits = hn::LoadU(words, numbers + at);
    const auto even = hn::Set(words, 0x00FF00FF);
    const auto pairs =
        hn::Add(hn::And(digits, even), hn::ShiftLeft<digit_bits>(hn::And(hn::ShiftRight<8>(digits), even)));
    hn::StoreU(
        hn::Add(hn::And(pairs, hn::Set(words, 0xFFFF)), hn::ShiftLeft<2 * digit_bits>(hn::ShiftRight<16>(pairs))),
        words, numbers + at);
  }
}

/// Where the entries of one vector of queries are. See index.hpp for how they are numbered.
struct Addresses {
  std::array<std::uint32_t, lanes> set_numbers;
  std::array<std::uint8_t, lanes> groups;
  std::array<std::uint8_t, lanes> region_shifts;
  std::array<std::uint8_t, lanes> bytes_in_row;
  std::array<std::uint8_t, lanes> bits;
  std::array<const void*, lanes> fetched;  // First the directory, and then the entry.
};

HWY_INLINE void locate(const Tables& tables, const Queries& queries, std::size_t first, Addresses& addresses) {
  const std::array parts{bytes_of(&queries.halves[0][first]), bytes_of(&queries.halves[1][first])};
  const Bytes group = parts[1][QueryRecipe::group % 4];
  const Bytes turn = look_up(tables.turn_of, group);
  const auto turned = [&](Bytes square) HWY_ATTR {
    square = hn::IfThenElse(hn::TestBit(turn, all(1)), hn::Sub(all(tables.last_square), square), square);
    const auto one_of_two = [&](std::size_t at) HWY_ATTR {
      return hn::IfThenElse(hn::TestBit(turn, all(2)), look_up(tables.turns[at + 1], square),
                            look_up(tables.turns[at], square));
    };
    return hn::IfThenElse(hn::TestBit(turn, all(4)), one_of_two(2), one_of_two(0));
  };
  Earliness squares;  // NOLINT(*-member-init)
  HWY_UNROLL(6)
  for (std::size_t tile = 0; tile < tiles_in_group; ++tile) squares[tile] = turned(parts[tile / 4][tile % 4]);
  // The rank is ones + 5! * digits[5], and 5! is a multiple of 8, the bits in a byte.
  const std::array digits = rank_digits(squares);
  const Bytes ones = low_part_of_rank(digits);
  const Bytes blank = turned(hn::And(parts[1][QueryRecipe::blank % 4], all(MoveFilter::most_squares - 1)));
  hn::StoreU(group, bytes, addresses.groups.data());
  hn::StoreU(look_up(tables.region_shifts, blank), bytes, addresses.region_shifts.data());
  hn::StoreU(hn::Add(hn::ShiftRight<3>(ones), times<factorial[5] / 8>(digits[5])), bytes,
             addresses.bytes_in_row.data());
  hn::StoreU(bit_number(hn::And(ones, all(7))), bytes, addresses.bits.data());
  store_set_numbers(squares, addresses.set_numbers.data());
}

/// An entry takes two reads from memory. So each vector of queries goes through three stages, which are far enough
/// apart for what one has prefetched to arrive before the next.
HWY_NOINLINE inline void answer(const Tables& tables, Queries& queries) {
  if (queries.size == 0) return;
  // The lanes past the end repeat a real query, so that they read only what exists.
  for (auto& half : queries.halves) std::fill_n(&half[queries.size], lanes, half[0]);
  const std::size_t vectors = (queries.size + lanes - 1) / lanes;
  constexpr std::size_t gap = 64 / lanes;
  std::array<Addresses, 4 * gap> under_way;  // NOLINT(*-member-init)
  for (std::size_t time = 0; time < vectors + 2 * gap; ++time) {
    if (time < vectors) {
      Addresses& at = under_way[time % under_way.size()];
      locate(tables, queries, time * lanes, at);
      HWY_UNROLL(4)
      for (std::size_t lane = 0; lane < lanes; ++lane)
        detail::prefetch(at.fetched[lane] = tables.groups[at.groups[lane]].directories + at.set_numbers[lane]);
    }
    if (const std::size_t vector = time - gap; vector < vectors) {
      Addresses& at = under_way[vector % under_way.size()];
      HWY_UNROLL(4)
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const Tables::Group& group = tables.groups[at.groups[lane]];
        const std::size_t row =
            PatternIndex::row_in(*static_cast<const std::uint64_t*>(at.fetched[lane]), at.region_shifts[lane]);
        detail::prefetch(at.fetched[lane] = group.entries + row * group.row_bytes + at.bytes_in_row[lane]);
      }
    }
    if (const std::size_t vector = time - 2 * gap; vector < vectors) {
      const Addresses& at = under_way[vector % under_way.size()];
      std::uint8_t* const answers = &queries.answers[vector * lanes];
      HWY_UNROLL(8)
      for (std::size_t lane = 0; lane < lanes; ++lane)
        answers[lane] = *static_cast<const std::uint8_t*>(at.fetched[lane]) & at.bits[lane];
    }
  }
}

}  // namespace orienteer::tiles::HWY_NAMESPACE::collection
#endif
HWY_AFTER_NAMESPACE();

#endif
