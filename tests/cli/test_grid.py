import math
import struct
import zlib

import pytest

ROS = "image: {}\nresolution: 0.5\norigin: [-2, -1, {}]\nnegate: {}\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"


def across(orienteer, text, *arguments, **options):
    return orienteer.json("grid", "-", "--from", "0,0", "--to", "2,0", *arguments, text=text, **options)[0]


@pytest.mark.parametrize(
    "text",
    [
        "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\nGS.\r\n\r\n",
        "My maze\n\n.#.\n...\n",
        ". # .\n. . .",
        "1,#,1\n1,1,1",
        "a;b;c\n1;inf;1,0\n1;1;1",
        "1 0 1\n1 1 1\n# 9 #",
    ],
)
def test_maps(orienteer, text):
    assert across(orienteer, text)["path"] == [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
    assert across(orienteer, text, "--cut-corners")["cost"] == pytest.approx(2 * math.sqrt(2))


def test_costs_and_walls(orienteer):
    assert across(orienteer, "9,5,1\n0.5,0.5,0.5", "--moves", 4)["cost"] == 2.5
    assert across(orienteer, "0,1,0\n0,0,0", "--wall", 1)["cost"] == 4
    assert across(orienteer, "1,-1,1\n1,1,1", "--wall", -1)["cost"] == 4


def test_maze_is_drawn_with_its_route(orienteer):
    assert "  #S#G#\n  #***#\n" in orienteer.text("grid", "-", text="#####\n#S#G#\n#   #\n#####")
    [cut_off] = orienteer.json("grid", "-", "--closest", text="S.#G", status=1)
    assert (cut_off["status"], cut_off["closest"]) == ("unsolvable", [1, 0])


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("#..", "", "the start (0, 0) is blocked"),
        ("..", "", "the goal (2, 0) is off the map"),
        ("...", "--radius 1", "within --radius"),
        ("...\n..", "", ":2: this row has 2 cells"),
        ("...\n.?.", "", ":2: there is an unknown kind of cell"),
        ("0,1,0\n0,0,0", "", "--wall"),
        ("1,2,3\n1,,3", "", ":2: the cost is missing"),
        ("1,-2,3", "", "--wall -2"),
        ("1,2,3", "--algorithm jps", "one cost"),
        ("...", "--heuristic manhattan", "overestimates"),
        ("...", "--unknown free", "only to a ROS map"),
        ("type octile\nheight 2\nwidth 3\nmap\n...", "", "has 1 rows"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n...", "", "the limits are"),
    ],
)
def test_faults_are_named(orienteer, text, arguments, message):
    assert message in orienteer.error("grid", "-", "--from", "0,0", "--to", "2,0", *arguments.split(), text=text)


def test_scenarios(orienteer):
    maze = orienteer.file("maze", "...\n...")
    lines = "version 1.0\r\n\r\n0 my maps/a.map 3 2 0 0 2 0 2\r\n0 my maps/a.map 3 2 2 1 2 1 0\r\n"
    assert [each["cost"] for each in orienteer.json("grid", maze, "--scenario", "-", text=lines)] == [2, 0]
    assert "for a 2x3 map" in orienteer.error("grid", maze, "--scenario", "-", text="0\tm\t2\t3\t0\t0\t1\t1\t1")
    assert ":2: the goal (5, 0) is off" in orienteer.error("grid", maze, "--scenario", "-", text="0,0,1,1\n0,0,5,0")


def png(rows):
    """From rows of grey and alpha bytes."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", len(rows[0]) // 2, len(rows), 8, 4, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("image", "negate"),
    [
        (b"P5\n# made by hand\n3 2\n255\n" + bytes([254, 254, 254, 254, 205, 254]), "0"),
        (b"P2 3 2 100 0 0 0 0 50 0\n", "true"),
        (png([[255] * 6, [255, 255, 255, 9, 255, 255]]), "0"),
    ],
)
def test_ros_maps(orienteer, image, negate):
    (orienteer.directory / "maps").mkdir()
    orienteer.file("maps/image", image)
    trip = (
        "grid",
        orienteer.file("maps/m.yaml", ROS.format("image", 0, negate)),
        "--from",
        "-2,-0.9",
        "--to",
        "-0.6,-1",
    )
    [around] = orienteer.json(*trip)
    assert (around["cost"], around["path"][:2]) == (2, [[-1.75, -0.75], [-1.75, -0.25]])
    assert orienteer.json(*trip, "--unknown", "free")[0]["cost"] == 1
    turned = orienteer.file("maps/turned.yaml", ROS.format("image", math.pi / 2, negate))
    assert orienteer.json("grid", turned, "--from", "-2.1,-0.9", "--to", "-2.1,0.4")[0]["to"] == [-2.25, 0.25]
    orienteer.file("maps/image", image[: len(image) // 2])
    assert "damaged" in orienteer.error(*trip)


def test_every_scenario(orienteer, data):
    for scenario in sorted((data / "grids").glob("*.scen")):
        results = orienteer.json("grid", scenario.with_suffix(""), "--scenario", scenario, "--no-path")
        published = [float(line.split()[-1]) for line in scenario.read_text().splitlines()[1:] if line]
        assert [result["cost"] for result in results if result["optimal"]] == pytest.approx(published, abs=0.01)
