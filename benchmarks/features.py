"""Times each feature through its command, at the usual size and at ten times that.

python benchmarks/features.py [check] [watch] [solve] [classes] [day] [wasm] [authoring]
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from classes import HANG, ROOT, sources, write_class
from grader.engine import grading
from grader.engine.grader import Grader
from grader.intake.whole_class import read_class
from timing import MAZEGRADE, report, run, seconds, timed, watch_memory

from grader import report as formats
from grader.course.folder import Course
from grader.intake.single import read_submission

REFERENCE = ROOT / "reference/solver.py"
ANY = (0, 1)


def check(scratch: Path) -> None:
    hang = write_class(scratch / "hang", {"solver.py": REFERENCE.read_text("utf-8") + HANG})
    report("--help", timed(partial(run, MAZEGRADE, "--help"), 21))
    report("check, the reference", timed(partial(run, MAZEGRADE, "check", REFERENCE), 21))
    report("check, one function loops", timed(partial(run, MAZEGRADE, "check", hang, expect=ANY)))
    with Grader(Course(ROOT)) as grader:
        wrong = read_submission(ROOT / "examples/class/dara.py", grader.bank.functions)
        with patch.object(grading, "_conclude", wraps=grading._conclude) as conclude:
            result = grader.grade(wrong)
        arguments = conclude.call_args_list[1].args  # of the exercise that fails
    with Grader(Course(ROOT)) as fresh:
        again = partial(grading._conclude, exercise=arguments[1], public=arguments[2], hidden={})
        work = partial(fresh.try_out, wrong, partial(again, known=fresh.fingerprints))
        assert fresh.bank
        report("feedback on one failed exercise, with a new worker", timed(work))
    for name in formats.FORMATS:
        each = timed(partial(formats.render, result, name), 21)
        report(f"one {name} report", f"{each * 1000:.2f} ms")


def watch(scratch: Path) -> None:
    solver = write_class(scratch / "work", {"solver.py": ""}) / "solver.py"
    command, waits = [MAZEGRADE, "check", "--watch", solver], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        totals = (line for line in watcher.stdout if line.startswith(b"Total"))
        next(totals)
        for _ in range(11):
            time.sleep(0.3)
            began = time.perf_counter()
            solver.write_bytes(REFERENCE.read_bytes())
            next(totals)
            waits.append(time.perf_counter() - began)
        watcher.kill()
    report("check --watch, from save to result", median(waits))


def solve(scratch: Path) -> None:
    alone = (
        "import runpy, sys, time; maze = [[*map(int, row.split())] for row in open(sys.argv[1])]; "
        f"solve = runpy.run_path({str(REFERENCE)!r})['bfs_steps']; began = time.perf_counter(); "
        "solve(maze, (0, 0)); print(time.perf_counter() - began)"
    )
    for side in (200, 632, 2000):
        rows = (
            " ".join("01"[r % 2 and (r * c) % 3 == 1] for c in range(side)) for r in range(side)
        )
        (maze := scratch / "maze.txt").write_text("\n".join(rows))
        command = partial(run, MAZEGRADE, "solve", maze, "--exercise", "bfs-steps")
        times = seconds({"json": partial(command, "--format", "json"), "drawn": command}, 3)
        own = median(float(run(sys.executable, "-c", alone, maze)) for _ in range(3))
        text = f"json {times['json']:.2f} s, drawn {times['drawn']:.2f} s, reference {own:.2f} s"
        report(f"solve, {side}x{side}", text)


def classes(scratch: Path) -> None:
    folder = write_class(scratch / "class", sources(200))
    report("200 right solvers", watch_memory(MAZEGRADE, "grade", folder, "--out", scratch / "out"))


def day(scratch: Path) -> None:
    for size in (500, 5000):
        download, out = scratch / f"{size}.zip", scratch / f"out{size}"
        with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
            files = sources(size * 665 // 1000, size * 33 // 100, size * 5 // 1000)
            for number, (name, text) in enumerate(files.items()):
                archive.writestr(f"{name[:-3]}x_{name[7:-3]}_{number}_solver.py", text)
        command = (MAZEGRADE, "grade", download, "--out", out)
        report(f"{size} mixed, intake", timed(partial(read_class, download, ["dfs_path"], None)))
        report(f"{size} mixed, from one zip", watch_memory(*command))
        report(f"{size} mixed, unchanged rerun", timed(partial(run, *command), 3))
        report(f"{size} mixed, index.html opens", _open_page(out / "index.html"))


def _open_page(path: Path) -> float:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = {
            "executable_path": shutil.which("chromium"),
            "args": ["--disable-background-networking"],
        }
        page = playwright.chromium.launch(**options).new_page()
        return timed(lambda: (page.goto(path.as_uri()), page.screenshot()))


def wasm(scratch: Path) -> None:
    run(MAZEGRADE, "check", REFERENCE, "--sandbox", "wasm")  # builds it
    for size in (20, 200):
        folder = write_class(scratch / str(size), sources(size))
        works = {
            name: partial(
                run, MAZEGRADE, "grade", folder, "--out", f"{folder}-{name}", "--sandbox", name
            )
            for name in ("native", "wasm", "none")
        }
        report(
            f"{size} right solvers",
            json.dumps({k: round(v, 1) for k, v in seconds(works, 1).items()}),
        )


def authoring(scratch: Path) -> None:
    for times in (1, 10):
        course, handout = scratch / f"course{times}", scratch / f"handout{times}"
        run(MAZEGRADE, "init", course)
        for path in course.glob("exercises/*/exercise.toml"):
            head, _, groups = path.read_text("utf-8").partition("[[groups]]")
            copies = (re.sub(r'(?m)^name = "', f"\\g<0>{n}", groups) for n in range(times))
            path.write_text("[[groups]]".join([head, *copies]), "utf-8")
        inside = partial(run, MAZEGRADE, cwd=course, expect=ANY)
        report(f"{times}x the cases, handout", timed(partial(inside, "handout", handout)))
        for platform, out in (("gradescope", "g.zip"), ("classroom50", f"c{times}")):
            work = partial(inside, "bundle", platform, scratch / out)
            report(f"{times}x the cases, bundle {platform}", timed(work))
        shutil.copy(REFERENCE, handout)
        report(
            f"{times}x the cases, first check.py",
            timed(partial(run, sys.executable, "check.py", cwd=handout)),
        )
        for label, command in (("check.py", ["check.py"]), ("pytest", ["-m", "pytest"])):
            work = partial(run, sys.executable, *command, cwd=handout)
            report(f"{times}x the cases, {label}", timed(work, 3))
        report(f"{times}x the cases, verify", timed(partial(inside, "verify")))


if __name__ == "__main__":
    parts = {each.__name__: each for each in (check, watch, solve, classes, day, wasm, authoring)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
