"""Results go to stdout; notes and progress go to stderr."""

import os
import shlex
import sys
from collections.abc import Iterable
from typing import TypeVar

from grader.text import defuse, one_line, printable

T = TypeVar("T")


def show(text: str, format_name: str = "table") -> None:
    """A table is in the console's encoding. Any other format is a file, and so is UTF-8."""
    if format_name != "github":  # which has commands of its own, and defuses the rest itself
        text = defuse(text)
    if format_name == "table":
        sys.stdout.write(printable(text, keep_colour=has_colour()))
    else:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    sys.stdout.flush()


def note(text: str) -> None:
    print(defuse(printable(text)), file=sys.stderr, flush=True)


def quoted(word: object) -> str:
    """For a command that the reader will paste into a shell."""
    text = one_line(str(word), 4000)
    return (f'"{text}"' if " " in text else text) if os.name == "nt" else shlex.quote(text)


def has_colour() -> bool:
    # The old Windows console prints the codes as they are; Windows Terminal and IDEs obey them.
    obeys = os.name != "nt" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return obeys and is_wanted and sys.stdout.isatty()


def progress(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    if not (total and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, unit="", dynamic_ncols=True)
