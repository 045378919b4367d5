import itertools
import math
import random
from concurrent.futures import ThreadPoolExecutor

import networkx
import numpy
import orienteer
import pytest
import scipy.sparse


@pytest.mark.parametrize(
    "board", ["283164705", [2, 8, 3, 1, 6, 4, 7, 0, 5], numpy.array([[2, 8, 3], [1, 6, 4], [7, 0, 5]])]
)
def test_tiles(board):
    solution = orienteer.solve_tiles(board, "spiral")
    assert (solution.cost, solution.moves, solution.optimal) == (5, "UULDR", True)
    assert orienteer.solve_tiles(board).reachable_goal == "spiral"
    assert orienteer.solve_tiles(board, "123804765", algorithm="bfs").expanded == 45
    assert len(orienteer.solve_tiles(board, "spiral", trace=True).trace.steps) == 6


def test_many_boards_and_bad_ones():
    assert [each.cost for each in orienteer.solve_all_tiles([[1, 2, 3, 4, 0, 5], [1, 2, 3, 0, 4, 5]], size=(2, 3))] == [
        1,
        2,
    ]
    with pytest.raises(ValueError, match="missing"):
        orienteer.solve_tiles("113456780")
    with pytest.raises(TypeError, match="a board is"):
        orienteer.solve_tiles(283164705)


def test_a_grid_is_indexed_by_row_and_column():
    blocked = numpy.zeros((2, 5), bool)
    blocked[0, 3] = True
    grid = orienteer.Grid(blocked=blocked, moves=4)
    route = grid.route((0, 2), numpy.array([0, 4]), trace=True)
    assert route.path == [(0, 2), (1, 2), (1, 3), (1, 4), (0, 4)]
    assert route.trace.steps[0]["state"] == "(0, 2)"
    with pytest.raises(ValueError, match=r"goal \(0, 3\) is blocked"):
        grid.route((0, 0), (0, 3))
    with pytest.raises(ValueError, match=r"start \(4, 0\) is off the grid, whose shape is \(2, 5\)"):
        grid.route((4, 0), (0, 0))
    grid.set_cost((1, 3), math.inf)
    assert grid.route((0, 0), (0, 4), closest=True).closest == (0, 2)
    assert orienteer.Grid(blocked=blocked.T).route((2, 0), (4, 0)).cost == 4


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({}, TypeError),
        ({"costs": [[True]]}, TypeError),
        ({"costs": [[0]]}, ValueError),
        ({"blocked": [0]}, ValueError),
        ({"blocked": [[0]], "moves": 6}, ValueError),
    ],
)
def test_bad_grids(arguments, error):
    with pytest.raises(error):
        orienteer.Grid(**arguments)


def test_grid_costs_against_networkx_from_several_threads():
    costs = numpy.random.default_rng(1).uniform(0.2, 5, (12, 20))
    graph = networkx.grid_2d_graph(*costs.shape)
    pairs = [random.Random(seed).sample(list(graph), 2) for seed in range(60)]
    expected = [networkx.dijkstra_path_length(graph, *pair, lambda _, to, __: costs[to]) for pair in pairs]
    grid = orienteer.Grid(costs=costs, moves=4)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: grid.route(*pair).cost, pairs)) == pytest.approx(expected)
    assert [route.cost for route in grid.routes(pairs)] == pytest.approx(expected)


@pytest.mark.parametrize("directed", [False, True])
def test_each_form_of_a_graph(directed):
    graph = networkx.gnp_random_graph(25, 0.1, 3, directed=directed)
    for number, edge in enumerate(graph.edges.values()):
        edge["weight"] = number % 7
    pairs = list(itertools.product([node for node in graph if graph.degree(node)], repeat=2))
    lengths = dict(networkx.all_pairs_dijkstra_path_length(graph))
    for form in [
        orienteer.Graph(graph),
        orienteer.Graph(graph.edges(data="weight"), directed=directed),
        orienteer.Graph(networkx.to_scipy_sparse_array(graph), coordinates=numpy.random.default_rng(0).random((25, 2))),
    ]:
        assert [route.cost for route in form.routes(pairs)] == [lengths[start].get(goal) for start, goal in pairs]


def test_more_on_graphs():
    graph = orienteer.Graph([("S", "A", 1), ("A", ("G", 1), 1), ("S", ("G", 1), 2), ("S", "B", 9)])
    assert graph.route("S", orienteer.any_of(["B", "A"])).path == ["S", "A"]
    assert [cost for cost, _ in graph.k_shortest("S", "A", 5).paths] == [1, 3]
    assert len(graph.all_paths("S", ("G", 1)).paths) == 2
    wrong = graph.route("S", "A", estimates=lambda node: 5, trace=True)
    assert (wrong.optimal, wrong.overestimate, wrong.trace.steps[0]["state"]) == (False, ("A", 5, 0), "S")
    with pytest.raises(ValueError, match="no node 'X'"):
        graph.route("S", "X")
    with pytest.raises(ValueError, match=r"\('a', 'b', -1\)"):
        orienteer.Graph([("a", "b", -1)])
    with pytest.raises(TypeError, match=r"one is \('b', 'c'\)"):
        orienteer.Graph([("a", "b", 1), ("b", "c")])
    for edge in [7, ("a", "b", "c"), ("a",), ([], "b")]:
        with pytest.raises(TypeError):
            orienteer.Graph([edge])
    with pytest.raises(ValueError, match=r"entry \(0, 1\) is -2"):
        orienteer.Graph(scipy.sparse.csr_array([[0, -2], [0, 0]]))


def test_tours_against_brute_force():
    rng = numpy.random.default_rng(2)
    points, lopsided = rng.random((7, 2)), rng.integers(1, 99, (7, 7))
    straight = numpy.linalg.norm(points[:, None] - points, axis=2)
    for tour, matrix in [(orienteer.solve_tsp(points), straight), (orienteer.solve_tsp(matrix=lopsided), lopsided)]:
        lengths = {order: matrix[order, numpy.roll(order, -1)].sum() for order in itertools.permutations(range(7))}
        assert tour.optimal
        assert tour.cost == pytest.approx(lengths[tuple(tour.tour)]) == pytest.approx(min(lengths.values()))
    assert orienteer.solve_tsp([(60, 0), (60, 1)], metric="great-circle").cost == pytest.approx(111.2, abs=0.1)
    with pytest.raises(ValueError, match="square"):
        orienteer.solve_tsp(matrix=[[1, 2, 3]])
