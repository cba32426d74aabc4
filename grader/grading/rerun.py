"""Runs one case again, or a maze of the student's own, to show all that the code does on it."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.course.bank import Bank, Case, Exercise, Group
from grader.course.folder import Course
from grader.course.handout import Handout
from grader.errors import InputError
from grader.feedback.example import to_example
from grader.feedback.probes import PATIENT_STEPS, ROOM_LINES, effort_marks
from grader.feedback.watch import STEPS, name_of, watch
from grader.intake.submission import Submission
from grader.judge.checks import Fault, is_cells, is_rows, walk_fault
from grader.judge.run import run_cases, run_group, runner_for, task_of
from grader.judge.verdict import Judgement, judge
from grader.mazes.maze import Cell, Maze
from grader.mazes.reader import read_maze
from grader.result import Example
from grader.sandbox.backend import Sandbox
from grader.sandbox.outcome import is_endless
from grader.sandbox.runner import Limits, Runner
from grader.trace import MOST_STEPS

from .grade import run_public

KEEP = 1_000_000  # bytes of printed output
ENDLESS_KEEP = 4000  # characters of it, from code that goes round and round
SHOWCASE_CELLS, SHOWCASE_DATA = 36, 300
UNJUDGED = "A handout holds no solver, so it cannot tell whether this is the right answer."


class Choice(NamedTuple):
    exercise: Exercise
    case: Case  # with no answer, if there is no reference to give one
    group: Group | None = None


class Rerun(NamedTuple):
    exercise: Exercise
    case: Case
    example: Example
    skipped: list[int]  # the first lines of the solver's top-level statements that did not run


def named_cases(bank: Bank, name: str) -> list[Choice]:
    """In each exercise that has a case, or a tiny maze, of that name."""
    tiny = [
        Choice(exercise, case)
        for exercise in bank.exercises
        for case in (*exercise.tiny, *exercise.rooms)
        if not case.name and name_of(case) == name.casefold()
    ]
    return tiny or [Choice(each, case, group) for each, group, case in bank.find_cases(name)]


def showcase(exercise: Exercise) -> Choice:
    """A case on which right code is worth watching: a small maze with a long answer and forks."""
    choices = [Choice(exercise, case, group) for group in exercise.groups for case in group.public]
    choices += [Choice(exercise, case) for case in exercise.tiny]
    small = [each for each in choices if _is_small(each.case)]
    return max(small or choices[:1], key=lambda each: _interest(each.case))


def _is_small(case: Case) -> bool:
    return case.maze.area <= SHOWCASE_CELLS and len(case.data) <= SHOWCASE_DATA


def _interest(case: Case) -> int:
    maze = case.maze
    rows, cols = maze.size
    forks = sum(len(maze.successors(cell)) > 2 for cell in product(range(rows), range(cols)))
    walls = sum(sum(row[1:-1]) for row in maze.rows[1:-1])  # a wall all round makes no dead ends
    length = case.expected if type(case.expected) is int else len(case.answer)
    return length * (1 + min(forks, walls))


def own_maze(
    bank: Bank,
    course: Course | Handout,
    sandbox: Sandbox,
    path: Path,
    ends: tuple[Cell | None, Cell | None],
) -> list[Choice]:
    """For each exercise that takes a maze, read by that exercise's rules."""
    choices = []
    for exercise in bank.exercises:
        like = exercise.groups[0].public[0]
        if not like.maze.rows:
            continue
        maze = read_maze(path, *ends, like.maze.rules, like.takes_end)
        case = replace(like, name=path.name, maze=maze, answer=b"", needed=(), shown="")
        if isinstance(course, Course):
            from .reference import Reference

            folder = course.exercise(exercise.name)
            case = Reference(course, sandbox).solve_maze(folder, path.name, maze)
        choices.append(Choice(exercise, case))
    if not choices:
        raise InputError(f"{bank.exercises[0].name} takes no maze. Leave out --maze.")
    return choices


def rerun(
    bank: Bank, submission: Submission, sandbox: Sandbox, choices: Sequence[Choice]
) -> list[Rerun]:
    """Each in a worker of its own, so that none is shown from a process that saw a hidden maze."""
    steps = max(STEPS, MOST_STEPS // max(1, len(choices)))
    return [_rerun(bank, submission, sandbox, choice, steps) for choice in choices]


def _rerun(
    bank: Bank, submission: Submission, sandbox: Sandbox, choice: Choice, steps: int
) -> Rerun:
    exercise, case, _ = choice
    with runner_for(bank, submission, sandbox) as runner:
        judgement = _run(runner, choice)
        if runner.demos:  # then the public cases decide how it is loaded
            runner.end_worker()
            run_public(runner, exercise)
            judgement = _run(runner, choice)
        example = replace(to_example(exercise, judgement), command="")
        room = ENDLESS_KEEP if is_endless(judgement.outcome) else KEEP
        if len(example.printed.encode()) >= room:
            example = replace(example, printed=example.printed[:room], is_printed_cut=True)
        example = watch(runner, exercise, judgement, example, steps)
        skipped = [line for path, line, _ in runner.skipped if path == submission.entry]
    if not case.answer:
        example = replace(example, is_expected_known=False, message=example.message or UNJUDGED)
    return Rerun(exercise, case, example, [] if task_of(exercise) in runner.with_demos else skipped)


def _run(runner: Runner, choice: Choice) -> Judgement:
    exercise, case, group = choice
    if group:
        return run_group(runner, exercise, group, [case], Limits(group.seconds, KEEP))[0]
    limits = Limits(max(each.seconds for each in exercise.groups), KEEP)
    if not case.name:  # a tiny maze or a room, with the budget of lines that it had in feedback
        steps = PATIENT_STEPS if case in exercise.tiny else ROOM_LINES // (case.cells + 25)
        limits = limits._replace(steps=steps, seconds=4 * limits.seconds)
    if case.answer:
        marks = effort_marks(exercise)
        return run_cases(runner, exercise, exercise.check, [case], limits, marks)[0]
    [outcome] = runner.run(task_of(exercise), [case], limits)
    check = {"path": _illegal_path, "grid": _wrong_shape}.get(exercise.answer, lambda *_: None)
    return judge(exercise, check, replace(case, answer=b"null"), outcome)


def _illegal_path(maze: Maze, _: Any, got: Any) -> Fault | None:
    return walk_fault(maze, [(row, col) for row, col in got]) if got and is_cells(got) else None


def _wrong_shape(maze: Maze, _: Any, got: Any) -> Fault | None:
    if is_rows(got) and [*map(len, got)] != [*map(len, maze.rows)]:
        return Fault("shape", "Your matrix does not have the rows and columns of the maze.")
    return None
