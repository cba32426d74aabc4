"""Builds the worker into a compiled component, once, in the user's cache."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader.cache import PACKAGE, cache_folder, digest, digest_folders

from ..backend import Unavailable

HERE = Path(__file__).resolve().parent
TOOLS = ("wasmtime", "componentize_py")


def is_installed() -> bool:
    return all(map(find_spec, TOOLS))


@cache
def compiled_worker() -> Path:
    if not is_installed():
        raise Unavailable(
            "its packages are missing. Install mazegrade with the `wasm` extra, which has wheels "
            "for macOS, for x64 Python on Windows, and for Linux with glibc 2.28 or later"
        )
    from importlib.metadata import version
    from platform import machine

    sources = digest_folders([PACKAGE / "worker", HERE])
    key = digest([sources, *map(version, TOOLS), machine(), sys.platform])
    target = cache_folder() / f"worker-{key[:16]}.cwasm"
    if not target.exists():
        from filelock import FileLock

        try:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if not target.exists():
                    _build(target)
        except OSError as error:
            raise Unavailable(f"{error}; set MAZEGRADE_CACHE to a folder you can write") from None
    return target


def _build(target: Path) -> None:
    from wasmtime import wat2wasm

    print("Building the wasm sandbox, once (about half a minute)...", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        folder = Path(name)
        # Only the worker goes in: the package also holds the reference.
        shutil.copytree(PACKAGE / "worker", folder / "grader" / "worker")
        shutil.copy(HERE / "guest.py", folder)
        library = wat2wasm((HERE / "hashes.wat").read_text("utf-8"))
        (folder / "hashes.cpython-314-wasm32-wasi.so").write_bytes(library)
        world = ["-d", str(HERE / "worker.wit"), "-w", "worker"]
        _run(folder, "import componentize_py as m; m.script()", *world, "componentize", "guest")
        _run(folder, f"import {__package__}.process as m; m.precompile()")
        (folder / "index.cwasm").replace(target)


def _run(folder: Path, script: str, *arguments: str) -> None:
    """In a process of its own, which gives back the gigabyte that compiling takes."""
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    environment["PYTHONPATH"] = os.pathsep.join([str(PACKAGE.parent), *filter(None, sys.path)])
    command = [sys.executable, "-P", "-c", script, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise Unavailable(f"its build failed: {done.stderr[-600:].decode(errors='replace')}")
