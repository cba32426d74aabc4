"""The player, in real browsers, from file://."""

import shutil
import subprocess

import pytest
from msgspec.structs import replace
from support import REFERENCE, sections
from watching import END, MAZE, START, example_of, page_of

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
SOLVER_OBJECT = """
    class Queue:
        def __init__(self):
            self.items = []
        def enqueue(self, item):
            self.items.insert(0, item)
        def dequeue(self):
            return self.items.pop()
    class Solver:
        def run(self):
            self.todo, self.seen = Queue(), {(0, 0)}
            for cell in (0, 1), (1, 0), (2, 0):
                self.todo.enqueue(cell)
            self.todo.dequeue()
    def solve(maze, start, end):
        Solver().run()
"""
RECURSIVE = """
    def solve(maze, start, end):
        return walk(maze, *start)
    def walk(grid, y, x):
        grid[y][x] = "x"
        if y < 2:
            return walk(grid, y + 1, x)
        return True
"""


@pytest.fixture
def watch(visit):
    return lambda example, **options: visit(page_of(example), **options)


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
    slider = page.locator(".replay input")
    slider.fill(str(step % (int(slider.get_attribute("max")) + 1)))


def test_keys_step_through_a_search_to_its_crash_and_back(watch):
    page = watch(example_of(SEARCH))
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


def test_a_solvers_search_stays_drawn_inside_the_methods_of_its_queue(watch):
    page = watch(example_of(SOLVER_OBJECT))
    go(page, -3)
    assert page.inner_text(".calls") == "In solve › run › dequeue"
    assert drawn(page) == {"cell": "cursor", "self.todo": "frontier", "self.seen": "marks"}
    assert texts(page, "self.todo") == {(1, 0): "0", (2, 0): "1"}
    assert page.inner_text(".frontier .content").split() == ["(2,", "0)", "(1,", "0)", "front"]


def test_the_search_of_varied_solvers_is_found(visit):
    examples = []
    for header, source in sections("buggy_solvers.txt")[::8]:
        function = header.split()[1]
        arguments = (MAZE, START) if function == "bfs_steps" else (MAZE, START, END)
        examples.append(example_of(source, *arguments, function=function, steps=200))
    found = (
        visit(page_of(*examples))
        .locator(".replay")
        .evaluate_all("""all => all.map(root => {
        const slider = root.querySelector("input");
        return [0.2, 0.5, 0.8, 1].filter(share => {
            slider.value = share * slider.max;
            slider.oninput();
            return root.querySelector(".drawn :is(.frontier, .path, .marks, .labels)");
        }).length > 0;
    })""")
    )
    assert len(found) > 15 and sum(found) >= 0.9 * len(found)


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
    assert "repeats what it did from step" in page.inner_text(".status")
    assert "while here != end" in page.inner_text(".now")


def test_it_fits_a_small_phone_in_the_dark(watch):
    page = watch(example_of(SEARCH), width=320, scheme="dark")
    go(page, 20)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    board, code = (page.locator(part).bounding_box() for part in (".board", ".replay .code"))
    assert board["width"] > 250 and code["y"] + code["height"] - board["y"] <= 680


def test_with_scripts_blocked_the_failure_is_still_told(visit):
    text = page_of(replace(example_of(SEARCH), message="It steps outside."))
    page = visit(text.replace("; script-src 'unsafe-inline'", ""))
    assert not page.is_visible(".replay") and page.is_visible(".maze .wrong")
    assert "It steps outside." in page.inner_text("body")
    assert "save this page" in page.inner_text("body")


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_firefox_draws_the_same(tmp_path):
    page = tmp_path / "page.html"
    report = """<script>addEventListener("load", () => {
        document.querySelector("[data-action=last]").click();
        dump(`cell ${document.querySelector(".board [data-name='r, c']").dataset.cell}\\n`);
    })</script>"""
    page.write_text(page_of(example_of(SEARCH)) + report, "utf-8")
    (tmp_path / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    options = ["--headless", "--offline", "--profile", tmp_path, "--screenshot", tmp_path / "a.png"]
    done = subprocess.run([FIREFOX, *options, page.as_uri()], capture_output=True, text=True)
    assert "cell 4,0" in done.stdout, done.stderr
