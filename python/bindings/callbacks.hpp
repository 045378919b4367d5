#pragma once

#include <vector>

#include "orienteer/core/starts.hpp"
#include "vigil.hpp"

namespace orienteer::python {

/// One state, or those of an orienteer.AnyOf.
AnyOf<Held> states_in(nb::handle given);

/// Throws TypeError, naming the argument, unless it is a function or, if it may be, None.
nb::object function_given(nb::handle given, std::string_view name, bool may_be_none);

/// What every problem made of Python's functions has.
class Callbacks {
 public:
  using State = Held;
  using Cost = double;

  Callbacks(Vigil& vigil, nb::handle goal, nb::handle heuristic);

  [[nodiscard]] bool is_goal(const Held& state) const {
    return test_.is_valid() ? is_true(call(test_, state.object())) : std::ranges::find(goals_, state) != goals_.end();
  }
  [[nodiscard]] double heuristic(const Held& state) const {
    return has_heuristic() ? estimates_.read(call(heuristic_, state.object()), "the heuristic must return a number")
                           : 0;
  }
  static Py_hash_t hash(const Held& state) { return state.hash(); }

  [[nodiscard]] bool has_heuristic() const { return !heuristic_.is_none(); }
  /// Empty if the goal is a function.
  [[nodiscard]] const std::vector<Held>& goals() const { return goals_; }
  [[nodiscard]] nb::object written(double cost) const { return costs_.written(cost); }
  [[nodiscard]] nb::object written_bound(double bound) const {
    return bound == std::floor(bound) ? written(std::min(bound, std::isinf(bound) ? bound : 0x1p52))
                                      : nb::float_(bound);
  }
  [[nodiscard]] std::array<nb::handle, 2> functions() const { return {test_, heuristic_}; }

 protected:
  /// Calls `take(first, cost, action)` for each (first, cost) or (first, cost, action) that `function` gives.
  void for_each_priced(nb::handle function, const Held& state, bool is_bare, std::string_view expected,
                       auto take) const {
    vigil_->tick();
    nb::object items = call(function, state.object());
    if (!is_bare && PyDict_Check(items.ptr())) items = checked(PyDict_Items(items.ptr()));
    std::size_t count = 0;
    for_each_item(items, expected, [&](const nb::object& item) {
      if (++count % 65536 == 0) check_endless();
      if (is_bare) return take(item, 1.0, nb::object());
      const bool is_sequence = PyTuple_Check(item.ptr()) || PyList_Check(item.ptr());
      const Py_ssize_t size = is_sequence ? PySequence_Fast_GET_SIZE(item.ptr()) : 0;
      if (size != 2 && size != 3) fail_type(expected, item);
      const auto part = [&](Py_ssize_t at) {
        return nb::borrow(at < size ? PySequence_Fast_GET_ITEM(item.ptr(), at) : nullptr);
      };
      const nb::object first = part(0);
      nb::object action = part(2);
      take(first, costs_.read(part(1), expected), std::move(action));
    });
  }

 private:
  void check_endless() const;

  Vigil* vigil_;
  nb::object test_;
  std::vector<Held> goals_;
  nb::object heuristic_;
  mutable Numbers costs_;
  mutable Numbers estimates_;
};

/// A search for a path.
class PathProblem : public Callbacks {
 public:
  static constexpr bool is_stepped = true;

  /// Takes `unit_cost` and `predecessors`.
  PathProblem(Vigil& vigil, nb::handle successors, nb::handle goal, nb::handle heuristic, Keywords& keywords)
      : Callbacks(vigil, goal, heuristic),
        forward(function_given(successors, "successors", false)),
        backward(function_given(keywords.take("predecessors"), "predecessors", true)),
        is_bare(keywords.flag("unit_cost")) {}

  void successors(const Held& state, auto&& emit) const { emit_steps(forward, state, emit); }
  void predecessors(const Held& state, auto&& emit) const { emit_steps(backward, state, emit); }

  /// With unit costs, a path is priced without asking for its steps again.
  [[nodiscard]] double step_cost(const Held& from, const Held& to) const { return is_bare ? 1 : step(from, to).first; }

  /// `path`, `actions` and `cost`.
  void add_path(Fields& fields, const PathOf<Callbacks>& found) const;

  nb::object forward;
  nb::object backward;
  bool is_bare;

 private:
  static constexpr std::string_view expected =
      "successors must give (state, cost) pairs, or with unit_cost=True states";

  void emit_steps(nb::handle function, const Held& state, auto& emit) const {
    for_each_priced(function, state, is_bare, expected, [&](nb::handle next, double cost, const nb::object& action) {
      has_actions_ |= action.is_valid();
      emit(Held(next), cost);
    });
  }

  /// The cost and the action of the cheapest.
  [[nodiscard]] std::pair<double, nb::object> step(const Held& from, const Held& to) const;

  mutable bool has_actions_ = false;
};

}  // namespace orienteer::python
