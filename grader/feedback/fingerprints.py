"""Runs the known mistakes on the tiny mazes, to learn how each behaves.

That takes seconds, so a course may keep what was learnt in reference/mistakes/fingerprints.json.
An entry is filed under a hash of all that it depends on, and so is never out of date.
"""

import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import msgspec

from grader.cache import cached, digest
from grader.course.bank import Bank, Exercise, Fingerprint
from grader.course.folder import Course
from grader.course.mistakes import Mistake, read_mistakes
from grader.errors import InputError
from grader.intake.submission import Submission
from grader.judge.run import runner_for
from grader.sandbox.backend import Sandbox

from .patterns import spell
from .probes import effort_marks, probe
from .symptoms import Symptom

FINGERPRINTS = "reference/mistakes/fingerprints.json"
Variants = list[str]  # for each way of making a mistake, its symptoms, separated by spaces
VERSION = "5"  # of how symptoms are taken and named: raise it when that changes


def fingerprints(
    course: Course, bank: Bank, exercise: Exercise, sandbox: Sandbox
) -> list[Fingerprint]:
    return [
        Fingerprint(mistake.name, mistake.hint(exercise.function), variant)
        for mistake, _, variants in _learn(course, bank, exercise, sandbox)
        for variant in variants
    ]


def all_fingerprints(course: Course, bank: Bank, sandbox: Sandbox) -> bytes:
    """What the course's fingerprints.json should hold."""
    entries = {
        key: variants
        for exercise in bank.exercises
        for _, key, variants in _learn(course, bank, exercise, sandbox)
    }
    return msgspec.json.format(msgspec.json.encode(entries), indent=1) + b"\n"


def _learn(
    course: Course, bank: Bank, exercise: Exercise, sandbox: Sandbox
) -> Iterator[tuple[Mistake, str, Variants]]:
    stored = _stored(course.root / FINGERPRINTS)
    cases = [(each.named, each.answer, each.needed) for each in exercise.tiny + exercise.rooms]
    checks = (exercise.answer, exercise.check, exercise.schema, exercise.check_source)
    calls = (exercise.call_source, bank.provided, effort_marks(exercise).effort)
    basis = digest([msgspec.json.encode([cases, checks, calls]), VERSION])
    for mistake in read_mistakes(course):
        if mistake.defines(exercise.function):
            key = f"{exercise.function}-{mistake.name}-{digest([basis, mistake.source])[:16]}"
            learn = partial(_observe_once, mistake, bank, exercise, sandbox)
            variants = stored[key] if key in stored else msgspec.json.decode(cached(key, learn))
            yield mistake, key, variants


def _observe_once(mistake: Mistake, bank: Bank, exercise: Exercise, sandbox: Sandbox) -> bytes:
    _announce()
    return msgspec.json.encode(observe(mistake, bank, exercise, sandbox))


def observe(mistake: Mistake, bank: Bank, exercise: Exercise, sandbox: Sandbox) -> Variants:
    variants = []

    def run(source: str) -> dict[int, Symptom]:
        with runner_for(bank, Submission(mistake.name, {"solver.py": source}), sandbox) as runner:
            probes = probe(runner, exercise, "somewhere", is_whole=True)
        return {place: each.symptom for place, each in probes.items()}

    for orders in mistake.variants():
        runs = [run(orders[0])]
        if not any(runs[0].values()):  # it is no mistake in this exercise
            continue
        runs += map(run, orders[1:2])
        if runs[0] != runs[-1]:  # else the order of neighbours makes no difference
            runs += map(run, orders[2:])
        variants.append(spell(runs))
    return list(dict.fromkeys(variants))


@cache
def _announce() -> None:
    print("Learning how this course's known mistakes behave, once...", file=sys.stderr, flush=True)


def _stored(path: Path) -> dict[str, Variants]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Variants])
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, ValueError) as error:
        raise InputError(
            f"{path} is damaged ({error}). Delete it, then run `mazegrade verify --save`."
        ) from None
