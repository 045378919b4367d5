#include "input/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include "orienteer/core/error.hpp"

namespace orienteer::input {
namespace {

std::string read_bytes(const std::string& path, std::size_t max_bytes) {
  const auto fail = [&] {
    throw InputError(fmt::format("cannot read {}: {}", name_of(path), std::generic_category().message(errno)));
  };
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file) fail();
  std::string bytes;
  for (std::array<char, 65536> piece{}; std::feof(file.get()) == 0;) {
    bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail();
    if (bytes.size() > max_bytes) {
      throw InputError(fmt::format("{} is larger than the limit of {} MiB", name_of(path), max_bytes >> 20));
    }
  }
  return bytes;
}

[[noreturn]] void throw_not_text(const std::string& path, const std::string& encoding, std::string_view before) {
  throw InputError(
      fmt::format("{}:{}: this is not {} text; name the encoding, as in --encoding gbk or --encoding utf-16",
                  name_of(path), 1 + std::ranges::count(before, '\n'), printable(encoding)));
}

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& path) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw InputError("--encoding: unknown encoding " + quoted(encoding));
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
  return text;
}

std::string_view take_line(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char byte) { return byte == '\n' || byte == '\r'; });
  const std::string_view line(text.begin(), end);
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
