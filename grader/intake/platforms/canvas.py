"""Canvas: flat, `<name>[_LATE]_<user id>_<attachment id>_<file name>`, current attempt only."""

import re
from collections.abc import Iterator

from grader.intake.submission import Origin
from grader.intake.tree import Entries
from grader.intake.upload import Upload, student_name

_FILE = r"(?P<attachment>[1-9][0-9]*)_(?![0-9]+\.\w+$)(?P<file>.+)"  # no date, as in 2027_11_30.py
_TYPED = r"(?P<typed>(?:text|link)\.html)"
_ANONYMOUS = rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}})_(?:{_FILE}|{_TYPED})"
# The name of a group such as "Team_7" ends in digits, which are too few to be the user id.
_IDS_FOLLOW = r"(?=_[0-9]{3,}_(?:[1-9][0-9]+_|(?:text|link)\.html$))"
_NAMED = (
    rf"(?P<name>.*?(?:(?:_(?P<short>[0-9]{{1,2}})){{1,4}}{_IDS_FOLLOW})?)"
    rf"(?P<late>_LATE|_late)?_(?P<id>[0-9]+)_(?:{_FILE}|{_TYPED})"
)
_PATTERNS = (re.compile(_ANONYMOUS, re.S), re.compile(_NAMED, re.S))
_THIRD_NUMBER = re.compile(r"[0-9]+_")


def uploads(entries: Entries) -> Iterator[Upload]:
    for entry, node in entries.items():
        if match := next(filter(None, (pattern.fullmatch(entry) for pattern in _PATTERNS)), None):
            origin = _origin(match)
            student = student_name(match["name"], origin.id)
            yield Upload(entry, student, origin, node, match["file"] or match["typed"])


def _origin(match: re.Match[str]) -> Origin:
    late = bool(match["late"])
    if match.re.pattern == _ANONYMOUS:
        return Origin("canvas", match["id"], late=late)
    # With three numbers in a row and no LATE before them, either of the first two is the user's.
    others = [match["short"], _THIRD_NUMBER.match(match["file"] or "") and match["attachment"]]
    return Origin(
        "canvas",
        match["id"],
        match["name"] or match["id"],
        late=late,
        upload_id=match["attachment"] or "",
        other_ids=() if late else tuple(filter(None, others)),
    )
