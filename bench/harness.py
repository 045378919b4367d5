"""Running programs, and printing what they took beside a target."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    megabytes: float

    def records(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]

    def costs(self) -> list[float]:
        return [record["cost"] for record in self.records()]

    def search_seconds(self) -> float:
        return sum(float(record["seconds"]) for record in self.records())

    def column(self, number: int) -> list[float]:
        return [float(line.split()[number]) for line in self.output.splitlines()]


def run(command: Sequence[object], text: str = "", cache: Path | None = None, may_fail: bool = False) -> Run:
    """Files stand in for pipes, so that this process takes no part in what is timed."""
    environment = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(text)
        source.seek(0)
        began = time.perf_counter()
        with subprocess.Popen(
            [str(word) for word in command], stdin=source, stdout=sink, stderr=subprocess.DEVNULL, env=environment
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ((0, 1, 3) if may_fail else (0,)):
            raise SystemExit(f"{command} ended with status {process.returncode}")
        sink.seek(0)
        return Run(sink.read(), seconds, usage.ru_maxrss / 1024)


def fastest(attempt: Callable[[], Run], times: int = 3) -> Run:
    return min((attempt() for _ in range(times)), key=lambda done: done.seconds)


def require_same(ours: Sequence[float], theirs: Sequence[float], tolerance: float = 1e-6) -> None:
    if len(ours) != len(theirs) or any(abs(a - b) > tolerance * max(1, a) for a, b in zip(ours, theirs, strict=True)):
        raise SystemExit(f"the answers differ: {ours[:20]} against {theirs[:20]}")


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def report_ratio(work: str, ours: float, peer: str, theirs: float | None, target: float, unit: str = "s") -> None:
    if theirs is None:
        print_row(work, f"{ours:.3g} {unit}", f"{peer}: not given", "", f"{target:g}x")
        return
    digits = ".0f" if unit == "MB" else ".3g"
    ratio = f"{theirs / ours:.{1 if theirs >= ours else 2}f}x"
    verdict = f"{target:g}x" + ("" if theirs / ours >= target else ", missed")
    print_row(work, f"{ours:{digits}} {unit}", f"{peer}: {theirs:{digits}} {unit}", ratio, verdict)


GROWTH_HEADINGS = ("Small", "Usual", "Ten times", "Growth")


def report_growth(work: str, usual: int, seconds_at: Callable[[int], float]) -> None:
    """At a hundredth of the usual size, at that size, and at ten times it."""
    small, middle, large = map(seconds_at, (usual // 100, usual, 10 * usual))
    times = (f"{1000 * each:,.{1 if each < 0.01 else 0}f} ms" for each in (small, middle, large))
    print_row(work, *times, f"{large / middle:.1f}x")


def report_time(work: str, seconds: float, target: float) -> None:
    print_row(work, f"{seconds:.3g} s", "", "", f"{target:g} s" + ("" if seconds <= target else ", missed"))
