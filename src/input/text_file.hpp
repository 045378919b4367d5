#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "orienteer/core/error.hpp"

namespace orienteer::input {

/// How messages name a file; "-" is standard input.
std::string name_of(const std::string& path);

/// A whole file, unpacked if it is gzipped. Throws InputError if it cannot be read, is longer than `max_bytes` or than
/// memory allows, or unpacks out of all proportion.
std::string read_bytes(const std::string& path, std::size_t max_bytes);

/// A whole file as UTF-8, without a byte-order mark. Throws InputError if it cannot be read, is longer than
/// `max_bytes`, or is not in `encoding`, which is any name that iconv knows.
std::string read_text(const std::string& path, const std::string& encoding, std::size_t max_bytes);

/// Throws InputError as "source:line: cause", or with no source as the cause alone.
[[noreturn]] void fail_at(std::string_view source, int line, std::string_view cause);

/// Runs `work`, and puts "source:line: " before the message of any InputError.
auto blaming(std::string_view source, int line, auto work) {
  try {
    return work();
  } catch (const InputError& error) {
    fail_at(source, line, error.what());
  }
}

/// Takes the first line off `text`, whichever of LF, CRLF and CR ends it.
std::string_view take_line(std::string_view& text);

/// Users' text as a message may show it: shortened, in quotes, and with no control characters.
std::string quoted(std::string_view text);

/// The same text with each control character replaced, so that it cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace orienteer::input
