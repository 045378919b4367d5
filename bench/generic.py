"""Problems written with only the required members, beside Rust's `pathfinding` crate."""

import shutil
from argparse import Namespace

from harness import BUILD, ROOT, fastest, report_ratio, require_same, run

TITLES = ("Hanoi, 11 discs on 4 pegs", "Word ladder, string states", "Lattice, floating costs")


def generic(_: Namespace) -> None:
    ours = fastest(lambda: run([BUILD / "bench/bench/generic_problems"]))
    seconds: list[float | None] = [None] * len(TITLES)
    if shutil.which("cargo"):
        manifest = ROOT / "bench/pathfinding/Cargo.toml"
        cargo = ["env", "RUSTFLAGS=-C target-cpu=native", "cargo", "build", "--quiet", "--release"]
        run([*cargo, "--manifest-path", manifest, "--target-dir", BUILD / "cargo"])
        theirs = fastest(lambda: run([BUILD / "cargo/release/generic-problems"]))
        require_same(ours.column(1), theirs.column(1))
        seconds = [*theirs.column(2)]
    for title, own, peer in zip(TITLES, ours.column(2), seconds, strict=True):
        report_ratio(title, own, "pathfinding", peer, 2)
