#include "cli/common/watchdog.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <new>
#include <thread>

#include "cli/common/language_choice.hpp"
#include "cli/common/wording.hpp"
#include "language/translation.hpp"
#include "platform/process.hpp"
#include "platform/subprocess.hpp"

namespace orienteer::cli {
namespace {

/// Over a --memory-limit and an eighth, for the program itself, its input and its output.
constexpr std::size_t allowance = std::size_t{64} << 20;

/// They are translated before the work begins, since a signal handler, or a process that is out of memory, cannot look
/// anything up.
struct LastWords {
  std::string_view closed_output = "cannot write the results: Broken pipe";
  std::string_view interrupted = "interrupted";
  std::string_view slow_reading = "the time limit was reached while reading the input";
  std::string_view over_the_cap = "out of memory: the work does not fit the memory limit";
  std::string_view out_of_memory = "out of memory";

  void translate() {
    for (auto* const words : {&closed_output, &interrupted, &slow_reading, &over_the_cap, &out_of_memory})
      *words = translated(*words);
  }
};

// NOLINTBEGIN(*-avoid-non-const-global-variables): a signal handler needs them
constinit LastWords last_words;
std::atomic<bool> has_work_begun = false;
std::atomic<bool> cancelled = false;
std::atomic<bool> is_output_closed = false;
std::atomic<bool> has_complained = false;
std::atomic<std::size_t> memory_cap = detail::unlimited;
std::atomic<double> seconds_for_reading = infinite_cost<double>;
std::atomic<double> grace_seconds = 2;
// NOLINTEND(*-avoid-non-const-global-variables)

/// A signal handler may call it. The watchdog and the work may both meet a fault, and only the first reports it.
int complain(std::string_view message, int status) {
  if (!has_complained.exchange(true)) platform::write_error_line("orienteer: ", message);
  return status;
}

/// Graphviz would otherwise go on with a picture that nobody will read.
[[noreturn]] void exit_now(int status) {
  platform::end_subprocess();
  std::_Exit(status);
}

int report_cancellation() {
  return is_output_closed ? complain(last_words.closed_output, exit_bad_input)
                          : complain(last_words.interrupted, exit_interrupted);
}

extern "C" void on_interrupt(int /*signal*/) {
  if (!has_work_begun) exit_now(report_cancellation());
  cancelled = true;
}

void catch_signals() {
  (void)std::signal(SIGINT, on_interrupt);
  (void)std::signal(SIGTERM, on_interrupt);
}

std::size_t bytes_held() {
#ifdef ORIENTEER_SANITIZED
  return 0;  // A sanitizer holds several times what the program does.
#else
  return detail::memory_in_use();
#endif
}

/// The watchdog's thread. It looks more often the nearer the process is to its cap on memory.
[[noreturn]] void watch() {
  constexpr std::size_t fastest_growth_a_millisecond = std::size_t{8} << 20;
  const auto began = Clock::now();
  auto last_calm = began;
  for (std::size_t pause = 1;;) {
    if (platform::wait_for_closed_output(std::chrono::milliseconds(pause))) {
      // The reader may have had the last line, and then the process is about to end well.
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      cancelled = is_output_closed = true;
    }
    if (!cancelled) last_calm = Clock::now();
    if (cancelled && (!has_work_begun || seconds_since(last_calm) > grace_seconds)) exit_now(report_cancellation());
    if (!has_work_begun && seconds_since(began) > seconds_for_reading)
      exit_now(complain(last_words.slow_reading, exit_limit));
    const std::size_t held = bytes_held();
    const std::size_t cap = memory_cap;
    if (held > cap) exit_now(complain(last_words.over_the_cap, exit_limit));
    pause = std::clamp<std::size_t>((cap - held) / fastest_growth_a_millisecond, 1, 50);
  }
}

void lower_cap(std::size_t bytes) {
  memory_cap = std::min<std::size_t>(memory_cap, bytes);
  // Large blocks that one search has freed would otherwise stay with the process while the next takes more.
  if (bytes < std::size_t{2} << 30) platform::release_freed_memory_promptly();
}

void start_watching() {
  // The system kills a process that outgrows its control group, and says nothing.
  if (const std::size_t left = detail::control_group_memory_left(); left != detail::unlimited)
    lower_cap(std::max(bytes_held() + left - left / 8, allowance / 2));
  if (detail::address_space_limit() != detail::unlimited) platform::share_one_arena();
  platform::start_background_thread(watch);  // Without it, the work still keeps its own limits.
}

}  // namespace

int run_watched(int count, char** arguments, std::span<const Subcommand> subcommands) {
  set_language(chosen_language({arguments, arguments + count}));
  last_words.translate();
  platform::let_writes_fail();
  catch_signals();
  try {
    start_watching();
    const int status = run_command_line(count, arguments, subcommands);
    return status == exit_interrupted ? report_cancellation() : status;
  } catch (const std::bad_alloc&) {
    return complain(last_words.out_of_memory, exit_limit);
  } catch (const std::exception& error) {
    return complain(message_of(error), cancelled && !is_output_closed ? exit_interrupted : exit_bad_input);
  }
}

void cap_memory(std::size_t bytes) { lower_cap(bytes + bytes / 8 + allowance); }

void limit_reading(double seconds) { seconds_for_reading = std::max(seconds, 1.0); }

void allow_time_to_save() { grace_seconds = 30; }

Limits begin_work(Limits limits, double seconds_spent) {
  if (limits.seconds) limits.seconds = std::max(0.0, *limits.seconds - seconds_spent);
  if (const std::size_t held = bytes_held(); held > allowance / 8) {
    const std::size_t room = memory_cap - std::min<std::size_t>(memory_cap, held + allowance / 4 + memory_cap / 10);
    if (limits.memory || room < default_memory_limit()) limits.memory = std::min(limits.memory.value_or(room), room);
  }
  limits.cancel = &cancelled;
  has_work_begun = true;
  catch_signals();
  return limits;
}

}  // namespace orienteer::cli
