#pragma once

#include <atomic>
#include <exception>
#include <functional>

#include "keywords.hpp"
#include "orienteer/solvers/strategy.hpp"

namespace orienteer::python {

/// Keeps one run within its limits, and stops it for Ctrl-C or for the caller's `cancel` event.
class Vigil {
 public:
  Vigil() = default;
  Vigil(const Vigil&) = delete;
  Vigil& operator=(const Vigil&) = delete;
  ~Vigil() = default;

  /// Takes the limits and `cancel`. Memory that earlier runs used still counts.
  const Limits& begin(Keywords& keywords);
  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// For a search that holds the GIL, at each callback. The engine cannot see inside Python's objects, so this watches
  /// how much the whole process has grown.
  void tick() {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (Clock::now() >= next_look_) look();
  }
  [[nodiscard]] bool is_out_of_memory() const { return is_out_of_memory_; }

  /// Runs `work` with the GIL released. It must give `poll` to the solver as its report of progress.
  void run_here(const std::function<void()>& work);
  static void poll(const Progress& progress);
  /// The same for work that may not report for a while. It costs a thread.
  void run_aside(const std::function<void()>& work);

  /// With the stop that tick() caused under its true name.
  void add_outcome(Fields& fields, Status status, Stop stopped, const Counters& counters) const;

 private:
  void look();
  void look_for_interrupts();

  Limits limits_;
  nb::object event_;
  std::atomic<bool> cancel_ = false;
  std::exception_ptr interruption_;
  Clock::time_point next_look_;
  std::optional<std::size_t> last_resident_;
  std::size_t grown_ = 0;
  bool is_out_of_memory_ = false;
};

}  // namespace orienteer::python
