"""The benchmarks for grids and road graphs."""

import gzip
import random
import statistics
import tempfile
from argparse import Namespace
from pathlib import Path

from harness import BUILD, Run, fastest, report_ratio, require_same, run

MAPS = ("brc202d", "orz900d", "Aftershock", "Paris_1_1024", "maze512-32-0", "16room_000", "random512-10-0")


def solve(*arguments: object) -> Run:
    return fastest(lambda: run([BUILD / "orienteer", *arguments, "--json", "--no-path", "--threads", 1]))


def race(
    options: Namespace, name: str, choice: list[str], peer: Path | None, algorithms: list[str]
) -> tuple[float, float | None]:
    """Our whole process, and that of the peer's best algorithm."""
    grid = options.data / "grids" / f"{name}.map"
    scenario = Path(f"{grid}.scen")
    ours = solve("grid", grid, "--scenario", scenario, *choice)
    published = [float(line.split()[-1]) for line in scenario.read_text().splitlines()[1:] if line]
    require_same(ours.costs(), published, 1e-3)
    if peer is None:
        return ours.seconds, None
    commands = [[peer, "--alg", algorithm, "--scen", scenario, "--map", grid] for algorithm in algorithms]
    return ours.seconds, min(run(command).seconds for command in commands * 3)


def grids(options: Namespace) -> None:
    pairs = [race(options, name, [], options.warthog_jps, ["jps2", "jps2+"]) for name in MAPS]
    for name, (ours, theirs) in zip(MAPS, pairs, strict=True):
        report_ratio(f"{name}, defaults", ours, "warthog JPS", theirs, 1)
    peer_mean = statistics.geometric_mean(theirs or 0 for _, theirs in pairs) if options.warthog_jps else None
    report_ratio("Geometric mean", statistics.geometric_mean(ours for ours, _ in pairs), "warthog JPS", peer_mean, 2)
    for name in ("brc202d", "random512-10-0"):
        ours, theirs = race(
            options, name, ["--algorithm", "astar", "--heuristic", "octile"], options.warthog, ["astar"]
        )
        report_ratio(f"{name}, A*, octile", ours, "warthog A*", theirs, 2)


def prepared_grids(options: Namespace) -> None:
    """A scenario is asked ten times over, so that all that can pay is prepared, and the last round is timed."""
    for name in MAPS[:-1]:  # The peer had not prepared the random map after a minute.
        grid = options.data / "grids" / f"{name}.map"
        title, *queries = Path(f"{grid}.scen").read_text().strip().splitlines()
        with tempfile.NamedTemporaryFile("w", suffix=".scen") as repeated:
            print(title, *queries * 10, sep="\n", file=repeated, flush=True)
            command = [BUILD / "orienteer", "grid", grid, "--scenario", repeated.name, "--json", "--no-path"]
            last = run([*command, "--threads", 1]).records()[-len(queries) :]
        ours, theirs = 1e6 * statistics.mean(record["seconds"] for record in last), None
        if options.sgch:
            _, seconds, *costs = run([options.sgch, grid, f"{grid}.scen"]).column(0)
            require_same([record["cost"] for record in last], costs, 1e-3)
            theirs = 1e6 * seconds / len(queries)
        report_ratio(f"{name}, a query once prepared", ours, "SGCH-JPD", theirs, 1, "µs")


def roads(options: Namespace) -> None:
    folder = options.data / "roads"
    graph, coordinates = (folder / f"USA-road-d.NY.{ending}.gz" for ending in ("gr", "co"))
    queries = folder / "NY-d.queries"
    with tempfile.TemporaryDirectory() as directory:
        unpacked = [Path(directory) / packed.stem for packed in (graph, coordinates)]
        for packed, plain in zip((graph, coordinates), unpacked, strict=True):
            plain.write_bytes(gzip.decompress(packed.read_bytes()))
        boost = run([BUILD / "bench/bench/boost_routes", *unpacked, queries])

    def ours(*choice: object) -> Run:
        done = run(
            [BUILD / "orienteer", "graph", graph, "--queries", queries, "--json", "--no-path", "--threads", 1, *choice]
        )
        require_same(done.costs(), boost.column(0), 0)
        return done

    dijkstra, astar = sum(boost.column(2)), sum(boost.column(3))
    report_ratio(
        "New York, Dijkstra, search time", ours("--algorithm", "dijkstra").search_seconds(), "Boost", dijkstra, 2.5
    )
    straight = ours("--algorithm", "astar", "--coordinates", coordinates)
    report_ratio("New York, straight-line A*, search time", straight.search_seconds(), "Boost", astar, 2.5)
    report_ratio("New York, defaults, whole process", fastest(ours).seconds, "Boost's A*", astar, 10)


def hierarchy(options: Namespace) -> None:
    count, rng = 100_000, random.Random(1)
    with tempfile.TemporaryDirectory() as directory:
        graph, queries = Path(directory) / "NY.gr", Path(directory) / "queries"
        graph.write_bytes(gzip.decompress((options.data / "roads/USA-road-d.NY.gr.gz").read_bytes()))
        queries.write_text("".join(f"{rng.randint(1, 264_346)} {rng.randint(1, 264_346)}\n" for _ in range(count)))
        whole = solve("graph", graph, "--queries", queries)
        parts = run([BUILD / "bench/bench/road_hierarchy", graph, queries]).output.split()
        theirs = run([options.routingkit, graph, queries]).output.split() if options.routingkit else None
    if theirs:
        require_same(whole.costs(), list(map(float, theirs[3:])), 0)
    rows = [
        ("preparing a hierarchy", 1, "s", 3),
        ("a query", 1e6 / count, "µs", 2),
        ("with its path", 1e6 / count, "µs", 2),
    ]
    for at, (work, scale, unit, target) in enumerate(rows):
        peer = float(theirs[at]) * scale if theirs else None
        report_ratio(f"New York, {work}", float(parts[at]) * scale, "RoutingKit", peer, target, unit)
    peer = float(theirs[0]) + float(theirs[1]) if theirs else None
    report_ratio("New York, 100,000 queries, whole process", whole.seconds, "RoutingKit", peer, 3)
