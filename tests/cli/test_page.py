"""The page that --draw writes, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from test_explain import AWKWARD, EIGHT, INFORMED, MAZE, awkward

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def show(browser, orienteer):
    page = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True)
    faults = []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request))

    def open_page(*arguments, **options):
        orienteer.text(*arguments, "--draw", "search.html", **options)
        page.goto((orienteer.directory / "search.html").as_uri())
        expect(page.locator("#counter")).not_to_be_empty()
        return page

    yield open_page
    page.close()
    assert faults == []


def names_in(page, section):
    return page.locator(f"#{section} .window .row span:first-child")


def test_stepping_shows_the_lists_of_the_trace(show, orienteer):
    steps = orienteer.json(*INFORMED, "--trace")[0]["steps"]
    page = show(*INFORMED)
    for step in steps:
        page.keyboard.press("ArrowRight")
        expect(names_in(page, "open")).to_have_text(step["open"])
    expect(page.locator("#outcome")).to_contain_text("Cost 418")
    page.click("#back")
    expect(page.locator("#step")).to_contain_text("pointer moved")
    page.locator("#scrub").fill("2")
    expect(names_in(page, "closed")).to_have_text(["Arad", "Sibiu"])
    names_in(page, "open").nth(1).click()
    expect(page.locator("#inspected .path")).to_have_text("Arad → Sibiu → Fagaras")


def test_playing_and_the_next_f(show):
    page = show(*EIGHT, "--heuristic", "misplaced", "--lang", "zh")
    expect(page.locator("#open h2")).to_contain_text("OPEN表")
    page.keyboard.press("l")
    for step in [1, 3]:
        page.keyboard.press("f")
        expect(page.locator("#counter")).to_have_text(f"Step {step} of 7")
    page.select_option("#speed", "20")
    page.keyboard.press("Space")
    expect(page.locator("#counter")).to_have_text("Step 7 of 7")
    page.keyboard.press("s")
    expect(page.locator("#replay-caption")).to_have_text("Move 1 of 5")
    expect(page.locator("#replay-board div")).to_have_count(8)


def test_clicking_a_cell_after_zooming(show):
    page = show(*MAZE)
    page.keyboard.press("End")
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.wheel(0, -200)
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#inspected h2")).to_have_text("Path to (7, 3)")
    page.click("#view")
    expect(page.locator("#view")).to_have_text("Map")


def test_names_stay_text_on_the_page(show, orienteer):
    page = show(*awkward(orienteer))
    for name in ["S", *AWKWARD]:
        page.keyboard.press("ArrowRight")
        expect(page.locator("#step")).to_contain_text(name)
    expect(page.locator("script")).to_have_count(2)


def test_a_large_search_keeps_the_page_small(show):
    page = show("tiles", "867254301", "--max-nodes", 20_000)
    page.keyboard.press("End")
    page.keyboard.press("0")
    expect(page.locator("#outcome")).to_contain_text("Cut after")
    assert int(page.locator("#closed .count").inner_text()) > 10_000
    assert page.locator(".row").count() < 60


def test_a_board_settled_by_parity_has_no_steps(show):
    page = show("tiles", "213456780", status=1)
    page.keyboard.press("Space")
    expect(page.locator("#counter")).to_have_text("Step 0 of 0")
