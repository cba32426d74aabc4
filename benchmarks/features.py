"""Times each feature through its command, at the usual size and at ten times that.

python benchmarks/features.py [check] [watch] [solve] [day] [wasm] [authoring] [starters]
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

from classes import HANG, ROOT, sources, write_class
from timing import MAZEGRADE, report, run, seconds, timed, watch_memory

REFERENCE = ROOT / "reference/solver.py"
ANY = (0, 1)


def check(scratch: Path) -> None:
    hang = write_class(scratch / "hang", {"solver.py": REFERENCE.read_text("utf-8") + HANG})
    report("--help", timed(partial(run, MAZEGRADE, "--help"), 21))
    report("check, the reference", timed(partial(run, MAZEGRADE, "check", REFERENCE), 21))
    report("check, one function loops", timed(partial(run, MAZEGRADE, "check", hang, expect=ANY)))
    failing = partial(run, MAZEGRADE, "check", ROOT / "examples/class/dara.py", expect=ANY)
    for name in ("table", "html"):  # the page has the replay
        report(f"check, one bug, as {name}", timed(partial(failing, "--format", name), 11))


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


def day(scratch: Path) -> None:
    for size in (500, 5000):
        download, out = scratch / f"{size}.zip", scratch / f"out{size}"
        with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
            files = sources(size * 665 // 1000, size * 33 // 100, size * 5 // 1000)
            for number, (name, text) in enumerate(files.items()):
                archive.writestr(f"{name[:-3]}x_{name[7:-3]}_{number}_solver.py", text)
        command = (MAZEGRADE, "grade", download, "--out", out)
        report(f"{size} mixed, from one zip", watch_memory(*command))
        (out / "adjustments.csv").write_text(f"student,points,reason\n{student(out)},1,appeal\n")
        report(f"{size} mixed, rerun after editing a sheet", timed(partial(run, *command)))
        report(f"{size} mixed, index.html opens", _open_page(out / "index.html"))


def student(out: Path) -> str:
    return next((out / "feedback").glob("*.json")).stem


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


def starters(scratch: Path) -> None:
    for starter in ("stack-lab", "informed-search", "stdin-program", "eight-moves"):
        course = scratch / starter
        run(MAZEGRADE, "init", course, "--from", starter)
        inside, reference = partial(run, MAZEGRADE, cwd=course), course / "reference/solver.py"
        times = {"verify": timed(partial(inside, "verify"))}
        times["check"] = timed(partial(inside, "check", reference), 5)
        for size in (20, 200):
            files = {f"{n}.py": f"{reference.read_text('utf-8')}# {n}\n" for n in range(size)}
            folder = write_class(scratch / f"{starter}-{size}", files)
            times[f"grade {size}"] = timed(
                partial(inside, "grade", folder, "--out", f"{folder}-out")
            )
        report(starter, ", ".join(f"{name} {each:.2f} s" for name, each in times.items()))


if __name__ == "__main__":
    parts = {each.__name__: each for each in (check, watch, solve, day, wasm, authoring, starters)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
