import numbers
import os
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, Unpack

lazy import numpy
lazy from numpy.typing import NDArray

from . import _core
from ._arrays import without_labels
from ._comparison import CompareOptions, Comparison, Strategies, run_comparison
from ._edges import DEFAULT_WEIGHT, Weight, edges_of
from ._kept import Kept, refuse_trace
from ._pickling import check_version, saved
from ._results import Route, Solved, filled
from ._routing import Costs, DistanceMap, FilePath, FlowField, Replanner, ThreadedLimits, as_integer, existing, finished
from ._tables import columns_of
from ._types import AnyOf, Estimated, Limits, SolverOptions

type Coordinates = Mapping[Any, Sequence[float]] | Sequence[Sequence[float]]


class GraphEstimates(Estimated, total=False):
    estimates: Mapping[Any, float] | Callable[[Any], float] | FilePath


class GraphOptions(SolverOptions, GraphEstimates, total=False):
    pass


class GraphCompareOptions(CompareOptions, GraphEstimates, total=False):
    pass


@dataclass(init=False, repr=False, kw_only=True)
class GraphRoute(Route[Any]):
    """The path is a list of nodes."""

    paths: Sequence[tuple[float, list[Any]]] = field(default=(), repr=False)
    """If several were asked for: the cost and the nodes of each, cheapest first."""
    overestimate: tuple[Any, float, float] | None = field(default=None, repr=False)
    """The worst of the `estimates` that is too high: its node, itself and the true distance."""


@dataclass(init=False, repr=False, kw_only=True)
class RoadTour(Solved):
    """It is unsolvable if the roads allow no order of the stops."""

    stops: list[Any]
    """In the order of the visits. A round trip has its first stop again at the end."""
    legs: list[float] = field(repr=False)
    """The cost from each stop to the next."""
    path: list[Any] = field(repr=False)
    """Every node on the way."""


class _Nodes:
    """A graph's nodes, and the number that each has in C++."""

    def __init__(self, nodes: Iterable[Hashable], from_file: bool = False) -> None:
        self.list, self.from_file = list(nodes), from_file
        self._numbers = dict(zip(self.list, range(len(self.list)), strict=True))

    def number(self, node: Hashable) -> int:
        if (number := self._numbers.get(node)) is None and self.from_file:
            # A file does not say whether its 7 is a number or a name.
            number = self._numbers.get(int(node) if isinstance(node, str) and _is_integer(node) else str(node))
        if number is None:
            raise ValueError(f"the graph has no node {node!r}")
        return number

    def numbers(self, end: Hashable) -> Sequence[int]:
        return [self.number(node) for node in (end.states if isinstance(end, AnyOf) else [end])]


_is_integer = re.compile(r"0|-?[1-9][0-9]{0,30}").fullmatch


