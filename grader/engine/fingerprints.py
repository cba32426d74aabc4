"""Runs the known mistakes on the tiny mazes, to learn how each behaves."""

from grader.course.bank import Bank, Exercise, Fingerprint
from grader.course.folder import Course
from grader.course.mistakes import read_mistakes
from grader.feedback.symptoms import symptoms
from grader.sandbox.backend import Sandbox

from .probes import run_tiny
from .trial import Trial


def take_fingerprints(
    course: Course, bank: Bank, exercise: Exercise, sandbox: Sandbox
) -> list[Fingerprint]:
    def observe(source: str) -> list[str]:
        with Trial(bank, sandbox, {"solver.py": source}, "solver.py") as trial:
            return symptoms(exercise.answer, run_tiny(trial, exercise, may_hang=True))

    fingerprints = []
    for mistake in read_mistakes(course):
        for orders in mistake.variants() if mistake.defines(exercise.function) else ():
            runs = [observe(source) for source in orders[:2]]
            if runs[0] != runs[-1]:  # else the order of neighbours makes no difference
                runs += map(observe, orders[2:])
            by_maze = zip(*runs)
            seen = tuple("|".join(sorted(set(options))) for options in by_maze)
            fingerprints.append(Fingerprint(mistake.name, mistake.hint, seen))
    return list(dict.fromkeys(fingerprints))
