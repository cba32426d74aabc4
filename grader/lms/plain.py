"""No platform: one NAME.py, NAME.ipynb, NAME.zip or NAME/ a student."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.intake.names import code_stem, is_clutter
from grader.intake.submission import Origin
from grader.intake.tree import Entries, File, Folder, Node, Refusal
from grader.lms.formats import Platform, Sheet, Upload

# Any other stray file gets a row: it may be someone's work in the wrong format.
_STAFF_FILE = re.compile(
    r"(readme|licen[cs]e)(\.(md|txt|rst))?|index\.html?|submission_metadata\.yml|.*\.(csv|xlsx?)",
    re.I,
)
_ENVIRONMENT = frozenset(("pyvenv.cfg", "bin", "Scripts", "lib", "Lib"))
_SUFFIX = re.compile(r"(?<=.)(\.tar)?\.[A-Za-z0-9]{1,5}$")


def uploads(entries: Entries, export: Sheet | None) -> Iterator[Upload]:
    for name, node in entries.items():
        if is_clutter(name) and not name.startswith(("..", "/")) and not _is_student(name, node):
            continue
        if isinstance(node, Folder):
            yield Upload(name, name, Origin(), node)
        elif not (isinstance(node, File) and _STAFF_FILE.fullmatch(name)):
            yield Upload(name, code_stem(name) or _SUFFIX.sub("", name), Origin(), node, name)


def _is_student(name: str, node: Node) -> bool:
    """`venv` can be a username too."""
    if name.lower() != "venv" or not isinstance(node, Folder):
        return False
    try:
        inside = node.entries()
    except Refusal:
        return False
    return _ENVIRONMENT.isdisjoint(inside) and not all(map(is_clutter, inside))


def usernames(names: Sequence[str]) -> dict[str, str]:
    """`ada` for `maze-ada` or `ada_hw3`: each name without what most of the class's have too."""
    # Words and separators alternate, and a head or tail takes its separator with it.
    parts = [re.split(r"(?=[-_])|(?<=[-_])", name[:200]) for name in names]
    heads = Counter(tuple(each[:n]) for each in parts for n in range(2, len(each), 2))
    tails = Counter(tuple(each[n:]) for each in parts for n in range(1, len(each), 2))
    most = max(1, len(names) / 2)
    found = {}
    for name, each in zip(names, parts):
        start = max(n for n in range(len(each)) if not n or heads[tuple(each[:n])] > most)
        ends = (n for n in range(start + 1, len(each)) if tails[tuple(each[n:])] > most)
        if (short := "".join(each[start : next(ends, None)])) and short != name:
            found[name] = short
    return found


PLATFORM = Platform("", uploads)
