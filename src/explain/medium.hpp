#pragma once

#include <cstdint>
#include <filesystem>

namespace orienteer::explain {

enum class Medium : std::uint8_t { html, dot, svg, png };

/// By the file's ending, in any letter case. Throws InputError for any other.
Medium medium_of(const std::filesystem::path& file);

}  // namespace orienteer::explain
