"""The sliding-tile benchmarks."""

import itertools
import re
import tempfile
from argparse import Namespace
from pathlib import Path

from harness import BUILD, Run, fastest, report_ratio, report_time, require_same, run


def boards(options: Namespace, name: str) -> list[str]:
    return list((options.data / "tiles" / f"{name}.txt").read_text().splitlines())


def solve(lines: list[str], *arguments: str, cache: Path | None = None, threads: int = 1) -> Run:
    """With an empty cache, unless one is given."""
    command = [BUILD / "orienteer", "tiles", "-", "--goal", "blank-first", "--json", "--threads", threads, *arguments]
    with tempfile.TemporaryDirectory() as empty:
        return run(command, "\n".join(lines), cache or Path(empty))


def run_ssearch(program: Path, algorithm: str, lines: list[str], ours: Run) -> tuple[float, float]:
    """Its search time in all, and its greatest memory."""
    runs = []
    for line in lines:
        tiles = [int(word) for word in line.split()[1:]]
        runs.append(run([program, algorithm, 1], " ".join(str(tiles.index(tile)) for tile in range(16))))

    def figures(name: str) -> list[float]:
        return [float(re.findall(f'"{name}"\\s+"([^"]+)"', done.output)[0]) for done in runs]

    require_same(ours.costs(), [length - 1 for length in figures("solution length")])
    return sum(figures("total wall time")), max(done.megabytes for done in runs)


def manhattan(options: Namespace) -> None:
    korf = boards(options, "korf100")
    ours = solve(korf[:20], "--algorithm", "idastar", "--heuristic", "manhattan")
    seconds = run_ssearch(options.ssearch, "idastar", korf[:20], ours)[0] if options.ssearch else None
    report_ratio("IDA*, Manhattan, Korf 1-20", ours.search_seconds(), "ssearch", seconds, 5)

    three = [korf[0], korf[1], korf[3]]
    ours = solve(three, "--algorithm", "astar", "--heuristic", "manhattan")
    seconds, megabytes = run_ssearch(options.ssearch, "astar", three, ours) if options.ssearch else (None, None)
    report_ratio("A*, Manhattan, Korf 1, 2 and 4", ours.search_seconds(), "ssearch", seconds, 4)
    report_ratio("The same, memory", ours.megabytes, "ssearch", megabytes, 2, "MB")


def first_use(options: Namespace) -> None:
    korf = boards(options, "korf100")
    ours = fastest(lambda: solve(korf))
    theirs = fastest(lambda: run([BUILD / "bench/bench/tiles_baseline"], "\n".join(korf)))
    require_same(ours.costs(), theirs.column(1))
    report_ratio("Korf 100, empty cache, whole process", ours.seconds, "6-6-3 baseline", theirs.seconds, 3)
    report_time("Slowest of Korf 100 alone, empty cache", max(solve([line]).seconds for line in korf), 1)
    hardest = max(solve([line]).seconds for line in boards(options, "hardest17"))
    report_time("Slowest of the 17 hardest alone, empty cache", hardest, 15)


def tables_built(options: Namespace) -> None:
    with tempfile.TemporaryDirectory() as directory:
        cache = Path(directory)
        run([BUILD / "orienteer", "tables", "build", "4x4"], cache=cache)
        for name, title in (("korf100", "Korf 100"), ("hardest17", "The 17 hardest")):
            ours = solve(boards(options, name), cache=cache)
            seconds = None
            if options.kociemba:
                theirs = run([options.kociemba, options.data / "tiles" / f"{name}.txt"])
                require_same(ours.costs(), theirs.column(1))
                seconds = sum(theirs.column(2))
            report_ratio(f"{title}, tables built, search time", ours.search_seconds(), "Kociemba", seconds, 3)

        def one_at_a_time(threads: int) -> float:
            return sum(
                min(solve([line], cache=cache, threads=threads).search_seconds() for _ in range(3))
                for line in boards(options, "hardest17")
            )

        report_ratio("The 17 hardest one at a time, two threads", one_at_a_time(2), "one thread", one_at_a_time(1), 1.8)


def eight_puzzles(_: Namespace) -> None:
    def is_solvable(board: tuple[str, ...]) -> bool:
        return sum(a > b != "0" for a, b in itertools.combinations(board, 2)) % 2 == 0

    every = ["".join(board) for board in itertools.permutations("012345678") if is_solvable(board)]
    report_time("All 181,440 8-puzzles, whole process", fastest(lambda: solve(every)).seconds, 1)
    report_time("One 8-puzzle, whole process", fastest(lambda: solve(["876041253"]), 9).seconds, 0.01)
