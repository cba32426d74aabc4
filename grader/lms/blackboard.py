"""Blackboard. Its download is flat, `<assignment>_<username>_attempt_<time>_<file name>`.

The export is the Grade Center's Work Offline file. It has no bulk upload of feedback files.
"""

import os
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from msgspec import Struct

from grader.intake.submission import Origin
from grader.intake.tree import MB, Entries, Folder, Node, Refusal
from grader.lms.formats import Column, Entry, Platform, Sheet, Upload
from grader.lms.roster import only
from grader.lms.table import Row, find, pick

_ENTRY = re.compile(
    r"(?P<attempt>(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<date>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d))"
    r"(?:\.txt|_(?P<file>.+))",
    re.S,
)
_TIME = re.compile(r"_\d{4}(-\d\d){5}")
_NAME_LINE = re.compile(r"[^:]*: *(?P<name>.*?) ?\((?P<username>[^()]+)\)")
_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?(?:\[(?P<about>[^\[\]]*)\])? ?\| ?(?P<id>\w+)", re.S)
_POINTS = re.compile(r"[0-9][0-9.,]*")
_CALCULATED = re.compile(r"\bup to\b", re.I)
_NOT_SHOWN_AS_POINTS = re.compile(r"percent|letter|text|complete", re.I)
_SHOW_POINTS = "is not shown as points. Set its primary display to Score and download it again."
_USERNAME = 2  # after the two names, where the headings are translated


class _Receipt(Struct, frozen=True):
    name: str = ""
    username: str = ""
    title: str = ""
    originals: dict[str, str] = {}  # the student's name for each file, by its name in the download


def uploads(entries: Entries, export: Sheet | None) -> Iterator[Upload]:
    dated = filter(_TIME.search, entries)  # a quick test, before one that backtracks
    matches = list(filter(None, map(_ENTRY.fullmatch, dated)))
    receipts = {m["attempt"]: _receipt(entries[m[0]], m["owner"]) for m in matches if not m["file"]}
    title = _title({match["owner"] for match in matches}, list(receipts.values()))
    for match in matches:
        receipt = receipts.get(match["attempt"], _Receipt())
        username = receipt.username or match["owner"].removeprefix(title)
        time = f"{match['date']}T{match['time'].replace('-', ':')}"
        origin = Origin(
            "blackboard", username, receipt.name, submitted_at=time, aliases=(username,)
        )
        node = entries[match[0]] if match["file"] else None
        name = receipt.originals.get(match[0]) or unquote(match["file"] or "")
        yield Upload(match[0], username, origin, node, name, attempt=time)


def _title(owners: set[str], receipts: list[_Receipt]) -> str:
    """What comes before the username. Either may hold `_`, so only a receipt is sure."""
    common = os.path.commonprefix(list(owners))
    return next((r.title for r in receipts if r.title), common[: common.rfind("_") + 1])


def _receipt(node: Node, owner: str) -> _Receipt:
    """Read by the position of its lines, since their labels are translated."""
    try:
        text = "" if isinstance(node, Folder) else node.read(MB).decode("utf-8-sig", "replace")
    except Refusal:
        return _Receipt()
    lines = [line.strip()[:1000] for line in text.split("\n") if line.strip()]
    values = [line.partition(":")[2].strip() for line in lines]
    # Students write the comments that come first, so later pairs of lines replace earlier ones.
    originals = dict(zip(values[1:], values))
    match = _NAME_LINE.fullmatch(lines[0]) if lines else None
    if not match or not owner.endswith(f"_{match['username']}"):
        return _Receipt(originals=originals)
    title = owner.removesuffix(match["username"])
    return _Receipt(match["name"], match["username"], title, originals)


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
    return Sheet(
        "blackboard",
        header,
        columns,
        roster,
        needed=(*names, username),
        labels=tuple(names),
        separators=",\t",
        quote_all=True,
        no_grade=r"\D*",  # "Needs Grading", "Needs Marking" or "In Progress", in any language
    )


def _column(index: int, match: re.Match[str]) -> Column:
    about = match["about"] or ""
    points = next(iter(_POINTS.findall(about)), "")
    unusable = _SHOW_POINTS if _NOT_SHOWN_AS_POINTS.search(about) else ""
    return Column(index, match["title"], match["id"], points, unusable)


PLATFORM = Platform(
    "blackboard",
    uploads,
    match=lambda origin, rows_with: only(rows_with("id", origin.id)),
    grades_go="in Blackboard, under Grade Center > Work Offline > Upload",
)
