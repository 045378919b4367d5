"""The benchmarks for constraints and games."""

from argparse import Namespace
from pathlib import Path

from harness import BUILD, Run, fastest, report_ratio, report_time, require_same, run

GECODE = BUILD / "bench/bench/gecode_models"


def solve(*arguments: object, text: str = "", times: int = 3) -> Run:
    return fastest(lambda: run([BUILD / "orienteer", *arguments, "--json", "--threads", 1], text), times)


def gecode(*arguments: object, times: int) -> list[str]:
    """The lines of the quickest of its four settings. The last is its own time, without the start of the process."""
    settings = [(level, order) for level in ("val", "dom") for order in ("size", "afc")]
    outputs = [run([GECODE, *arguments, *setting]).output.splitlines() for setting in settings * times]
    return min(outputs, key=lambda lines: float(lines[-1]))


def against_tdoku(program: Path | None, puzzles: Path) -> None:
    """The program takes a file of puzzles, looks for two solutions of each, and prints how many it found, one count a
    line. Its last line is the seconds that this took. The target is to take at most three times as long."""
    runs = [solve("sudoku", puzzles, times=1) for _ in range(20)]
    searching = process = None
    if program:
        peers = [run([program, puzzles]) for _ in runs]
        require_same([record["unique"] for record in runs[0].records()], peers[0].column(0)[:-1], 0)
        searching, process = min(each.column(0)[-1] for each in peers), min(each.seconds for each in peers)
    report_ratio("The same, searching alone", min(each.search_seconds() for each in runs), "tdoku", searching, 0.33)
    report_ratio("The same, as a whole process", min(each.seconds for each in runs), "tdoku", process, 0.33)


def constraints(options: Namespace) -> None:
    ours, theirs = solve("queens", 13, "--count"), gecode("queens", 13, times=1)
    require_same([ours.records()[0]["count"]], [float(theirs[0])], 0)
    report_ratio("Counting 13 queens", ours.seconds, "Gecode", float(theirs[-1]), 2)

    folder = options.data / "constraints"
    ours, theirs = solve("sudoku", folder / "sudoku-top95.txt"), gecode("sudoku", folder / "sudoku-top95.txt", times=2)
    if [record["solution"] for record in ours.records()] != theirs[:-1]:
        raise SystemExit("the sudoku solutions differ")
    report_ratio("95 hard sudokus, each proved unique", ours.seconds, "Gecode", float(theirs[-1]), 2)
    against_tdoku(options.tdoku, folder / "sudoku-top95.txt")

    for name, colours in map(str.split, (folder / "chromatic-numbers.txt").read_text().splitlines()):
        ours = solve("colour", folder / f"{name}.col", times=1)
        require_same([*ours.costs(), ours.records()[0]["lower_bound"]], [float(colours)] * 2, 0)
        report_time(f"{name}, {colours} colours, proved", ours.seconds, 10)

    ours = solve("queens", 1_000_000, "--algorithm", "min-conflicts")
    columns = ours.records()[0]["solution"]
    lines = [len({column + slope * row for row, column in enumerate(columns)}) for slope in (0, 1, -1)]
    require_same(lines, [1_000_000] * 3, 0)
    report_time("A million queens, printed", ours.seconds, 2)


def connect_four(options: Namespace) -> None:
    for name, count in (("Test_L2_R2", 1000), ("Test_L1_R2", 200)):
        rows = [line.split() for line in (options.data / "connect4" / name).read_text().splitlines()[:count]]
        text = "".join(f"{moves}\n" for moves, _ in rows)
        ours = solve("game", "connect4", "-", text=text, times=1)
        require_same([record["score"] for record in ours.records()], [float(score) for _, score in rows], 0)
        for peer, program in (("Pons", options.pons), ("Steininger", options.steininger)):
            theirs = run([program], text).seconds if program else None
            report_ratio(f"Connect Four, {count:,} of {name}", ours.seconds, peer, theirs, 2)
