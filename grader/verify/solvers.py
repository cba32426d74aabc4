"""Runs the course's own solvers, and holds each to what is expected of its kind."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from grader.course.bank import Bank, Case, Exercise, Group
from grader.course.folder import Course
from grader.course.mistakes import read_mistakes
from grader.grading.grade import grade
from grader.intake.single import read_submission
from grader.intake.submission import Submission
from grader.judge.run import run_cases, runner_for
from grader.judge.verdict import Judgement
from grader.result import ExerciseResult
from grader.sandbox.backend import Sandbox
from grader.sandbox.outcome import went_over
from grader.sandbox.runner import Limits, Runner

MARGIN = 4  # a right solver needs at most a quarter of a limit
CONSTANTS = {
    "None": "None",
    "[start]": "[start]",
    "zeros": "[[0] * len(row) for row in maze]",
    "0": "0",
}


class Solver(NamedTuple):
    name: str
    kind: Literal["right", "mistake", "empty"]
    submission: Submission


class Finding(NamedTuple):
    solver: Solver
    groups: dict[str, list[bool]]  # for each exercise that it attempts: whether each is passed
    problems: list[str]


def solvers_of(course: Course, bank: Bank) -> Iterator[Solver]:
    accepted = sorted((course.reference / "accepted").glob("[!._]*"))
    for path in (course.reference / "solver.py", *accepted):
        if path.is_dir() or path.suffix == ".py":
            name = path.relative_to(course.reference).as_posix()
            yield Solver(name, "right", read_submission(path, bank.functions))
    for mistake in read_mistakes(course):
        submission = Submission(mistake.name, {"solver.py": mistake.source})
        if any(map(mistake.defines, bank.functions)):  # else its exercise was dropped
            yield Solver(f"mistakes/{mistake.path.name}", "mistake", submission)
    yield Solver("student_template", "empty", read_submission(course.template, bank.functions))
    for name, value in CONSTANTS.items():
        source = "".join(
            f"def {f}(maze, start, end=None): return {value}\n" for f in bank.functions
        )
        yield Solver(f"always {name}", "empty", Submission(name, {"solver.py": source}))


def examine(sandbox: Sandbox, solver: Solver, bank: Bank, banks: Sequence[Bank]) -> Finding:
    """The public cases once, and the hidden cases of each bank."""
    result = grade(bank, solver.submission, sandbox)
    if result.score is None:
        return Finding(solver, {}, [f"{solver.name} could not be graded. {result.problem}"])
    source = "\n".join(solver.submission.files.values())
    attempted = {
        exercise.name: graded
        for exercise, graded in zip(bank.exercises, result.exercises)
        if exercise.function in source or solver.kind == "empty"
    }
    groups = {name: [not g.first_failure for g in each.groups] for name, each in attempted.items()}
    problems = list(_public_problems(solver, list(attempted.values())))
    with runner_for(bank, solver.submission, sandbox) as runner:
        for each in banks:
            problems += _hidden_problems(solver, each, groups, runner)
    return Finding(solver, groups, list(dict.fromkeys(problems)))


def _public_problems(solver: Solver, exercises: list[ExerciseResult]) -> Iterator[str]:
    failed = [each for each in exercises if not each.is_passed]
    if solver.kind == "right":
        for each in failed:
            yield (
                f"reference/{solver.name} loses points in {each.name}. {each.message} "
                "Correct it, or its limit; if the task has changed, move it to reference/mistakes."
            )
    elif solver.kind == "mistake":
        if not failed:
            yield (
                f"reference/{solver.name} passes every public case. Add a fixture that it fails; "
                "if the task has changed and it is now right, remove it."
            )
        for each in failed:
            found = each.diagnosis.name if each.diagnosis else "nothing"
            if found != solver.submission.student:
                yield (
                    f"reference/{solver.name} is diagnosed as {found} in {each.name}. It must fail "
                    "on tiny mazes, and unlike any other mistake: change it, or merge the two."
                )


def _hidden_problems(
    solver: Solver, bank: Bank, passed: dict[str, list[bool]], runner: Runner
) -> list[str]:
    """Only groups whose public cases all passed: the others are lost already."""
    problems = []
    for exercise in bank.exercises:
        for group, is_passed in zip(exercise.groups, passed.get(exercise.name, ())):
            problem = is_passed and _group_problem(solver, runner, exercise, group)
            if problem:
                problems.append(
                    f"exercises/{exercise.name}/exercise.toml, group {group.name}: {problem}."
                )
    return problems


def _group_problem(solver: Solver, runner: Runner, exercise: Exercise, group: Group) -> str:
    def first_failure(cases: Sequence[Case], seconds: float) -> Judgement | None:
        judgements = run_cases(runner, exercise, group.check, cases, Limits(seconds))
        return next((each for each in judgements if each.verdict != "passed"), None)

    if solver.kind == "right":
        failure = first_failure((*group.public, *group.hidden), group.seconds / MARGIN)
        if failure and went_over(failure.outcome, "time"):
            return (
                f"{solver.name} needs more than a quarter of its {group.seconds:g} s. "
                "Raise `seconds`, or shrink its mazes"
            )
        return (
            f"{solver.name} fails the hidden maze {_drawn(failure.case)}. {failure.message}"
            if failure
            else ""
        )
    failure = first_failure(group.hidden, group.seconds)
    if solver.kind == "empty":
        return (
            f"{solver.name} earns its points. Add cases with other answers"
            if group.points and not failure
            else ""
        )
    if failure:
        return (
            f"{solver.name} passes the public cases but fails a hidden one, so `check` would "
            f"mislead. Add a fixture like {_drawn(failure.case)}"
        )
    return ""


def _drawn(case: Case) -> str:
    """On one line, with / between rows."""
    maze = case.maze
    if case.cells > 400:
        return f"{case.name} ({len(maze.rows)}x{len(maze.rows[0])})"
    rows = "/".join("".join(".#"[cell] for cell in row) for row in maze.rows)
    return f"{rows} from {maze.start}" + f" to {maze.end}" * case.takes_end
