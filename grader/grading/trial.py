"""One submission on trial: runs cases and judges them."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple, Self

import msgspec

from grader.course.bank import Bank, Case, CheckName, Exercise
from grader.judge.checks import CHECKS, Check, Fault
from grader.judge.verdict import Judgement, judge
from grader.mazes.maze import Maze
from grader.sandbox.backend import Sandbox
from grader.sandbox.remote import Options, Source
from grader.sandbox.session import Session
from grader.text import one_line
from grader.worker.protocol import pack

CHECK_SECONDS = 10.0


class Trial:
    def __init__(self, bank: Bank, sandbox: Sandbox, files: dict[str, str], entry: str) -> None:
        self.bank = bank
        self.session = Session(sandbox, Source(files, entry, bank.functions, bank.python))
        self._custom_checks: dict[str, Check] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._cleanup.enter_context(self.session)
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def run(
        self, exercise: Exercise, check: CheckName, cases: Sequence[Case], options: Options
    ) -> list[Judgement]:
        """Fewer judgements than cases means that the rest were skipped."""
        outcomes = self.session.run(exercise.function, cases, options)
        chosen = self._custom(exercise) if check == "custom" else CHECKS[exercise.answer, check]
        return [judge(exercise, chosen, case, outcome) for case, outcome in zip(cases, outcomes)]

    def _custom(self, exercise: Exercise) -> Check:
        """The course's own check runs confined too, in a worker that no student code shares."""
        if exercise.name not in self._custom_checks:
            sandbox = self._cleanup.enter_context(self.session.sandbox.another())
            files = {"check.py": exercise.check_source}
            session = Session(sandbox, Source(files, "check.py", ("check",), self.bank.python))
            self._custom_checks[exercise.name] = partial(_ask_check, exercise, session)
        return self._custom_checks[exercise.name]


class _CheckCall(NamedTuple):
    packed: bytes
    cells: int


def _ask_check(
    exercise: Exercise, session: Session, maze: Maze, expected: Any, got: Any
) -> Fault | None:
    args = Case("", maze, exercise.groups[0].public[0].takes_end).args
    call = _CheckCall(pack((args, expected, got)), maze.area)
    [outcome] = session.run("check", [call], Options(CHECK_SECONDS))
    if outcome.answer == b"null":
        return None
    if outcome.answer.startswith(b'"') and outcome.answer != b'""':
        return Fault("custom", one_line(msgspec.json.decode(outcome.answer)))
    # Not the exception's text: it could quote a hidden maze.
    line = f" at line {outcome.frames[-1].line}" if outcome.frames else ""
    what = f"failed ({outcome.error or 'no function named check'}{line})"
    what = "returned neither None nor a sentence" if outcome.kind == "answered" else what
    return Fault("broken-check", f"The course's {exercise.name}/check.py {what}.")
