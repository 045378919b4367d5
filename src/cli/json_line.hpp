#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>

#include <concepts>
#include <string_view>

#include "orienteer/core/result.hpp"

namespace orienteer::cli {

/// One JSON object, written straight out: building a tree for it would take longer than solving a small instance.
class JsonLine {
 public:
  void add(std::string_view key, std::string_view text);

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void add(std::string_view key, Number number) {
    add_key(key);
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), number);
  }

  void add_null(std::string_view key);

  /// `status`, and `stopped` if it was.
  void add_outcome(Status status, Stop stopped);
  void add_counters(const Counters& counters, double prepare_seconds);

  /// The object with its closing brace and a newline.
  std::string_view finish();

 private:
  void add_key(std::string_view key);

  fmt::memory_buffer text_;
};

}  // namespace orienteer::cli
