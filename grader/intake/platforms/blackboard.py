"""Blackboard: flat, `<assignment>_<username>_attempt_<time>_<file name>`, with receipts."""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec import Struct

from grader.intake.submission import Origin
from grader.intake.tree import MB, Entries, Folder, Node, Refusal
from grader.intake.upload import Upload

_ENTRY = re.compile(
    r"(?P<attempt>(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<date>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d))"
    r"(?:\.txt|_(?P<file>.+))",
    re.S,
)
_NAME_LINE = re.compile(r"[^:]*: *(?P<name>.*?) ?\((?P<username>[^()]+)\)")


class _Receipt(Struct, frozen=True):
    name: str = ""
    username: str = ""
    title: str = ""
    originals: dict[str, str] = {}  # the student's name for each file, by its name in the download


def uploads(entries: Entries) -> Iterator[Upload]:
    matches = list(filter(None, map(_ENTRY.fullmatch, entries)))
    receipts = {m["attempt"]: _receipt(entries[m[0]], m["owner"]) for m in matches if not m["file"]}
    title = _title({match["owner"] for match in matches}, list(receipts.values()))
    for match in matches:
        receipt = receipts.get(match["attempt"], _Receipt())
        username = receipt.username or match["owner"].removeprefix(title)
        time = f"{match['date']}T{match['time'].replace('-', ':')}"
        origin = Origin("blackboard", username, receipt.name, submitted_at=time)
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
