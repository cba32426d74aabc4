"""Students' names: safe to print, to compare, and to use as file names."""

import re
import unicodedata

from grader.cache import digest
from grader.text import UNPRINTABLE

_MAX_STEM_BYTES = 200  # file systems allow 255; the rest is for suffixes
_ILLEGAL = re.compile(r'[<>:"/\\|?*\ufffd]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
_ALTERED = re.compile(r"~[0-9a-f]{12}$")


def readable(name: str) -> str:
    """The name in NFC, without anything that could garble a terminal or fail to encode."""
    return unicodedata.normalize("NFC", re.sub(f"[\t\n]|{UNPRINTABLE}", "\ufffd", name))


def fold(name: str) -> str:
    """The same for any two names that a case-insensitive disk might take for one."""
    letters = unicodedata.normalize("NFD", name).casefold().upper().casefold()
    visible = "".join(c for c in letters if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFC", visible)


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
