"""Times whole processes, as a user would wait for them."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

MAZEGRADE = str(Path(sys.executable).with_name("mazegrade"))
os.environ["MAZEGRADE_SECRET"] = "benchmark"


def run(
    *command: object, expect: Sequence[int] = (0,), cwd: Path | None = None, **variables: object
) -> bytes:
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run([*map(str, command)], capture_output=True, env=environment, cwd=cwd)
    if done.returncode not in expect:
        output = (done.stdout + done.stderr).decode()[-2000:]
        sys.exit(f"{command} exited {done.returncode}:\n{output}")
    return done.stdout


def seconds(works: dict[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    """Medians. The works take turns, so that a slow moment of the machine falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(repeats):
        for name, work in works.items():
            began = time.perf_counter()
            work()
            times[name].append(time.perf_counter() - began)
    return {name: median(each) for name, each in times.items()}


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    return seconds({"": work}, repeats)[""]


def watch_memory(*command: object) -> str:
    """Runs a command, and reports its time and the peak memory of it and all that it starts."""
    began, own, whole = time.perf_counter(), 0, 0
    process = psutil.Popen(
        [*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            own = max(own, process.memory_info().rss)
            family = [process, *process.children(recursive=True)]
            whole = max(whole, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} exited {process.returncode}")
    return (
        f"{time.perf_counter() - began:.1f} s, grader {own >> 20} MB, with workers {whole >> 20} MB"
    )


def report(label: str, figure: float | str) -> None:
    print(f"{label:<58} {f'{figure:.3f} s' if isinstance(figure, float) else figure}", flush=True)
