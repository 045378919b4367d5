#pragma once

#include <string>
#include <string_view>

namespace orienteer::output {

/// Text as a JSON string, quotes included. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

}  // namespace orienteer::output
