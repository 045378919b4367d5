import random
from pathlib import Path

import pytest

TREE = Path(__file__).resolve().parents[2] / "examples/game-tree.txt"
LINES = [
    [(column + step * across, row + step * up) for step in range(4)]
    for column in range(7)
    for row in range(6)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
]


@pytest.mark.parametrize(
    "text",
    [
        TREE.read_text(),
        "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
        "\ufeffFigure 2\r\n(\r\n (3 12 8)\r\n （2，4，6）\r\n (14 5 +2))",
        "B: 3, 12, x\nx = 8\nA → B, C, D\nC: 2 4 6 # cut\nD: 14 5 2",
    ],
)
def test_a_typed_tree(orienteer, text):
    [run] = orienteer.json("game", "tree", "-", text=text)
    assert (run["score"], run["path"], run["cut"], run["leaves"]) == (3, ["A", "B", "B.1"], ["C.2", "C.3"], 7)


def test_trees_in_other_ways(orienteer):
    assert "C (MIN) <= 2\n    C.1 = 2\n    C.2: cut" in orienteer.text("game", "tree", TREE)
    assert "D (MIN) = 2" in orienteer.text("game", "tree", TREE)
    assert orienteer.json("game", "tree", TREE, "--algorithm", "minimax")[0]["cut"] == []
    [run] = orienteer.json("game", "tree", TREE, "--min-first", "--trace")
    assert (run["value"], run["move"], run["cut"], run["steps"][-1]["beta"]) == (6, "C", ["D.2", "D.3"], 6)
    assert orienteer.json("game", "tree", "-", text="[" * 10_000 + "1" + "]" * 10_000)[0]["score"] == 1
    for text, cause in [
        ("[[1, 2],\n[3", ":2: a bracket"),
        ("A -> B\nB -> A", "below itself"),
        ("A -> B 1", "'B' has no children and no value"),
        ("A -> 1\nB -> 2", ":2: 'B' is not below the root"),
    ]:
        assert cause in orienteer.error("game", "tree", "-", text=text)


def test_tictactoe(orienteer):
    runs = orienteer.json("game", "tictactoe", "XO.......", "--compare")
    assert {(run["cost"], run["optimal"]) for run in runs} == {(1, True)}
    assert orienteer.json("game", "tictactoe")[0]["score"] == 0
    assert orienteer.json("game", "tictactoe", "--depth-limit", 2, "--algorithm", "minimax")[0]["move"] == 5
    runs = orienteer.json("game", "tictactoe", "-", text="Boards\nxx./oo./... 1\nX|O|.\n-+-+-\n.|X|.\n-+-+-\n.|.|.")
    assert [(run["score"], run["move"]) for run in runs] == [(1, 3), (-1, 9)]
    assert "finished: X has three" in orienteer.error("game", "tictactoe", "XXXOO....")
    assert "illegal: X has had too many" in orienteer.error("game", "tictactoe", "XX.......")


def late_position(generator, length):
    """Random play that avoids making four."""
    while True:
        moves, stones = "", [set(), set()]
        for turn in range(length):
            cells = [(column, moves.count(str(column + 1))) for column in generator.sample(range(7), 7)]
            own = stones[turn % 2]
            quiet = (c for c in cells if c[1] < 6 and not any(set(line) <= own | {c} for line in LINES if c in line))
            if (cell := next(quiet, None)) is None:
                break
            own.add(cell)
            moves += str(cell[0] + 1)
        else:
            return moves


def test_connect_four_agrees_with_plain_alpha_beta(orienteer):
    generator = random.Random(4)
    text = "\n".join(late_position(generator, 31 + number % 6) for number in range(60))
    scores = [
        [run["score"] for run in orienteer.json("game", "connect4", "-", "--algorithm", method, text=text)]
        for method in ("alpha-beta", "auto", "deepening")
    ]
    assert scores[0] == scores[1] == scores[2]


def test_connect_four_faults_and_limits(orienteer):
    assert "score 18, X wins in 1 move. Best move: column 1" in orienteer.text("game", "connect4", "121212")
    assert "finished: X has four" in orienteer.error("game", "connect4", "1212121")
    assert "illegal: the game was won before move 8" in orienteer.error("game", "connect4", "12121212")
    assert "illegal: move 2 is not a column" in orienteer.error("game", "connect4", "18")
    assert ":2: the position '1111111' is illegal" in orienteer.error("game", "connect4", "-", text="44\n1111111")
    [hurried] = orienteer.json("game", "connect4", "--node-limit", 2000)
    assert (hurried["status"], hurried["stopped"], hurried["score"]) == ("solved", "nodes", None)
    assert hurried["lower_bound"] <= 1 <= hurried["upper_bound"]
    assert orienteer.json("game", "connect4", "--time-limit", 0, status=3)[0]["stopped"] == "time"


@pytest.mark.parametrize(("name", "count"), [("L3_R1", 1000), ("L2_R1", 1000), ("L2_R2", 100), ("L1_R1", 200)])
def test_published_scores_and_the_moves_that_get_them(orienteer, data, name, count):
    lines = (data / f"connect4/Test_{name}").read_text().splitlines()[:count]
    runs = orienteer.json("game", "connect4", "-", text="\n".join(lines))
    assert [run["score"] for run in runs] == [int(line.split()[1]) for line in lines]
    open_runs = [run for run in runs if run["score"] < (43 - len(run["position"])) // 2 and len(run["position"]) < 41]
    replies = orienteer.json("game", "connect4", "-", text="\n".join(f"{r['position']}{r['move']}" for r in open_runs))
    assert [-run["score"] for run in replies] == [run["score"] for run in open_runs]
