"""Inputs of any size, made from a seed. Each function returns the text of a file."""

import math
import random
from collections.abc import Iterator


def _lattice(nodes: int) -> Iterator[tuple[int, int, int]]:
    rng, side = random.Random(nodes), math.isqrt(nodes)
    for node in range(side * side):
        if (node + 1) % side:
            yield node, node + 1, rng.randint(1, 100)
        if node + side < side * side:
            yield node, node + side, rng.randint(1, 100)


def roads(nodes: int) -> str:
    """A square lattice with random costs, from "Start" in one corner to "Goal" in the opposite one."""
    names = {0: "Start", math.isqrt(nodes) ** 2 - 1: "Goal"}
    rows = (f"{names.get(a, f'Town {a}')},{names.get(b, f'Town {b}')},{cost}\n" for a, b, cost in _lattice(nodes))
    return "from,to,km\n" + "".join(rows)


def network(nodes: int) -> str:
    """Five random edges a node, so that nothing is far from anything else."""
    rng = random.Random(nodes)
    edges = (f"a {n // 5 + 1} {rng.randint(1, nodes)} {rng.randint(1, 100)}\n" for n in range(5 * nodes))
    return f"p sp {nodes} {5 * nodes}\n" + "".join(edges)


def pairs(count: int, nodes: int) -> str:
    rng = random.Random(count)
    return "".join(f"{rng.randint(1, nodes)} {rng.randint(1, nodes)}\n" for _ in range(count))


def maze(cells: int) -> str:
    """A fifth of the cells are walls, but for those near the start and the goal in opposite corners."""
    rng, side = random.Random(cells), math.isqrt(cells)
    rows = ["".join(rng.choices(".#", (4, 1), k=side)) for _ in range(side)]
    for near in range(4):
        rows[near] = ("S..." if near == 0 else "....") + rows[near][4:]
        rows[-1 - near] = rows[-1 - near][:-4] + ("...G" if near == 0 else "....")
    return "\n".join(rows) + "\n"


def terrain(cells: int) -> str:
    rng, side = random.Random(cells), math.isqrt(cells)
    return "".join(",".join(rng.choices("123456789", k=side)) + "\n" for _ in range(side))


def sudokus(count: int) -> str:
    """Thirty clues of a shuffled solution, so many have several."""
    rng, lines = random.Random(count), []
    for _ in range(count):
        digits, clues = rng.sample("123456789", 9), set(rng.sample(range(81), 30))
        lines.append("".join(digits[(3 * (n // 9) + n // 27 + n) % 9] if n in clues else "." for n in range(81)))
    return "\n".join(lines) + "\n"


def neighbours(nodes: int) -> str:
    """A graph to colour: each node is joined to four of the twelve before it."""
    rng = random.Random(nodes)
    edges = [f"e {node} {node - back}\n" for node in range(13, nodes + 1) for back in rng.sample(range(1, 13), 4)]
    return f"p edge {nodes} {len(edges)}\n" + "".join(edges)


def tasks(nodes: int) -> str:
    """An AND/OR graph in which each node has two ways of two parts each."""
    rng, inner = random.Random(nodes), nodes // 4 - 1
    rules = (
        f"n{n} -> n{4 * n + 1}({rng.randint(1, 9)}) + n{4 * n + 2} | n{4 * n + 3}({rng.randint(1, 9)}) + n{4 * n + 4}\n"
        for n in range(inner)
    )
    return "".join(rules) + "".join(f"goal: n{n}\n" for n in range(inner, 4 * inner + 1))


def game_tree(leaves: int) -> str:
    rng = random.Random(leaves)
    level = [str(rng.randint(-99, 99)) for _ in range(leaves)]
    while len(level) > 1:
        level = ["[" + ", ".join(level[at : at + 10]) + "]" for at in range(0, len(level), 10)]
    return level[0] + "\n"


def cities(count: int) -> str:
    rng = random.Random(count)
    return "name,x,y\n" + "".join(f"c{n},{rng.randrange(10**6)},{rng.randrange(10**6)}\n" for n in range(count))


def chip(nets: int) -> str:
    """Short nets of two to four pins, on a grid that grows with them and has little room to spare."""
    rng, side = random.Random(nets), math.isqrt(nets // 3) + 8
    lines = [f"grid {side} {side}", "vertical capacity 14", "horizontal capacity 14", f"num net {nets}"]
    for net in range(nets):
        x, y, pins = rng.randrange(side - 7), rng.randrange(side - 7), rng.randint(2, 4)
        lines += [f"n{net} {net} {pins}", *(f"{x + rng.randrange(8)} {y + rng.randrange(8)}" for _ in range(pins))]
    return "\n".join(lines) + "\n"
