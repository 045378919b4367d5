import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import orienteer
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/problems"


def example(name, **constants):
    return orienteer.Problem.load(EXAMPLES / f"{name}.problem", **constants)


def test_constants_plans_and_counts():
    problem = example("missionaries", N=5, SEATS=3)
    plan = problem.solve()
    assert (plan.cost, plan.optimal, len(plan.actions)) == (11, True, 11)
    assert (plan.path[0], plan.path[-1]) == (problem.start, {"m": 0, "c": 0, "boat": "far"})
    assert pickle.loads(pickle.dumps(problem)).count().count == 28
    unsolvable = example("missionaries", N=4).solve()
    assert (unsolvable.status, unsolvable.cost, bool(unsolvable)) == ("unsolvable", None, False)


def test_a_pickle_of_version_1():
    stored = (Path(__file__).parent / "stored/problem-version-1.pickle").read_bytes()
    assert pickle.loads(stored).solve().cost == 11


def test_a_start_in_any_form():
    problem = example("eight-puzzle")
    rows = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]
    starts = [rows, numpy.array(rows), {"board": rows}, "2 8 3 1 6 4 7 0 5"]
    assert [plan.cost for plan in problem.solve_all(starts)] == [5] * 4
    with ThreadPoolExecutor(2) as pool:
        assert [plan.cost for plan in pool.map(problem.solve, starts)] == [5] * 4


def test_options_and_limits():
    problem = example("eight-puzzle")
    guided = problem.solve(heuristic="P3S", trace=True)
    assert (guided.cost, guided.optimal, guided.trace.steps[0]["h"]) == (18, False, 60)
    assert problem.solve(node_limit=3).stopped == "nodes"
    assert not problem.count(node_limit=3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: orienteer.Problem("var x: 0..1 = y"), "line 1, column 15"),
        (lambda: example("hanoi", DISKS=4), "did you mean 'DISCS'"),
        (lambda: example("jugs").solve({"large": 1}), "the variables are big, small"),
        (lambda: example("jugs").solve([9, 0]), "not in the domain of 'big'"),
        (lambda: example("jugs").solve(heuristic="h"), "not one of auto, none, pdb"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises(ValueError, match=message):
        call()
