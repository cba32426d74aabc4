"""Runs the real command, as its users do."""

import atexit
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

from grader.sandbox.backend import Policy
from grader.sandbox.choose import choose_sandbox
from grader.sandbox.runner import Runner, Source

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = (ROOT / "reference/solver.py").read_text("utf-8")
FUNCTIONS = ("dfs_path", "bfs_steps", "shortest_path")
COMMAND = [sys.executable, "-P", "-m", "grader"]
IS_LINUX = sys.platform == "linux"
CONFINED = ["native", "wasm"] if IS_LINUX else ["wasm"]
SANDBOXES = [*CONFINED, "none"]
needs_linux = pytest.mark.skipif(not IS_LINUX, reason="needs Linux")


def run(*command, expect=0, cwd=None, **variables):
    environment = (
        os.environ | {"PYTHONIOENCODING": "utf-8"} | {k: str(v) for k, v in variables.items()}
    )
    done = subprocess.run(
        [*map(str, command)],
        cwd=cwd or ROOT,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert expect is None or done.returncode == expect, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def mazegrade(*arguments, **options):
    return run(*COMMAND, *arguments, **options)


def check_py(folder, *arguments, **options):
    """With a Python that has nothing installed."""
    return run(sys._base_executable, "check.py", *arguments, cwd=folder, **options)


@cache
def shared_sandbox(name):
    sandbox = choose_sandbox(name, Policy(512 << 20))
    atexit.register(sandbox.close)
    return sandbox


def running(files, sandbox, graded=FUNCTIONS, budget=1000, **parts):
    """A runner in this process, for tests of what lies below the commands."""
    source = Source(files, "solver.py", graded, (3, 11), **parts)
    return Runner(shared_sandbox(sandbox), source, budget)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def check(folder, source, *arguments, **options):
    """The JSON result of checking a solver with this source."""
    write(folder, {"work/solver.py": source})
    done = mazegrade(
        "check", folder / "work", "--format", "json", *arguments, expect=None, **options
    )
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def grade(folder, sources, *arguments, **options):
    """Each student's feedback JSON. A name without a suffix is a student with one file."""
    files = {name if name.endswith(".py") else f"{name}.py": text for name, text in sources.items()}
    out = folder / "results"
    mazegrade("grade", write(folder / "class", files), "--out", out, *arguments, **options)
    return feedback(out)


def feedback(out):
    return {p.stem: json.loads(p.read_bytes()) for p in (out / "feedback").glob("*.json")}


def grades(out):
    with open(out / "grades.csv", encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores(results):
    return {student: result["score"] for student, result in results.items()}


def exercise_scores(result):
    return [exercise["score"] for exercise in result["exercises"]]


def verdicts(exercise):
    return {case["verdict"] for group in exercise["groups"] for case in group["cases"]}


def with_body(function, body, source=REFERENCE):
    """The reference, with this code run at the top of one function. `right` is the real one."""
    lines = "".join(f"    {line}\n" for line in body.strip("\n").split("\n"))
    return (
        f"{source}\n\ndef {function}(maze, start, end=None, right={function}):\n{lines}"
        "    return right(maze, start, end) if end else right(maze, start)\n"
    )


def mistake(name):
    return next((ROOT / "reference/mistakes").glob(f"{name}.py*")).read_text("utf-8")


def sections(name):
    """The (header, text) pairs of a file in tests/data."""
    parts = re.split(r"^===== (.*)\n", (ROOT / "tests/data" / name).read_text("utf-8"), flags=re.M)
    return list(zip(parts[1::2], parts[2::2]))


def copy_course(folder):
    for part in ("exercises", "reference", "student_template"):
        shutil.copytree(ROOT / part, folder / part)
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def small_course(folder):
    """Only the first group of dfs-path and bfs-steps, 7 points each, and no mistakes."""
    copy_course(folder)
    for unwanted in ("exercises/shortest-path", "reference/mistakes", "reference/accepted"):
        shutil.rmtree(folder / unwanted)
    for path in folder.glob("exercises/*/exercise.toml"):
        path.write_text("[[groups]]".join(path.read_text("utf-8").split("[[groups]]")[:2]), "utf-8")
    return folder
