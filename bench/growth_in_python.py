"""The Python module on fresh inputs: a small one, a usual one, and one ten times as large."""

import math
import time
from collections.abc import Callable
from functools import partial

import fresh_inputs as fresh
import numpy
import orienteer
from harness import GROWTH_HEADINGS, print_row, report_growth

Work = Callable[[], object]


def hops(number: int) -> list[tuple[int, int]]:
    return [((2 * number + 1) % 1_000_000_007, 2), ((3 * number + 1) % 1_000_000_007, 3), (number + 5, 1)]


def searching(algorithm: str, size: int, trace: bool = False) -> Work:
    return lambda: orienteer.Search(0, hops, -1, algorithm=algorithm, trace=trace).run(node_limit=size)


def on_a_graph(size: int) -> Work:
    edges = [(a, b, int(cost)) for a, b, cost in (row.split(",") for row in fresh.roads(size).splitlines()[1:])]
    return lambda: orienteer.Graph(edges).route("Start", "Goal")


def on_a_grid(size: int) -> Work:
    side = math.isqrt(size)
    costs = numpy.random.default_rng(size).integers(1, 10, (side, side))
    return lambda: orienteer.Grid(costs=costs).route((0, 0), (side - 1, side - 1))


def boards(size: int) -> Work:
    rng = numpy.random.default_rng(size)
    shuffled = [rng.permutation(9).reshape(3, 3).tolist() for _ in range(size)]
    return lambda: orienteer.solve_all_tiles(shuffled, threads=1)


def tour(size: int) -> Work:
    points = numpy.random.default_rng(size).random((size, 2))
    return lambda: orienteer.solve_tsp(points, node_limit=size)


def chain(size: int) -> Work:
    def work() -> object:
        model = orienteer.Constraints({link: range(3) for link in range(size)})
        for link in range(1, size):
            model.require(lambda a, b: a != b, link - 1, link)
        return model.solve()

    return work


def halving(size: int) -> Work:
    return lambda: orienteer.ao_star(size, lambda n: [([n - 1], 1), ([n // 2, n - n // 2], 2)], lambda n: n <= 1)


def game(size: int) -> Work:
    return lambda: orienteer.alpha_beta(
        99, lambda n: [(n - k, k) for k in (1, 2, 3)], lambda n: -1 if n <= 0 else None, node_limit=size
    )


CASES: list[tuple[str, int, Callable[[int], Work]]] = [
    *(
        (f"expansions, {name}", 20_000, partial(searching, name))
        for name in ("bfs", "dfs", "ids", "ucs", "greedy", "astar", "anytime", "idastar", "beam")
    ),
    ("expansions, traced", 1_000, partial(searching, "astar", trace=True)),
    ("nodes of a `Graph`", 50_000, on_a_graph),
    ("cells of a `Grid`", 200_000, on_a_grid),
    ("3x3 boards", 2_000, boards),
    ("cities, a kick each", 500, tour),
    ("variables", 5_000, chain),
    ("AND/OR nodes", 2_000, halving),
    ("nodes of a game", 20_000, game),
]


def seconds(prepare: Callable[[int], Work], size: int) -> float:
    work = prepare(size)
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


if __name__ == "__main__":
    print_row("Work", *GROWTH_HEADINGS)
    print_row(*["---"] * 5)
    for counted, usual, prepare in CASES:
        report_growth(f"Python, {usual:,} {counted}", usual, partial(seconds, prepare))
