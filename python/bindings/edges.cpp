// Making a graph from Python's edges.

#include <fmt/format.h>
#include <nanobind/nanobind.h>

#include <cmath>
#include <vector>

#include <nanobind/ndarray.h>
#include "module.hpp"
#include "orienteer/solvers/graph/graph.hpp"

namespace orienteer::python {

namespace nb = nanobind;

namespace {

template <class Item>
using Column = nb::ndarray<const Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

Vertex number_of(nb::dict& numbers, nb::handle node) {
  if (PyObject* const known = PyDict_GetItemWithError(numbers.ptr(), node.ptr()))
    return static_cast<Vertex>(PyLong_AsSize_t(known));
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  const auto next = static_cast<Vertex>(numbers.size());
  numbers[node] = next;
  return next;
}

/// `numbers` has the nodes that are known beforehand, and gets the rest.
void graph_from_edges(graph::Graph* self, nb::dict numbers, const nb::iterable& given, bool directed) {
  std::vector<graph::Edge> edges;
  std::size_t width = 0;
  for (const nb::handle edge : given) {
    const auto fault = [&](std::string_view rule) { return fmt::format("{} is {}", rule, nb::repr(edge).c_str()); };
    const nb::object tuple = nb::steal(PySequence_Tuple(edge.ptr()));
    const std::size_t size = tuple.is_valid() ? nb::len(tuple) : 0;
    const auto item = [&](Py_ssize_t at) { return PyTuple_GetItem(tuple.ptr(), at); };
    if (edges.empty()) width = size == 3 ? 3 : 2;
    const double cost = size == 3 ? PyFloat_AsDouble(item(2)) : 1;
    if (size != width || PyErr_Occurred() != nullptr) {
      PyErr_Clear();
      throw nb::type_error(fault("edges must all be (from, to, cost), or all (from, to); one").c_str());
    }
    if (!std::isfinite(cost) || cost < 0)
      throw nb::value_error(fault("a cost must be finite and not negative; an edge").c_str());
    edges.push_back({number_of(numbers, item(0)), number_of(numbers, item(1)), cost, directed});
    if (edges.size() % 4096 == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  const std::size_t nodes = numbers.size();
  const nb::gil_scoped_release released;
  new (self) graph::Graph(graph::Names::numbered(nodes), edges);
}

void graph_from_columns(graph::Graph* self, std::size_t nodes, const Column<Vertex>& tails, const Column<Vertex>& heads,
                        const Column<double>& costs, bool directed) {
  const nb::gil_scoped_release released;
  std::vector<graph::Edge> edges(std::min({tails.size(), heads.size(), costs.size()}));
  for (std::size_t at = 0; at < edges.size(); ++at) edges[at] = {tails(at), heads(at), costs(at), directed};
  new (self) graph::Graph(graph::Names::numbered(nodes), edges);
}

}  // namespace

void bind_graph(nb::module_& module) {
  nb::class_<graph::Graph>(module, "Graph").def("__init__", graph_from_columns).def("__init__", graph_from_edges);
}

}  // namespace orienteer::python
