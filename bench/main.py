"""Runs the benchmarks and prints a Markdown table. Nothing else should be running on the machine."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import generic
import growth
import problem_files
import puzzles
import routes
import tiles
import tiles_large
import tours
from harness import GROWTH_HEADINGS, print_row

GROUPS: dict[str, Callable[[argparse.Namespace], None]] = {
    "manhattan": tiles.manhattan,
    "first-use": tiles.first_use,
    "tables-built": tiles.tables_built,
    "eight-puzzles": tiles.eight_puzzles,
    "optimal-5x5": tiles_large.optimal,
    "hard-5x5": tiles_large.hard,
    "short-5x5": tiles_large.short,
    "huge-boards": tiles_large.huge,
    "generic": generic.generic,
    "threads": generic.threads,
    "problem-files": problem_files.problem_files,
    "pocket-cube": problem_files.pocket_cube,
    "grids": routes.grids,
    "prepared-grids": routes.prepared_grids,
    "roads": routes.roads,
    "hierarchy": routes.hierarchy,
    "tours": tours.tours,
    "lkh": tours.against_lkh,
    "chips": tours.chips,
    "constraints": puzzles.constraints,
    "connect-four": puzzles.connect_four,
    "commands": growth.commands,
    "strategies": growth.strategies,
}
OF_GROWTH = {"commands", "strategies"}
WITHOUT_DATA = {"eight-puzzles", "huge-boards", "generic", "threads", "pocket-cube", *OF_GROWTH}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--data", type=Path, default=os.environ.get("ORIENTEER_DATA"), help="default: $ORIENTEER_DATA")
    parser.add_argument("--ssearch", type=Path, help="the solver of Burns, Hatem, Leighton and Ruml")
    parser.add_argument("--kociemba", type=Path, help="Kociemba's solver; docs/speed.md says what it must print")
    parser.add_argument("--warthog", type=Path, help="the program of warthog-core")
    parser.add_argument("--warthog-jps", type=Path)
    parser.add_argument("--sgch", type=Path, help="SGCH-JPD; docs/speed.md says what it must print")
    parser.add_argument("--routingkit", type=Path, help="RoutingKit; docs/speed.md says what it must print")
    parser.add_argument("--ortools", type=Path, help="a Python interpreter that has OR-Tools")
    parser.add_argument("--lkh", type=Path, help="Helsgaun's LKH")
    parser.add_argument("--steininger", type=Path, help="Steininger's c4; docs/speed.md says what it must print")
    parser.add_argument("--pons", type=Path, help="Pons's c4solver, with no opening book beside it")
    parser.add_argument("--tdoku", type=Path, help="a program that calls tdoku; docs/speed.md says what it must print")
    parser.add_argument("--twsearch", type=Path, help="a checkout of twsearch, once it is built")
    options = parser.parse_args()
    if options.data is None and not WITHOUT_DATA.issuperset(options.only):
        parser.error(f"give --data, or --only {' '.join(sorted(WITHOUT_DATA))}")

    shown = None
    for name in options.only:
        headings = GROWTH_HEADINGS if name in OF_GROWTH else ("Orienteer", "Peer", "Ratio", "Target")
        if headings != shown:
            print()
            print_row("Work", *(shown := headings))
            print_row(*["---"] * 5)
        GROUPS[name](options)


if __name__ == "__main__":
    main()
