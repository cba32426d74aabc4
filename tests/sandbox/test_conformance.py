"""The same score on every back end, and on a busy machine."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import (
    REFERENCE,
    ROOT,
    SANDBOXES,
    check,
    exercise_scores,
    feedback,
    grade,
    mazegrade,
    scores,
    small_course,
    with_body,
    write,
)


def test_solvers_get_the_same_scores_and_hints_on_every_back_end(tmp_path):
    """A sample: benchmarks/load.py compares every solver that the course ships."""
    accepted = sorted(ROOT.glob("reference/accepted/recursive*.py"))
    mistakes = sorted(ROOT.glob("reference/mistakes/*.py"))[::10]
    files = {path.name: path.read_bytes() for path in (*accepted, *mistakes)}
    folder = write(tmp_path / "class", files)
    found = {}
    for sandbox in SANDBOXES:
        arguments = ("--out", tmp_path / sandbox, "--sandbox", sandbox)
        mazegrade("grade", folder, *arguments, MAZEGRADE_SECRET="conformance")
        found[sandbox] = {
            name: (exercise_scores(result), [each["diagnosis"] for each in result["exercises"]])
            for name, result in feedback(tmp_path / sandbox).items()
        }
    assert accepted and len(found["none"]) == len(files)
    assert all(each == found["none"] for each in found.values())
    assert all(found["none"][path.stem][0] == [35, 35, 30] for path in accepted)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import threading; threading.Thread(target=int).start()", "threads"),
        ("try: __import__('threading').Thread().start()\nexcept Exception: return 5", "threads"),
        ("import ctypes", "ctypes"),
        ("import signal; signal.alarm(0)", "alarm"),
        ("from signal import alarm", "alarm"),
    ],
)
def test_what_wasm_cannot_run_is_blank_and_never_zero(tmp_path, code, cause):
    result = check(tmp_path, with_body("dfs_path", code), "--sandbox", "wasm")
    assert result["score"] is None and cause in result["problem"]
    assert exercise_scores(result) == [None, 35, 30]


def test_wasm_has_the_pure_standard_library(tmp_path):
    imports = (
        "import heapq, queue, dataclasses, fractions, graphlib, logging, unittest.mock, decimal"
    )
    assert check(tmp_path, with_body("dfs_path", imports), "--sandbox", "wasm")["score"] == 100


def test_a_busy_machine_changes_no_score(tmp_path):
    """benchmarks/load.py does this at length."""
    sources = {
        "right": REFERENCE,
        "slow": with_body("dfs_path", "sum(range(300_000))"),
        "naps": with_body("dfs_path", "import time; time.sleep(0.5)"),
        "sleeps": with_body("dfs_path", "import time; time.sleep(60)"),
        "loops": with_body("dfs_path", "while True: pass"),
    }
    course = small_course(tmp_path / "course")
    spin = [
        sys.executable,
        "-c",
        "import time\nend = time.time() + 200\nwhile time.time() < end: pass",
    ]
    with ExitStack() as stack:
        for _ in range(4 * os.cpu_count()):
            stack.callback(stack.enter_context(subprocess.Popen(spin)).kill)
        results = grade(tmp_path, sources, "--course", course, "--jobs", "16")
    assert scores(results) == {"right": 14, "slow": 14, "naps": 14, "sleeps": 7, "loops": 7}
