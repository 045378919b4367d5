#include "output/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "input/text_file.hpp"

namespace orienteer::output {
namespace {

namespace fs = std::filesystem;

std::error_code write_pieces(const fs::path& path, std::initializer_list<std::span<const std::byte>> pieces) {
  errno = 0;
  std::ofstream file(path, std::ios::binary);
  for (const auto piece : pieces) file.write(reinterpret_cast<const char*>(piece.data()), std::ssize(piece));
  if (file) file.close();
  return file ? std::error_code() : std::error_code(errno == 0 ? EIO : errno, std::generic_category());
}

std::error_code flush_to_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const int error = file >= 0 && fsync(file) == 0 ? 0 : errno;
  if (file >= 0) close(file);
  return {error, std::generic_category()};
}

[[noreturn]] void fail_to_write(const fs::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot write {}: {}", input::printable(path.string()), cause));
}

}  // namespace

std::error_code replace_file(const fs::path& path, std::initializer_list<std::span<const std::byte>> pieces,
                             Durable durable) {
  std::error_code error;
  if (fs::is_other(path, error)) return write_pieces(path, pieces);
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return error;
  const fs::path unfinished = fmt::format("{}.{:08x}{}", target.string(), std::random_device()(), unfinished_ending);
  error = write_pieces(unfinished, pieces);
  if (!error && durable == Durable::yes) error = flush_to_disk(unfinished);
  if (!error) fs::rename(unfinished, target, error);
  std::error_code ignored;
  if (error) fs::remove(unfinished, ignored);
  return error;
}

void write_file(const fs::path& path, std::string_view contents) {
  if (const std::error_code error = replace_file(path, {std::as_bytes(std::span(contents))}))
    fail_to_write(path, error.message());
}

void check_destination(const fs::path& path, std::span<const std::string> inputs) {
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, ignored)) fail_to_write(path, "it is also an input");
  }
  if (fs::is_directory(path, ignored)) fail_to_write(path, "it is a directory");
  const fs::path judged = fs::exists(path, ignored) ? path : fs::absolute(path, ignored).parent_path();
  if (access(judged.c_str(), W_OK) != 0) fail_to_write(path, std::generic_category().message(errno));
}

}  // namespace orienteer::output
