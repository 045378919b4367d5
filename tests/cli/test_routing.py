"""Distances, matrices, tours, counts and saved graphs."""

import csv
import itertools
import math
import random
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ROMANIA = ("graph", ROOT / "examples/romania/roads.csv")
SAVED = ROOT / "tests/samples/saved-graph/version-1.graph"


def test_distances_within_a_limit(orienteer):
    [found] = orienteer.json(*ROMANIA, "--from", "Arad", "--distances", "--cost-limit", 146)
    assert found["distances"] == {"Arad": 0, "Zerind": 75, "Timisoara": 118, "Sibiu": 140, "Oradea": 146}
    assert (found["status"], found["previous"]["Oradea"]) == ("solved", "Zerind")


def test_a_flow_field_follows_the_arrows_and_keeps_names_as_text(orienteer):
    file = orienteer.file("g.csv", 'from,to,cost\n"a""b",c,1\nc,d,2\nd,e,4\n')
    [found] = orienteer.json("graph", file, "--directed", "--to", "d", "--distances")
    assert (found["distances"], found["next"]) == ({"d": 0, "c": 2, 'a"b': 3}, {"c": "d", 'a"b': "c"})


def test_distances_on_a_grid(orienteer):
    maze = orienteer.file("m.txt", "S.#.\n..#.\n")
    [found] = orienteer.json("grid", maze, "--from", "0,0", "--distances")
    assert found["distances"] == [[0, 1, None, None], [1, pytest.approx(math.sqrt(2), 1e-14), None, None]]
    [field] = orienteer.json("grid", maze, "--to", "0,0", "--distances")
    assert field["next"][1] == [[0, 0], [0, 0], None, None]
    assert "    1 1.41    #    .\n" in orienteer.text("grid", maze, "--distances")


@pytest.mark.parametrize(
    "stops",
    [
        "Arad\nRimnicu Vilcea\nBucharest\nOradea\n",
        "\ufeffDeliveries on Monday\r\n\r\nCity\r\nArad\r\nRimnicu Vilcea\r\n\r\n# late\r\nBucharest\r\nOradea",
        "Arad,Rimnicu Vilcea,Bucharest,Oradea\n",
        "node,\nArad,\nRimnicu Vilcea,\nBucharest,\nOradea,\n",
        "stop,note\nArad,early\nRimnicu Vilcea,\nBucharest,late\nOradea,heavy\n",
        ",stop,parcels\n0,Arad,3\n1,Rimnicu Vilcea,1\n2,Bucharest,4\n3,Oradea,1\n",
    ],
)
def test_a_matrix_is_read_by_tsp_and_agrees_with_a_tour(orienteer, stops):
    file = orienteer.file("stops.txt", stops)
    table = orienteer.text(*ROMANIA, "--matrix", file)
    assert table.splitlines()[:2] == [",Arad,Rimnicu Vilcea,Bucharest,Oradea", "Arad,0,220,418,146"]
    [order] = orienteer.json("tsp", "-", text=table)
    [tour] = orienteer.json(*ROMANIA, "--tour", file)
    assert order["cost"] == tour["cost"] == sum(tour["legs"]) == 993
    assert tour["path"][0] == tour["path"][-1] == "Arad"
    assert "Pitesti" in tour["path"]


def test_a_misspelt_stop_is_refused(orienteer):
    errors = orienteer.error(*ROMANIA, "--matrix", orienteer.file("s.txt", "Ard\nSibiu\nOradea\n"))
    assert "s.txt:1: there is no node 'Ard'" in errors


def test_a_matrix_with_no_route_and_a_name_like_a_formula(orienteer):
    graph = ("graph", orienteer.file("g.csv", "from,to,cost\n=x,-7,1.5\n"), "--directed")
    assert orienteer.json(*graph, "--matrix", "=x,-7")[0]["matrix"] == [[0, 1.5], [None, 0]]
    assert list(csv.reader(orienteer.text(*graph, "--matrix", "=x,-7").splitlines()))[2] == ["-7", "inf", "0"]
    assert orienteer.text(*graph, "--matrix", "=x,-7").startswith(",'=x,-7\n")
    assert orienteer.json(*graph, "--tour", "=x,-7", status=1)[0]["status"] == "unsolvable"
    assert orienteer.json(*graph, "--tour=-7,=x", "--open")[0]["stops"] == ["=x", "-7"]