class Graph:
    """Routes on a copy of a graph, whose nodes are anything hashable. Threads may share it.

    Args:
        edges: `(from, to, cost)` or `(from, to)` for each edge, in a list or an array; a DataFrame, whose columns are
            understood as a file's are; a dict of each node's neighbours, or of their costs; a NetworkX graph or its
            `edges()`; or a SciPy sparse matrix, in which each stored entry is an edge from its row to its column. An
            edge that costs `math.inf` is closed.
        directed: By default an edge list is two-way, a dict of neighbours or a matrix is one-way, and a NetworkX graph
            is as it is. The edges of an undirected NetworkX graph are always two-way.
        weight: The column or the attribute that has an edge's cost, or None to make every edge cost 1. For NetworkX it
            may be a function `(from, to, attributes)` that gives the cost, or None for no edge. By default it is
            "weight", or else the one named "length", "cost" or the like. Edges cost 1 only if they carry no numbers.
        coordinates: (x, y) for each node, for a straight-line estimate that is scaled never to be too high.
    """

    def __init__(
        self,
        edges: Any,
        *,
        directed: bool | None = None,
        weight: Weight = DEFAULT_WEIGHT,
        coordinates: Coordinates | None = None,
    ) -> None:
        directed = None if directed is None else bool(directed)
        if (columns := columns_of(edges, directed, weight)) is not None:
            self._begin(columns.as_graph(), _Nodes(columns.nodes), coordinates)
        else:
            found = edges_of(edges, directed, weight)
            known = {node: number for number, node in enumerate(found.nodes)}
            self._begin(_core.Graph(known, found.rows, found.directed), _Nodes(known), coordinates)

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        directed: bool | None = None,
        cost_column: str | None = None,
        coordinates: Coordinates | FilePath | None = None,
        header: bool | None = None,
        columns: Sequence[str | int] | None = None,
        exact_names: bool = False,
        encoding: str = "UTF-8",
    ) -> Self:
        """From any file that the `graph` command reads, with its options.

        The nodes are ints if all their names are integers, and otherwise strings. Either spelling finds a node.
        """
        options = {"directed": directed, "cost_column": cost_column, "header": header, "columns": columns}
        core = _core.Graph(existing(path), {**options, "exact_names": exact_names, "encoding": encoding})
        names = core.names()
        nodes = range(1, len(core) + 1) if names is None else map(int, names) if all(map(_is_integer, names)) else names
        graph = cls.__new__(cls)
        graph._begin(core, _Nodes(nodes, from_file=True), coordinates, encoding)
        return graph

    def _begin(
        self, core: _core.Graph, nodes: _Nodes, coordinates: Coordinates | FilePath | None, encoding: str = "UTF-8"
    ) -> None:
        self._graph, self._nodes, self._encoding = core, nodes, encoding
        self._routers: Kept[_core.GraphRoutes] = Kept()
        self._coordinates = None
        if isinstance(coordinates, str | os.PathLike):
            self._coordinates = core.read_coordinates(self._side_file(coordinates), encoding)
        elif coordinates is not None:
            self._coordinates = [(float(x), float(y)) for x, y in self._for_each_node(coordinates, "coordinates")]

    def __getstate__(self) -> dict[str, Any]:
        nodes, from_file = self._nodes.list, self._nodes.from_file
        return saved(graph=self._graph.stored(), nodes=nodes, from_file=from_file, coordinates=self._coordinates)

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        self._begin(_core.Graph(state["graph"]), _Nodes(state["nodes"], state["from_file"]), None)
        self._coordinates = state["coordinates"]

    def __repr__(self) -> str:
        return f"<Graph of {len(self._graph)} nodes>"

    @property
    def nodes(self) -> list[Any]:
        return list(self._nodes.list)

    def prepare(self, **limits: Unpack[Limits]) -> bool:
        """Builds a contraction hierarchy now, and not only once queries have paid for it. False if it has none."""
        return finished(self._graph.prepare(limits))

    def save(self, path: FilePath) -> None:
        """Prepares the graph and writes it for `load` and the command. The nodes must be strings or ints.

        Only their names are saved, so `load` gives strings for all unless all are integers. Pickle keeps their types.
        """
        for node in self._nodes.list:
            if not isinstance(node, str | numbers.Integral):
                raise TypeError(f"only strings and ints can be saved as nodes, not {node!r}; pickle keeps any graph")
        self.prepare()
        self._graph.save(os.fspath(path), list(map(str, self._nodes.list)))

    def read_queries(self, path: FilePath) -> list[tuple[Any, Any]]:
        """The (start, goal) pairs of a file, for `routes`."""
        nodes = self._nodes.list
        return [(nodes[a], nodes[b]) for a, b in self._graph.read_queries(self._side_file(path), self._encoding)]

    def read_nodes(self, path: FilePath) -> list[Any]:
        """The nodes that a file lists, for `matrix` or `tour`."""
        return [self._nodes.list[number] for number in self._graph.read_nodes(self._side_file(path), self._encoding)]

    def cost(self, start: Hashable, end: Hashable) -> float:
        """Of the edge between two nodes; `inf` if it is closed, or there is none."""
        return self._graph.cost(self._nodes.number(start), self._nodes.number(end))

    def set_cost(self, start: Hashable, end: Hashable, cost: float) -> None:
        """Changes an edge, both ways if it is two-way; `math.inf` closes it. It waits for queries under way."""
        if not cost >= 0 or (isinstance(cost, numbers.Integral) and cost > 2**53):
            raise ValueError(f"a cost must be a number that is not negative, and an integer at most 2**53, not {cost}")
        if not self._graph.set_cost(self._nodes.number(start), self._nodes.number(end), cost):
            raise ValueError(f"the graph has no edge from {start!r} to {end!r}; make one that is closed at first")

    def route(self, start: Hashable, goal: Hashable, **options: Unpack[GraphOptions]) -> GraphRoute:
        """The cheapest route, between nodes or `any_of` them. Later queries get faster.

        The options are those of the `graph` command; `estimates` is a dict, a function or a file.
        """
        return self._find(start, goal, 0, False, options)

    def routes(self, pairs: Iterable[Sequence[Hashable]], **options: Unpack[GraphOptions]) -> list[GraphRoute]:
        """A route for each (start, goal), on all cores. Limits are for each."""
        refuse_trace(options)
        router, limits = self._routers.get(options, self._make_router)
        numbered = [(self._nodes.number(start), self._nodes.number(goal)) for start, goal in without_labels(pairs)]
        return [filled(GraphRoute, each) for each in router.find_all(numbered, limits)]

    def compare(
        self,
        start: Hashable,
        goal: Hashable,
        *,
        strategies: Strategies | None = None,
        **options: Unpack[GraphCompareOptions],
    ) -> Comparison:
        """As `orienteer.compare`. A strategy that names no heuristic has the `estimates`, or else the coordinates."""

        def solve(**chosen: Any) -> GraphRoute:
            if chosen["heuristic"] not in ("table", "auto"):
                chosen |= {"estimates": None, "admissible": None}
            return self.route(start, goal, threads=1, **chosen)

        plain = "table" if options.get("estimates") is not None else "distance" if self._coordinates else "none"
        if strategies is None:
            informed = "astar:landmarks" if plain == "none" else "greedy,astar,idastar"
            strategies = f"bfs,dfs,ids,ucs,bidirectional:none,{informed}"
        return run_comparison(solve, strategies, [plain], options)

    def k_shortest(self, start: Hashable, goal: Hashable, k: int, **options: Unpack[Limits]) -> GraphRoute:
        """The `k` cheapest paths that repeat no node, in `paths`."""
        return self._find(start, goal, _at_least_one(k), False, {**options, "heuristic": "none"})

    def all_paths(
        self, start: Hashable, goal: Hashable, max_paths: int = 1000, **options: Unpack[Limits]
    ) -> GraphRoute:
        """The paths of least cost, in `paths`."""
        return self._find(start, goal, _at_least_one(max_paths), True, options)

    def count_paths(self, start: Hashable, goal: Hashable, **limits: Unpack[Limits]) -> int:
        """How many paths have the least cost, without listing them."""
        router, rest = self._routers.get(limits, self._make_router)
        return as_integer(finished(router.count(self._nodes.numbers(start), self._nodes.numbers(goal), rest)))

    def distances(self, source: Hashable, **limits: Unpack[Limits]) -> DistanceMap[Any, Costs]:
        """From a node, or the nearest of `any_of` several, to every other; with `cost_limit`, to those within it."""
        return filled(DistanceMap, self._tree(source, False, limits))

    def distances_to(self, goal: Hashable, **limits: Unpack[Limits]) -> FlowField[Any, Costs]:
        """From every node to a goal, or the nearest of `any_of` several."""
        return filled(FlowField, self._tree(goal, True, limits))

    def matrix(
        self, sources: Iterable[Hashable], targets: Iterable[Hashable] | None = None, **limits: Unpack[ThreadedLimits]
    ) -> NDArray[numpy.float64]:
        """The cost from each source to each target, or to each source; `inf` where there is no route.

        Raises TimeoutError, MemoryError or RuntimeError if a limit other than `cost_limit` stops it.
        """
        rows = list(map(self._nodes.number, sources))
        columns = rows if targets is None else list(map(self._nodes.number, targets))
        return finished(self._graph.matrix(rows, columns, limits)).reshape(len(rows), len(columns))

    def tour(
        self,
        stops: Iterable[Hashable],
        *,
        open: bool = False,
        start: Hashable = None,
        end: Hashable = None,
        **limits: Unpack[ThreadedLimits],
    ) -> RoadTour:
        """The best round trip from the first stop, or after `time_limit` (default 10 s) the best so far.

        With `open` it does not return. `start` and `end` fix its ends, and imply that unless they are the same.
        """
        first, last = (None if node is None else self._nodes.number(node) for node in (start, end))
        fields = self._graph.tour(list(map(self._nodes.number, stops)), bool(open), first, last, limits)
        for name in ("stops", "path"):
            fields[name] = [self._nodes.list[number] for number in fields[name]]
        return filled(RoadTour, fields)

    def replanner(self, goal: Hashable) -> Replanner[GraphRoute]:
        """For one agent among several. With only one, `route` replans by itself when the goal stays the same."""
        router, goals = self._make_router({"algorithm": "dstar-lite"}), self._nodes.numbers(goal)
        return Replanner(
            lambda start, limits: filled(GraphRoute, router.find([self._nodes.number(start)], goals, 0, False, limits))
        )

    def _tree(self, end: Hashable, is_goal: bool, limits: Mapping[str, object]) -> dict[str, Any]:
        nodes = self._nodes
        fields = self._graph.distances(nodes.numbers(end), is_goal, limits)
        costs = Costs(fields["array"], nodes.list, nodes.number)
        return {**fields, "costs": costs, "_number_of": nodes.number, "_place_of": nodes.list.__getitem__}

    def _side_file(self, path: FilePath) -> str:
        if not self._nodes.from_file:
            raise TypeError("a file can go only with a graph that came from Graph.load")
        return existing(path)

    def _find(
        self, start: Hashable, goal: Hashable, several: int, only_optimal: bool, options: Mapping[str, object]
    ) -> GraphRoute:
        router, limits = self._routers.get(options, self._make_router)
        starts, goals = self._nodes.numbers(start), self._nodes.numbers(goal)
        return filled(GraphRoute, router.find(starts, goals, several, only_optimal, limits))

    def _make_router(self, options: dict[str, Any]) -> _core.GraphRoutes:
        if isinstance(options.get("estimates"), str | os.PathLike):
            options["estimates"] = self._graph.read_estimates(self._side_file(options["estimates"]), self._encoding)
        elif options.get("estimates") is not None:
            options["estimates"] = list(map(float, self._for_each_node(options["estimates"], "estimates")))
        options["coordinates"] = self._coordinates
        return _core.GraphRoutes(self._graph, self._nodes.list, options)

    def _for_each_node(self, table: Any, name: str) -> list[Any]:
        if callable(table):
            return [table(node) for node in self._nodes.list]
        if hasattr(table, "columns"):
            table = table.loc  # A DataFrame has a row for each node.
        try:
            return [table[node] for node in self._nodes.list]
        except LookupError as error:
            raise ValueError(f"{name} has nothing for a node: {error}") from None


def _at_least_one(count: int) -> int:
    if count < 1:
        raise ValueError(f"at least one path must be asked for, not {count}")
    return count
