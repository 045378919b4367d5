import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from . import _core
from ._arrays import without_labels
from ._comparison import CompareOptions, Comparison, Strategies, run_comparison
from ._kept import Kept, refuse_trace
from ._pickling import check_version, saved
from ._results import Guided, Outcome, filled
from ._types import Limits, SolverOptions

Start = Mapping[str, Any] | Iterable[Any] | str


class ProblemOptions(SolverOptions, total=False):
    without: str
    checkpoint: str


@dataclass(init=False, repr=False, kw_only=True)
class Plan(Guided):
    """The solution of a problem file."""

    actions: list[str]
    """One a step, as "flip(3)"."""
    path: list[dict[str, Any]] = field(repr=False)
    """The variables of each state, from the start to the goal."""
    algorithm: str
    heuristic: str
    derived: list[str] = field(repr=False)
    """What the solver worked out from the problem and used."""
    prepare_seconds: float = field(repr=False)

    def _note(self) -> str:
        if self.assumes_admissible and self.optimal_if_admissible:
            return "the cheapest if the heuristic never overestimates; say so with `admissible heuristic`"
        return ""


@dataclass(init=False, repr=False, kw_only=True)
class StateCount(Outcome):
    """The states that can be reached. It is false if a limit ended the count."""

    count: int
    depths: list[int]
    """How many are first reached after 0, 1, 2 and more steps."""
    derived: list[str] = field(repr=False)


class _Solvers(threading.local):
    def __init__(self) -> None:
        self.kept: Kept[_core.ProblemSolver] = Kept()


def _expression(value: Any) -> str:
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{', '.join(map(_expression, without_labels(value)))}]"
    return str(value)


def _flat(values: Any) -> Iterator[str]:
    if isinstance(values, Iterable) and not isinstance(values, str):
        for each in without_labels(values):
            yield from _flat(each)
    else:
        yield str(values)


class Problem:
    """A problem stated by its variables and operators. It is searched in C++, with no calls back into Python.

    Keyword arguments replace its constants: each is an integer, a list, a range, or an expression as a string.

    >>> jugs = Problem('''
    ...   const GOAL = 2
    ...   var litres: 0..9 = 0
    ...   operator pour(amount: [5, -3])
    ...     do litres = litres + amount
    ...   goal litres == GOAL
    ... ''', GOAL=4)
    >>> jugs.solve().actions
    ['pour(5)', 'pour(-3)', 'pour(5)', 'pour(-3)']
    >>> jugs.count().count
    10
    """

    def __init__(self, text: str, /, **constants: object) -> None:
        self._read(text, constants, "")

    @classmethod
    def load(cls, path: str | os.PathLike[str], /, **constants: object) -> Problem:
        """From a file in UTF-8."""
        problem = cls.__new__(cls)
        problem._read(Path(path).read_text(encoding="utf-8-sig"), constants, os.fspath(path))
        return problem

    def _read(self, text: str, constants: Mapping[str, object], name: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a problem is given as text; for a file, call Problem.load({text!r})")
        self._source = (text, {constant: _expression(value) for constant, value in constants.items()}, name)
        self._problem = _core.Problem(*self._source)
        self._solvers = _Solvers()

    def __repr__(self) -> str:
        return f"<Problem of {', '.join(self.start)}>"

    def __getstate__(self) -> dict[str, Any]:
        return saved(source=self._source)

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        self._read(*state["source"])

    @property
    def start(self) -> dict[str, Any]:
        """The variables, with the values that the file gives them."""
        return self._problem.start()

    def _text(self, start: Start | None) -> str | None:
        if isinstance(start, Mapping):
            values = self.start
            if unknown := [name for name in start if name not in values]:
                raise ValueError(f"there is no variable {unknown[0]!r}; the variables are {', '.join(values)}")
            for name, value in start.items():
                if len(list(_flat(value))) != len(list(_flat(values[name]))):
                    raise ValueError(f"the value of {name!r} should be like {values[name]!r}, not {value!r}")
            start = (values | dict(start)).values()
        return None if start is None else " ".join(_flat(start))

    def _solver(self, options: Mapping[str, object]) -> tuple[_core.ProblemSolver, dict[str, object]]:
        return self._solvers.kept.get(options, lambda chosen: _core.ProblemSolver(self._problem, chosen))

    def solve(self, start: Start | None = None, **options: Unpack[ProblemOptions]) -> Plan:
        """Finds a cheapest plan. What it derives is kept for later calls.

        Args:
            start: In place of the file's: a dict of the variables that differ, or all the values in their order.
            **options: Those of the `solve` command, such as `algorithm`, `heuristic`, `time_limit` and `trace`.
        """
        solver, limits = self._solver(options)
        return filled(Plan, solver.solve([self._text(start)], limits)[0])

    def solve_all(self, starts: Iterable[Start], **options: Unpack[ProblemOptions]) -> list[Plan]:
        """As `solve`, for each start. Limits are for each, and pattern databases are built sooner."""
        refuse_trace(options)
        solver, limits = self._solver(options)
        return [filled(Plan, each) for each in solver.solve(list(map(self._text, without_labels(starts))), limits)]

    def compare(
        self, start: Start | None = None, *, strategies: Strategies | None = None, **options: Unpack[CompareOptions]
    ) -> Comparison:
        """As `orienteer.compare`. A strategy that names no heuristic has the file's first."""
        own = self._problem.heuristics()
        if strategies is None:
            informed = ["greedy", *(f"astar:{name}" for name in own)] if own else []
            strategies = ["bfs", "dfs", "ids", "ucs", *informed, "astar:pdb", "auto"]
        solve = partial(self.solve, self._text(start), threads=1)
        return run_comparison(solve, strategies, own[:1] or ["auto"], options, blind=["bidirectional"])

    def count(self, start: Start | None = None, **limits: Unpack[Limits]) -> StateCount:
        """Counts the states that can be reached, whatever the goal."""
        solver, chosen = self._solver(limits)
        return filled(StateCount, solver.count(self._text(start), chosen))
