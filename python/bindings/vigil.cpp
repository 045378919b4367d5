#include "vigil.hpp"

#include <chrono>
#include <future>
#include <utility>

namespace orienteer::python {
namespace {

using namespace std::chrono_literals;

thread_local Vigil* vigil_here = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

const Limits& Vigil::begin(Keywords& keywords) {
  limits_ = keywords.limits();
  limits_.cancel = &cancel_;
  event_ = keywords.take("cancel");
  if (!event_.is_none() && !nb::hasattr(event_, "is_set")) fail_type("cancel must be a threading.Event", event_);
  cancel_ = !event_.is_none() && is_true(event_.attr("is_set")());
  is_out_of_memory_ = false;
  last_resident_.reset();
  next_look_ = Clock::now() + (limits_.memory ? 0ms : 1ms);  // A trivial search never asks the system.
  return limits_;
}

void Vigil::look() {
  const std::size_t resident = detail::number_in_file("/proc/self/status", "VmRSS:") * 1024;
  const std::size_t before = std::exchange(last_resident_, resident).value_or(resident);
  grown_ = grown_ + resident - std::min(before, grown_ + resident);
  is_out_of_memory_ = grown_ > limits_.memory.value_or(default_memory_limit());
  if (is_out_of_memory_ || (!event_.is_none() && is_true(event_.attr("is_set")()))) cancel_ = true;
  next_look_ = Clock::now() + 5ms;
}

void Vigil::look_for_interrupts() {
  if (cancel_) return;
  const nb::gil_scoped_acquire gil;
  try {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    cancel_ = !event_.is_none() && is_true(event_.attr("is_set")());
  } catch (const nb::python_error&) {
    interruption_ = std::current_exception();
    cancel_ = true;
  }
}

void Vigil::poll(const Progress& /*progress*/) {
  if (vigil_here != nullptr) vigil_here->look_for_interrupts();
}

void Vigil::run_here(const std::function<void()>& work) {
  Vigil* const outer = std::exchange(vigil_here, this);  // A signal handler may itself search.
  try {
    const nb::gil_scoped_release released;
    work();
  } catch (...) {
    if (!interruption_) interruption_ = std::current_exception();
  }
  vigil_here = outer;
  if (interruption_) std::rethrow_exception(std::exchange(interruption_, nullptr));
}

void Vigil::run_aside(const std::function<void()>& work) {
  run_here([&] {
    std::future<void> done = std::async(std::launch::async, work);
    while (done.wait_for(50ms) != std::future_status::ready) look_for_interrupts();
    done.get();
  });
}

void Vigil::add_outcome(Fields& fields, Status status, Stop stopped, const Counters& counters) const {
  if (stopped == Stop::interrupt && is_out_of_memory_) {
    stopped = Stop::memory;
    status = status_of(status == Status::solved, stopped);
  }
  fields.add_outcome(status, stopped, counters);
}

}  // namespace orienteer::python
