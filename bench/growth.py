"""Every command and strategy on fresh inputs: a small one, a usual one, and one ten times as large."""

import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import fresh_inputs as fresh
from harness import BUILD, fastest, report_growth, run

Maker = Callable[[int], str]
Case = tuple[str, Maker | None, int, str]  # What is counted, the file, the usual size, and the arguments.

BOARD = "14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3 --goal blank-first"
ROADS = "graph {file} --from Start --to Goal"
STRATEGIES = (
    "bfs",
    "dfs",
    "dls --depth-limit 1000",
    "ids",
    "ucs",
    "greedy",
    "astar",
    "astar --ties oldest",
    "astar --weight 1.2",
    "anytime",
    "idastar",
    "branch-and-bound --cost-limit 1e6",
    "beam",
    "bidirectional",
)

COMMANDS: list[Case] = [
    ("3x3 boards", None, 10_000, "tiles --random {size} --seed 1 --size 3x3"),
    ("4x4 boards", None, 100, "tiles --random {size} --seed 1"),
    ("named nodes", fresh.roads, 100_000, ROADS),
    ("nodes, 10 shortest paths", fresh.roads, 10_000, ROADS + " --k-shortest 10"),
    ("nodes, all shortest paths", fresh.roads, 10_000, ROADS + " --all-paths"),
    ("numbered nodes", fresh.network, 100_000, "graph {file} --from 1 --to 2"),
    ("cells of a maze", fresh.maze, 1_000_000, "grid {file}"),
    ("cells, any angle", fresh.maze, 1_000_000, "grid {file} --any-angle"),
    ("cells with costs", fresh.terrain, 1_000_000, "grid {file} --from 0,0 --to {last},{last}"),
    ("queens", None, 100_000, "queens {size}"),
    ("sudokus", fresh.sudokus, 1_000, "sudoku {file}"),
    ("nodes to colour", fresh.neighbours, 10_000, "colour {file} --colours 7"),
    ("AND/OR nodes", fresh.tasks, 20_000, "and-or {file}"),
    ("leaves of a game tree", fresh.game_tree, 100_000, "game tree {file}"),
    ("nodes of Connect Four", None, 1_000_000, "game connect4 44 --node-limit {size}"),
    ("nodes of Hanoi", None, 100_000, "hanoi 14 --pegs 4 --algorithm astar --node-limit {size}"),
    ("beliefs", None, 1_000, "vacuum --sensorless --squares 8 --algorithm bfs --node-limit {size}"),
    ("cities, a kick each", fresh.cities, 1_000, "tsp {file} --node-limit {size}"),
    ("nets", fresh.chip, 10_000, "route {file}"),
    ("steps traced", None, 100, f"tiles {BOARD} --trace --max-steps {{size}} --node-limit {{size}}"),
    ("nodes on a page", None, 10_000, f"tiles {BOARD} --draw {{file}}.html --max-nodes {{size}} --node-limit {{size}}"),
    ("cells drawn", fresh.maze, 100_000, "grid {file} --draw {file}.png"),
]


def strategy_cases() -> Iterator[Case]:
    for strategy in STRATEGIES:
        is_blind = strategy.split()[0] in ("bfs", "dfs", "dls", "ids", "ucs")
        choice = f"--algorithm {strategy} --node-limit {{size}} --no-path"
        heuristic = "" if is_blind else " --heuristic manhattan"
        yield f"expansions, {strategy}", None, 200_000, f"tiles {BOARD} {choice}{heuristic}"
        yield f"nodes, {strategy}", fresh.roads, 20_000, f"{ROADS} {choice}"
        yield f"cells, {strategy}", fresh.maze, 200_000, f"grid {{file}} {choice}"


def time_cases(cases: list[Case]) -> None:
    with tempfile.TemporaryDirectory() as directory:

        @cache
        def file_of(make: Maker | None, size: int) -> Path:
            path = Path(directory) / f"{make and make.__name__}-{size}"
            path.write_text(make(size) if make else "")
            return path

        def seconds(make: Maker | None, arguments: str, size: int) -> float:
            words = arguments.format(file=file_of(make, size), size=size, last=int(size**0.5) - 1).split()
            command = [BUILD / "orienteer", *words, "--threads", 1, "--time-limit", 5]
            return fastest(lambda: run(command, cache=Path(directory), may_fail=True), 2).seconds

        for counted, make, usual, arguments in cases:
            report_growth(f"`{arguments.split()[0]}`, {usual:,} {counted}", usual, partial(seconds, make, arguments))


def commands(_: Namespace) -> None:
    time_cases(COMMANDS)


def strategies(_: Namespace) -> None:
    time_cases(list(strategy_cases()))
