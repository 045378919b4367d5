#pragma once

// Numbers and outcomes as plain output words them.

#include <cstdint>
#include <string>
#include <string_view>

#include "orienteer/core/limits.hpp"
#include "orienteer/core/result.hpp"

namespace orienteer::cli {

/// As "1,234,567".
std::string with_commas(std::uint64_t number);

/// As "1 move" or "1,000 moves".
std::string counted(std::uint64_t number, std::string_view noun);

/// As "0.35 ms" or "12.1 s".
std::string duration(double seconds);

/// As "1.4 MiB".
std::string size_in_bytes(std::uint64_t bytes);

/// As "the time limit".
std::string_view cause_of(Stop stop);

/// As "12 expanded, 30 generated, 0.02 ms", and the time to prepare if there was any to speak of.
std::string counters_line(const Counters& counters, double prepare_seconds);

int exit_status_of(Status status);

}  // namespace orienteer::cli
