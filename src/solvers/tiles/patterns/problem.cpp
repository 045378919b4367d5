#include "solvers/tiles/patterns/problem.hpp"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "solvers/tiles/solution_of.hpp"

namespace orienteer::tiles {
namespace {

// An entry is a pattern's rank above its occupied squares. A word holds one for each view.

std::uint32_t read_entry(const std::uint64_t& word, std::size_t view) {
  return detail::load_bytes<std::uint32_t>(reinterpret_cast<const unsigned char*>(&word) + 4 * view);
}

void write_entry(std::uint64_t& word, std::size_t view, std::uint32_t entry) {
  std::memcpy(reinterpret_cast<unsigned char*>(&word) + 4 * view, &entry, sizeof entry);
}

/// A move to try: its parent's position above a bit for the view to ask and two for the direction.
using Candidate = std::uint16_t;

struct CandidateList {
  std::array<Candidate, direction_count> candidates;
  std::uint64_t count;
};

/// By a set of directions.
constexpr std::array<CandidateList, 16> candidate_lists = [] {
  std::array<CandidateList, 16> lists{};
  for (unsigned set = 0; set < lists.size(); ++set) {
    for (Candidate direction = 0; direction < direction_count; ++direction) {
      if ((set >> direction & 1U) != 0) lists[set].candidates[lists[set].count++] = direction;
    }
  }
  return lists;
}();

}  // namespace

PatternProblem::PatternProblem(Shape shape, Layout layout, std::vector<std::shared_ptr<const PatternTable>> tables,
                               std::shared_ptr<const MoveFilter> filter)
    : shape_(shape),
      layout_(std::move(layout)),
      description_(describe(layout_)),
      tables_(std::move(tables)),
      filter_(std::move(filter)),
      neighbours_(neighbours_of(shape)) {
  for (std::size_t view = 0; view < view_count; ++view) {
    prepare_slides(view);
    prepare_movers(view);
  }
}

void PatternProblem::prepare_slides(std::size_t view) {
  for (int blank = 0; blank < shape_.squares(); ++blank) {
    for (int direction = 0; direction < direction_count; ++direction) {
      const int new_blank = neighbours_[blank][direction];
      if (new_blank == no_square) continue;
      const int from = layout_[view].square_of[new_blank];
      const int to = layout_[view].square_of[blank];
      views_[view].slides[blank][direction] = {
          .occupied_gain = (1 << to) - (1 << from),
          .sign = from < to ? 1 : -1,
          .passed_mask = static_cast<std::uint16_t>((1U << (4 * (std::abs(to - from) - 1))) - 1),
          .passed_shift = static_cast<std::uint8_t>(4 * (std::min(from, to) + 1)),
          .from = static_cast<std::uint8_t>(from),
          .to = static_cast<std::uint8_t>(to),
          .new_blank = static_cast<std::uint8_t>(new_blank)};
    }
  }
}

// In a view, a tile's name is its home exclusive-or the blank's home, which leaves the blank as 0.
void PatternProblem::prepare_movers(std::size_t view) {
  for (std::size_t number = 0; number < layout_[view].patterns.size(); ++number) {
    const Pattern& pattern = layout_[view].patterns[number];
    const auto is_wanted = [&](const auto& table) { return table->index.pattern() == pattern; };
    views_[view].tables[number] = std::ranges::find_if(tables_, is_wanted)->get();

    Mover mover{.table = views_[view].tables[number],
                .entry_word = static_cast<std::uint32_t>(first_entry + number),
                .residue_at = static_cast<std::uint32_t>(residue_shift + 2 * (view * max_patterns + number)),
                .rank_gains = {},
                .note_gains = {}};
    for (std::uint64_t residue = 0; residue < 4; ++residue) {
      for (const std::uint64_t step : {std::uint64_t{1}, ~std::uint64_t{0}}) {
        const std::uint64_t next = (residue + step) % 4;
        mover.note_gains[2 * residue + next / 2] =
            ((next - residue) << mover.residue_at) + (step << (estimate_shift + 8 * view));
      }
    }
    for (Squares movers = pattern.homes; movers != 0; movers &= movers - 1) {
      const int home = std::countr_zero(movers);
      for (Squares others = pattern.homes; others != 0; others &= others - 1) {
        const int other = std::countr_zero(others);
        mover.rank_gains[other ^ pattern.blank] =
            static_cast<std::int16_t>(rank_gain(place_among(pattern.homes, home), place_among(pattern.homes, other)));
      }
      views_[view].movers[home ^ pattern.blank] = mover;
    }
  }
}

PackedBoard PatternProblem::board_in(std::size_t view, const Board& board, const Board& goal) const {
  const auto& square_of = layout_[view].square_of;
  std::array<int, PackedBoard::capacity> name_of{};
  for (int home = 0; home < shape_.squares(); ++home)
    name_of[goal.tiles()[home]] = square_of[home] ^ square_of[goal.blank()];
  PackedBoard seen;
  for (int square = 0; square < shape_.squares(); ++square) seen.put(square_of[square], name_of[board.tiles()[square]]);
  return seen;
}

Placement PatternProblem::placement_in(PackedBoard board, const Pattern& pattern) const {
  Placement placement{.blank = board.blank()};
  std::size_t count = 0;
  for (int square = 0; square < shape_.squares(); ++square) {
    const int home = board[square] ^ pattern.blank;
    if ((pattern.homes >> home & 1U) == 0) continue;
    placement.occupied |= 1U << square;
    placement.order[count++] = static_cast<std::uint8_t>(place_among(pattern.homes, home));
  }
  return placement;
}

PatternProblem::State PatternProblem::state_of(const Board& board, const Board& goal) const {
  Node node{};
  node[notes] = static_cast<std::uint64_t>(board.blank()) << blank_shift;
  for (std::size_t view = 0; view < view_count; ++view) {
    const PackedBoard seen = board_in(view, board, goal);
    node[view] = seen.bits;
    for (std::size_t number = 0; number < layout_[view].patterns.size(); ++number) {
      const Pattern& pattern = layout_[view].patterns[number];
      const Mover& mover = views_[view].movers[std::countr_zero(pattern.homes) ^ pattern.blank];
      const Placement placement = placement_in(seen, pattern);
      std::uint64_t lookups = 0;
      const std::uint64_t distance = mover.table->descend(placement, lookups, [](int /*from*/, int /*to*/) {});
      const auto rank = static_cast<std::uint32_t>(rank_of(placement.order, pattern.tiles()));
      write_entry(node[mover.entry_word], view, rank << 16 | placement.occupied);
      node[notes] += (distance % 4 << mover.residue_at) + (distance << (estimate_shift + 8 * view));
    }
  }
  return {node};
}

Solution PatternProblem::look_up(const Board& start, const Board& goal) const {
  std::array<int, PackedBoard::capacity> users_square{};
  for (int square = 0; square < shape_.squares(); ++square) users_square[layout_[0].square_of[square]] = square;
  Solution solution;
  const Placement placement = placement_in(board_in(0, start, goal), layout_[0].patterns[0]);
  solution.lower_bound = views_[0].tables[0]->descend(placement, solution.generated, [&](int from, int to) {
    solution.moves += letter_of(shape_, users_square[to], users_square[from]);
  });
  solution.expanded = solution.moves.size();
  solution.status = Status::solved;
  return solution;
}

PatternProblem::Node PatternProblem::pack(const State& state) const {
  Node node = state.words;
  node[notes] = node[notes] >> blank_shift << blank_shift | filter_->first_stage(blank_of(state));
  return node;
}

inline PatternProblem::Probe PatternProblem::probe(const Nodes& nodes, std::size_t at, unsigned direction,
                                                   unsigned view) const {
  const PackedBoard board{nodes.columns[view][at]};
  const Slide& slide = views_[view].slides[blank_in(nodes.columns[notes][at])][direction];
  const Mover& mover = views_[view].movers[board[slide.from]];
  const std::uint64_t passed = board.bits >> slide.passed_shift & slide.passed_mask;
  const int rank_gained =
      mover.rank_gains[passed & 15U] + mover.rank_gains[passed >> 4 & 15U] + mover.rank_gains[passed >> 8];
  const std::uint32_t entry = read_entry(nodes.columns[mover.entry_word][at], view) +
                              static_cast<std::uint32_t>(slide.occupied_gain + rank_gained * slide.sign * 65536);
  return {mover.table->word_of(entry & 0xFFFFU, slide.from, entry >> 16), &mover, entry};
}

inline std::uint64_t PatternProblem::note_after(std::uint64_t note, const Probe& probe) {
  const std::uint64_t bit = *probe.word >> (probe.entry >> 16) % 64 & 1U;
  return note + probe.mover->note_gains[2 * (note >> probe.mover->residue_at & 3U) + bit];
}

inline void PatternProblem::write_child(const Nodes& parents, std::size_t parent, unsigned direction,
                                        std::uint64_t note, const Nodes& children, std::size_t at) const {
  const unsigned blank = blank_in(note);
  for (std::size_t view = 0; view < view_count; ++view) {
    const Slide& slide = views_[view].slides[blank][direction];
    children.columns[view][at] = PackedBoard{parents.columns[view][parent]}.slid(slide.from, slide.to).bits;
  }
  for (std::size_t word = first_entry; word < notes; ++word) children.columns[word][at] = parents.columns[word][parent];
  children.columns[notes][at] = note >> residue_shift << residue_shift | parent << parent_shift |
                                std::uint64_t{views_[0].slides[blank][direction].new_blank} << blank_shift |
                                filter_->stage_after(note & ((1U << blank_shift) - 1), direction);
}

PatternProblem::State PatternProblem::after(State state, unsigned direction) const {
  State child{};
  Nodes parents;
  Nodes children;
  for (std::size_t word = 0; word < block_words; ++word) {
    parents.columns[word] = &state.words[word];
    children.columns[word] = &child.words[word];
  }
  const std::array probes{probe(parents, 0, direction, 0), probe(parents, 0, direction, 1)};
  const std::uint64_t note = pack(state)[notes];
  write_child(parents, 0, direction, note_after(note_after(note, probes[0]), probes[1]), children, 0);
  for (std::size_t view = 0; view < view_count; ++view) {
    write_entry(child.words[probes[view].mover->entry_word], view, probes[view].entry);
  }
  return child;
}

// Each loop is free of branches, and all the entries that a loop reads were prefetched by the one before.
BlockExpansion PatternProblem::expand_block(Nodes parents, Nodes children, int allowance) const {
  constexpr std::size_t most = max_block_size * direction_count;
  struct Survivor {
    std::uint64_t note;
    std::uint32_t first_probe;
    std::uint32_t second_probe;
  };
  // NOLINTBEGIN(*-member-init): each is written before it is read
  std::array<Candidate, most> candidates;
  std::array<Probe, most> first_probes;
  std::array<Probe, most> second_probes;
  std::array<Survivor, most> survivors;
  // NOLINTEND(*-member-init)

  // The view with the greater estimate is asked first, since it is the likelier to prune.
  std::size_t generated = 0;
  for (std::size_t at = 0; at < parents.size; ++at) {
    const std::uint64_t note = parents.columns[notes][at];
    const std::uint64_t view = estimate_in(note, 1) > estimate_in(note, 0) ? 1 : 0;
    const CandidateList& list = candidate_lists[note & 15U];
    const std::uint64_t four =
        std::bit_cast<std::uint64_t>(list.candidates) + (at << 3 | view << 2) * 0x0001000100010001U;
    std::memcpy(&candidates[generated], &four, sizeof four);
    generated += list.count;
  }

  for (std::size_t at = 0; at < generated; ++at) {
    const unsigned candidate = candidates[at];
    first_probes[at] = probe(parents, candidate >> 3, candidate & 3U, candidate >> 2 & 1U);
    detail::prefetch(first_probes[at].word);
  }
  std::uint32_t alive = 0;
  for (std::uint32_t at = 0; at < generated; ++at) {
    const unsigned candidate = candidates[at];
    const std::uint64_t note = note_after(parents.columns[notes][candidate >> 3], first_probes[at]);
    survivors[alive].note = note;
    survivors[alive].first_probe = at;
    alive += estimate_in(note, candidate >> 2 & 1U) <= allowance ? 1 : 0;
  }

  for (std::size_t at = 0; at < alive; ++at) {
    const unsigned candidate = candidates[survivors[at].first_probe];
    second_probes[at] = probe(parents, candidate >> 3, candidate & 3U, ~candidate >> 2 & 1U);
    detail::prefetch(second_probes[at].word);
  }
  std::size_t kept = 0;
  for (std::uint32_t at = 0; at < alive; ++at) {
    const std::uint64_t note = note_after(survivors[at].note, second_probes[at]);
    survivors[kept] = {note, survivors[at].first_probe, at};
    kept += std::max(estimate_in(note, 0), estimate_in(note, 1)) <= allowance ? 1 : 0;
  }

  for (std::size_t at = 0; at < kept; ++at) {
    const auto [note, first, second] = survivors[at];
    const unsigned candidate = candidates[first];
    const unsigned view = candidate >> 2 & 1U;
    write_child(parents, candidate >> 3, candidate & 3U, note, children, at);
    write_entry(children.columns[first_probes[first].mover->entry_word][at], view, first_probes[first].entry);
    write_entry(children.columns[second_probes[second].mover->entry_word][at], view ^ 1U, second_probes[second].entry);
  }
  // Every move changes both estimates by one, so f goes up in twos.
  return {kept, generated, 2};
}

}  // namespace orienteer::tiles
