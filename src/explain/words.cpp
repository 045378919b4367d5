#include "explain/words.hpp"

#include <algorithm>
#include <cmath>

#include "input/text_file.hpp"

namespace orienteer::explain {

namespace {

std::string as_worded_for(const Look& look, std::string_view text) {
  return look.has_own_words ? translated_afterwards(text) : input::printable(text);
}

/// For a search whose caller has not worded its answer.
std::string answer_in(const Trace& trace) {
  if (trace.ending && trace.ending->status == Status::solved) return tr("Cost {}.", amount(trace.ending->cost));
  if (trace.ending && trace.ending->stopped == Stop::local_minimum) return tr("Stuck at a local minimum.");
  if (trace.ending)
    return trace.ending->status == Status::unsolvable ? tr("No solution.") : tr("Stopped with no solution.");
  if (trace.is_cut || trace.steps.empty()) return "";
  std::optional<Trace::Finding> last;
  const bool is_about_root = trace.procedure.family == Family::game || trace.procedure.family == Family::and_or;
  for (const Trace::Step& step : trace.steps) {
    for (const Trace::Finding& finding : step.findings) {
      if (!is_about_root || trace.nodes[finding.node].parent == Trace::none) last = finding;
    }
  }
  const bool is_solved = std::ranges::any_of(trace.nodes, [](const auto& node) { return node.place_in_solution == 0; });
  if (!last || !is_solved) return tr("No solution was found.");
  if (!is_about_root) return tr("Solved.");
  return trace.procedure.family == Family::game ? tr("Value {}.", amount(last->value))
                                                : tr("Cost {}.", amount(last->value));
}

}  // namespace

std::string settings_line(const Trace& trace) {
  std::vector<std::string> parts;
  parts.reserve(trace.settings.size());
  for (const auto& [name, value] : trace.settings) {
    const bool is_method = name == "Algorithm" || name == "heuristic";
    parts.push_back(tr("{}: {}", translated(name), is_method ? method_name(value) : translated(value)));
  }
  return input::printable(fmt::format("{}", fmt::join(parts, translated("; "))));
}

Generated generated_in(const Trace& trace) {
  Generated generated;
  for (const Trace::Step& step : trace.steps) {
    for (const Trace::Successor& next : step.successors) {
      if (next.parent != step.node || next.fate == Fate::cut) continue;
      ++generated.with_moves_back;
      generated.without_moves_back += next.goes_back ? 0 : 1;
    }
  }
  return generated;
}

std::string outcome_line(const Trace& trace) {
  std::string text = trace.answer.english.empty() ? answer_in(trace) : trace.answer.in(current_language());
  if (!trace.ending || trace.steps.empty()) return text;
  if (current_language() == Language::english) text += ' ';
  const auto [forward, all] = generated_in(trace);
  if (trace.is_cut || forward == all)
    return text + tr("{} expanded, {} generated.", trace.ending->expanded, trace.ending->generated);
  return text + tr("{} expanded, {} generated ({} with the moves back).", trace.ending->expanded, forward, all);
}

std::string cut_after(std::size_t steps) { return tr("Cut after {} steps; the search itself went on.", steps); }

std::string_view name_of(Fate fate) {
  constexpr std::string_view names[] = {"new",      "dropped",     "pointer moved",  "reopened", "saving passed down",
                                        "dead end", "on the path", "over the bound", "conflict", "cut off",
                                        "cut off",  "not taken"};
  return names[static_cast<std::size_t>(fate)];
}

std::string_view fate_of(const Trace::Successor& next) {
  return next.fate == Fate::dropped && next.group != no_group ? "known" : name_of(next.fate);
}

std::string text_of(const Trace& trace, const Trace::Finding& finding) {
  const bool is_min = trace.nodes[finding.node].is_min;
  switch (finding.verdict) {
    case Verdict::solved:
      return tr("solved");
    case Verdict::unsolvable:
      return tr("unsolvable");
    case Verdict::at_least:
      return ">= " + number(finding.value);
    case Verdict::at_most:
      return "<= " + number(finding.value);
    case Verdict::narrowed:
      return (is_min ? "β = " : "α = ") + number(finding.value);
    case Verdict::cut:
      // A cut is named after the bound that came down from an ancestor.
      return is_min ? tr("α cut: β = {} ≤ α = {}", amount(finding.beta), amount(finding.alpha))
                    : tr("β cut: α = {} ≥ β = {}", amount(finding.alpha), amount(finding.beta));
    default:
      return "= " + number(finding.value);
  }
}

std::string action_of(const Trace& trace, const Trace::Successor& next) {
  return next.action == Trace::none ? "" : as_worded_for(trace.look_of(next.node), trace.actions[next.action]);
}

bool is_shown(const Trace::Successor& next, const Presentation& presentation) {
  return next.fate != Fate::below_cut && (presentation.shows_moves_back || !next.goes_back || next.group != no_group);
}

std::string amount(double value) {
  return std::abs(value) < greatest_estimate ? number(value) : value > 0 ? "∞" : "−∞";
}

std::string number(double value) {
  if (std::abs(value) >= greatest_estimate) return value > 0 ? "inf" : "-inf";
  return std::abs(value) >= 1e5 && std::abs(value) < 1e18 ? fmt::format("{:.0f}", value)
                                                          : fmt::format("{:.6g}", value + 0.0);
}

Values::Values(const Trace& trace) {
  const Family family = trace.procedure.family;
  const bool is_game = family == Family::game;
  const bool ranks_otherwise = std::ranges::any_of(trace.steps, [](const auto& step) { return step.f != step.g; });
  const bool counts_conflicts = family == Family::local_search && !trace.procedure.informed;
  const bool is_of_constraints = family == Family::backtracking || counts_conflicts;
  has_g = is_game ? trace.procedure.prunes : !is_of_constraints && family != Family::and_or;
  has_h = is_game ? trace.procedure.prunes : trace.procedure.informed || counts_conflicts;
  has_f = !is_game && !is_of_constraints && (has_h || ranks_otherwise);
  g_name = is_game ? "α" : "g";
  h_name = is_game ? "β" : counts_conflicts ? "Conflicts" : "h";
}

Labels::Labels(const Trace& trace, bool prefers_names)
    : trace_(trace), is_numbered_(!prefers_names && std::ranges::any_of(trace.states, [](const Look& look) {
        constexpr std::size_t widest = 20;
        return !look.board.empty() || look.name.empty() || width_of(look.name) > widest;
      })) {}

std::string Labels::of_state(Trace::Index state) const {
  return is_numbered_ ? fmt::format("S{}", state) : as_worded_for(trace_.states[state], trace_.states[state].name);
}

std::string Labels::operator()(Trace::Index node) const {
  return of_state(trace_.nodes[node].state) + (trace_.nodes[node].backwards ? "'" : "");
}

std::size_t width_of(std::string_view text) {
  // fmt knows the widths, and shows them by how much it pads.
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char byte : input::printable(text)) {
    if (std::string_view("<>&\"'").find(byte) == std::string_view::npos) {
      escaped += byte;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(byte));
    }
  }
  return escaped;
}

std::string hex(Colour colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue); }

}  // namespace orienteer::explain
