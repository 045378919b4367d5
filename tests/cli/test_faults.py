"""Whatever goes wrong around a command, it ends promptly, with its documented status and a line that says why."""

import gzip
import json
import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent.parent / "samples"
PROBLEMS = SAMPLES.parent.parent / "examples/problems"
MEGABYTE = 1 << 20
needs_plain_build = pytest.mark.skipif("ORIENTEER_SANITIZED" in os.environ, reason="a sanitizer needs more memory")

QUICK = {
    "tiles": "tiles 283164705 --goal spiral",
    "tables": "tables list",
    "graph": f"graph {SAMPLES}/edges/roads.csv --from Arad --to Goal",
    "grid": f"grid {SAMPLES}/drawn-map/maze.txt",
    "queens": "queens 6",
    "sudoku": f"sudoku {SAMPLES}/sudoku/line.txt",
    "colour": f"colour {SAMPLES}/dimacs/odd-ring.col",
    "hanoi": "hanoi 3",
    "vacuum": "vacuum --erratic",
    "and-or": f"and-or {SAMPLES}/and-or/rules.txt",
    "game": f"game tree {SAMPLES}/tree/rules.txt",
    "tsp": f"tsp {SAMPLES}/cities/points.csv",
    "route": f"route {SAMPLES}/chip/design.txt",
    "solve": f"solve {PROBLEMS}/jugs.problem",
    "help": "--help",
}
# Each would take minutes or more.
ENDLESS = {
    "tiles": "tiles --random 1 --seed 1 --size 5x5 --algorithm idastar --heuristic manhattan",
    "tables": "tables build 5x5",
    "graph": "graph lattice.txt --from 0 --to 899 --algorithm ids",
    "graph-hierarchy": "graph network.txt --from 1 --to 2 --algorithm ch",
    "grid": "grid field.txt --algorithm ids",
    "queens": "queens 30 --count",
    "sudoku": f"sudoku {'.' * 81} --count",
    "colour": "colour tangle.txt",
    "hanoi": "hanoi 12 --algorithm ids",
    "vacuum": "vacuum --sensorless --squares 10 --algorithm ids",
    "game": "game connect4 start --algorithm minimax",
    "tsp": "tsp points.txt --time-limit 1000",
    "route": "route crowded.txt",
    "solve": f"solve {PROBLEMS}/hanoi.problem --set DISCS=30 --set PEGS=4",
    "solve-count": f"solve {PROBLEMS}/rubiks-cube.problem --count",
}
# Each would take a gigabyte or more.
HUNGRY = {
    "tiles": "tiles --random 2 --seed 1 --algorithm bfs --threads 2",
    "tiles-traced": "tiles --random 1 --seed 1 --algorithm bfs --trace --max-steps 1e8",
    "tables": "tables build 4x4",
    "queens": "queens 2e7",
    "queens-backtracking": "queens 1e5 --algorithm backtracking",
    "hanoi": "hanoi 20 --pegs 5 --algorithm bfs",
    "vacuum": "vacuum --sensorless --squares 12 --algorithm bfs",
    "solve": f"solve {PROBLEMS}/rubiks-cube.problem --algorithm ucs",
    "solve-count": f"solve {PROBLEMS}/rubiks-cube.problem --count",
}


@pytest.fixture
def hard_files(orienteer):
    network = random.Random(2)
    orienteer.file("network.txt", "".join(f"{at // 4} {network.randrange(8000)} 1\n" for at in range(4, 32000)))
    rng = random.Random(1)

    def lines(count, numbers, below):
        return "".join(" ".join(str(rng.randrange(below)) for _ in range(numbers)) + "\n" for _ in range(count))

    orienteer.file("lattice.txt", "".join(f"{n} {n + step} 1\n" for n in range(900) for step in (1, 30)))
    orienteer.file("field.txt", "S" + ("." * 59 + "\n.") * 59 + "." * 58 + "G\n")
    orienteer.file("tangle.txt", lines(20_000, 2, 300))
    orienteer.file("points.txt", lines(3000, 2, 10**6))
    nets = "".join(f"n{n} {n} 2\n{lines(2, 2, 500)}" for n in range(5000))
    orienteer.file("crowded.txt", f"grid 500 500\nvertical capacity 1\nhorizontal capacity 1\nnum net 5000\n{nets}")


