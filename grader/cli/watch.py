"""`check --watch`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from grader.errors import InputError

from .console import has_colour, note

SETTLE_MS = 10  # an editor's save is several events
CLEAR = "\x1b[2J\x1b[H"


def on_every_save(path: Path, check: Callable[[], object], maze: Path | None = None) -> None:
    if not path.exists():
        check()  # for its error
    # The folder, since editors save by replacing the file. A timeout tells us that it is watched.
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    names = (".py", ".ipynb", path.name or ".py", maze.name if maze else ".py")
    saves = watch(
        folder,
        *([maze.resolve().parent] if maze and maze.exists() else []),
        *(each.parent for each in folder.glob("[!._]*/__init__.py")),
        watch_filter=lambda _, file: file.endswith(names),
        step=SETTLE_MS,
        recursive=False,
        rust_timeout=200,
        yield_on_timeout=True,
    )
    with suppress(KeyboardInterrupt):
        for turn, changes in enumerate(saves):
            if changes or not turn:
                sys.stdout.write(CLEAR if has_colour() else "")
                try:
                    check()
                except InputError as error:
                    note(f"mazegrade: {error}")
                note("Watching for changes. Ctrl-C stops.")
