"""Runs the course's own solvers, and holds each to what is expected of its kind."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from grader.course.bank import Bank, Case, Exercise, Group
from grader.course.folder import Course
from grader.course.mistakes import read_mistakes
from grader.grading.grade import grade
from grader.intake.source import code_only
from grader.intake.submission import Submission
from grader.result import ExerciseResult, GroupResult
from grader.sandbox.backend import Sandbox
from grader.text import one_line

from .bands import band_problems

MARGIN = 4  # a right solver needs at most a quarter of a limit
CONSTANTS = {
    "None": "None",
    "[start]": "[start]",
    "zeros": "[[0] * len(row) for row in maze]",
    "0": "0",
}
Graded = list[tuple[Exercise, ExerciseResult]]


class Solver(NamedTuple):
    name: str
    kind: Literal["right", "mistake", "empty"]
    submission: Submission


class Finding(NamedTuple):
    solver: Solver
    exercises: list[ExerciseResult]  # those that it attempts
    problems: list[str]

    @property
    def is_tried(self) -> bool:
        return bool(self.exercises or self.problems)


def solvers_of(course: Course, bank: Bank) -> Iterator[Solver]:
    accepted = sorted((course.reference / "accepted").glob("[!._]*"))
    for path in (course.reference / "solver.py", *accepted):
        if path.is_dir() or path.suffix == ".py":
            name = path.relative_to(course.reference).as_posix()
            yield Solver(name, "right", course.read_solver(path))
    for mistake in read_mistakes(course):
        submission = Submission(mistake.name, {"solver.py": mistake.source})
        # Else its exercise was dropped.
        if any(mistake.defines(exercise.function) for exercise in bank.exercises):
            yield Solver(f"mistakes/{mistake.path.name}", "mistake", submission)
    yield Solver("student_template", "empty", course.read_solver(course.template))
    plain = [each.function for each in bank.exercises if not each.call_source]
    for name, value in CONSTANTS.items() if plain else ():
        source = "".join(f"def {f}(maze=(), start=None, *rest): return {value}\n" for f in plain)
        yield Solver(f"always {name}", "empty", Submission(name, {"solver.py": source}))


def examine(sandbox: Sandbox, solver: Solver, banks: Sequence[Bank]) -> Finding:
    """Grades it as a student's work would be, under each secret."""
    code = code_only("\n".join(solver.submission.files.values()))
    names = {"", *re.findall(r"\w+", code)}  # a program has no name
    results: list[ExerciseResult] = []
    problems: list[str] = []
    for bank in banks:
        attempted = [e for e in bank.exercises if e.function in names or solver.kind == "empty"]
        if not attempted:
            return Finding(solver, [], [])
        if solver.kind == "right":
            attempted = list(map(_with_less_time, attempted))
        result = grade(replace(bank, exercises=tuple(attempted)), solver.submission, sandbox)
        if result.score is None:
            # A broken check fails every solver alike, and is then reported once.
            who = "A solver" if result.is_grader_error else solver.name
            return Finding(solver, [], [f"{who} could not be graded. {result.problem}"])
        results = list(result.exercises)
        problems += _PROBLEMS[solver.kind](solver, list(zip(attempted, results)))
    return Finding(solver, results, list(dict.fromkeys(problems)))


def _with_less_time(exercise: Exercise) -> Exercise:
    groups = (replace(group, seconds=group.seconds / MARGIN) for group in exercise.groups)
    return replace(exercise, groups=tuple(groups))


def _right_problems(solver: Solver, graded: Graded) -> Iterator[str]:
    for exercise, result in graded:
        for breach in result.breaches:
            yield f"reference/{solver.name} breaks a rule of {exercise.name}. {breach.message}"
        failures = [(g, r, r.first_failure) for g, r in zip(exercise.groups, result.groups)]
        for group, scored, failure in failures:
            if failure and failure.verdict == "over_limit":
                effort = ", or more successors than `effort` allows" if group.marks.effort else ""
                yield (
                    f"{_where(exercise, group)}: {solver.name} needs more than a quarter of its "
                    f"{group.seconds * MARGIN:g} s{effort}. Raise the limit, or shrink its mazes."
                )
            elif missed := _hidden_failure(group, scored):
                yield f"{_where(exercise, group)}: {solver.name} fails the hidden {_drawn(missed)}."
            elif failure:
                yield (
                    f"reference/{solver.name} loses points in {exercise.name}. {result.message} "
                    "Correct it; if the task has changed, move it to reference/mistakes."
                )


def _mistake_problems(solver: Solver, graded: Graded) -> Iterator[str]:
    name, is_caught = f"reference/{solver.name}", False
    for exercise, result in graded:
        cases = [case for group in result.groups for case in group.cases if not case.hidden]
        is_wrong = any(case.verdict != "passed" for case in cases)
        is_caught |= is_wrong or bool(result.breaches)
        found = result.diagnosis.name if result.diagnosis else "nothing"
        if is_wrong and found != solver.submission.student:
            yield (
                f"{name} is diagnosed as {found} in {exercise.name}. It must fail on tiny "
                "mazes, and unlike any other mistake: change it, or merge the two."
            )
        for group, scored in zip(exercise.groups, result.groups):
            if missed := _hidden_failure(group, scored):
                yield (
                    f"{_where(exercise, group)}: {solver.name} passes the public cases but fails a "
                    f"hidden one, so `check` would mislead. Make public the {_drawn(missed)}."
                )
    if not is_caught:
        yield (
            f"{name} passes every public case. Add a fixture that it fails; "
            "if the task has changed and it is now right, remove it."
        )
    shares = {
        exercise.function or exercise.name: (result.score or 0) / result.max_score
        for exercise, result in graded
        if exercise.near_misses and result.max_score and not result.is_passed
    }
    for problem in band_problems(solver.submission.files["solver.py"], shares):
        yield f"{name} {problem}"


def _empty_problems(solver: Solver, graded: Graded) -> Iterator[str]:
    for exercise, result in graded:
        for group, scored in zip(exercise.groups, result.groups):
            if scored.score:
                where = _where(exercise, group)
                yield f"{where}: {solver.name} earns its points. Add cases with other answers."


_PROBLEMS = {"right": _right_problems, "mistake": _mistake_problems, "empty": _empty_problems}


def _hidden_failure(group: Group, scored: GroupResult) -> Case | None:
    """The hidden case that it fails, if it passes all the public ones."""
    failure = scored.first_failure
    return next((case for case in group.hidden if failure and case.name == failure.name), None)


def _where(exercise: Exercise, group: Group) -> str:
    return f"exercises/{exercise.name}/exercise.toml, group {group.name}"


def _drawn(case: Case) -> str:
    """On one line, with / between rows."""
    maze = case.maze
    if not maze.rows:
        return f"case {one_line(case.data.decode())}"
    if maze.area > 400:
        return f"maze {case.name} ({maze.size[0]}x{maze.size[1]})"
    ends = f" to {', '.join(map(str, maze.goals or [maze.end]))}" if case.takes_end else ""
    return f"maze {'/'.join(maze.drawing())} from {maze.start}{ends}"
