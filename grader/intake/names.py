"""Names: making a student's safe to print, compare and save under, and what a file's tells."""

import re
import unicodedata
from functools import lru_cache

from grader.cache import digest
from grader.text import UNPRINTABLE

SOLVER = "solver.py"
UNDECODED = "[\udc80-\udcff]"  # how Python keeps a byte of a name that it could not decode

_MAX_STEM_BYTES = 200  # file systems allow 255; the rest is for suffixes
_ILLEGAL = re.compile(r'[<>:"/\\|?*\ufffd]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
_ALTERED = re.compile(r"~[0-9a-f]{12}$")

_CODE = re.compile(r"(.+?)(?:\.pyw?(?:\.txt)?|\.ipynb)+|(solver.*)\.txt", re.I | re.S)
# What a browser, a desktop or an LMS adds to a name that it has seen before.
_COPY_MARK = re.compile(r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[ _]?\(\d+\)|[- ]\d+)$")
_CLUTTER = {
    *("__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db"),
    *("desktop.ini", "debug_case.py", "mazegrade-replay.html"),  # `check` writes the last two
}
_MAX_NAME = 1_000  # no disk holds a longer name, and it keeps the patterns quick
_ARCHIVES = (".zip", ".zipx", ".rar", ".7z", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")


def readable(name: str) -> str:
    """The name in NFC, without anything that could garble a terminal or fail to encode."""
    # Bytes of no known encoding are shown in cp437, which is a zip's default.
    name = re.sub(UNDECODED, lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp437"), name)
    return unicodedata.normalize("NFC", re.sub(f"[\t\n]|{UNPRINTABLE}", "\ufffd", name))


@lru_cache(maxsize=1_000)
def fold(name: str) -> str:
    """The same for any two names that a case-insensitive disk might take for one."""
    if name.isascii():  # nearly always, and much quicker
        return name.lower()
    letters = unicodedata.normalize("NFD", name).casefold().upper().casefold()
    visible = "".join(c for c in letters if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFC", visible)


@lru_cache(maxsize=20_000)
def file_stem(student: str) -> str:
    """A stem that is legal on Windows, macOS and Linux, and is this student's alone.

    A name that has to be altered ends in its digest. A name that merely looks altered is altered
    too, so that nobody can take a classmate's stem.
    """
    stem = _ILLEGAL.sub("_", readable(student))
    stem = f"_{stem}" if _DEVICE.match(stem) else stem
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    if stem and stem == student and not _ALTERED.search(fold(stem)):
        return stem
    return f"{stem}~{digest([ascii(student)])[:12]}"


def code_stem(name: str) -> str:
    """`hw3` for `hw3.py`, `hw3.py.txt` or `hw3.ipynb`; empty for a file that is not code."""
    match = _CODE.fullmatch(name) if len(name) < _MAX_NAME else None
    return match[1] or match[2] if match else ""


def module_name(name: str) -> str:
    """The name that the student most likely gave the module: `helper` for `helper (1)-2.py`."""
    stem, marks = code_stem(name), 1
    while marks:
        stem, marks = _COPY_MARK.subn("", stem)
    return stem


def is_named_solver(name: str) -> bool:
    return module_name(name).lower() == "solver"


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_archive(name: str) -> bool:
    """Only a zip is opened, but any of these may hold the work."""
    return name.lower().endswith(_ARCHIVES)


def is_clutter(name: str) -> bool:
    """Left by a tool, not written by a student."""
    return name.startswith(".") or name.lower() in _CLUTTER