@pytest.mark.parametrize("is_symmetric", [True, False])
@pytest.mark.parametrize(("first", "last"), [(None, None), ("C", None), (None, "A"), ("E", "B")])
def test_open_tours_agree_with_trying_every_order(orienteer, is_symmetric, first, last):
    rng, names = random.Random(1), "ABCDEFG"
    cost = {(a, b): rng.randint(1, 99) * (a != b) for a in names for b in names}
    cost |= {(a, b): cost[b, a] for a, b in cost if a < b and is_symmetric}
    table = "".join(f"{a},{','.join(str(cost[a, b]) for b in names)}\n" for a in names)
    ends = ["--open", *(["--from", first] if first else []), *(["--to", last] if last else [])]
    orders = [each for each in itertools.permutations(names) if first in (None, each[0]) and last in (None, each[-1])]
    least = min(sum(map(cost.get, itertools.pairwise(order))) for order in orders)
    for more in [[], ["--algorithm", "astar"], ["--node-limit", 0]]:
        [path] = orienteer.json("tsp", "-", *ends, *more, text=f",{','.join(names)}\n{table}")
        assert tuple(path["names"]) in orders
        assert path["lower_bound"] <= least <= path["cost"] == sum(map(cost.get, itertools.pairwise(path["names"])))
        assert path["optimal"] or "--node-limit" in more


def test_paths_are_counted(orienteer):
    diamonds = "".join(f"n{at},{side}{at},1\n{side}{at},n{at + 1},1\n" for at in range(80) for side in "ab")
    [counted] = orienteer.json("graph", "-", "--from", "n0", "--to", "n80", "--count-paths", text=diamonds)
    assert (counted["cost"], counted["path_count"]) == (160, 2**80)


def test_a_saved_graph_answers_at_once(orienteer):
    orienteer.text(*ROMANIA, "--save", "romania.graph")
    for file in ["romania.graph", SAVED]:
        [route] = orienteer.json("graph", file, "--from", "Arad", "--to", "Bucharest")
        assert (route["algorithm"], route["cost"], route["path"][2]) == ("ch", 418, "Rimnicu Vilcea")


def test_a_saved_hierarchy_keeps_to_the_memory_limit(orienteer):
    roads = "".join(f"{at} {at + step} {1 + at * step % 7}\n" for at in range(2500) for step in (1, 50))
    orienteer.text("graph", orienteer.file("roads.txt", roads), "--save", "roads.graph")
    query = ("graph", "roads.graph", "--from", 0, "--to", 2499)
    routes = [orienteer.json(*query, "--memory-limit", limit)[0] for limit in ("1G", "4M", "1M")]
    assert [route["algorithm"] == "ch" for route in routes] == [True, True, False]
    assert len({route["cost"] for route in routes}) == 1


def test_a_damaged_saved_graph_is_refused(orienteer):
    saved = SAVED.read_bytes()
    for damaged in [saved[:-1], saved[:20], saved.replace(b"Arad", b"Arab")]:
        assert "it is damaged" in orienteer.error("graph", orienteer.file("g", damaged), "--from", "A", "--to", "B")


def test_saving_never_replaces_the_input(orienteer):
    file = orienteer.file("g.csv", "A,B,1\n")
    orienteer.error("graph", file, "--save", file)
    assert (orienteer.directory / file).read_text() == "A,B,1\n"


def test_a_hierarchy_of_rome(orienteer, data):
    roads = data / "roads"
    routes = orienteer.json("graph", roads / "rome99.gr", "--queries", roads / "rome99.queries", "--algorithm", "ch")
    assert [route["cost"] for route in routes] == list(map(int, (roads / "rome99.costs").read_text().split()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--distances"], "either --from or --to"),
        (["--distances", "--from", "Arad", "--algorithm", "bfs"], "chooses its own algorithm"),
        (["--matrix", "Arad,Sibiu", "--trace"], "cannot be traced"),
        (["--matrix", "Arad", "--tour", "Arad"], "give only one of"),
        (["--from", "Arad", "--to", "Sibiu", "--algorithm", "ch", "--trace"], "ch cannot be traced"),
    ],
)
def test_options_that_do_not_go_together(orienteer, arguments, message):
    assert message in orienteer.error(*ROMANIA, *arguments)
