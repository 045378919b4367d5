#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace orienteer::input {

struct Image {
  int width = 0;
  int height = 0;
  std::uint32_t white = 0;
  /// Row by row from the top: from 0 to `white`, or one more for a pixel that is not wholly opaque.
  std::vector<std::uint16_t> shades;
};

/// A PGM or PNG file, whose colours are averaged. `check_size` may throw before any pixel is stored.
Image read_image(const std::string& path, void (*check_size)(std::int64_t width, std::int64_t height));

}  // namespace orienteer::input
