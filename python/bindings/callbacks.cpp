#include "callbacks.hpp"

#include <fmt/format.h>

#include <new>

#include "module.hpp"

namespace orienteer::python {

AnyOf<Held> states_in(nb::handle given) {
  if (nb::isinstance<AnyOf<Held>>(given)) return nb::cast<AnyOf<Held>>(given);
  if (Py_TYPE(given.ptr())->tp_hash == PyObject_HashNotImplemented) {
    fail_type("a state must be hashable, as a tuple is; for several states give any_of(states)", given);
  }
  return {{Held(given)}};
}

nb::object function_given(nb::handle given, std::string_view name, bool may_be_none) {
  if (PyCallable_Check(given.ptr()) == 0 && !(may_be_none && given.is_none()))
    fail_type(fmt::format("{} must be a function", name), given);
  return nb::borrow(given);
}

Callbacks::Callbacks(Vigil& vigil, nb::handle goal, nb::handle heuristic)
    : vigil_(&vigil), heuristic_(function_given(heuristic, "heuristic", true)) {
  if (PyCallable_Check(goal.ptr()) != 0) {
    test_ = nb::borrow(goal);
    return;
  }
  goals_ = states_in(goal).states;
  constexpr std::size_t quicker_to_scan = 8;
  if (goals_.size() > quicker_to_scan) test_ = nb::set(list_of(goals_)).attr("__contains__");
}

/// The engine looks at its limits only between expansions, and this one may never end.
void Callbacks::check_endless() const {
  vigil_->tick();
  if (vigil_->is_out_of_memory()) throw std::bad_alloc();
}

std::pair<double, nb::object> PathProblem::step(const Held& from, const Held& to) const {
  std::pair<double, nb::object> best{infinite_cost<double>, {}};
  for_each_priced(forward, from, false, expected, [&](nb::handle next, double cost, nb::object action) {
    if (cost < best.first && Held(next) == to) best = {cost, std::move(action)};
  });
  if (std::isinf(best.first)) {
    throw SearchError(fmt::format("successors does not give the step from {} to {} that the search took",
                                  detail::describe(from), detail::describe(to)));
  }
  return best;
}

void PathProblem::add_path(Fields& fields, const PathOf<Callbacks>& found) const {
  fields.add("cost", written(found.cost));
  fields.add("path", list_of(found.path));
  nb::list actions;
  for (std::size_t at = 1; has_actions_ && at < found.path.size(); ++at)
    actions.append(or_none(step(found.path[at - 1], found.path[at]).second));
  fields.add("actions", actions);
}

void bind_states(nb::module_& module) {
  nb::class_<AnyOf<Held>>(module, "AnyOf").def("__init__", [](AnyOf<Held>* self, nb::handle states) {
    AnyOf<Held> all;
    for_each_item(states, "any_of takes a collection of states",
                  [&](nb::handle state) { all.states.emplace_back(state); });
    new (self) AnyOf<Held>(std::move(all));
  });
}

}  // namespace orienteer::python
