"""`orienteer solve`: known answers, the language, its messages and its limits."""

import os
import random
import shutil
from pathlib import Path

import pytest
from ranks import Ranks

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/problems"
FIXTURE = ROOT / "tests/samples/checkpoint/problem-version-1.checkpoint"
COUNTER = "var x: 0..9 = 0\noperator up\n  do x = x + 1\n"
PANCAKES = """
var size[9]: 0..8 = [1, 3, 5, 7, 0, 2, 8, 4, 6]
operator flip(count: 2..9)
  do size[place] = size[count - 1 - place] for place in 0..count - 1
goal size == 0..8
"""


def example(name):
    return ["solve", EXAMPLES / f"{name.split()[0]}.problem", *name.split()[1:]]


def solve(orienteer, text, *arguments, **options):
    [result] = orienteer.json("solve", "-", *arguments, text=text, **options)
    return result


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("jugs", 6),
        ("missionaries", 11),
        ("missionaries --set N=4", None),
        ("missionaries --set N=5 --set SEATS=3", 11),
        ("farmer", 7),
        ("monkey", 4),
        ("hanoi", 7),
        ("hanoi --set DISCS=5 --set PEGS=4", 13),
        ("hanoi --algorithm bidirectional", 7),
        ("sliding-blocks", 14),
        ("eight-puzzle", 18),
        ("eight-puzzle --set START=[1,2,6,4,0,8,7,5,3]", None),
        ("klotski", 116),
        ("rush-hour", 8),
        ("pancakes --set HEIGHT=8", 8),
        ("pocket-cube", 9),
        ("rubiks-cube", 10),
    ],
)
def test_examples(orienteer, name, cost):
    [result] = orienteer.json(*example(name), status=int(cost is None))
    assert (result["cost"], result["optimal"]) == (cost, cost is not None)


@pytest.mark.parametrize(
    ("name", "count"),
    [("missionaries", 16), ("missionaries --set N=4", 11), ("hanoi --set DISCS=5 --set PEGS=4", 1024)],
)
def test_counts(orienteer, name, count):
    [result] = orienteer.json(*example(name), "--count")
    assert (result["count"], sum(result["depths"]), result["complete"]) == (count, count, True)


@pytest.mark.parametrize("seed", range(8))
def test_counting_by_move_tables_agrees_with_storing(orienteer, seed):
    rng = random.Random(seed)
    text = "var place[5]: 0..4 = 0..4\nvar twist[3]: 0..2 = [0, 1, 1]\nvar lamp: 0..1 = 0\nvar idle: 7..7 = 7\n"
    for name in "abc":
        text += f"""
            const FROM_{name} = {rng.sample(range(5), 5)}
            operator {name}
              when place[{rng.randrange(5)}] != {rng.randrange(5)} and lamp >= {int(name == "c")}
              do place[i] = place[FROM_{name}[i]] for i in 0..4
              do twist[i] = (twist[(i + 1) % 3] + i * {rng.randrange(3)} + 1) % 3 for i in 0..2
              do lamp = {rng.choice(["1 - lamp", "1"])}
        """
    indexed, stored = (solve(orienteer, text, "--count", *options) for options in ([], ["--without", "index"]))
    assert (indexed["depths"], indexed["generated"]) == (stored["depths"], stored["generated"])
    # Without move tables, the index would have room for all 168,750 ways to fill the variables.
    [size] = [int(line.split()[-2]) for line in indexed["derived"] if "dense index" in line]
    assert indexed["count"] <= size <= 120 * 27 * 2


def test_a_count_that_is_cut_short_says_so(orienteer):
    [result] = orienteer.json(*example("pocket-cube"), "--count", "--node-limit", 3000, status=3)
    assert (result["depths"][:5], result["complete"]) == ([1, 9, 54, 321, 1847], False)


def test_only_an_admissible_heuristic_proves_anything(orienteer):
    text = f"{COUNTER}operator jump\n when x == 0\n do x = 2\n cost 3\ngoal x == 2\nheuristic h = 10 * (x == 1)\n"
    named, automatic = solve(orienteer, text, "--heuristic", "h"), solve(orienteer, text)
    assert [(each["cost"], each["optimal"]) for each in (named, automatic)] == [(3, False), (2, True)]


def test_all_optimal_plans(orienteer):
    [result] = orienteer.json(*example("missionaries"), "--all-paths")
    assert len({tuple(plan["actions"]) for plan in result["paths"]}) == 4
    assert result["path"][-1] == {"m": 0, "c": 0, "boat": "far"}


def test_idastar_takes_over_when_memory_runs_out(orienteer):
    [result] = orienteer.json(*example("pocket-cube"), "--without", "blocks", "--memory-limit", "200K")
    assert (result["cost"], result["optimal"], result["algorithm"]) == (9, True, "idastar")


