"""Runs the public cases, and by them settles how the submission's top-level code is read."""

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.sandbox.remote import Options

from .trial import Trial

Runs = dict[str, list[Judgement]]  # of one exercise, by group


def run_public(trial: Trial, exercise: Exercise) -> Runs:
    """If taking set-up for a demo, or the reverse, is what fails a group, the reading changes.

    It is settled here, before any hidden case, so it is never a second guess at one.
    """
    session, best = trial.session, _run(trial, exercise)
    for reading in sorted(session.other_readings, reverse=True):
        failures = _quick_failures(best)
        if not failures:
            break
        settled = dict(session.readings)
        session.readings[exercise.function] = reading
        group = next(group for group in exercise.groups if group.name in failures)
        [retried] = trial.run(
            exercise, group.check, [failures[group.name].case], Options(group.seconds)
        )
        runs = _run(trial, exercise) if retried.verdict == "passed" else best
        if _groups_passed(runs) > _groups_passed(best):
            best = runs
        else:
            session.readings = settled
    return best


def _run(trial: Trial, exercise: Exercise) -> Runs:
    return {
        group.name: trial.run(exercise, group.check, group.public, Options(group.seconds))
        for group in exercise.groups
    }


def _quick_failures(runs: Runs) -> dict[str, Judgement]:
    return {
        name: each
        for name, judgements in runs.items()
        for each in reversed(judgements)
        if each.verdict in ("wrong_answer", "bad_format", "crashed")
    }


def _groups_passed(runs: Runs) -> int:
    return sum(all(each.verdict == "passed" for each in group) for group in runs.values())
