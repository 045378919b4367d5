"""Prints the length of the tour that OR-Tools' routing solver finds. It takes a TSPLIB file and seconds."""

import importlib
import math
import sys
from pathlib import Path


def geo_distance(a: list[float], b: list[float]) -> int:
    (north_a, east_a), (north_b, east_b) = (
        [3.141592 * (int(v) + 5 * (v - int(v)) / 3) / 180 for v in p] for p in (a, b)
    )
    east = math.cos(east_a - east_b)
    cosine = ((1 + east) * math.cos(north_a - north_b) - (1 - east) * math.cos(north_a + north_b)) / 2
    return int(6378.388 * math.acos(min(1, cosine)) + 1)


def read_matrix(path: Path) -> list[list[int]]:
    """Only the forms that the benchmark's files have."""
    words = path.read_text().replace(":", " ").split()
    size = int(words[words.index("DIMENSION") + 1])
    kind = words[words.index("EDGE_WEIGHT_TYPE") + 1]
    if kind == "EXPLICIT":
        if "UPPER_DIAG_ROW" not in words:
            raise SystemExit(f"{path}: this matrix format is not supported")
        numbers = iter(words[words.index("EDGE_WEIGHT_SECTION") + 1 :])
        upper = [[int(next(numbers)) for _ in range(row, size)] for row in range(size)]
        return [[upper[min(a, b)][abs(a - b)] for b in range(size)] for a in range(size)]
    first = words.index("NODE_COORD_SECTION") + 1
    points = [[float(word) for word in words[at + 1 : at + 3]] for at in range(first, first + 3 * size, 3)]

    def distance(a: list[float], b: list[float]) -> int:
        if kind == "GEO":
            return geo_distance(a, b)
        straight = math.sqrt(((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) / (10 if kind == "ATT" else 1))
        return int(straight + 0.5) if kind == "EUC_2D" else math.ceil(straight)

    return [[distance(a, b) for b in points] for a in points]


def main() -> None:
    solver = importlib.import_module("ortools.constraint_solver.pywrapcp")
    choices = importlib.import_module("ortools.constraint_solver.routing_enums_pb2")
    matrix = read_matrix(Path(sys.argv[1]))
    manager = solver.RoutingIndexManager(len(matrix), 1, 0)
    model = solver.RoutingModel(manager)
    # A matrix, unlike a callback, keeps Python out of the search.
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(matrix))
    parameters = solver.DefaultRoutingSearchParameters()
    parameters.first_solution_strategy = choices.FirstSolutionStrategy.PATH_CHEAPEST_ARC
    parameters.local_search_metaheuristic = choices.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    parameters.time_limit.seconds = int(sys.argv[2])
    print(model.SolveWithParameters(parameters).ObjectiveValue())


if __name__ == "__main__":
    main()
