"""mazegrade beside its peers, in one run, on the same cases and the same submissions.

pip install . gradescope-utils
python benchmarks/versus.py [right] [mixed] [check]
"""

import json
import marshal
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from classes import ROOT, sources, write_class
from timing import MAZEGRADE, report, run, seconds

HERE = Path(__file__).resolve().parent
LONGEST_LIMIT = 1.5
PYTEST = (
    *(sys.executable, "-m", "pytest", HERE / "pytest_peer.py", "-q", "--tb=no", "--assert=plain"),
    *("-c", os.devnull, "--rootdir", HERE, "-p", "no:cacheprovider", "-p", "pytest_timeout"),
    f"--timeout={LONGEST_LIMIT}",
)


def export_cases(path: Path, *options: str) -> Path:
    cases = json.loads(run(MAZEGRADE, "cases", "--format", "json", *options))
    for case in cases:
        case["function"] = case["exercise"].replace("-", "_")
        case["args"][1:] = map(tuple, case["args"][1:])
        if case["exercise"] != "bfs-steps" and case["expected"]:
            case["expected"] = list(map(tuple, case["expected"]))
    path.write_bytes(marshal.dumps(cases))
    return path


def with_pytest(cases: Path, solver: Path, schemas: Path | str = "", expect=(0,)) -> None:
    variables = {"CASES": cases, "SOLVER": solver, "SCHEMAS": schemas}
    run(*PYTEST, expect=expect, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, **variables)


def on_every_core(work, folder: Path) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, sorted(folder.glob("*.py"))))


def grade(folder: Path) -> None:
    run(MAZEGRADE, "grade", folder, "--out", tempfile.mkdtemp(dir=folder.parent))


def compare(title: str, times: dict[str, float]) -> None:
    print(title)
    for name, time in times.items():
        report(f"  {name}", f"{time:7.3f} s   {time / times['mazegrade']:5.2f}x mazegrade's time")


def right(scratch: Path) -> None:
    cases = export_cases(scratch / "all", "--hidden")
    folder, peer = write_class(scratch / "right", sources(100)), (sys.executable, HERE / "peers.py")
    with_schemas = partial(with_pytest, cases, schemas=ROOT / "exercises")
    works = {
        "mazegrade": partial(grade, folder),
        "floor": partial(run, *peer, "floor", cases, *folder.glob("*.py")),
        "gradescope-utils": partial(
            on_every_core, partial(run, *peer, "gradescope", cases), folder
        ),
        "pytest": partial(on_every_core, partial(with_pytest, cases), folder),
        "pytest + jsonschema": partial(on_every_core, with_schemas, folder),
    }
    compare("Class of 100 right solvers", seconds(works, 3))


def mixed(scratch: Path) -> None:
    cases = export_cases(scratch / "all", "--hidden")
    folder = write_class(scratch / "mixed", sources(62, wrong=33, hanging=5))
    peer = partial(on_every_core, partial(with_pytest, cases, expect=(0, 1)), folder)
    times = seconds({"mazegrade": partial(grade, folder)}, 3) | seconds({"pytest": peer}, 1)
    compare("Class of 100: a third wrong, and 5 that hang", times)


def check(scratch: Path) -> None:
    cases, solver = export_cases(scratch / "public"), ROOT / "examples/class/ada.py"
    works = {
        "mazegrade": partial(run, MAZEGRADE, "check", solver),
        "pytest": partial(with_pytest, cases, solver),
    }
    compare("One right solver, public cases", seconds(works, 21))


if __name__ == "__main__":
    for name in sys.argv[1:] or ("right", "mixed", "check"):
        with tempfile.TemporaryDirectory() as scratch:
            {"right": right, "mixed": mixed, "check": check}[name](Path(scratch))
