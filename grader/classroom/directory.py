"""Which student a name or an id means, as staff type it or a spreadsheet rewrites it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from unicodedata import combining, normalize

from grader.intake.names import file_stem, fold
from grader.intake.submission import Origin
from grader.text import did_you_mean, listed

# Letters that Unicode does not split into a plain letter and an accent.
PLAIN_LETTERS = {
    **dict(zip("łøđðħıŧ", "loddhit")),
    "æ": "ae",
    "œ": "oe",
    "ß": "ss",
    "þ": "th",
    "ς": "σ",
}
_TO_PLAIN = str.maketrans(PLAIN_LETTERS)


class Directory:
    def __init__(self, students: Mapping[str, Origin]) -> None:
        self._students = list(students)
        # grades.csv puts a quote before a name that starts like a formula.
        self._exact = {fold(n): s for s in students for n in (f"'{s}", file_stem(s))}
        self._exact |= {fold(student): student for student in students}
        self._loose: dict[str, set[str]] = defaultdict(set)
        for student, origin in students.items():
            for name in filter(None, map(_loosely, names_of(student, origin))):
                self._loose[name].add(student)

    def matches(self, name: str) -> list[str]:
        """A student's own name outranks someone else's id."""
        if exact := self._exact.get(fold(name.strip())):
            return [exact]
        return sorted(self._loose.get(_loosely(name), ()))

    def student(self, name: str) -> str:
        """Raises ValueError, with the cause and the remedy, unless exactly one matches."""
        matches, advice = self.matches(name), " Write the name as grades.csv has it."
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise ValueError(f"{name!r} could be {listed(matches, 3)}.{advice}")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", name):
            raise ValueError(f"a spreadsheet has rounded the id {name}.{advice}")
        advice = did_you_mean(name[:200], self._students) or advice
        raise ValueError(f"no submission is from {name!r}.{advice}")


def names_of(student: str, origin: Origin) -> Iterator[str]:
    yield from (student, origin.name, origin.id, origin.email, *origin.aliases)
    name, _, number = student.rpartition("-")
    if name and any(map(str.isdigit, number)):
        yield from (name, number)


def plain(text: str) -> str:
    """In lower case and plain letters: Łukasz is lukasz."""
    letters = normalize("NFKD", text).lower().translate(_TO_PLAIN)
    return "".join(letter for letter in letters if not combining(letter))


def name_order(student: str) -> tuple[list[tuple[str, int]], str]:
    """Whatever the case and accents, and with s2 before s10."""
    parts = re.findall(r"([^0-9]*)([0-9]{0,18})", plain(student))
    return [(text, int(number or -1)) for text, number in parts], student


def _loosely(name: str) -> str:
    """Words in any order, and a number without the zeros that a spreadsheet drops or adds."""
    if number := re.fullmatch(r"[#']?0*([0-9]+?)([.,]0+)?", name.strip()):
        return number[1]
    words = [word for word in re.split(r"[\s,]+", fold(name).replace("’", "'")) if word]
    has_numbers = any(map(str.isdigit, "".join(words)))  # Lab 1 Team 2 is not Lab 2 Team 1
    return " ".join(words if has_numbers else sorted(words))
