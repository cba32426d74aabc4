"""The player, in real browsers, from file://."""

import shutil
import subprocess

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright
from support import REFERENCE
from watching import MAZE, START, example_of, write_page

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

SEARCH = """
    def solve(maze, start, end):
        queue, seen = [start], {start}
        while queue:
            row, col = queue.pop(0)
            print("<img src=x onerror=alert(1)></script>\x7f", row, col)
            for r, c in (row + 1, col), (row, col + 1):
                if maze[r][c] == 0 and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c))
"""
CLASSES = """
    from queue import PriorityQueue
    class Stack:
        def __init__(self):
            self.items = []
        def push(self, item):
            self.items.append(item)
    class Point:
        __slots__ = ("row", "col")
        def __init__(self, row, col):
            self.row, self.col = row, col
    def solve(maze, start, end):
        todo = Stack()
        todo.push(Point(0, 3))
        todo.push(Point(2, 0))
        best = PriorityQueue()
        best.put((9, 2, 1))
        size = (len(maze), len(maze[0]))
        for move in [(0, 1), (-1, 0)]:
            pass
"""
RECURSIVE = """
    def solve(maze, start, end):
        return walk(maze, *start)
    def walk(grid, y, x):
        grid[y][x] = "x"
        return y == 2 or walk(grid, y + 1, x)
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def watch(browser, tmp_path):
    surprises = []

    def open_page(example, **options):
        page = browser.new_page(reduced_motion="reduce", **options)
        page.on(
            "request", lambda request: request.url.startswith("file:") or surprises.append(request)
        )
        page.on("pageerror", surprises.append)
        page.goto(write_page(tmp_path / "page.html", [example]).as_uri())
        return page

    yield open_page
    assert surprises == []


def drawn(page):
    """Each variable on the maze, with its style."""
    rows = page.locator(".drawn .variable").evaluate_all(
        "rows => rows.map(row => [row.firstChild.textContent, row.classList[2]])"
    )
    return dict(rows)


def texts(page, name):
    """What a variable has written on the maze, by cell."""
    marks = page.locator(f".board [data-name='{name}'] text").evaluate_all(
        "all => all.map(text => [text.getAttribute('y'), text.getAttribute('x'), text.textContent])"
    )
    return {(int(float(y) // 100), int(float(x) // 100)): text for y, x, text in marks}


def go(page, step):
    page.locator(".replay input").fill(
        str(step % (int(page.locator(".replay input").get_attribute("max")) + 1))
    )


def test_keys_step_through_a_search_to_its_crash_and_back(watch):
    page = watch(example_of(SEARCH))
    page.focus(".replay")
    for _ in range(6):
        page.keyboard.press("Shift+ArrowRight")
    assert "added (0, 1) to queue" in page.inner_text(".status")
    assert texts(page, "queue") == {(1, 0): "0", (0, 1): "1"}
    assert page.locator("[data-name=seen] .tint").count() == 3
    assert page.inner_text(".printed").count("<img") == 1 and page.locator("img").count() == 0
    middle = page.inner_html(".panes .board")

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert page.inner_html(".panes .board") == middle
    page.keyboard.press("End")
    assert "IndexError" in page.inner_text(".status") and "if maze[r][c]" in page.inner_text(".now")
    assert page.get_attribute(".board [data-name='r, c']", "data-cell") == "4,0"
    page.get_by_role("button", name="seen").click()
    assert page.locator("[data-name=seen]").count() == 0
    page.keyboard.press("Home")
    assert page.inner_text(".printed") == "" and drawn(page) == {}


def test_it_plays_to_the_end_and_stops(watch):
    page = watch(example_of(RECURSIVE))
    page.select_option(".replay select", "fast")
    page.get_by_role("button", name="Play").click()
    page.wait_for_selector(".replay:not(.playing) .status:has-text('solve returns True')")


def test_recursion_and_marks_in_the_maze(watch):
    page = watch(example_of(RECURSIVE))
    go(page, -4)
    assert drawn(page) == {"y, x": "cursor", "calls of walk": "path", "maze": "labels"}
    assert texts(page, "maze") == dict.fromkeys([(0, 0), (1, 0), (2, 0)], "x")
    assert page.locator(".chip").all_inner_texts() == ["(0, 0)", "(1, 0)", "(2, 0)"]
    assert page.inner_text(".calls") == "In solve › walk ×3"


def test_classes_and_priorities_are_drawn_but_sizes_and_moves_are_not(watch):
    page = watch(example_of(CLASSES))
    go(page, -1)
    assert drawn(page) == {"todo": "frontier", "best": "frontier"}
    assert texts(page, "todo") == {(0, 3): "0", (2, 0): "1"} and texts(page, "best") == {
        (2, 1): "9"
    }


def test_a_matrix_shows_its_distances(watch):
    page = watch(example_of(REFERENCE, MAZE, START, function="bfs_steps"))
    go(page, -1)
    assert {(0, 3): "3", (2, 2): "4", (3, 3): "6"}.items() <= texts(page, "steps").items()
    assert (1, 1) not in texts(page, "steps")


def test_an_endless_loop_ends_where_it_repeats(watch):
    page = watch(
        example_of(
            "def solve(maze, here, end):\n    while here != end:\n        here = (0, 1 - here[1])"
        )
    )
    go(page, -1)
    assert "does again what it did from step" in page.inner_text(".status")
    assert "while here != end" in page.inner_text(".now")


def test_it_fits_a_small_phone_in_the_dark(watch):
    page = watch(example_of(SEARCH), viewport={"width": 320, "height": 640}, color_scheme="dark")
    go(page, 20)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    board, code = (page.locator(part).bounding_box() for part in (".board", ".replay .code"))
    assert board["width"] > 250 and code["y"] + code["height"] - board["y"] <= 680


def test_without_scripts_the_failure_is_still_told(watch):
    page = watch(
        replace(example_of(SEARCH), message="It steps outside."), java_script_enabled=False
    )
    assert not page.is_visible(".replay")
    assert "It steps outside." in page.inner_text("body") and "save this page" in page.inner_text(
        "body"
    )


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_firefox_draws_the_same(tmp_path):
    page = write_page(tmp_path / "page.html", [example_of(SEARCH)])
    report = """<script>addEventListener("load", () => {
        document.querySelector("[data-action=last]").click();
        dump(`cell ${document.querySelector(".board [data-name='r, c']").dataset.cell}\\n`);
    })</script>"""
    page.write_text(page.read_text("utf-8") + report, "utf-8")
    (tmp_path / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    command = [
        FIREFOX,
        "--headless",
        "--offline",
        "--profile",
        tmp_path,
        "--screenshot",
        tmp_path / "shot.png",
    ]
    done = subprocess.run([*command, page.as_uri()], capture_output=True, text=True)
    assert "cell 4,0" in done.stdout, done.stderr
