"""Sudokus other than 9x9, in the symbols and layouts that people use."""

import random

import pytest

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}
DIGITS = "0123456789ABCDEFGHIJKLMNOP"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
NUMBERS = [str(number) for number in range(26)]


def solved(symbols):
    side = len(symbols)
    height, width = BOXES[side]
    return [[symbols[(row % height * width + row // height + at) % side] for at in range(side)] for row in range(side)]


def with_gaps(rows, blank):
    """One cell of each row and column is empty, so there is still one solution."""
    columns = random.Random(1).sample(range(len(rows)), len(rows))
    return [[*row[:at], blank, *row[at + 1 :]] for row, at in zip(rows, columns, strict=True)]


def lines_of(rows, between):
    return "".join(between.join(row) + "\n" for row in rows)


def boxed(rows):
    height, width = BOXES[len(rows)]
    lines = [" | ".join(" ".join(row[at : at + width]) for at in range(0, len(row), width)) for row in rows]
    rule = "-" * len(lines[0]) + "\n"
    return rule.join("\n".join(lines[at : at + height]) + "\n" for at in range(0, len(rows), height))


def with_numbering(rows):
    return lines_of([["", *NUMBERS[: len(rows)]], *([str(number), *row] for number, row in enumerate(rows))], ",")


LAYOUTS = {
    "one line": lambda rows: " ".join(cell for row in with_gaps(rows, ".") for cell in row),
    "boxes": lambda rows: "Puzzle of the day\n" + boxed(with_gaps(rows, ".")),
    "dashes": lambda rows: f"{len(rows)}\n" + lines_of(with_gaps(rows, "-"), " "),
    "sheet": lambda rows: lines_of(with_gaps(rows, ""), ","),
    "pandas": lambda rows: with_numbering(with_gaps(rows, "")),
    "lists": lambda rows: str(with_gaps(rows, "-1")).replace("],", "],\n"),
}
SYMBOLS = [DIGITS[1:5], DIGITS[1:7], DIGITS[1:17], DIGITS[:16], LETTERS[:16], NUMBERS[1:17], NUMBERS[:16]]
SYMBOLS += [DIGITS[1:], LETTERS, NUMBERS[1:]]


def solution_in(symbols):
    return ("" if isinstance(symbols, str) else " ").join(cell for row in solved(symbols) for cell in row)


@pytest.mark.parametrize("symbols", SYMBOLS, ids=lambda symbols: f"{symbols[0]}-{symbols[-1]}")
def test_each_layout_is_answered_in_its_own_symbols(orienteer, symbols):
    rows = solved(symbols)
    texts = {name: layout(rows) for name, layout in LAYOUTS.items()}
    if isinstance(symbols, str):
        compact = lines_of(with_gaps(rows, "."), "")
        texts |= {"compact": compact, "small letters": compact.lower(), "run": compact.replace("\n", "")}
    if symbols[0] != "0":
        texts["zeros"] = lines_of(with_gaps(rows, "0"), " ")
    for name, text in texts.items():
        [run] = orienteer.json("sudoku", "-", text=text)
        assert (run["solution"], run["unique"]) == (solution_in(symbols), True), name


@pytest.mark.parametrize("symbols", ["F" + DIGITS[:15], ["15", "0", "13", *NUMBERS[1:13], "14"]])
def test_a_first_row_that_only_begins_as_a_header_of_pandas_does(orienteer, symbols):
    rows = solved(symbols)
    rows[0][0] = ""
    assert orienteer.json("sudoku", "-", text=lines_of(rows, ","))[0]["solution"] == solution_in(symbols)


@pytest.mark.parametrize("symbols", [DIGITS[1:7], DIGITS[:16], NUMBERS[1:17]])
def test_what_is_printed_can_be_read(orienteer, symbols):
    printed = orienteer.text("sudoku", LAYOUTS["one line"](solved(symbols)))
    assert printed.count("+") == (BOXES[len(symbols)][0] - 1) * (BOXES[len(symbols)][1] - 1)
    grid = "\n".join(line for line in printed.splitlines() if "|" in line or "+" in line)
    assert orienteer.json("sudoku", "-", text=grid)[0]["solution"] == solution_in(symbols)


def test_sizes_mix_and_may_have_names_beside_them(orienteer):
    sets = [DIGITS[1:5], DIGITS[1:10], DIGITS[1:17], DIGITS[1:7]]
    runs = ["".join(cell for row in with_gaps(solved(symbols), ".") for cell in row) for symbols in sets]
    text = f"name,puzzle\n{runs[0]}\neasy,{runs[1]}\nhard,{runs[2]}\n{runs[3]}\n"
    assert [run["solution"] for run in orienteer.json("sudoku", "-", text=text)] == list(map(solution_in, sets))


def test_a_wide_sheet_is_not_taken_for_a_larger_puzzle(orienteer):
    text = lines_of([[*row, *[""] * 7] for row in with_gaps(solved(DIGITS[1:10]), "")], ",")
    assert orienteer.json("sudoku", "-", text=text)[0]["solution"] == solution_in(DIGITS[1:10])


def test_a_title_is_not_taken_for_symbols(orienteer):
    for title in ("id 2024-01-05 1234", "SUDOKU NUMBER 0001", "Made in Chile 2015"):
        text = f"{title}\n" + lines_of(solved(DIGITS[1:10]), "")
        assert orienteer.json("sudoku", "-", text=text)[0]["solution"] == solution_in(DIGITS[1:10])


def test_a_box_is_not_taken_for_a_decimal_number(orienteer):
    rows = solved("12304E5F6789ABCD")
    rows[0][2] = "."
    text = "".join(" ".join("".join(row[at : at + 4]) for at in range(0, 16, 4)) + "\n" for row in rows)
    assert text.startswith("12.0 ")
    assert orienteer.json("sudoku", "-", text=text)[0]["solution"] == solution_in("12304E5F6789ABCD")


def test_every_4x4_grid_is_counted(orienteer):
    for method in ("auto", "backtracking", "counting"):
        assert orienteer.json("sudoku", "." * 16, "--count", "--algorithm", method)[0]["count"] == 288


def test_two_readings_are_not_guessed_between(orienteer):
    text = lines_of(solved("." + DIGITS[1:16]), "")
    assert "0 to F or 1 to G; give --first-symbol" in orienteer.error("sudoku", "-", text=text)
    for first, missing in ("00", "1G"):
        [run] = orienteer.json("sudoku", "-", "--first-symbol", first, text=text)
        assert run["solution"] == solution_in(missing + DIGITS[1:16])
    assert "may be 4x4 puzzles or" in orienteer.error("sudoku", "-", text="1......2..3..4..\n" * 16)
    assert len(orienteer.json("sudoku", "-", text="1.34341221434321\n" * 16)) == 16


def test_mistakes_are_named(orienteer):
    rows = ["".join(row) for row in solved(DIGITS[1:17])]
    for row, message in [
        (rows[2][1:], ":3: this line has 15 cells, where the rows above it have 16"),
        (rows[2].replace("A", "Z"), ":3: Z is not a symbol of this 16x16 puzzle, which has 1 to G"),
    ]:
        assert message in orienteer.error("sudoku", "-", text="\n".join([*rows[:2], row, *rows[3:]]))
    assert "row 1 has two As" in orienteer.text("sudoku", "-", text="\n".join(rows).replace("B", "A", 1), status=1)
    assert ":2: 5 is not a symbol" in orienteer.error("sudoku", "-", text="1...\n..5.\n....\n....")
    assert "line 2 was skipped" in orienteer.error("sudoku", "-", text="1,,,\n,n/a,2,\n,1,,\n,,,4")
    assert "17 is not a symbol" in orienteer.error("sudoku", "-", text=lines_of(solved(NUMBERS[2:18]), " "))


def test_a_trace_uses_the_symbols_of_the_puzzle(orienteer):
    text = lines_of(solved(LETTERS[:16]), "").replace("A", ".").replace("B", ".")
    [traced], [plain] = (orienteer.json("sudoku", "-", *flags, text=text) for flags in (["--trace"], []))
    assert traced["steps"][1]["state"] == "r1c1=A"
    assert (traced["solution"], traced["generated"]) == (plain["solution"], plain["generated"])
