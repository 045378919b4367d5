from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _core
from ._results import Solved, filled
from ._types import SolverOptions

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack


@dataclass(init=False, kw_only=True)
class Tour(Solved):
    """There is always one, however soon a limit ends the work."""

    tour: list[int]
    """Each city's index once, from 0. The cost includes the way back."""


def solve_tsp(
    points: ArrayLike | None = None,
    *,
    matrix: ArrayLike | None = None,
    metric: Literal["euclidean", "rounded", "great-circle"] | None = None,
    seed: int = 0,
    **options: Unpack[SolverOptions],
) -> Tour:
    """The shortest round trip, or after `time_limit` (default 10 s) the best so far with a lower bound.

    Args:
        points: A row of 2 or 3 coordinates for each city.
        matrix: In place of points, the distance from each city to each, which need not be symmetric.
        metric: "rounded" is TSPLIB's EUC_2D. "great-circle" takes (latitude, longitude), and gives kilometres.
        seed: Of the local search.
        **options: Those of the `tsp` command.
    """
    import numpy

    if (points is None) == (matrix is None) or (matrix is not None and metric is not None):
        raise TypeError("give either points, with a metric if you like, or a matrix")
    rows = numpy.ascontiguousarray(points if matrix is None else matrix, dtype=float)
    if rows.ndim != 2:
        raise ValueError(f"give a row for each city; the shape is {rows.shape}")
    return filled(Tour, _core.tour(rows, {**options, "metric": metric if matrix is None else "matrix", "seed": seed}))