def limited(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


def ending_of(process):
    try:
        output, errors = process.communicate(timeout=30)
    finally:
        process.kill()
    return process.returncode, errors, output


@pytest.mark.usefixtures("hard_files")
@pytest.mark.parametrize("command", ENDLESS)
def test_ctrl_c(orienteer, command):
    process = orienteer.start_working(*ENDLESS[command].split())
    process.send_signal(signal.SIGINT)
    assert ending_of(process)[:2] == (130, "orienteer: interrupted\n")
    assert not list(orienteer.directory.rglob("*.unfinished"))


@pytest.mark.parametrize("command", ["tiles", "graph --from A --to B", "grid", "and-or", "game tree", "tsp", "route"])
def test_ctrl_c_while_waiting_for_input(orienteer, command):
    with orienteer.start(*command.split(), "-", stdin=subprocess.PIPE) as process:
        process.stdin.write("\n" * MEGABYTE)  # More than a pipe holds, so it has begun to read.
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, "orienteer: interrupted\n")


@pytest.mark.parametrize("command", ["tiles", "graph --from A --to B", "route"])
def test_time_limit_while_waiting_for_input(orienteer, command):
    with orienteer.start(*command.split(), "-", "--time-limit", 0.1, stdin=subprocess.PIPE) as process:
        assert process.wait(30) == 3
        assert "the time limit was reached while reading" in process.stderr.read()


def test_graphviz_ends_with_the_command(orienteer):
    slow_dot = "#!/bin/sh\ngrep -q 'graph {}' || { echo started >&2; exec sleep 100; }\n"
    (orienteer.directory / orienteer.file("dot", slow_dot)).chmod(0o755)
    orienteer.environment["PATH"] = f"{orienteer.directory}:{os.environ['PATH']}"
    process = orienteer.start("hanoi", 2, "--draw", "search.svg")
    assert process.stderr.readline() == "started\n"
    process.terminate()
    # The two programs share standard error, so it ends only when both have.
    assert ending_of(process)[:2] == (130, "orienteer: interrupted\n")


def test_ctrl_c_while_nobody_reads_the_output(orienteer):
    with orienteer.start("queens", 16, "--all") as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


@pytest.mark.usefixtures("hard_files")
@pytest.mark.parametrize("command", [*ENDLESS.values(), *QUICK.values()], ids=[*ENDLESS, *QUICK])
def test_closed_pipe(orienteer, command):
    reading, writing = os.pipe()
    os.close(reading)
    process = orienteer.start(*command.split(), stdout=writing)
    os.close(writing)
    assert ending_of(process)[:2] == (2, "orienteer: cannot write the results: Broken pipe\n")


@pytest.mark.parametrize("command", QUICK)
def test_full_disk(orienteer, command):
    with open("/dev/full", "w") as full:
        status, errors, _ = ending_of(orienteer.start(*QUICK[command].split(), stdout=full))
    assert (status, errors) == (2, "orienteer: cannot write the results: No space left on device\n")


OUTPUTS = [(name, "--draw") for name in QUICK if name not in ("tables", "help")]
OUTPUTS += [("tsp", "--output"), ("route", "--output")]


@pytest.mark.parametrize(("command", "option"), OUTPUTS)
def test_a_file_that_cannot_be_written(orienteer, command, option):
    arguments = [*QUICK[command].split(), option]
    assert "cannot write missing/out.html: No such file" in orienteer.error(*arguments, "missing/out.html")

    orienteer.file("out.html", "good")
    _, errors = orienteer.run(*arguments, "out.html", status=2, **limited(resource.RLIMIT_FSIZE, 10))
    assert errors == "orienteer: cannot write out.html: File too large\n"
    assert [path.read_text() for path in orienteer.directory.glob("out.*")] == ["good"]


