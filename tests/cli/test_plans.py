import itertools
import random
from pathlib import Path

import pytest

TRIP = Path(__file__).resolve().parents[2] / "examples/and-or.txt"


def solve(orienteer, text, *arguments, **options):
    return orienteer.json("and-or", "-", *arguments, text=text, **options)[0]


def test_and_or_example(orienteer):
    [best] = orienteer.json("and-or", TRIP, "--trace")
    assert (best["cost"], best["optimal"], best["solution"][0]["parts"]) == (9, True, ["flight", "hotel"])
    assert best["steps"][0]["state"] == "trip"
    assert orienteer.json("and-or", TRIP, "--cost", "max")[0]["cost"] == 5
    assert [run["status"] for run in orienteer.json("and-or", TRIP, "--compare")] == ["solved"] * 3
    assert "cruise: unsolvable" in orienteer.text("and-or", TRIP, "--from", "cruise", status=1)


@pytest.mark.parametrize(
    "text",
    [
        "A -> B(2) + C(3) | D(9)\ngoal: B, C, D",
        "\ufeffHomework 3: graphs\r\n\r\nGoals = B C D\r\nA => D : 9\r\nA->B AND C:5 # both\r\nh(A) = 1, h(B) = 0",
        "甲 → 乙（2） 与 丙（3） 或 丁（9）\n目标：乙、丙、丁",
        'start: "a b"\nx -> y\n"a b" -> x(0) & y(4) | "a b"(0)\nsolved: y',
    ],
)
def test_and_or_forms(orienteer, text):
    assert solve(orienteer, text)["cost"] == 5


def test_and_or_claims_and_faults(orienteer):
    misled = solve(orienteer, "A -> B | C(5)\nB -> C\ngoal: C\nh: B = 9")
    assert (misled["cost"], misled["optimal"], misled["lower_bound"]) == (5, False, 2)
    for method in ("aostar", "bfs", "dfs"):
        assert solve(orienteer, "A -> B + C\nB -> A\ngoal: C", "--algorithm", method, status=1)["cost"] is None
    for text, cause in [
        ("A -> B C\ngoal: B", ":1: expected '+' for AND"),
        ("A -> B\ngoal: b", ":2: 'b' is in no line"),
        ("A -> B(-1)\ngoal: B", ":1: an edge's cost must be"),
        ("A -> B", "'goal: C, D'"),
    ]:
        assert cause in orienteer.error("and-or", "-", text=text)


def after_moves(start, moves):
    pegs = list(map(int, start))
    for disc, source, target in moves:
        assert pegs[disc - 1] == source
        assert not {source, target} & set(pegs[: disc - 1])
        pegs[disc - 1] = target
    return "".join(map(str, pegs))


def test_hanoi_cases(orienteer):
    text = orienteer.text("hanoi", 2, "--to", 2, "--to", 3, "--algorithm", "bfs")
    assert "9 states, 12 operators" in text
    assert "3 moves, the fewest" in text
    parts = [line.strip() for line in orienteer.text("hanoi", 3, "--reduction").splitlines() if line[:3] == "  d"]
    assert parts == ["discs 1-2 from 1 to 2: 3 moves", "disc 3 from 1 to 3", "discs 1-2 from 2 to 3: 3 moves"]
    [four] = orienteer.json("hanoi", 10, "--pegs", 4)
    assert (four["cost"], four["optimal"], after_moves("1" * 10, four["moves"])) == (49, True, "4" * 10)
    assert orienteer.json("hanoi", 60)[0]["cost"] == 2**60 - 1
    assert not orienteer.json("hanoi", 7, "--pegs", 5, "--reduction")[0]["optimal"]
    assert "not a peg" in orienteer.error("hanoi", 3, "--from", "124")


def test_hanoi_goes_on_by_reduction_when_memory_is_full(orienteer):
    start = "12341234123"
    puzzle = ("hanoi", len(start), "--pegs", 4, "--from", start, "--to", 1)
    [shortest] = orienteer.json(*puzzle)
    [found] = orienteer.json(*puzzle, "--memory-limit", "1M")
    assert (found["algorithm"], found["stopped"], found["optimal"]) == ("reduction", "memory", False)
    assert after_moves(start, found["moves"]) == "1" * len(start)
    assert 0 < found["lower_bound"] <= shortest["cost"] <= found["cost"]


@pytest.mark.parametrize("seed", range(12))
def test_reduction_agrees_with_search(orienteer, seed):
    generator = random.Random(seed)
    pegs = 4 if seed % 4 == 0 else 3
    start, *goals = ("".join(generator.choices("1234"[:pegs], k=4)) for _ in range(2 + seed % 2))
    puzzle = ("hanoi", 4, "--pegs", pegs, "--from", start, *(f"--to={goal}" for goal in goals))
    [reduced] = orienteer.json(*puzzle, "--reduction")
    [searched] = orienteer.json(*puzzle, "--algorithm", ("bfs", "astar", "bidirectional")[seed % 3])
    assert all(after_moves(start, run["moves"]) in goals for run in (reduced, searched))
    assert searched["optimal"]
    assert reduced["cost"] == searched["cost"] or (pegs == 4 and not reduced["optimal"])


def outcomes(at, dirt, action, erratic):
    if action != "Suck":
        return {(min(max(at + {"Left": -1, "Right": 1, None: 0}[action], 0), len(dirt) - 1), dirt)}
    cleaned = [{at}, {at, at - 1}, {at, at + 1}] if erratic and dirt[at] == "D" else [{at}]
    results = {"".join("C" if square in each else mark for square, mark in enumerate(dirt)) for each in cleaned}
    if erratic and dirt[at] == "C":
        results.add(dirt[:at] + "D" + dirt[at + 1 :])
    return {(at, each) for each in results}


@pytest.mark.parametrize("world", ["--sensorless", "--erratic", "--local", "--local --erratic", ""])
@pytest.mark.parametrize("squares", [2, 4])
def test_a_vacuum_plan_holds_for_every_outcome(orienteer, world, squares):
    [run] = orienteer.json("vacuum", "--at", "?", "--dirt", "?" * squares, *world.split())
    plan = run.get("plan") or [*({"action": each, "next": at + 1} for at, each in enumerate(run["actions"])), {}]

    def longest(step, at, dirt):
        if not step:
            assert "D" not in dirt
            return 0
        lengths = []
        for where, left in outcomes(at, dirt, step.get("action"), "erratic" in world):
            seen = {"D": "dirty", "C": "clean"}[left[where]] if "local" in world else left
            following = step["next"] if "next" in step else step["if"][f"{where + 1}:{seen}"]
            lengths.append(longest(plan[following], where, left))
        return ("action" in step) + max(lengths)

    starts = itertools.product(range(squares), map("".join, itertools.product("DC", repeat=squares)))
    assert max(longest(plan[0], *start) for start in starts) == run["cost"]


def test_vacuum_cases(orienteer):
    assert {run["cost"] for run in orienteer.json("vacuum", "--sensorless", "--compare", "bfs,ids,astar")} == {4}
    assert "Suck\n  if 1:CD then Right, Suck\n  if 1:CC then stop" in orienteer.text("vacuum", "--erratic")
    assert "No plan is sure" in orienteer.text("vacuum", "--erratic", "--sensorless", status=1)
    assert "AO*" in orienteer.error("vacuum", "--erratic", "--algorithm", "bfs")
