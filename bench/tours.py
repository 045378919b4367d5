"""The benchmarks for the travelling salesman and for chip routing."""

import re
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from harness import BUILD, ROOT, print_row, require_same, run

LARGE = ("si175", "a280", "pcb442", "att532", "gr666", "dsj1000", "pr1002")
# The overflow and wirelength of a published course solution, and the seconds allowed.
CHIPS = {"ibm01": (0, 59_893, 5), "ibm02": (0, 157_898, 5), "ibm04": (195, 162_622, 30)}


def solve(command: str, path: Path, seconds: float) -> tuple[dict[str, Any], float]:
    done = run([BUILD / "orienteer", command, path, "--json", "--threads", 1, "--time-limit", seconds])
    return done.records()[0], done.seconds


def marked(target: str, is_met: bool) -> str:
    return target if is_met else f"{target}, missed"


def published_optima(folder: Path) -> dict[str, int]:
    lines = [line for listing in folder.glob("optimal-*.txt") for line in listing.read_text().splitlines()]
    return {words[0]: int(words[1]) for line in lines if len(words := line.replace(":", " ").split()) > 1}


def tours(options: Namespace) -> None:
    folder = options.data / "tsplib"
    optima = published_optima(folder)
    for path in sorted(folder.glob("*.*tsp")):
        if path.stem in LARGE:
            continue
        result, seconds = solve("tsp", path, 10)
        if result["optimal"]:
            require_same([result["cost"]], [optima[path.stem]], 0)
        print_row(f"{path.stem}, proved", f"{seconds:.2g} s", "", "", marked("10 s", result["optimal"]))
    for name in LARGE:
        path, best = folder / f"{name}.tsp", optima[name]
        result, seconds = solve("tsp", path, 5)
        peer = options.ortools and run([options.ortools, ROOT / "bench/ortools_tour.py", path, 10]).column(0)[0]
        bound = f"proved in {seconds:.2g} s" if result["optimal"] else f"bound {result['lower_bound'] / best - 1:+.2%}"
        print_row(
            f"{name}, above the optimum",
            f"{result['cost'] / best - 1:.2%} ({bound})",
            f"OR-Tools: {peer / best - 1:.2%}" if peer else "OR-Tools: not given",
            "",
            marked("1%, and below the peer", result["cost"] <= 1.01 * best and (not peer or result["cost"] < peer)),
        )


def against_lkh(options: Namespace) -> None:
    """LKH makes one run with its default settings. It looks for no proof, and it is not told the optimum."""
    folder = options.data / "tsplib"
    for name in LARGE if options.lkh else ():
        path, best = folder / f"{name}.tsp", published_optima(folder)[name]
        with tempfile.NamedTemporaryFile("w") as parameters:
            print(f"PROBLEM_FILE = {path}\nRUNS = 1", file=parameters, flush=True)
            theirs = run([options.lkh, parameters.name])
        cost = int(re.findall(r"Cost.min = (\d+)", theirs.output)[0])
        result, _ = solve("tsp", path, theirs.seconds)
        print_row(
            f"{name}, above the optimum in {theirs.seconds:.2g} s",
            f"{result['cost'] / best - 1:.2%}",
            f"LKH: {cost / best - 1:.2%}",
            "",
            marked("as short", result["cost"] <= cost),
        )


def chips(options: Namespace) -> None:
    for name, (overflow, wirelength, allowed) in CHIPS.items():
        result, seconds = solve("route", options.data / "routing" / f"{name}.modified.txt", allowed)
        is_better = result["overflow"] < overflow or (result["overflow"] == 0 and result["wirelength"] < wirelength)
        print_row(
            f"{name}, overflow / wirelength",
            f"{result['overflow']} / {result['wirelength']:,} in {seconds:.2g} s",
            f"course solution: {overflow} / {wirelength:,}",
            "",
            marked(f"below the peer in {allowed} s", is_better),
        )
