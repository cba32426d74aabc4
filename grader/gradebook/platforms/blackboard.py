"""Blackboard: the Grade Center's Work Offline download. It has no bulk upload of feedback files."""

import re
from collections.abc import Sequence

from grader.gradebook.book import Column, Entry, Row, Sheet
from grader.gradebook.cells import find, pick
from grader.intake.submission import Origin

_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?(?:\[(?P<about>[^\[\]]*)\])? ?\| ?(?P<id>\w+)", re.S)
_POINTS = re.compile(r"[0-9][0-9.,]*")
_CALCULATED = re.compile(r"\bup to\b", re.I)
_NOT_SHOWN_AS_POINTS = re.compile(r"percent|letter|text|complete", re.I)
_SHOW_POINTS = "is not shown as points. Set its primary display to Score and download it again."
_USERNAME = 2  # after the two names, where the headings are translated


def sheet(header: Row, rows: Sequence[Row]) -> Sheet | None:
    matches = {i: m for i, m in enumerate(map(_ASSIGNMENT.fullmatch, header)) if m}
    usernames = find(header, "Username")
    if not matches or not (usernames or min(matches) > _USERNAME):
        return None
    username = usernames[0] if usernames else _USERNAME
    names = find(header, "Last Name", "First Name") if usernames else [0, 1]
    aliases = [username, *find(header, "Student ID", "Email")]
    columns = tuple(
        _column(index, match)
        for index, match in matches.items()
        if not _CALCULATED.search(match["about"] or "")
    )
    roster = tuple(
        Entry(row, row[username], ", ".join(pick(row, names)), pick(row, aliases))
        for row in rows
        if row[username]
    )
    needed = (*names, username)
    return Sheet("blackboard", header, columns, roster, needed, ",\t", tuple(names), quote_all=True)


def _column(index: int, match: re.Match[str]) -> Column:
    about = match["about"] or ""
    points = next(iter(_POINTS.findall(about)), "")
    unusable = _SHOW_POINTS if _NOT_SHOWN_AS_POINTS.search(about) else ""
    return Column(index, match["title"], match["id"], points, unusable)


def feedback_name(origin: Origin) -> str | None:
    return None
