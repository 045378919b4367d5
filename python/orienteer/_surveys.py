"""What looks at more than one path. The arguments are those of `astar`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic

from . import _core
from ._results import Outcome, filled
from ._types import Goal, Heuristic, S, Start, Successors, SurveyOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(init=False, kw_only=True)
class OptimalPaths(Outcome, Generic[S]):
    """Iterate over it, once, for the paths. After a limit there are none, since the list could not be whole."""

    _paths: _core.OptimalPaths = field(repr=False)

    def __iter__(self) -> Iterator[list[S]]:
        while (path := self._paths.next()) is not None:
            yield path


def all_optimal_paths(
    start: Start[S],
    successors: Successors[S],
    goal: Goal[S],
    heuristic: Heuristic[S] | None = None,
    **options: Unpack[SurveyOptions],
) -> OptimalPaths[S]:
    """Every cheapest path that repeats no state, each made when it is asked for."""
    paths = _core.OptimalPaths(start, successors, goal, heuristic, options)
    return filled(OptimalPaths, {**paths.outcome(), "_paths": paths})


@dataclass(init=False, kw_only=True)
class Distances(Outcome, Generic[S]):
    """It is solved if it has every state within the `cost_limit`."""

    costs: dict[S, float]
    """Nearest first."""


def distances(start: Start[S], successors: Successors[S], **options: Unpack[SurveyOptions]) -> Distances[S]:
    """The cheapest cost to each state, as far as the limits allow."""
    return filled(Distances, _core.distances(start, successors, options))


@dataclass(init=False, kw_only=True)
class HeuristicReport(Generic[S]):
    """A verdict is None if no fault was found but not every state was checked."""

    admissible: bool | None
    consistent: bool | None
    overestimate: tuple[S, float, float] | None
    """A state, its estimate, and the lower cost at which it reaches a goal."""
    drop: tuple[S, S, float, float, float] | None
    """Two states, their estimates, and the cost of the step, which is less than the difference."""
    complete: bool
    states: int


def check_heuristic(
    start: Start[S], successors: Successors[S], goal: Goal[S], heuristic: Heuristic[S], **options: Unpack[SurveyOptions]
) -> HeuristicReport[S]:
    """Checks up to `node_limit` states (default 1,000,000), and if there are more, samples beyond them."""
    fields = _core.check_heuristic(start, successors, goal, heuristic, options)
    faultless = True if fields["complete"] else None
    fields["admissible"] = False if fields.setdefault("overestimate", None) else faultless
    fields["consistent"] = False if fields.setdefault("drop", None) else faultless
    return filled(HeuristicReport, fields)
