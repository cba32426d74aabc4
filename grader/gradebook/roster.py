"""Which row of the gradebook a submission belongs to. Between two, it is never a guess."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from grader.gradebook.book import Entry, Mark, Sheet
from grader.intake.names import fold, readable
from grader.intake.submission import Origin

_NAME_GAP = re.compile(r"[\s,._'’-]+")
_NOT_ON_ROSTER = "is not on the roster"


class Match(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()  # several for a group, or for namesakes
    doubt: str = ""  # why the mark goes to none of them


class Roster:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._has_ids = any(entry.id for entry in sheet.roster)
        self._has_names = any(entry.name for entry in sheet.roster)
        self._index: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in sheet.roster:
            for kind, keys in (
                ("id", [entry.id]),
                ("alias", entry.aliases),
                ("name", _spellings(entry.name)),
                ("group", [_in_any_order(entry.group)]),
            ):
                for key in filter(None, keys):
                    self._index[kind, fold(key)].append(entry)

    def match(self, mark: Mark) -> Match:
        origin = mark.origin
        if origin.platform == self._sheet.platform and self._has_ids:
            return self._by_id(origin)
        return self._by_what_people_know(mark)

    def _by_id(self, origin: Origin) -> Match:
        numbered = _only(self._find("id", [origin.id, *origin.other_ids]))
        if not self._sheet.groups_share_ids:
            return numbered
        if members := self._find("group", [_in_any_order(origin.name)]):
            return Match(members)
        if numbered.doubt or _could_be(numbered.entries[0], origin.name):
            return numbered
        return Match(doubt=f"has the number of {label(numbered.entries[0])} but another name")

    def _by_what_people_know(self, mark: Mark) -> Match:
        origin = mark.origin
        name = origin.name if origin.platform else mark.student
        fields = [field.strip() for field in name.split(" - ")]  # as in "0048213 - Mira Tolvane"
        # Other platforms' ids are internal, and may equal someone else's number by chance.
        known_id = origin.id if origin.platform in ("gradescope", "blackboard") else ""
        keys = [known_id, origin.email, *fields]
        # Staff may well name a plain file by the id that they see in the gradebook.
        found = self._find("alias", keys) + self._find("id", [] if origin.platform else keys)
        if found:
            return _only(tuple(dict.fromkeys(found)))
        named = self._find("name", [_in_any_order(field) for field in (name, *fields)])
        if not self._has_names:
            return Match(doubt=f"{_NOT_ON_ROSTER}, which was exported without students' names")
        if len(named) == 1 and _contradicts(named[0], keys):
            return Match(doubt=f"has the name of {label(named[0])} but another number or email")
        return _only(named)

    def _find(self, kind: str, keys: Iterable[str]) -> tuple[Entry, ...]:
        found = (entry for key in keys for entry in self._index.get((kind, fold(key)), ()))
        return tuple(dict.fromkeys(found))


def label(entry: Entry) -> str:
    """With an id, so that staff can tell namesakes apart."""
    key = entry.id or next(iter(entry.aliases), "")
    return readable(f"{entry.name} ({key})" if entry.name else key)


def _only(entries: tuple[Entry, ...]) -> Match:
    if len(entries) > 1:
        return Match(entries, f"could be {' or '.join(map(label, entries))}")
    return Match(entries, "" if entries else _NOT_ON_ROSTER)


def _words(name: str) -> list[str]:
    return [word for word in _NAME_GAP.split(fold(name)) if word]


def _in_any_order(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _spellings(name: str) -> set[str]:
    """For "Tolvane, Mira": its words in any order, and `tolvanemira` and `miratolvane`."""
    last, _, first = name.partition(",")
    return {_in_any_order(name), "".join(_words(name)), "".join(_words(f"{first} {last}"))}


def _could_be(entry: Entry, name: str) -> bool:
    """Under blind marking the download says "Participant", as does the row's first cell."""
    known = _words(f"{entry.name} {entry.cells[0].rstrip('0123456789')}".replace("/", ""))
    letters = "".join(_words(entry.name))
    return not entry.name or letters in "".join(_words(name)) or bool({*known} & {*_words(name)})


def _contradicts(entry: Entry, keys: list[str]) -> bool:
    """Whether both sides give an email, or both a student number, and they differ."""
    for is_kind in (lambda key: "@" in key, str.isdigit):
        ours = {fold(key).lstrip("0") for key in keys if is_kind(key)}
        theirs = {fold(key).lstrip("0") for key in entry.aliases if is_kind(key)}
        if ours and theirs and ours.isdisjoint(theirs):
            return True
    return False
