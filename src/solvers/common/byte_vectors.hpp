// What the kernels that work on whole vectors of bytes share. Include this after <hwy/highway.h>. Its guard changes
// with the instruction set, so that it is compiled once for each.

#if defined(ORIENTEER_BYTE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef ORIENTEER_BYTE_VECTORS
#undef ORIENTEER_BYTE_VECTORS
#else
#define ORIENTEER_BYTE_VECTORS
#endif

#include <array>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
#if ORIENTEER_HAS_VECTORS
namespace orienteer::byte_vectors::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint8_t> bytes;
inline constexpr std::size_t lanes = hn::MaxLanes(bytes);
using Bytes = hn::Vec<decltype(bytes)>;
using Flags = hn::Mask<decltype(bytes)>;

HWY_INLINE Bytes all(int value) { return hn::Set(bytes, static_cast<std::uint8_t>(value)); }

/// As signed bytes, since only those can be compared in one instruction everywhere.
HWY_INLINE Flags greater(Bytes a, Bytes b) {
  constexpr hn::RebindToSigned<decltype(bytes)> signed_bytes;
  return hn::RebindMask(bytes, hn::Gt(hn::BitCast(signed_bytes, a), hn::BitCast(signed_bytes, b)));
}

/// For each index, that byte of the same 16 of the table, or 0 if the index has its top bit set. Instruction sets
/// disagree about the indices from 16 to 127, so there must be none.
template <class Vector>
HWY_INLINE Vector pick(Vector table, Vector indices) {
#if HWY_TARGET == HWY_WASM
  return {wasm_i8x16_swizzle(table.raw, indices.raw)};  // Highway 1.0 would do this a byte at a time.
#else
  return hn::TableLookupBytesOr0(table, indices);
#endif
}

/// An index with its top bit set gives 0.
HWY_INLINE Bytes look_up(const std::array<std::uint8_t, 16>& table, Bytes indices) {
  return pick(hn::LoadDup128(bytes, table.data()), indices);
}

/// An index of 144 or more gives 0.
HWY_INLINE Bytes look_up(const std::array<std::uint8_t, 32>& table, Bytes indices) {
  return hn::Or(
      pick(hn::LoadDup128(bytes, table.data()), hn::Or(indices, hn::VecFromMask(bytes, greater(indices, all(15))))),
      pick(hn::LoadDup128(bytes, table.data() + 16), hn::Sub(indices, all(16))));
}

/// For digits of up to 6.
template <int Factor>
HWY_INLINE Bytes times(Bytes digits) {
  static constexpr std::array<std::uint8_t, 16> multiples{0,          Factor,     2 * Factor, 3 * Factor,
                                                          4 * Factor, 5 * Factor, 6 * Factor};
  return look_up(multiples, digits);
}

/// The digits of a permutation's rank, in base 1!, 2!, 3! and so on: for each element, how many of those before it are
/// less.
template <std::size_t Size>
HWY_INLINE std::array<Bytes, Size> rank_digits(const std::array<Bytes, Size>& elements) {
  std::array<Bytes, Size> digits;  // NOLINT(*-member-init)
  HWY_UNROLL(8)
  for (std::size_t at = 0; at < Size; ++at) {
    digits[at] = all(0);
    HWY_UNROLL(8)
    for (std::size_t before = 0; before < at; ++before)
      digits[at] = hn::Sub(digits[at], hn::VecFromMask(bytes, greater(elements[at], elements[before])));
  }
  return digits;
}

/// The part of the rank that its first five digits make up, which is less than 5! and so fits a byte.
template <std::size_t Size>
HWY_INLINE Bytes low_part_of_rank(const std::array<Bytes, Size>& digits) {
  return hn::Add(hn::Add(digits[1], times<2>(digits[2])), hn::Add(times<6>(digits[3]), times<24>(digits[4])));
}

HWY_INLINE Bytes bit_number(Bytes numbers) {
  static constexpr std::array<std::uint8_t, 16> powers{1, 2, 4, 8, 16, 32, 64, 128};
  return look_up(powers, numbers);
}

/// A bit for each lane.
template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> flags) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, flags, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Takes as many words as there are lanes, and gives a vector for each of their four bytes.
HWY_INLINE std::array<Bytes, 4> bytes_of(const std::uint32_t* words) {
  std::array<Bytes, 4> parts;  // NOLINT(*-member-init)
  hn::LoadInterleaved4(bytes, reinterpret_cast<const std::uint8_t*>(words), parts[0], parts[1], parts[2], parts[3]);
  return parts;
}

}  // namespace orienteer::byte_vectors::HWY_NAMESPACE
#endif
HWY_AFTER_NAMESPACE();

#endif
