"""Shows that scores depend on neither the back end nor the load. It grades every solver that the
course ships, and some near a limit, with eight jobs beside two busy processes a core.

python benchmarks/load.py
"""

import csv
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from classes import ROOT, write_class
from timing import MAZEGRADE, report, run

REFERENCE = (ROOT / "reference/solver.py").read_text("utf-8")
HABITS = {
    "right": "pass",
    "slow": "sum(range(2_000_000 if len(maze) == 1 else 0))",  # about a fifth of the limit
    "too-slow": "sum(range(90_000_000 if len(maze) == 1 else 0))",
    "naps": "time.sleep(0.5)",
    "sleeps": "time.sleep(60 if len(maze) == 1 else 0)",
    "loops": "while len(maze) == 1: pass",
}
SANDBOXES = ("native", "wasm", "none")
JOBS = 8
SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"


def scores(folder: Path, sandbox: str, jobs: int) -> tuple[str, ...]:
    options = ("--sandbox", sandbox, "--jobs", jobs, "--format", "csv")
    text = run(MAZEGRADE, "grade", folder, "--out", tempfile.mkdtemp(dir=folder.parent), *options)
    rows = csv.DictReader(text.decode().splitlines())
    return tuple(f"{row['student']} {row['score']}" for row in rows)


def main() -> bool:
    first = "    stack = [start]\n"
    files = {
        f"habit-{name}.py": "import time\n" + REFERENCE.replace(first, f"    {habit}\n{first}")
        for name, habit in HABITS.items()
    }
    shipped = {path.name: path.read_text("utf-8") for path in ROOT.glob("reference/*/*.py")}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = write_class(Path(scratch, "class"), files | shipped)
        quiet = scores(folder, "native", 2)
        print(*(each for each in quiet if each.startswith("habit")), sep=", ")
        for _ in range(2 * (os.cpu_count() or 1)):
            stack.callback(subprocess.Popen([sys.executable, "-c", SPIN]).kill)
        changed = set()
        for sandbox in SANDBOXES:
            differ = set(scores(folder, sandbox, JOBS)) - set(quiet)
            report(
                f"{sandbox}: scores as in a quiet run",
                f"{len(quiet) - len(differ)} of {len(quiet)}",
            )
            changed |= differ
    print(*sorted(changed), sep="\n")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main())
