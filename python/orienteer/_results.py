"""What the functions return. Attributes have the names of the command's JSON."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from ._trace import Trace
from ._types import S

R = TypeVar("R")


def filled(kind: type[R], fields: dict[str, Any]) -> R:
    """Several times quicker than calling `kind`, which would take longer than a small search."""
    made = kind.__new__(kind)
    made.__dict__ = fields
    return made


@dataclass(init=False, kw_only=True)
class Outcome:
    """How a search ended. It is true if the status is "solved"."""

    status: Literal["solved", "unsolvable", "limit", "interrupted"]
    stopped: str | None
    """What cut it short: "time", "nodes", "memory", "cost", "depth", "beam" or "interrupt"."""
    expanded: int
    generated: int
    stored: int = field(repr=False)
    """The most nodes held at once."""
    seconds: float = field(repr=False)
    trace: Trace | None = field(default=None, repr=False)
    """With `trace=True`."""

    def __bool__(self) -> bool:
        return self.status == "solved"


@dataclass(init=False, kw_only=True)
class Priced(Outcome):
    cost: float | None
    optimal: bool
    """It is proved that nothing is cheaper."""
    lower_bound: float | None
    """None if there is no solution."""


@dataclass(init=False, kw_only=True)
class Result(Priced, Generic[S]):
    """A search for a path. The cost is an int if every step's was."""

    path: list[S]
    """From the start to the goal, or empty."""
    actions: list[Any] = field(repr=False)
    """One a step if successors give (next, cost, action), and otherwise empty."""
    partial_path: list[S] = field(repr=False)
    """With no path: the way to the state with the least estimate."""
    assumes_admissible: bool = field(repr=False)
    """What is proved holds only if the heuristic never overestimates."""
    reopened: int = field(repr=False)


@dataclass(init=False, kw_only=True)
class Solved(Priced):
    """From a ready-made solver, which says what it ran."""

    algorithm: str
    heuristic: str
    prepare_seconds: float = field(default=0, repr=False)


@dataclass(init=False, kw_only=True)
class Route(Solved, Generic[S]):
    """On a graph or a grid."""

    path: list[S]
    partial_path: list[S] = field(repr=False)
