#pragma once

#include <string>
#include <string_view>

namespace orienteer::explain {

/// Lays a graph out with Graphviz's `dot`, as "svg" or "png". Throws InputError if that is missing or fails.
std::string run_graphviz(std::string_view graph, const std::string& format);

}  // namespace orienteer::explain
