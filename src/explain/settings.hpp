#pragma once

// How a trace is headed, and the words that choose how it is written.

#include <string>
#include <string_view>
#include <vector>

#include "orienteer/explain/tables.hpp"
#include "orienteer/solvers/strategy.hpp"

namespace orienteer {

inline constexpr Named<Language> language_names[] = {{"en", Language::english}, {"zh", Language::chinese}};
inline constexpr Named<TableFormat> table_format_names[] = {{"text", TableFormat::text},
                                                            {"markdown", TableFormat::markdown},
                                                            {"md", TableFormat::markdown},
                                                            {"csv", TableFormat::csv}};

using Settings = std::vector<Trace::Setting>;

/// What a trace's header says of a strategy as it was given. `order` is left out if empty.
Settings settings_of(const Strategy& strategy, std::string_view heuristic, std::string_view order);

/// As "A → B", with long names shortened.
std::string title_of(std::string_view from, std::string_view to);

}  // namespace orienteer
