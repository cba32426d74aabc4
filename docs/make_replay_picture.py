"""Makes docs/replay.png from the page that `check --show` writes. Needs chromium on PATH.

python docs/make_replay_picture.py
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

MAZE = """\
S..#...
.#.#.#.
.#.....
.#.###.
......E
"""
SOLVER = """\
MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]

def bfs_steps(maze, start):
    rows, cols = len(maze), len(maze[0])
    steps = [[0] * cols for row in maze]
    queue = [start]
    seen = {start}
    while queue:
        row, col = queue.pop(0)
        for down, right in MOVES:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols:
                if maze[r][c] == 0 and (r, c) not in seen:
                    steps[r][c] = steps[row][col] + 1
                    seen.add((r, c))
                    queue.append((r, c))
    return steps
"""
MOMENT = "set steps[2][5] to 7"


def write_page(folder):
    (folder / "solver.py").write_text(SOLVER)
    (folder / "maze.txt").write_text(MAZE)
    command = [sys.executable, "-m", "grader", "check", "--maze", "maze.txt", "--show"]
    no_browser = {"BROWSER": f'"{sys.executable}" -c pass %s'}
    subprocess.run(command, cwd=folder, env=os.environ | no_browser, check=True)
    return folder / "mazegrade-replay.html"


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 800}, reduced_motion="reduce")
        page.goto(write_page(Path(folder)).as_uri())
        slider = page.locator(".replay input")
        for step in range(int(slider.get_attribute("max"))):
            slider.fill(str(step))
            if MOMENT in page.inner_text(".status"):
                break
        else:
            sys.exit(f"No step says {MOMENT!r}.")
        slider.blur()
        page.locator(".replay").screenshot(path=Path(__file__).with_name("replay.png"))


if __name__ == "__main__":
    main()
