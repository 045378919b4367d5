#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "orienteer/store/large_array.hpp"

namespace orienteer::detail {

/// What has been learned about positions, as much as fits. Keys are kept whole, so a hit is never a mistake. Each hash
/// has two places: one for the entry that took the most work, and one for the latest.
template <class Key, class Score>
class TranspositionTable {
 public:
  static constexpr std::uint16_t to_the_end = 0xFFFF;

  struct Entry {
    Key key{};
    Score lower = 0;
    Score upper = 0;
    std::uint16_t draft = 0;  ///< How many moves ahead the bounds look.
    std::uint8_t move = 0;    ///< The best, counted from 1, or 0.
    std::uint8_t work = 0;    ///< The logarithm of the nodes it took. 0 marks a vacant place.
  };

  TranspositionTable() : entries_(vacant(first_bits)) {}

  void prefetch(std::uint64_t hash) const { detail::prefetch(&entries_[home(hash)]); }

  [[nodiscard]] const Entry* find(std::uint64_t hash, const Key& key) const {
    const Entry* entry = &entries_[home(hash)];
    entry += entry->key == key ? 0 : 1;
    return entry->key == key && entry->work != 0 ? entry : nullptr;
  }

  void store(std::uint64_t hash, Entry entry) {
    Entry* pair = &entries_[home(hash)];
    ++stores_;
    if (pair[0].key == entry.key) {
      entry.work = std::max(entry.work, pair[0].work);
      pair[0] = std::move(entry);
    } else if (entry.work >= pair[0].work) {
      pair[1] = std::exchange(pair[0], std::move(entry));
    } else {
      pair[1] = std::move(entry);
    }
  }

  /// A small table stays in the cache, so it starts small and grows with use.
  [[nodiscard]] bool is_crowded() const { return stores_ > 2 * size(); }
  void put_off_growing() { stores_ = 0; }

  void grow(auto hash_of) {
    Entries old = std::exchange(entries_, vacant(bits_ + growth_bits));
    bits_ += growth_bits;
    for (std::size_t at = 0; at < old.size(); ++at) {
      if (old[at].work == 0) continue;
      const std::uint64_t hash = hash_of(old[at].key);
      store(hash, std::move(old[at]));
    }
    stores_ = 0;
  }

  [[nodiscard]] std::size_t size() const { return std::size_t{2} << bits_; }
  [[nodiscard]] std::size_t next_size() const { return size() << growth_bits; }

 private:
  using Entries = std::conditional_t<std::is_trivially_copyable_v<Entry>, LargeArray<Entry>, std::vector<Entry>>;
  static constexpr unsigned first_bits = 7;
  static constexpr unsigned growth_bits = 2;

  static Entries vacant(unsigned bits) {
    Entries entries(std::size_t{2} << bits);
    if constexpr (std::is_trivially_copyable_v<Entry>)
      std::uninitialized_fill_n(entries.data(), entries.size(), Entry{});
    return entries;
  }

  [[nodiscard]] std::size_t home(std::uint64_t hash) const { return (hash >> (64 - bits_)) * 2; }

  Entries entries_;
  unsigned bits_ = first_bits;
  std::size_t stores_ = 0;
};

}  // namespace orienteer::detail
