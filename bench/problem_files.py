"""Problem files with no heuristic written: one thread, the whole process, and an empty cache."""

import ast
import math
import random
import re
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from harness import BUILD, ROOT, Run, fastest, report_ratio, report_time, require_same, run
from tiles import boards

EXAMPLES = ROOT / "examples/problems"
TILES = """
var board[16]: 0..15 = 0..15
operator slide(blank: 0..15, tile: 0..15)
  when board[blank] == 0 and abs(blank // 4 - tile // 4) + abs(blank % 4 - tile % 4) == 1
  do board[blank] = board[tile]
  do board[tile] = 0
goal board == 0..15
"""


def solve(text: str, *arguments: str, starts: Sequence[Sequence[object]] = ()) -> Run:
    with tempfile.TemporaryDirectory() as name:
        (file := Path(name) / "p.problem").write_text(text)
        command = [BUILD / "orienteer", "solve", file, "--json", "--no-path", "--threads", 1, *arguments]
        lines = "".join(" ".join(map(str, start)) + "\n" for start in starts)
        return run([*command, "--starts", "-"] if starts else command, lines, Path(name))


def twsearch(checkout: Path | None, puzzle: str, scrambles: list[list[str]], ours: Run) -> float | None:
    if checkout is None:
        return None
    with tempfile.NamedTemporaryFile("w", suffix=".tws") as file:
        print(puzzle, file=file, flush=True)
        command = [checkout / "build/bin/twsearch", "-t", 1, "-M", 512, "--nowrite", "-s", file.name]
        theirs = run(command, "".join(" ".join(moves) + "\n" for moves in scrambles))
    require_same(ours.costs(), [len(moves.split()) for moves in re.findall(r"^ (.*)", theirs.output, re.M)])
    return theirs.seconds


def reversals(options: Namespace, title: str, size: int, runs: list[list[int]], target: float) -> None:
    """A puzzle whose moves each reverse the tokens on some places, from 20 random starts."""
    moves = [[dict(zip(places, places[::-1], strict=True)).get(at, at) for at in range(size)] for places in runs]
    rng = random.Random(1)
    scrambles = [rng.choices(range(len(moves)), k=500 + number) for number in range(20)]
    starts = []
    for scramble in scrambles:
        tokens = list(range(size))
        for move in scramble:
            tokens = [tokens[source] for source in moves[move]]
        starts.append(tokens)
    last = size - 1
    text = f"""
        const SOURCE = {moves}
        var token[{size}]: 0..{last} = 0..{last}
        operator move(m: 0..{len(moves) - 1})
          do token[at] = token[SOURCE[m][at]] for at in 0..{last}
        goal token == 0..{last}
    """
    ours = solve(text, starts=starts)
    names = [f"m{chr(ord('a') + number)}" for number in range(len(moves))]
    parts = [("Solved", list(range(size))), *((f"Move {name}", move) for name, move in zip(names, moves, strict=True))]
    puzzle = f"Name Reversals\nSet TOKEN {size} 1\n" + "".join(
        f"{heading}\nTOKEN\n{' '.join(str(at + 1) for at in places)}\nEnd\n" for heading, places in parts
    )
    theirs = twsearch(options.twsearch, puzzle, [[names[move] for move in each] for each in scrambles], ours)
    report_ratio(title, ours.seconds, "twsearch", theirs, target)


def cube(options: Namespace) -> None:
    text = (EXAMPLES / "rubiks-cube.problem").read_text()
    tables = {name: ast.literal_eval(rows) for name, rows in re.findall(r"const (\w+)_1 = (\[.*?\]\])", text, re.S)}
    rng = random.Random(1)
    starts: list[list[int]] = []
    scrambles: list[list[str]] = []
    for _ in range(5):
        faces = [rng.randrange(6)]
        while len(faces) < 13:
            faces.append(rng.choice([face for face in range(6) if face % 3 != faces[-1] % 3]))
        turns = [(face, rng.randint(1, 3)) for face in faces]
        scrambles.append(["URFDLB"[face] + ["", "2", "'"][quarters - 1] for face, quarters in turns])
        starts.append([])
        for sources, changes, ways in [(tables["CORNER"], tables["TWIST"], 3), (tables["EDGE"], tables["FLIP"], 2)]:
            pieces = [(piece, 0) for piece in range(len(sources[0]))]
            for face in (face for face, quarters in turns for _ in range(quarters)):
                moved = zip(sources[face], changes[face], strict=True)
                pieces = [(pieces[at][0], (pieces[at][1] + change) % ways) for at, change in moved]
            starts[-1] += [piece for piece, _ in pieces] + [way for _, way in pieces]
    ours = solve(text, starts=starts)
    puzzle = (options.twsearch / "samples/main/3x3x3.tws").read_text() if options.twsearch else ""
    theirs = twsearch(options.twsearch, puzzle, scrambles, ours)
    report_ratio("Rubik's cube, five scrambles of 13 turns", ours.seconds, "twsearch", theirs, 2)


def pocket_cube(options: Namespace) -> None:
    """Counts the arrangements of the corners alone, which are the states of the 2x2x2 cube."""
    text = (EXAMPLES / "rubiks-cube.problem").read_text()
    corners = re.sub(r"^var (edge|flip).*\n|^  do edge(?s:.*)", "", text, flags=re.M) + "goal corner == 0..7\n"
    ours = solve(corners, "--count")
    require_same([ours.records()[0]["count"]], [math.factorial(8) * 3**7], 0)
    theirs = None
    if checkout := options.twsearch:
        puzzle = checkout / "samples/main/2x2x2.tws"
        theirs = run([checkout / "build/bin/twsearch", "-t", 1, "-M", 512, "-g", puzzle]).seconds
    report_ratio("Counting the states of the 2x2x2 cube", ours.seconds, "twsearch", theirs, 1)


def problem_files(options: Namespace) -> None:
    spins = [[(first + offset) % 16 for offset in range(4)] for first in range(16)]
    reversals(options, "TopSpin of 16, 20 starts", 16, spins, 10)
    reversals(options, "14 pancakes, 20 starts", 14, [list(range(count)) for count in range(2, 15)], 20)
    cube(options)

    korf = boards(options, "korf100")
    ours = solve(TILES, starts=[line.split()[1:] for line in korf])
    theirs = run([BUILD / "bench/bench/tiles_baseline"], "\n".join(korf))
    require_same(ours.costs(), theirs.column(1))
    report_ratio("Korf 100 as a problem file", ours.seconds, "6-6-3 baseline", theirs.seconds, 0.33)

    hanoi = (EXAMPLES / "hanoi.problem").read_text()
    ours = fastest(lambda: solve(hanoi, "--count", "--set", "DISCS=12", "--set", "PEGS=4", "--memory-limit", "64M"))
    theirs = fastest(lambda: run([BUILD / "bench/bench/hanoi_baseline"]))
    require_same(ours.records()[0]["depths"], theirs.column(0))
    report_ratio("Counting Hanoi, 12 discs on 4 pegs, in 64 MB", ours.seconds, "by hand", theirs.seconds, 1)

    missionaries = (EXAMPLES / "missionaries.problem").read_text()
    report_time("Missionaries and cannibals", fastest(lambda: solve(missionaries)).seconds, 0.02)
