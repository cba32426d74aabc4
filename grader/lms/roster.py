"""Which row of the gradebook a submission belongs to. Between two, it is never a guess."""

import re
from collections import defaultdict
from collections.abc import Iterable

from grader.intake.names import fold, readable
from grader.intake.submission import Origin
from grader.lms.formats import Entry, Match, Platform, Sheet

_NAME_GAP = re.compile(r"[\s,._'’-]+")
_NOT_ON_ROSTER = "is not on the roster"


class Roster:
    def __init__(self, sheet: Sheet, platform: Platform) -> None:
        self._platform = platform
        self._has_names = any(entry.name for entry in sheet.roster)
        self._index: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in dict.fromkeys(sheet.roster):
            for kind, keys in (
                ("id", [entry.id]),
                ("alias", entry.aliases),
                ("name", _spellings(entry.name)),
                ("group", [entry.group]),
            ):
                for key in set(map(fold, filter(None, keys))):
                    self._index[kind, key].append(entry)

    def match(self, student: str, origin: Origin) -> Match:
        if origin.platform == self._platform.name and self._platform.match:
            return self._platform.match(origin, lambda kind, key: self._find(kind, [key]))
        if origin.platform:  # its own ids are internal, and may equal someone's number by chance
            return self._by_what_people_know(origin.name, origin.aliases, ["alias"])
        # Staff may well name a plain file by the id that they see in the gradebook.
        names = (student, *origin.aliases[:1])
        matches = [self._by_what_people_know(name, (), ["alias", "id"]) for name in names]
        return next((match for match in matches if match.entries), matches[0])

    def _by_what_people_know(self, name: str, aliases: Iterable[str], kinds: list[str]) -> Match:
        fields = [field.strip() for field in name.split(" - ")]  # as in "0048213 - Mira Tolvane"
        keys = [*aliases, *fields]
        if found := [entry for kind in kinds for entry in self._find(kind, keys)]:
            return only(tuple(dict.fromkeys(found)))
        if not self._has_names:
            return Match(doubt=f"{_NOT_ON_ROSTER}, which was exported without students' names")
        named = self._find("name", [_in_any_order(field) for field in (name, *fields)])
        if len(named) == 1 and _contradicts(named[0], keys):
            return Match(doubt=f"has the name of {label(named[0])} but another number or email")
        return only(named)

    def _find(self, kind: str, keys: Iterable[str]) -> tuple[Entry, ...]:
        found = (entry for key in keys for entry in self._index.get((kind, fold(key)), ()))
        return tuple(dict.fromkeys(found))


def label(entry: Entry) -> str:
    """With an id, so that staff can tell namesakes apart."""
    key = entry.id or next(iter(entry.aliases), "")
    return readable(f"{entry.name} ({key})" if entry.name else key)


def only(entries: tuple[Entry, ...]) -> Match:
    if len(entries) > 1:
        return Match(entries, f"could be {' or '.join(map(label, entries))}")
    return Match(entries, "" if entries else _NOT_ON_ROSTER)


def words(name: str) -> list[str]:
    return [word for word in _NAME_GAP.split(fold(name)) if word]


def _in_any_order(name: str) -> str:
    return " ".join(sorted(words(name)))


def _spellings(name: str) -> set[str]:
    """For "Tolvane, Mira": its words in any order, and `tolvanemira` and `miratolvane`."""
    last, _, first = name.partition(",")
    return {_in_any_order(name), "".join(words(name)), "".join(words(f"{first} {last}"))}


def _contradicts(entry: Entry, keys: list[str]) -> bool:
    """Whether both sides give an email, or both a student number, and they differ."""
    for is_kind in (lambda key: "@" in key, str.isdigit):
        ours = {fold(key).lstrip("0") for key in keys if is_kind(key)}
        theirs = {fold(key).lstrip("0") for key in entry.aliases if is_kind(key)}
        if ours and theirs and ours.isdisjoint(theirs):
            return True
    return False
