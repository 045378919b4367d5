#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "orienteer/cluster/team.hpp"

namespace orienteer::cluster {

/// Numbered entries that outlive the process. The file is versioned, checksummed and replaced atomically. The leader
/// alone touches it, so the other ranks need not see it; all ranks make the same calls and hold the same entries.
class Checkpoint {
 public:
  /// What a file belongs to, in two parts so that a refusal can say which differs.
  struct Identity {
    std::string instances;  ///< Any bytes; only their hash is kept.
    std::string settings;   ///< A short line that a person can read.
  };

  /// Reads the file, or makes it. An empty path keeps nothing. Throws InputError, and leaves the file as it is, if that
  /// is damaged, has another identity or cannot be written; and also if the ranks differ in identity.
  Checkpoint(std::filesystem::path path, const Identity& identity, Team& team = Team::of_one());

  /// Empty if there is none.
  [[nodiscard]] std::string_view entry(std::uint64_t number) const;
  void set(std::uint64_t number, std::string entry);

  /// Writes the file, if anything has changed. Throws InputError if it cannot.
  void save();
  /// The same, but only every few seconds. `entry_now` is then asked for entry `number`.
  void save_if_due(std::uint64_t number, const std::function<std::string()>& entry_now);
  void save_if_due();

 private:
  [[nodiscard]] bool is_due();
  [[nodiscard]] std::string contents() const;
  void adopt(std::string_view contents);
  [[noreturn]] void refuse(std::string_view cause) const;

  std::filesystem::path path_;
  Team& team_;
  std::uint64_t instances_;
  std::string settings_;
  std::map<std::uint64_t, std::string> entries_;
  bool is_changed_ = false;
  Clock::time_point last_saved_ = Clock::now();
  double seconds_to_save_ = 0;
};

}  // namespace orienteer::cluster