@pytest.mark.parametrize(
    ("variables", "blank", "effects"),
    [
        ("var at: 0..8 = 4", "at", "do at = at + 3 * down + right"),
        ("var r: 0..2 = 1\nvar c: 0..2 = 1", "(3 * r + c)", "do r = r + down\ndo c = c + right"),
    ],
)
def test_a_variable_for_the_blank_still_allows_databases(orienteer, variables, blank, effects):
    text = f"""
        var board[9]: 0..8 = [2, 1, 6, 4, 0, 8, 7, 5, 3]
        {variables}
        operator slide(down: -1..1, right: -1..1)
          when abs(down) + abs(right) == 1 and 0 <= {blank} // 3 + down < 3 and 0 <= {blank} % 3 + right < 3
          do board[{blank}] = board[{blank} + 3 * down + right]
          do board[{blank} + 3 * down + right] = 0
          {effects}
        goal board == [1, 2, 3, 8, 0, 4, 7, 6, 5]
    """
    result = solve(orienteer, text, "--heuristic", "pdb", "--algorithm", "idastar")
    assert (result["cost"], "a vector kernel" in result["derived"], result["expanded"] < 300) == (18, True, True)


def test_chinese_names_and_full_width_punctuation(orienteer):
    text = "var 船：{此岸，彼岸} = 此岸\noperator 渡（去：{此岸，彼岸}）\n  do 船 ＝ 去\ngoal 船 ＝＝ 彼岸\n"
    assert solve(orienteer, text)["actions"] == ["渡(彼岸)"]


def test_assignments_read_the_old_state_and_the_later_one_wins(orienteer):
    text = "var a[2]: 0..9 = [1, 2]\noperator o\n do a[0] = 7\n do a[0] = a[1]\n do a[1] = a[0]\ngoal a[1] == 1"
    assert solve(orienteer, text)["path"] == [{"a": [1, 2]}, {"a": [2, 1]}]


def test_starts_as_a_spreadsheet_saves_them(orienteer):
    starts = orienteer.file("s.csv", "\ufeffm,c,boat\r\n3,3,near\r\n\r\n1,1,near\r\n")
    assert [each["cost"] for each in orienteer.json(*example("missionaries"), "--starts", starts)] == [11, 1]
    errors = orienteer.error(*example("missionaries"), "--starts", orienteer.file("s", "3 3 near\n3 4 near\n"))
    assert "s:2: '4' is not in the domain of 'c', which is 0..3" in errors
    for text, cause in [("c,m,boat\n3,2,near", "in the order"), ("#N/A,3,near\n1,1,near", "a formula has failed")]:
        assert cause in orienteer.error(*example("missionaries"), "--starts", orienteer.file("s", text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("var litres: 0..4 = 0\ngoal liters == 2", ":2:6: 'liters' is not defined; did you mean 'litres'?"),
        (f"{COUNTER}gaol x == 2", "did you mean 'goal'?"),
        (f"{COUNTER}goal x = 2", ":4:8"),
        (f"{COUNTER}goal (x == 2", ":4:6: this bracket is never closed"),
        (f"{COUNTER}goal x / 2 == 1", "//"),
        (COUNTER, "no goal line"),
        ("var x: 0..4 = 5", "the start value is outside the domain"),
        ("var a[3]: 0..4 = [1, 2]", "'a' has 3 elements, but this list has 2"),
        ("var s: {on, off} = on\ngoal s + 1 == 2", "symbols have only == and !="),
        (f"{COUNTER}  when 6 // (3 - x) > 0\ngoal x == 9", "x=3"),
        (f"{COUNTER}  when [1, 1][x]\ngoal x == 9", "x=2"),
        (f"{COUNTER}  cost 1 - x\ngoal x == 9", "x=2"),
        (f"{COUNTER}  when x * 4000000000000000000 >= 0\ngoal x == 9", "x=3"),
        ("var a[5000]: 0..1 = [0] * 5000", "up to 4096 variables"),
        (f"{COUNTER}operator o(a: 0..999, b: 0..999)\n do x = (a + b) % 9", "up to 100000 operators"),
        (f"{COUNTER}goal {'(' * 1000}x{')' * 1000}", "nested up to 200 deep"),
        (f"{COUNTER}goal sum(x for i in 0..10000000000) == 1", "too large"),
    ],
    ids=lambda value: value[-30:],
)
def test_mistakes(orienteer, text, message):
    assert message in "".join(orienteer.run("solve", "-", text=text, status=2))


@pytest.mark.skipif("ORIENTEER_SANITIZED" in os.environ, reason="its blind search would take minutes")
def test_version_1_still_resumes(orienteer):
    shutil.copy(FIXTURE, orienteer.directory / "c")
    arguments = (PANCAKES, "--heuristic", "none", "--algorithm", "idastar", "--checkpoint", "c")
    begun = solve(orienteer, *arguments, "--node-limit", 0, status=3)
    assert begun["lower_bound"] == 7
    assert solve(orienteer, *arguments)["cost"] == solve(orienteer, PANCAKES)["cost"]
    assert "other instances" in "".join(orienteer.run(*example("jugs"), *arguments[1:], status=2))


def test_ranks_share_a_search(orienteer):
    [result] = Ranks(orienteer, 2).json(*example("pocket-cube"), "--algorithm", "idastar", "--threads", 1)
    assert (result["cost"], result["optimal"]) == (9, True)


def test_traces_pictures_and_checks(orienteer):
    [traced] = orienteer.json(*example("missionaries"), "--trace", "--draw", "search.dot")
    assert (traced["heuristic"], traced["steps"][0]["h"]) == ("people", 6)
    assert "m=3 c=3 boat=near" in (orienteer.directory / "search.dot").read_text()
    assert "Admissible: no" in orienteer.text(*example("missionaries"), "--check-heuristic", status=(0, 1))
    assert "astar      pairs" in orienteer.text(*example("sliding-blocks"), "--compare")
