#include "input/image.hpp"

#include <png.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <string_view>

#include "input/table.hpp"
#include "input/text_file.hpp"

namespace orienteer::input {
namespace {

using CheckSize = void (*)(std::int64_t, std::int64_t);

/// The next number of a PGM file's text, past spaces and comments.
int take_number(std::string_view& rest) {
  for (rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n"))); rest.starts_with('#');
       rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n")))) {
    take_line(rest);
  }
  int number = -1;
  rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr - rest.data());
  if (number < 0) throw InputError("the PGM image is damaged or cut short");
  return number;
}

Image decode_pgm(std::string_view bytes, CheckSize check_size) {
  const bool is_text = bytes[1] == '2';
  bytes.remove_prefix(2);
  Image image{take_number(bytes), take_number(bytes), 0, {}};
  const int white = take_number(bytes);
  check_size(image.width, image.height);
  const std::size_t pixels = static_cast<std::size_t>(image.width) * image.height;
  const std::size_t depth = white > 255 ? 2 : 1;
  if (white < 1 || white > 65535 || bytes.size() <= pixels * depth)
    throw InputError("the PGM image is damaged or cut short");
  const int dropped_bits = white == 65535 ? 1 : 0;  // Leaves room for the shade above white.
  image.white = white >> dropped_bits;
  image.shades.resize(pixels);
  const auto* const raster = reinterpret_cast<const unsigned char*>(bytes.data()) + 1;
  for (std::size_t at = 0; at < pixels; ++at) {
    const int shade = is_text ? take_number(bytes) : depth == 1 ? raster[at] : raster[2 * at] << 8 | raster[2 * at + 1];
    image.shades[at] = static_cast<std::uint16_t>(std::min(shade, white) >> dropped_bits);
  }
  return image;
}

Image decode_png(std::string_view bytes, CheckSize check_size) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
  const auto check = [&](int succeeded) {
    if (succeeded == 0)
      throw InputError("the PNG image is damaged (" + printable(static_cast<const char*>(png.message)) + ")");
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  check_size(png.width, png.height);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Shades are numbers, not light, so their curve must stay.
  Image image{static_cast<int>(png.width), static_cast<int>(png.height), 3 * 255, {}};
  std::vector<std::uint8_t> colours(std::size_t{4} * png.width * png.height);
  check(png_image_finish_read(&png, nullptr, colours.data(), 0, nullptr));
  image.shades.resize(colours.size() / 4);
  for (std::size_t at = 0; at < image.shades.size(); ++at) {
    const std::uint8_t* const pixel = &colours[4 * at];
    image.shades[at] = static_cast<std::uint16_t>(pixel[3] == 255 ? pixel[0] + pixel[1] + pixel[2] : image.white + 1);
  }
  return image;
}

}  // namespace

Image read_image(const std::string& path, CheckSize check_size) {
  const std::string bytes = read_bytes(path, max_data_bytes);
  try {
    if (bytes.starts_with("P5") || bytes.starts_with("P2")) return decode_pgm(bytes, check_size);
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes, check_size);
    throw InputError("this is not a PGM or PNG image");
  } catch (const InputError& error) {
    throw InputError(name_of(path) + ": " + error.what());
  }
}

}  // namespace orienteer::input
