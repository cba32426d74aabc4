"""A course, its bank and a sandbox, put together: what every command grades with."""

import sys
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self, TypeVar

import msgspec

from grader.cache import PACKAGE, cached, digest, grader_digest
from grader.course.bank import Bank, Case, Exercise, Fingerprint, Group
from grader.course.folder import Course
from grader.course.handout import Handout
from grader.errors import GraderError, InputError
from grader.feedback.explain import to_example
from grader.intake.submission import Submission
from grader.result import Example, Result
from grader.sandbox.backend import Policy, Sandbox, SandboxLost
from grader.sandbox.choose import open_sandbox
from grader.sandbox.remote import Options

from .grading import grade
from .lanes import cores, in_lanes
from .public import run_public
from .scoring import Graded, assemble, ungraded
from .trial import Trial

if TYPE_CHECKING:
    from .reference import Reference

T = TypeVar("T")
ATTEMPTS = 3  # when the sandbox itself is killed
REPLAY_KEEP = 1_000_000  # bytes of printed output


class Grader:
    def __init__(
        self,
        course: Course | Handout,
        sandbox: str = "auto",
        *,
        private: Sequence[Path] = (),
        for_many: bool = False,
        extra_memory: int = 0,
    ) -> None:
        self.course = course
        settings = course.settings
        memory = (settings.memory_mb << 20) + extra_memory
        policy = Policy(memory, settings.packages, (course.root, *private), for_many)
        # Only a handout's own copy of the engine: whoever runs that already trusts the folder.
        is_own = isinstance(course, Handout) and PACKAGE.is_relative_to(course.root)
        self.sandbox: Sandbox = open_sandbox(sandbox, policy, may_go_unconfined=is_own)
        self._fingerprints: dict[str, Sequence[Fingerprint]] = {}
        self._lock = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.sandbox.close()

    def another(self) -> Self:
        """For another thread: the same course and fingerprints, and a sandbox of its own."""
        twin = copy(self)
        twin.bank = self.bank
        twin.sandbox = self.sandbox.another()
        return twin

    @cached_property
    def bank(self) -> Bank:
        """The public cases."""
        course = self.course
        if isinstance(course, Handout):
            bank = course.contents.bank
        else:
            _require_python(course.settings.python_version)
            bank = self._cached("bank", Bank, lambda: self._reference(course).public_bank())
        _require_python(bank.python)
        return bank

    def full_bank(self, secret: str) -> Bank:
        """With the hidden cases, which are never written to disk."""
        assert isinstance(self.course, Course)
        bank = self.bank
        return self._reference(self.course).with_hidden(bank, secret)

    def fingerprints(self, exercise: Exercise) -> Sequence[Fingerprint]:
        course = self.course
        if isinstance(course, Handout):
            return course.contents.fingerprints.get(exercise.name, ())

        def take() -> list[Fingerprint]:
            from .fingerprints import fingerprints

            return fingerprints(course, self.bank, exercise, self.sandbox)

        with self._lock:
            if exercise.name not in self._fingerprints:
                found = self._cached(f"hints/{exercise.name}", list[Fingerprint], take)
                self._fingerprints[exercise.name] = found
        return self._fingerprints[exercise.name]

    def grade(
        self, submission: Submission, bank: Bank | None = None, *, alone: bool = False
    ) -> Result:
        """A submission that is graded `alone` may use every core, sharing out its exercises."""
        bank = bank or self.bank
        if submission.problem:
            return ungraded(bank, submission, submission.problem)

        def work(own: Self, exercises: Sequence[Exercise]) -> list[Graded]:
            return own.try_out(submission, lambda trial: grade(trial, exercises, own.fingerprints))

        lanes = min(cores(), len(bank.exercises)) if alone else 1
        shares = [bank.exercises[lane::lanes] for lane in range(lanes)]
        try:
            parts = [part for _, done in in_lanes(self, shares, work, lanes) for part in done]
            return assemble(bank, submission, self.sandbox.name, parts)
        except GraderError as error:
            return ungraded(
                bank, submission, f"Grader error: {error}. Run the command again.", is_ours=True
            )

    def replay(
        self, submission: Submission, exercise: Exercise, group: Group, case: Case
    ) -> Example:
        """One case, with all that it prints."""

        def run(trial: Trial) -> Example:
            options = Options(group.seconds, REPLAY_KEEP)
            [judgement] = trial.run(exercise, group.check, [case], options)
            if trial.session.other_readings:
                trial.session.end_worker()
                run_public(trial, exercise)
                [judgement] = trial.run(exercise, group.check, [case], options)
            return to_example(exercise, judgement)

        return self.try_out(submission, run)

    def try_out(self, submission: Submission, work: Callable[[Trial], T]) -> T:
        attempts = 0
        while True:
            try:
                with Trial(self.bank, self.sandbox, submission.files, submission.entry) as trial:
                    return work(trial)
            except SandboxLost:
                if (attempts := attempts + 1) == ATTEMPTS:
                    raise

    def _reference(self, course: Course) -> "Reference":
        from .reference import Reference

        return Reference(course, self.sandbox)

    def _cached(self, what: str, shape: type[T], make: Callable[[], T]) -> T:
        assert isinstance(self.course, Course)
        key = digest([what, self.course.digest, grader_digest()])
        content = cached(f"course-{key[:32]}", lambda: msgspec.msgpack.encode(make()))
        return msgspec.msgpack.decode(content, type=shape)


def _require_python(oldest: tuple[int, int]) -> None:
    if sys.version_info < oldest:
        raise InputError(
            f"This course is graded on Python {oldest[0]}.{oldest[1]} or later, and this is "
            f"{sys.version.split()[0]}. Use a newer Python."
        )
