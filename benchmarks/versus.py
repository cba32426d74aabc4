"""mazegrade beside its peers, in one run, on the same cases and the same submissions.

pip install . gradescope-utils
python benchmarks/versus.py [slips] [right] [check]
"""

import json
import marshal
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from classes import RIGHT, ROOT, slips, sources, write_class
from timing import MAZEGRADE, report, run, seconds

HERE = Path(__file__).resolve().parent
LONGEST_LIMIT = 1.5
FIRST_RELEASE = "3c2c182"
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


def with_pytest(cases: Path, solver: Path) -> None:
    variables = {"CASES": cases, "SOLVER": solver}
    run(*PYTEST, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, **variables)


def on_every_core(work, folder: Path) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, sorted(folder.glob("*.py"))))


def grade(folder: Path, mazegrade: Path | str = MAZEGRADE) -> None:
    run(mazegrade, "grade", folder, "--out", tempfile.mkdtemp(dir=folder.parent), cwd=folder.parent)


def install_first_release(scratch: Path) -> Path:
    run(sys.executable, "-m", "venv", scratch / "venv")
    run(scratch / "venv/bin/pip", "install", f"git+{ROOT.as_uri()}@{FIRST_RELEASE}")
    return scratch / "venv/bin/mazegrade"


def compare(title: str, times: dict[str, float]) -> None:
    print(title)
    for name, time in times.items():
        report(f"  {name}", f"{time:7.3f} s   {time / times['mazegrade']:5.2f}x mazegrade's time")


def slipping(scratch: Path) -> None:
    """Each grades with its own built-in course. The first release's has fewer cases."""
    graders = {"mazegrade": MAZEGRADE, "the first release": install_first_release(scratch)}
    for mazegrade in graders.values():  # fills its cache
        grade(write_class(Path(tempfile.mkdtemp(dir=scratch), "class"), slips(2)), mazegrade)
    for title, files in (("varied solvers", slips(150)), ("the reference", slips(150, RIGHT[:1]))):
        folder = write_class(scratch / title, files)
        works = {name: partial(grade, folder, each) for name, each in graders.items()}
        compare(f"Class of 150 one-token slips in {title}", seconds(works, 1))


def right(scratch: Path) -> None:
    cases = export_cases(scratch / "all", "--hidden")
    folder, peer = write_class(scratch / "right", sources(150)), (sys.executable, HERE / "peers.py")
    works = {
        "mazegrade": partial(grade, folder),
        "floor": partial(run, *peer, "floor", cases, *folder.glob("*.py")),
        "gradescope-utils": partial(
            on_every_core, partial(run, *peer, "gradescope", cases), folder
        ),
        "pytest": partial(on_every_core, partial(with_pytest, cases), folder),
    }
    compare("Class of 150 right solvers", seconds(works, 3))


def check(scratch: Path) -> None:
    cases, solver = export_cases(scratch / "public"), ROOT / "examples/class/ada.py"
    works = {
        "mazegrade": partial(run, MAZEGRADE, "check", solver),
        "pytest": partial(with_pytest, cases, solver),
    }
    compare("One right solver, public cases", seconds(works, 21))


if __name__ == "__main__":
    parts = {"slips": slipping, "right": right, "check": check}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
