#pragma once

// The engine's only contact with the operating system and with compiler extensions.

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif
#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

// For the inner loop, which compilers otherwise leave in pieces once a file has many searches in it: everything that a
// flattened function calls is inlined, but for the rare paths that are marked as out of line.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define ORIENTEER_FLATTEN [[gnu::flatten]]
#define ORIENTEER_OUT_OF_LINE [[gnu::noinline]]
#else
#define ORIENTEER_FLATTEN
#define ORIENTEER_OUT_OF_LINE
#endif

namespace orienteer {
namespace detail {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  asm volatile("");  // Otherwise GCC finds that a function which only prefetches does nothing, and drops the call.
#endif
}

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Random access to a large table is bound by address translation unless its pages are huge.
inline void ask_for_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The number after `label` at the start of a line, or at the start of the file for no label.
inline std::size_t number_in_file(const std::string& path, const std::string& label = {}) {
  std::ifstream file(path);
  for (std::string word; !label.empty() && file >> word && word != label;) std::getline(file, word);
  std::size_t number = 0;
  return file >> number ? number : unlimited;
}

/// The tightest memory limit on this process's control group and those above it.
inline std::size_t control_group_memory() {
  std::size_t least = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    for (std::string group = line.substr(line.find(':', line.find(':') + 1) + 1) + '/'; !group.empty();) {
      group.erase(std::min(group.rfind('/'), group.size() - 1));
      least = std::min(least, number_in_file(unified ? "/sys/fs/cgroup" + group + "/memory.max"
                                                     : "/sys/fs/cgroup/memory" + group + "/memory.limit_in_bytes"));
    }
  }
  return least;
}

inline std::size_t measure_default_memory_limit() {
  std::size_t available = std::size_t{4} << 30;
#if __has_include(<sys/mman.h>)
  available = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (const auto kib = number_in_file("/proc/meminfo", "MemAvailable:"); kib != unlimited) available = kib * 1024;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    // These count address space, and a growing store reserves up to twice what it uses.
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
      available = std::min(available, static_cast<std::size_t>(limit.rlim_cur / 2));
    }
  }
#endif
  return std::min(available, control_group_memory()) / 4 * 3;
}

}  // namespace detail

/// Three quarters of the memory that was open to this process when it was first asked.
ORIENTEER_OUT_OF_LINE inline std::size_t default_memory_limit() {
  static const std::size_t limit = detail::measure_default_memory_limit();
  return limit;
}

/// The cores this process may run on.
inline unsigned available_cores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace orienteer
