#include "input/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>

#include "orienteer/core/error.hpp"

namespace orienteer::input {
namespace {

[[noreturn]] void throw_not_text(const std::string& path, const std::string& encoding, std::string_view before) {
  throw InputError(
      fmt::format("{}:{}: this is not {} text; name the encoding, as in --encoding gbk or --encoding utf-16",
                  name_of(path), 1 + std::ranges::count(before, '\n'), printable(encoding)));
}

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& path) {
  const auto is_ascii = [&] { return std::reduce(bytes.begin(), bytes.end(), 0, std::bit_or{}) >> 7 == 0; };
  if (encoding == "UTF-8" && is_ascii()) return bytes;
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw InputError("--encoding: unknown encoding " + input::quoted(encoding));
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text;
  char* source = bytes.data();
  std::array<char, 65536> piece{};
  for (std::size_t unread = bytes.size(); unread > 0;) {
    char* target = piece.data();
    std::size_t room = piece.size();
    const bool failed =
        iconv(opened, &source, &unread, &target, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(piece.data(), target);
    if (failed) throw_not_text(path, encoding, text);
  }
  return text;
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : printable(path); }

std::string read_text(const std::string& path, const std::string& encoding, std::size_t max_bytes) {
  std::string text = to_utf8(read_bytes(path, max_bytes), encoding, path);
  if (const std::size_t null = text.find('\0'); null != std::string::npos)
    throw_not_text(path, encoding, text.substr(0, null));
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  if (const std::size_t closing = text.starts_with("```") ? text.rfind("```") : 0;
      closing != 0) {  // Pasted from Markdown.
    if (text.find_first_not_of("` \r\n", closing) == std::string::npos) text.resize(closing);
    text.erase(0, text.find_first_of("\r\n"));
  }
  return text;
}

void fail_at(std::string_view source, int line, std::string_view cause) {
  throw InputError(source.empty() ? std::string(cause) : fmt::format("{}:{}: {}", source, line, cause));
}

std::string_view take_line(std::string_view& text) {
  // A piece at a time, or a file with only CR would be searched to its end for every line.
  constexpr std::size_t usual = 256;
  std::size_t length = 0;
  for (std::size_t found = usual; found == usual; length += found) {
    const std::string_view piece = text.substr(length, usual);
    const std::string_view part = piece.substr(0, piece.find('\n'));
    found = std::min(part.size(), part.find('\r'));
  }
  const std::string_view line = text.substr(0, length);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string quoted(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length < text.size() && length > 0 && continues_character(text[length])) --length;
  return fmt::format("'{}{}'", printable(text.substr(0, length)), length < text.size() ? "..." : "");
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool wide_control = byte == 0xC2U && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0U;
    safe += byte < 0x20U || byte == 0x7FU || wide_control ? '?' : text[at];
    if (wide_control) ++at;
  }
  return safe;
}

}  // namespace orienteer::input
