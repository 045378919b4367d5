#pragma once

// Python's objects as the engine's states and costs, and results as dictionaries.

#include <nanobind/nanobind.h>

#include <cmath>
#include <ostream>
#include <string>
#include <string_view>

#include "orienteer/core/onlooker.hpp"

namespace orienteer::python {

namespace nb = nanobind;

/// Takes a new reference from the C API, or throws the exception that it stands for.
inline nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

inline bool is_true(nb::handle object) {
  const int truth = PyObject_IsTrue(object.ptr());
  if (truth < 0) throw nb::python_error();
  return truth != 0;
}

inline nb::object call(nb::handle function, nb::handle argument) {
  return checked(PyObject_CallOneArg(function.ptr(), argument.ptr()));
}

/// An action that was not given is a null object.
inline nb::object or_none(const nb::object& object) { return object.is_valid() ? object : nb::none(); }

/// As str() gives it.
std::string text_of(nb::handle object);

/// A TypeError, as "`expected`, not 'abc'".
[[noreturn]] void fail_type(std::string_view expected, nb::handle given);

/// A hashable object, with its hash.
class Held {
 public:
  Held() = default;
  explicit Held(nb::handle object) : object_(nb::borrow(object)), hash_(PyObject_Hash(object.ptr())) {
    if (hash_ == -1) throw nb::python_error();
  }

  [[nodiscard]] const nb::object& object() const { return object_; }
  [[nodiscard]] Py_hash_t hash() const { return hash_; }

  bool operator==(const Held& other) const {
    if (hash_ != other.hash_) return false;
    const int equal = PyObject_RichCompareBool(object_.ptr(), other.object_.ptr(), Py_EQ);
    if (equal < 0) throw nb::python_error();
    return equal != 0;
  }

  friend std::ostream& operator<<(std::ostream& text, const Held& held) { return text << text_of(held.object_); }

 private:
  nb::object object_;
  Py_hash_t hash_ = 0;
};

/// By `label(state)`, or with None by str(). A label that is a list of rows is drawn as a board.
Look look_of(nb::handle state, nb::handle label);

/// Calls `visit(item)`. `expected` is for the error if it is not iterable.
void for_each_item(nb::handle items, std::string_view expected, auto visit) {
  if (PyList_CheckExact(items.ptr()) || PyTuple_CheckExact(items.ptr())) {
    for (Py_ssize_t at = 0; at < PySequence_Fast_GET_SIZE(items.ptr()); ++at) {
      visit(nb::borrow(PySequence_Fast_GET_ITEM(items.ptr(), at)));
    }
    return;
  }
  if (Py_TYPE(items.ptr())->tp_iter == nullptr && PySequence_Check(items.ptr()) == 0) fail_type(expected, items);
  const nb::object iterator = checked(PyObject_GetIter(items.ptr()));
  while (PyObject* item = PyIter_Next(iterator.ptr())) visit(nb::steal(item));
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
}

/// Reads numbers as doubles, and gives them back as ints for as long as it has been given nothing else.
class Numbers {
 public:
  double read(nb::handle number, std::string_view expected) {
    if (PyLong_CheckExact(number.ptr())) {
      int overflow = 0;
      const auto whole = static_cast<double>(PyLong_AsLongLongAndOverflow(number.ptr(), &overflow));
      if (overflow == 0 && std::abs(whole) < exact_up_to) return whole;
    }
    return read_slowly(number, expected);
  }

  /// None for infinity.
  [[nodiscard]] nb::object written(double number) const;

 private:
  static constexpr double exact_up_to = 0x1p53;

  double read_slowly(nb::handle number, std::string_view expected);

  bool has_fractions_ = false;
};

/// The attributes of a result. Keys and words must be literals, since they are made once and found by their address.
class Fields {
 public:
  static nb::handle word(std::string_view literal);

  void add(std::string_view key, nb::handle value) {
    if (PyDict_SetItem(dict.ptr(), word(key).ptr(), value.ptr()) != 0) throw nb::python_error();
  }
  /// None unless `is_known`.
  void add_if(bool is_known, std::string_view key, auto value) {
    add(key, is_known ? nb::cast(value) : nb::object(nb::none()));
  }
  void add_word(std::string_view key, std::string_view literal) { add(key, word(literal)); }
  void add_flag(std::string_view key, bool flag) { add(key, flag ? Py_True : Py_False); }
  void add_outcome(Status status, Stop stopped, const Counters& counters);

  nb::dict dict;
};

nb::list list_of(const auto& items, auto convert) {
  auto list = nb::steal<nb::list>(checked(PyList_New(std::ssize(items))).release());
  Py_ssize_t at = 0;
  for (const auto& item : items) PyList_SET_ITEM(list.ptr(), at++, nb::object(convert(item)).release().ptr());
  return list;
}

inline nb::list list_of(const std::vector<Held>& states) {
  return list_of(states, [](const Held& state) { return state.object(); });
}

}  // namespace orienteer::python
