from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _core
from ._kept import Kept, refuse_trace
from ._results import Route, filled
from ._types import AnyOf, Limits, SolverOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class GraphOptions(SolverOptions, total=False):
    estimates: Mapping[Any, float] | Callable[[Any], float]


@dataclass(init=False, kw_only=True)
class GraphRoute(Route[Any]):
    """The path is a list of nodes."""

    paths: Sequence[tuple[float, list[Any]]] = field(default=(), repr=False)
    """If several were asked for: the cost and the nodes of each, cheapest first."""
    overestimate: tuple[Any, float, float] | None = field(default=None, repr=False)
    """The worst of the `estimates` that is too high: its node, itself and the true distance."""


class Graph:
    """Routes on a copy of a graph, whose nodes are anything hashable. Threads may share it.

    Args:
        edges: `(from, to, cost)` or `(from, to)` for each edge; a NetworkX graph; or a SciPy sparse matrix, in which
            each stored entry is an edge from its row to its column.
        directed: By default an edge list is two-way, a matrix one-way, and a NetworkX graph as it is.
        weight: The attribute that has a NetworkX edge's cost, which is 1 where it is missing.
        coordinates: (x, y) for each node, for a straight-line estimate that is scaled never to be too high.
    """

    def __init__(
        self,
        edges: Any,
        *,
        directed: bool | None = None,
        weight: str = "weight",
        coordinates: Mapping[Any, Sequence[float]] | Sequence[Sequence[float]] | None = None,
    ) -> None:
        self._numbers: dict[Hashable, int] = {}
        if hasattr(edges, "tocoo"):
            columns = self._read_matrix(edges)
            self._graph = _core.Graph(len(self._numbers), *columns, directed is None or bool(directed))
        elif hasattr(edges, "is_directed"):
            self._numbers = {node: number for number, node in enumerate(edges)}
            is_directed = edges.is_directed() if directed is None else bool(directed)
            self._graph = _core.Graph(self._numbers, edges.edges(data=weight, default=1), is_directed)
        elif isinstance(edges, Mapping | str) or hasattr(edges, "ndim"):
            raise TypeError(
                "give a list of edges, a NetworkX graph or a sparse matrix; for an array of edges, its tolist()"
            )
        else:
            self._graph = _core.Graph(self._numbers, iter(edges), bool(directed))
        self._nodes = list(self._numbers)
        self._coordinates = (
            None
            if coordinates is None
            else [(float(x), float(y)) for x, y in self._for_each_node(coordinates, "coordinates")]
        )
        self._routers: Kept[_core.GraphRoutes] = Kept()

    def route(self, start: Hashable, goal: Hashable, **options: Unpack[GraphOptions]) -> GraphRoute:
        """The cheapest route, between nodes or `any_of` them. Later queries get faster.

        The options are those of the `graph` command; `estimates` is a dict or a function.
        """
        return self._find(start, goal, 0, False, options)

    def routes(self, pairs: Iterable[Sequence[Hashable]], **options: Unpack[GraphOptions]) -> list[GraphRoute]:
        """A route for each (start, goal), on all cores. Limits are for each."""
        refuse_trace(options)
        router, limits = self._routers.get(options, self._make_router)
        numbered = [(self._number(start), self._number(goal)) for start, goal in pairs]
        return [filled(GraphRoute, each) for each in router.find_all(numbered, limits)]

    def k_shortest(self, start: Hashable, goal: Hashable, k: int, **options: Unpack[Limits]) -> GraphRoute:
        """The `k` cheapest paths that repeat no node, in `paths`."""
        return self._find(start, goal, _at_least_one(k), False, {**options, "heuristic": "none"})

    def all_paths(
        self, start: Hashable, goal: Hashable, max_paths: int = 1000, **options: Unpack[Limits]
    ) -> GraphRoute:
        """The paths of least cost, in `paths`."""
        return self._find(start, goal, _at_least_one(max_paths), True, options)

    def _find(
        self, start: Hashable, goal: Hashable, several: int, only_optimal: bool, options: Mapping[str, object]
    ) -> GraphRoute:
        router, limits = self._routers.get(options, self._make_router)
        starts, goals = (
            [self._number(node) for node in (end.states if isinstance(end, AnyOf) else [end])] for end in (start, goal)
        )
        return filled(GraphRoute, router.find(starts, goals, several, only_optimal, limits))

    def _make_router(self, options: dict[str, Any]) -> _core.GraphRoutes:
        if options.get("estimates") is not None:
            options["estimates"] = list(map(float, self._for_each_node(options["estimates"], "estimates")))
        options["coordinates"] = self._coordinates
        return _core.GraphRoutes(self._graph, self._nodes, options)

    def _number(self, node: Hashable) -> int:
        try:
            return self._numbers[node]
        except KeyError:
            raise ValueError(f"the graph has no node {node!r}") from None

    def _for_each_node(self, table: Any, name: str) -> list[Any]:
        if callable(table):
            return [table(node) for node in self._nodes]
        try:
            return [table[node] for node in self._nodes]
        except LookupError as error:
            raise ValueError(f"{name} has nothing for a node: {error}") from None

    def _read_matrix(self, matrix: Any) -> tuple[Any, Any, Any]:
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"the matrix must be square; its shape is {matrix.shape}")
        self._numbers = {node: node for node in range(matrix.shape[0])}
        entries = matrix.tocsr().tocoo()  # Repeated entries add up, as they do in SciPy.
        costs = entries.data.astype(float)
        for at in (~((costs >= 0) & (costs < math.inf))).nonzero()[0]:
            raise ValueError(
                f"a cost must be finite and not negative; entry ({entries.row[at]}, {entries.col[at]}) is {costs[at]}"
            )
        return entries.row.astype("uint32"), entries.col.astype("uint32"), costs


def _at_least_one(count: int) -> int:
    if count < 1:
        raise ValueError(f"at least one path must be asked for, not {count}")
    return count
