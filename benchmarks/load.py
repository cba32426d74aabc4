"""Shows that scores do not depend on load: four busy processes a core, at three --jobs settings.

python benchmarks/load.py [RUNS]
"""

import csv
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import cycle, islice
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
SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"


def scores(folder: Path, jobs: int) -> tuple[str, ...]:
    out = tempfile.mkdtemp(dir=folder.parent)
    text = run(MAZEGRADE, "grade", folder, "--out", out, "--jobs", jobs, "--format", "csv").decode()
    return tuple(f"{row['student']} {row['score']}" for row in csv.DictReader(text.splitlines()))


def main(runs: int) -> bool:
    first = "    stack = [start]\n"
    files = {
        f"{name}{copy}.py": "import time\n" + REFERENCE.replace(first, f"    {habit}\n{first}")
        for name, habit in HABITS.items()
        for copy in range(3)
    }
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = write_class(Path(scratch, "class"), files)
        quiet = scores(folder, 2)
        for _ in range(4 * (os.cpu_count() or 1)):
            stack.callback(subprocess.Popen([sys.executable, "-c", SPIN]).kill)
        same = sum(scores(folder, jobs) == quiet for jobs in islice(cycle((1, 2, 16)), runs))
    print(*quiet[::3], sep=", ")
    report("runs under load with the scores of a quiet run", f"{same} of {runs}")
    return same != runs


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 20))
