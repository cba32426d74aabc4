"""Reasons for staff to look at a submission, and what to do. None of them changes a score."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import json

from grader.cache import cached, digest, grader_digest
from grader.intake.submission import Submission
from grader.text import listed

from .records import Grade, Record
from .same_code.signatures import Signatures, signatures
from .submissions import Job, is_foreign

MOST_NAMED = 3
MOST_LINKED = 10
NO_TIME = (
    "Nothing was taken off. Look up the time in the LMS, and add any penalty to adjustments.csv, "
    "unless the LMS takes off its own."
)
_NO_ZONE = (
    "Nothing was taken off. Add your offset to `due` in course.toml, as in "
    "2027-02-03T23:59:00-05:00, and grade again."
)
_READ_THE_CODE = (
    "Read the code. If the mark is unfair, put a corrected copy in overrides/, or add a row to "
    "adjustments.csv, and grade again."
)
_COMPARE = (
    "It is the same apart from names, comments, layout and code that has no effect. Compare the "
    "files. They may have a source in common, so ask the students before you conclude anything."
)
_LEAKED = "Find out whether that file has reached students, and ask this one to explain the code."


class Flag(NamedTuple):
    text: str
    advice: str = ""  # empty where the text says what to do
    students: Sequence[str] = ()  # whose pages to compare with this one


class Flagger:
    def __init__(
        self, submissions: Sequence[Submission], job: Job, functions: Sequence[str]
    ) -> None:
        self._course, self._functions = job.course, functions
        template, solvers = job.course.template_source(), job.course.solvers()
        programs = [{path: text} for path, text in solvers.items()]
        shipped = zip(solvers, _signed(programs, functions, template, cached))
        self._shipped = {key: path for path, keys in reversed([*shipped]) for key in keys}
        signed = _signed([*map(_solver_last, submissions)], functions, template, job.results.kept)
        self._signatures = {each.student: keys for each, keys in zip(submissions, signed)}
        self._writers: dict[str, dict[str, str]] = defaultdict(dict)  # by signature and team
        for each in submissions:
            for key in self._signatures[each.student]:
                self._writers[key].setdefault(_team(each), each.student)

    def flags(self, record: Record, grade: Grade) -> list[Flag]:
        """`grade` has the final mark."""
        submission = record.submission
        other_course = submission.course_id if is_foreign(submission, self._course) else ""
        return [
            *map(Flag, submission.flags),
            *(Flag(text, _READ_THE_CODE) for text in record.result.flags),
            *self._same_code(submission),
            *_about_the_score(grade, other_course),
            *_about_the_time(grade),
        ]

    def _same_code(self, submission: Submission) -> Iterator[Flag]:
        """One flag for the most that is shared, and another for any part shared with others too."""
        own, signed = _team(submission), self._signatures[submission.student]
        widest_first = sorted(signed.items(), key=lambda item: -len(item[1]))
        said: list[tuple[set[str], int]] = []
        for key, functions in widest_first:
            writers = self._writers[key]
            is_news = not any(wider >= {*functions} and n >= len(writers) for wider, n in said)
            if len(writers) > 1 and is_news:
                said.append(({*functions}, len(writers)))
                others = (student for team, student in writers.items() if team != own)
                named = list(islice(others, MOST_LINKED))
                who = listed(named, MOST_NAMED, len(writers) - 1)
                yield Flag(f"same code as {who}{self._where(functions)}", _COMPARE, named)
        for key, functions in widest_first:
            if key in self._shipped:
                text = f"same code as the course's {self._shipped[key]}"
                yield Flag(text + self._where(functions), _LEAKED)
                break

    def _where(self, functions: Sequence[str]) -> str:
        return "" if {*functions} >= {*self._functions} else f" (in {', '.join(functions)})"


def _signed(
    programs: Sequence[dict[str, str]],
    functions: Sequence[str],
    template: str,
    keep: Callable[[str, Callable[[], bytes]], bytes],
) -> list[Signatures]:
    """`keep` is a cache, without which a rerun would spend most of its time here."""

    def sign() -> bytes:
        return json.encode([signatures(files, functions, template) for files in programs])

    key = digest([grader_digest(), template, *functions, json.encode(programs)])
    return json.decode(keep(f"signatures-{key[:32]}", sign), type=list[Signatures])


def _solver_last(submission: Submission) -> dict[str, str]:
    return dict(sorted(submission.files.items(), key=lambda file: file[0] == submission.entry))


def _about_the_score(grade: Grade, other_course: str) -> Iterator[Flag]:
    if grade.score is None and grade.adjustment is not None:
        yield Flag(
            "its adjustment is not applied while it has no score",
            "Settle why it was not graded, and the adjustment will count.",
        )
    if grade.hidden_only:
        yield Flag(
            f"passes public but fails hidden cases in {listed(grade.hidden_only, 2)}",
            "Look for answers typed into the code, though a rare bug does the same. "
            "`mazegrade replay` draws the hidden case.",
        )
    if other_course:
        yield Flag(
            f"made from the handout of another course, {other_course}",
            "Check that it is meant for this assignment, and is not work from another year.",
        )


def _about_the_time(grade: Grade) -> Iterator[Flag]:
    """A download with no times at all is listed apart, or every student would have a flag."""
    lateness = grade.lateness
    if lateness.doubt == "no_zone":
        yield Flag("may be late: its time is in UTC, and the deadline has no time zone", _NO_ZONE)
    elif lateness.doubt and lateness.is_late and grade.adjustment is None:
        yield Flag("marked late by the LMS, whose download does not say how late", NO_TIME)


def _team(submission: Submission) -> str:
    """Students who share one upload are not copying each other."""
    team = submission.origin.team
    return f"team {team}" if team else f"student {submission.student}"
