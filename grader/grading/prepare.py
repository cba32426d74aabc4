"""What grading needs of a course or a handout: a sandbox, and the bank."""

import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.cache import PACKAGE, cached, digest, grader_digest
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.course.handout import Handout
from grader.errors import InputError
from grader.sandbox.backend import Policy, Sandbox
from grader.sandbox.choose import choose_sandbox


def open_sandbox(
    name: str,
    course: Course | Handout,
    *,
    private: Sequence[Path] = (),
    for_many: bool = False,
    extra_memory: int = 0,
) -> Sandbox:
    settings = course.settings
    memory = (settings.memory_mb << 20) + extra_memory
    policy = Policy(memory, settings.packages, (course.root, *private), for_many)
    # Only a handout's own copy of the engine: whoever runs that already trusts the folder.
    is_own = isinstance(course, Handout) and PACKAGE.is_relative_to(course.root)
    return choose_sandbox(name, policy, may_go_unconfined=is_own)


def load_bank(
    course: Course | Handout, sandbox: Sandbox, secret: str = "", *, hints: bool = True
) -> Bank:
    """With a secret it has the hidden cases too, which are never written to disk."""
    if isinstance(course, Handout):
        _require_python(course.bank.python)
        return course.bank
    _require_python(course.settings.python_version)
    key = digest([course.digest, grader_digest(), str(hints)])
    content = cached(
        f"course-{key[:32]}", lambda: msgspec.msgpack.encode(_build(course, sandbox, hints))
    )
    bank = msgspec.msgpack.decode(content, type=Bank)
    if not secret:
        return bank
    from .reference import Reference

    return Reference(course, sandbox).with_hidden(bank, secret)


def _build(course: Course, sandbox: Sandbox, hints: bool) -> Bank:
    from grader.feedback.fingerprints import fingerprints

    from .reference import Reference

    bank = Reference(course, sandbox).public_bank()
    if not hints:
        return bank
    exercises = [
        replace(each, fingerprints=tuple(fingerprints(course, bank, each, sandbox)))
        for each in bank.exercises
    ]
    return replace(bank, exercises=tuple(exercises))


def _require_python(oldest: tuple[int, int]) -> None:
    if sys.version_info < oldest:
        raise InputError(
            f"This course is graded on Python {oldest[0]}.{oldest[1]} or later, and this is "
            f"{sys.version.split()[0]}. Use a newer Python."
        )
