#include "explain/card_text.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "input/text_file.hpp"

namespace orienteer::explain {
namespace {

Bilingual untranslated(const std::string& text) { return {text, text}; }

/// As "5 → 3 → 2", with only the last few of a long list.
std::string history_of(const std::vector<double>& values) {
  constexpr std::size_t most = 4;
  std::string text = values.size() > most ? "…" : "";
  for (const double value : values | std::views::drop(values.size() - std::min(values.size(), most)))
    text.append(text.empty() ? "" : " → ").append(amount(value));
  return text;
}

}  // namespace

CardText::CardText(const Trace& trace)
    : trace_(trace),
      is_ranked_by_h_(std::ranges::all_of(trace.open, [](const auto& stay) { return stay.f == stay.h; }) &&
                      std::ranges::any_of(trace.open, [](const auto& stay) { return stay.g != 0; })) {}

std::string CardText::title_of(Trace::Index index, const NodeSoFar& node) const {
  const Look& look = trace_.look_of(index);
  const bool has_picture = !look.board.empty() || !look.drawing.shapes.empty();
  std::string title = labels_(index);
  if (labels_.needs_legend() && !has_picture) title += fmt::format(": {:.60}", input::printable(look.name));
  if (family_ != Family::game) return title;
  if (node.has_children) title.insert(0, trace_.nodes[index].is_min ? "▼ " : "▲ ");
  if (node.worth) {
    const Verdict verdict = node.worth->verdict;
    const std::string_view relation = verdict == Verdict::at_least ? "≥" : verdict == Verdict::at_most ? "≤" : "=";
    return fmt::format("{} {} {}", title, relation, amount(node.worth->value));
  }
  return node.paint == Figure::Paint::pruned && !std::isnan(node.f) ? fmt::format("{} = {}", title, amount(node.f))
                                                                    : title;
}

std::vector<Bilingual> CardText::lines_of(Trace::Index index, const NodeSoFar& node) const {
  if (family_ == Family::game) return lines_in_game(index, node);
  if (family_ == Family::and_or) return lines_in_and_or_graph(index, node);
  std::vector<Bilingual> lines;
  const auto add = [&](const auto& write) { lines.push_back(in_each_language(write)); };
  if (values_.has_g && node.fate != Fate::on_path) lines.push_back(untranslated(values_of(node)));
  if (!values_.has_g && values_.has_h) add([&] { return tr("{} in conflict", amount(node.h)); });
  if (node.paint == Figure::Paint::rejected && node.fate != Fate::not_best)
    add([&] { return translated(name_of(node.fate)); });
  if (node.is_at_depth_limit && has_pointers(family_)) add([] { return tr("at the depth limit"); });
  if (node.lowered_bound) add([&] { return tr("Bound: {}", amount(*node.lowered_bound)); });
  return lines;
}

std::vector<Bilingual> CardText::lines_in_game(Trace::Index index, const NodeSoFar& node) const {
  if (!trace_.procedure.prunes || !node.has_children || node.history.empty()) return {};
  const bool is_min = trace_.nodes[index].is_min;
  std::vector lines{untranslated("α = " + (is_min ? amount(node.g) : history_of(node.history))),
                    untranslated("β = " + (is_min ? history_of(node.history) : amount(node.h)))};
  if (node.cut) lines.push_back(in_each_language([&] { return text_of(trace_, *node.cut); }));
  return lines;
}

std::vector<Bilingual> CardText::lines_in_and_or_graph(Trace::Index index, const NodeSoFar& node) const {
  if (trace_.nodes[index].is_goal) return {};
  const auto showing = [](double cost) {
    return std::vector{in_each_language([&] { return tr("cost {}", amount(cost)); })};
  };
  const bool is_informed = trace_.procedure.informed;
  if (node.history.empty()) return is_informed ? showing(node.h) : std::vector<Bilingual>();
  const bool has_cost = node.paint != Figure::Paint::unsolvable &&
                        (is_informed || node.history.size() > 1 || node.paint == Figure::Paint::solved);
  return has_cost ? showing(node.history.back()) : std::vector<Bilingual>();
}

std::string CardText::values_of(const NodeSoFar& node) const {
  if (!values_.has_f) return "g = " + amount(node.g);
  if (is_ranked_by_h_) return "h = " + amount(node.h);
  if (values_.has_h && number(node.g + node.h) == number(node.f))
    return fmt::format("f = {} + {} = {}", amount(node.g), amount(node.h), amount(node.f));
  return fmt::format("f = {}, g = {}", amount(node.f), amount(node.g));
}

}  // namespace orienteer::explain
