"""Makes the engine in this folder importable, fetching the packages it needs on first use."""

import hashlib
import os
import sys
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent


def prepare() -> None:
    requirements = (HERE / "requirements.txt").read_bytes()
    # One folder for each kind of Python, since a handout travels between computers.
    key = hashlib.sha256(requirements + f"{sys.version} {sys.platform}".encode()).hexdigest()
    packages = HERE / "packages" / key[:12]
    if not packages.is_dir():
        _install(packages)
    # The student's folder goes last: a helper named queue.py must not replace Python's own.
    others = [folder for folder in sys.path if Path(folder).resolve() != HERE.parent]
    sys.path[:] = [str(HERE), str(packages), *others, str(HERE.parent)]


def check(arguments: list[str]) -> int:
    prepare()
    from grader.cli import main

    return main(["check", "--course", str(HERE.parent), *arguments], check_command=_command())


def _command() -> str:
    """As this reader would type it."""
    python = "python" if os.path.dirname(sys.orig_argv[0]) else sys.orig_argv[0]
    script = "check.py" if Path.cwd().resolve() == HERE.parent else sys.argv[0]
    return f'{python} "{script}"' if " " in script else f"{python} {script}"


def _install(packages: Path) -> None:
    import subprocess
    import tempfile
    import venv
    from importlib.util import find_spec

    if os.name == "nt" and sys.maxsize < 2**32:
        _stop("The checker needs a 64-bit Python, and this one is 32-bit. Get it from python.org.")
    print("First run: downloading a few packages...", file=sys.stderr, flush=True)
    packages.parent.mkdir(exist_ok=True)
    (packages.parent / ".gitignore").write_text("*\n")
    with tempfile.TemporaryDirectory(dir=packages.parent) as scratch:
        python, target = sys.executable, Path(scratch, "target")
        try:
            if not find_spec("pip"):
                venv.create(scratch, with_pip=True)
                python = str(Path(scratch, "Scripts" if os.name == "nt" else "bin", "python"))
            pip = [python, "-P", "-m", "pip", "install", "--disable-pip-version-check", "--no-user"]
            wanted = ["--prefer-binary", "-r", str(HERE / "requirements.txt")]
            command = [*pip, "--target", str(target), *wanted]
            environment = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"}
            subprocess.run(command, env=environment, check=True, capture_output=True)
        except subprocess.CalledProcessError as error:
            output = ((error.output or b"") + (error.stderr or b"")).decode(errors="replace")
            _stop(f"{output[-800:]}\nThe packages could not be installed. {_advice(output)}")
        if not packages.is_dir():  # else another run got there first
            target.rename(packages)


def _advice(pip_output: str) -> str:
    import platform
    import re

    # Either way, pip reached the package index.
    if re.search(
        r"from versions: \d|Building wheel|Failed building|build dependencies", pip_output
    ):
        return (
            f"One has no build for Python {platform.python_version()} on {platform.machine()}. "
            "Try a 64-bit Python from python.org, but not one released in the last few months."
        )
    return "Check your internet connection, and that this Python has pip. Then try again."


def _stop(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(3)
