import itertools

import orienteer
import pytest


@pytest.mark.parametrize("inference", ["auto", "none", "forward-checking", "arc-consistency"])
def test_constraints_against_brute_force(inference):
    domains = {"a": "xyz", "b": "xyz", "c": ["x", None, 2.5], "d": range(3)}

    def rule(a, c, d):
        return a != c or d == 1

    model = orienteer.Constraints(domains)
    model.all_different("ab")
    model.require(rule, "a", "c", "d")
    expected = {(a, b, c, d) for a, b, c, d in itertools.product(*domains.values()) if a != b and rule(a, c, d)}
    found = model.solve_all(inference=inference)
    assert ({tuple(each.values()) for each in found.solutions}, found.count, found.complete) == (
        expected,
        len(expected),
        True,
    )
    assert tuple(model.min_conflicts().solution.values()) in expected
    assert len(model.solve_all(2).solutions) == 2


def test_queens():
    model = orienteer.Constraints(dict.fromkeys(range(8), range(8)))
    for slope in (-1, 0, 1):
        model.all_different(range(8), [slope * row for row in range(8)])
    assert model.count().count == 92
    assert "0=0" in str(model.solve(trace=True).trace)
    with pytest.raises(ValueError, match="no variable 9"):
        model.all_different([0, 9])
    model.require(lambda a, b: 1 / 0, 0, 1)
    with pytest.raises(ZeroDivisionError):
        model.solve()


def test_and_or():
    ways = {
        "top": [(["a", "b"], 1, "split"), (["c"], 1)],
        "a": [(["done"], 3)],
        "b": [(["done"], 3)],
        "c": [(["top"], 0), (["done"], 5)],
    }
    assert orienteer.ao_star("top", ways.get, "done").cost == 6
    best = orienteer.ao_star("top", ways.get, "done", combine="max")
    assert (best.optimal, best.solution["top"]) == (True, orienteer.Reduction(["a", "b"], 4, "split"))
    assert orienteer.problem_reduction("top", ways.get, "done", depth_first=True)
    assert orienteer.ao_star("top", lambda state: ways.get(state, []), "never").status == "unsolvable"


@pytest.mark.parametrize("strategy", [orienteer.minimax, orienteer.alpha_beta, orienteer.best_move])
def test_a_game_of_taking_sticks(strategy):
    def moves(sticks):
        return [(sticks - taken, taken) for taken in (1, 2, 3) if taken <= sticks]

    def outcome(sticks):
        return -1 if sticks == 0 else None

    for sticks in range(1, 11):
        result = strategy(sticks, moves, outcome)
        assert (result.score, result.optimal) == (1 if sticks % 4 else -1, True)
        assert sticks % 4 in (0, result.move)
    guess = strategy(100, moves, outcome, depth=2, evaluate=lambda _: 0.25)
    assert (guess.score, guess.optimal, guess.depth) == (0.25, False, 2)
    assert strategy(4, moves, outcome, player=lambda _: "alone").score == -1
