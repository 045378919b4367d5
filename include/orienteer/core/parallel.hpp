#pragma once

#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace orienteer::detail {

/// Runs `work(number)` on up to `threads` threads, the caller's as number 0, and waits for them all. If
/// the system grants fewer, fewer run, so `work` must draw its tasks from a shared supply. The first
/// exception calls `abort`, which should make the others return soon, and is thrown again here.
template <class Work, class Abort>
void run_on_threads(unsigned threads, Work work, Abort abort) {
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto guarded = [&](unsigned number) {
    try {
      work(number);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex);
      if (!failure) failure = std::current_exception();
      abort();
    }
  };
  std::vector<std::thread> helpers;
  if (threads > 1) helpers.reserve(threads - 1);
  for (unsigned number = 1; number < threads; ++number) {
    try {
      helpers.emplace_back(guarded, number);
    } catch (const std::system_error&) {
      break;
    }
  }
  guarded(0);
  for (auto& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace orienteer::detail
