"""Code with its names, comments, strings and layout taken out, to compare one file with another."""

import re
from collections.abc import Iterable
from keyword import kwlist

from grader.cache import digest
from grader.intake.source import code_only

_NAME = re.compile(rf"\b(?!(?:{'|'.join(kwlist)})\b)[^\W\d]\w*")
_DOCSTRING = re.compile(r'^[ \t]*""[ \t]*$', re.MULTILINE)
_LAYOUT = re.compile(r"[\s\\]+")


def skeleton(source: str) -> str:
    code = code_only(source).replace("\\\n", "")
    return _LAYOUT.sub("", _NAME.sub("x", _DOCSTRING.sub("", code)))


def shape(sources: Iterable[str]) -> str:
    return digest(sorted(map(skeleton, sources)))[:16]
