#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <new>
#include <system_error>

#include "input/text_file.hpp"
#include "orienteer/core/system.hpp"

namespace orienteer::input {
namespace {

/// Tables pack to a tenth or so and plain maps to a hundredth; a file that is made to fill memory, to a thousandth.
constexpr std::size_t most_unpacked_per_byte = 200;
constexpr std::size_t always_unpacked = std::size_t{64} << 20;

class ByteReader {
 public:
  ByteReader(const std::string& path, std::size_t max_bytes)
      : path_(path),
        max_bytes_(max_bytes),
        file_(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rbe"), std::fclose) {
    if (!file_) fail_to_read(std::generic_category().message(errno));
  }

  std::string read() && {
    std::string_view piece = next_piece();
    if (piece.starts_with("\x1F\x8B")) {
      unpack(piece);
    } else {
      if (struct stat status{}; fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode)) {
        check_size(status.st_size);
        bytes_.reserve(status.st_size);
      }
      for (; !piece.empty(); piece = next_piece()) append(piece);
    }
    return std::move(bytes_);
  }

 private:
  std::string_view next_piece() {
    const std::size_t count = std::fread(piece_.data(), 1, piece_.size(), file_.get());
    if (std::ferror(file_.get()) != 0) fail_to_read(std::generic_category().message(errno));
    bytes_read_ += count;
    return {piece_.data(), count};
  }

  void unpack(std::string_view piece) {
    constexpr int gzip_window = 16 + MAX_WBITS;
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> release(&stream, inflateEnd);
    std::array<char, 65536> unpacked{};
    for (int status = Z_OK; status != Z_STREAM_END || piece.starts_with('\x1F');) {
      if (status == Z_STREAM_END) inflateReset(&stream);  // Joined gzip files are one.
      stream.next_in = reinterpret_cast<Bytef*>(piece_.data() + (piece.data() - piece_.data()));
      stream.avail_in = static_cast<uInt>(piece.size());
      stream.next_out = reinterpret_cast<Bytef*>(unpacked.data());
      stream.avail_out = unpacked.size();
      status = inflate(&stream, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) fail_to_read("the gzip data is damaged or cut short");
      append({unpacked.data(), unpacked.size() - stream.avail_out});
      if (bytes_.size() > std::max(always_unpacked, most_unpacked_per_byte * bytes_read_)) {
        fail_to_read(fmt::format("it unpacks to over {} times its size; if that is meant, unpack it first",
                                 most_unpacked_per_byte));
      }
      piece = stream.avail_in == 0 ? next_piece() : piece.substr(piece.size() - stream.avail_in);
    }
  }

  void append(std::string_view piece) {
    check_size(bytes_.size() + piece.size());
    bytes_ += piece;
  }

  void check_size(std::size_t size) const {
    if (size > max_bytes_)
      throw InputError(fmt::format("{} is larger than the limit of {} MiB", name_of(path_), max_bytes_ >> 20));
    // What is made of a file takes as much room again. A small one is not worth asking the system about.
    if (size > (8U << 20) && size > default_memory_limit() / 2) {
      throw InputError(fmt::format("{} is larger than the {} MiB that there is memory for", name_of(path_),
                                   default_memory_limit() >> 21));
    }
  }

  [[noreturn]] void fail_to_read(std::string_view cause) const {
    throw InputError(fmt::format("cannot read {}: {}", name_of(path_), cause));
  }

  const std::string& path_;
  std::size_t max_bytes_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::array<char, 65536> piece_{};
  std::size_t bytes_read_ = 0;
  std::string bytes_;
};

}  // namespace

std::string read_bytes(const std::string& path, std::size_t max_bytes) { return ByteReader(path, max_bytes).read(); }

}  // namespace orienteer::input