def test_replacing_a_file_keeps_its_mode_and_clears_what_a_killed_run_left(orienteer):
    picture, abandoned, under_way, anothers = (
        orienteer.directory / orienteer.file(name, "old")
        for name in ["a.dot", "a.dot.0123abcd.unfinished", "a.dot.4567abcd.unfinished", "a.dot.mine.unfinished"]
    )
    picture.chmod(0o600)
    for path in (abandoned, anothers):
        os.utime(path, (0, 0))
    orienteer.run("hanoi", 2, "--draw", picture)
    assert (picture.stat().st_mode & 0o777, picture.read_text()[:7]) == (0o600, "digraph")
    assert [path.exists() for path in (abandoned, under_way, anothers)] == [False, True, True]


def test_a_relative_cache_folder_is_ignored(orienteer):
    orienteer.environment |= {"XDG_CACHE_HOME": "relative", "HOME": str(orienteer.directory)}
    orienteer.run("tables", "build", "3x3")
    assert [path.name for path in orienteer.directory.iterdir()] == [".cache"]


@needs_plain_build
@pytest.mark.parametrize("command", HUNGRY)
def test_memory_limit(orienteer, command):
    with orienteer.start(*HUNGRY[command].split(), "--memory-limit", "130M") as process:
        # The peak that wait4 reports would include this process's, from before the exec.
        peak = 0
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max(peak, int(status.partition("VmHWM:")[2].partition("kB")[0] or 0) * 1024)
            time.sleep(0.002)
        assert process.returncode == 3
        assert "memory limit" in process.stdout.read() + process.stderr.read()
    assert peak < (130 + (128 if "traced" in command else 24)) * MEGABYTE


@needs_plain_build
@pytest.mark.parametrize("command", HUNGRY)
def test_limited_address_space(orienteer, command):
    output, errors = orienteer.run(*HUNGRY[command].split(), status=3, **limited(resource.RLIMIT_AS, 150 * MEGABYTE))
    assert "memory" in output + errors


@pytest.mark.parametrize("command", [name for name in QUICK if name not in ("tables", "help")])
def test_no_memory_at_all(orienteer, command):
    output, errors = orienteer.run(*QUICK[command].split(), "--memory-limit", 0, "--json", status=(0, 3))
    assert (json.loads(output).get("stopped"), errors) == ("memory", "")


@needs_plain_build
@pytest.mark.parametrize(
    ("command", "contents", "cause"),
    [
        ("graph --from 1 --to 2", lambda: "p sp 1000000000 1\na 1 2 1\n", "from 1 to 100000000"),
        ("graph --from 1 --to 2", lambda: "p sp 99000000 1\na 1 2 1\n", "would have no edge"),
        ("colour", lambda: "p edge 99000000 499000000\ne 1 2\n", "the file ends after 1 edges"),
        ("grid", lambda: "type octile\nheight 1000000000\nwidth 1\nmap\n.\n", "a map cannot be"),
        ("tsp", lambda: "DIMENSION: 1000000000\n", "DIMENSION must be from"),
        ("route", lambda: "grid 40000 40000\n", "a side must be from"),
        ("game tree", lambda: "[" * 10**6 + "1" + "]" * 10**6, "deeper than the limit of 10000"),
        ("game tree", lambda: "[" * 10**7, "longer than the limit of 8 MiB"),
        ("game tree", lambda: "".join(f"n{n} -> n{n + 1}\n" for n in range(20_000)), "deeper than"),
        ("game tree", lambda: "".join(f"n{n + 1} -> n{n}\n" for n in range(20_000)) + "n0 = 1", "deeper than"),
        ("grid", lambda: "image: a\norigin: " + "[" * 60_000, "not what a ROS map's YAML has"),
        ("sudoku", lambda: gzip.compress(b"." * MEGABYTE) * 4000, "unpacks to over 200 times"),
    ],
)
def test_a_file_that_would_fill_memory_is_refused(orienteer, command, contents, cause):
    file = orienteer.file("bomb", contents())
    assert cause in orienteer.error(*command.split(), file, **limited(resource.RLIMIT_AS, 1000 * MEGABYTE))


@needs_plain_build
def test_input_without_end_is_refused(orienteer):
    errors = orienteer.error("tsp", "/dev/zero", **limited(resource.RLIMIT_AS, 1000 * MEGABYTE))
    assert "that there is memory for" in errors
