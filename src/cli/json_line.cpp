#include "cli/json_line.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace orienteer::cli {

void JsonLine::add_key(std::string_view key) {
  text_.push_back(text_.size() == 0 ? '{' : ',');
  text_.push_back('"');
  text_.append(key);
  text_.append(std::string_view("\":"));
}

void JsonLine::add(std::string_view key, std::string_view text) {
  add_key(key);
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (!std::ranges::all_of(text, is_plain)) {
    text_.append(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return;
  }
  text_.push_back('"');
  text_.append(text);
  text_.push_back('"');
}

void JsonLine::add_null(std::string_view key) {
  add_key(key);
  text_.append(std::string_view("null"));
}

void JsonLine::add_outcome(Status status, Stop stopped) {
  add("status", to_string(status));
  if (stopped != Stop::none) add("stopped", to_string(stopped));
}

void JsonLine::add_counters(const Counters& counters, double prepare_seconds) {
  add("expanded", counters.expanded);
  add("generated", counters.generated);
  add("seconds", counters.seconds);
  add("prepare_seconds", prepare_seconds);
}

std::string_view JsonLine::finish() {
  text_.append(std::string_view("}\n"));
  return {text_.data(), text_.size()};
}

}  // namespace orienteer::cli
