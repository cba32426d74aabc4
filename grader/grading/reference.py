"""Builds the bank by running the reference. Course code is confined just as students' is."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.cache import digest
from grader.course.bank import MAZE_VALUES, SUCCESSORS, Bank, Case, Exercise, Group
from grader.course.cases import Cases
from grader.course.folder import Course, ExerciseFolder
from grader.course.settings import Maker
from grader.errors import GraderError, InputError
from grader.judge.answer import Unreadable, read_answer
from grader.judge.run import task_of
from grader.judge.schema import schema_fault
from grader.mazes.maze import NO_MAZE, Maze
from grader.sandbox.backend import Sandbox
from grader.sandbox.outcome import Answered, Outcome, answer_of
from grader.sandbox.runner import Limits, Runner, Source, Task

REFERENCE_SECONDS = 60.0
ROOM_SECONDS = 0.25
MAX_SHOWN_CELLS = 2500
NO_WAY = {b"null", b"-1", b"false", b"[]", b'{"$python":"inf"}'}
OPAQUE = re.compile(rb'"\$python": ?"(a [^"]*)"')  # the worker sends only the type of such a value

_NUMBER = {"description": "a whole number", "type": "integer"}
_CELL = {"description": "a cell: (row, col)", "type": "array", "minItems": 2, "maxItems": 2}
DEFAULT_SCHEMAS = {
    "path": {
        "description": "a list of (row, col) cells, or None",
        "type": ["array", "null"],
        "items": _CELL | {"items": _NUMBER},
    },
    "grid": {
        "description": "a list of rows",
        "type": "array",
        "items": {"description": "a row: a list", "type": "array"},
    },
    "value": {},
}

# Each of these is appended to a file of the course, to call a function of that file.
MAKE = """
def call(solver, case):
    import random
    random.seed(case.seed)  # for code that draws from the module instead of its argument
    return {function}(random.Random(case.seed), **case.options)
"""
SHOW = """
def call(solver, case):
    return show(case) if "show" in globals() else ""
"""


class Reference:
    def __init__(self, course: Course, sandbox: Sandbox) -> None:
        self.course = course
        self.sandbox = sandbox
        self.path = course.reference / "solver.py"
        course.read(self.path)
        solver = course.read_solver(self.path)
        if solver.problem:
            raise InputError(f"{self.path}: {solver.problem}")
        functions, python = tuple(course.functions), course.settings.python_version
        self.source = Source(solver.files, solver.entry, functions, python, course.provided)

    def public_bank(self) -> Bank:
        settings = self.course.settings
        return Bank(
            id=settings.id,
            title=settings.title,
            python=settings.python_version,
            packages=settings.packages,
            memory_mb=settings.memory_mb,
            exercises=tuple(map(self._exercise, self.course.exercises)),
            provided=self.course.provided,
        )

    def with_hidden(self, bank: Bank, secret: str) -> Bank:
        exercises = []
        for folder, exercise in zip(self.course.exercises, bank.exercises):
            plans = zip(folder.settings.groups, exercise.groups)
            hidden = [self.cases(folder).hidden(plan, group, secret) for plan, group in plans]
            solved = self._solve_groups(exercise, hidden)
            groups = [replace(group, hidden=cases) for group, cases in zip(exercise.groups, solved)]
            exercises.append(replace(exercise, groups=tuple(groups)))
        return replace(bank, exercises=tuple(exercises))

    def cases(self, folder: ExerciseFolder) -> Cases:
        make, solves = partial(self._make, folder), partial(self._solves, folder)
        return Cases(self.course, folder, make, solves)

    def outline(self, folder: ExerciseFolder) -> Exercise:
        """The exercise without its cases."""
        settings, course = folder.settings, self.course
        return Exercise(
            name=folder.name,
            function=settings.function or "",
            answer=settings.answer,
            check=settings.check,
            schema=self._schema(folder),
            check_source=course.read(folder.path / "check.py")
            if "custom" in settings.checks
            else "",
            groups=(),
            tiny=(),
            rooms=(),
            call_source=course.read_optional(folder.path / "call.py"),
            serves_successors=SUCCESSORS in settings.arguments,
            near_misses=course.settings.near_misses,
            rules=settings.rules,
        )

    def solve(self, exercise: Exercise, cases: Sequence[Case]) -> list[Case]:
        outcomes = self._run(exercise, cases, REFERENCE_SECONDS)
        for case, outcome in zip(cases, outcomes):
            if not isinstance(outcome, Answered):
                raise self._failure(self.path, f"on {case.name} of {exercise.name}", outcome)
            if kind := OPAQUE.search(outcome.answer):
                raise InputError(
                    f"{self.path}: its answer for {case.name} holds {kind[1].decode()}, which "
                    f"cannot be compared. Turn it into a list in {exercise.call_path}, as with "
                    "`sorted(answer)` for a set, or `sorted(answer.items())` for a dict."
                )
            if fault := _misfit(exercise, outcome):
                raise InputError(
                    f"{self.path}: its answer for {case.name} does not fit `answer` or schema.json "
                    f"in exercises/{exercise.name}. {fault} Correct one or the other."
                )
        return self._completed(exercise, list(zip(cases, outcomes)))

    def solve_maze(self, folder: ExerciseFolder, name: str, maze: Maze) -> Case:
        if own := set(folder.settings.arguments) - {*MAZE_VALUES, SUCCESSORS}:
            raise InputError(
                f"{folder.name} takes {min(own)!r}, which a maze file cannot give. "
                "Name another exercise, or add the case to its fixtures."
            )
        [case] = self.solve(self.outline(folder), [self.cases(folder).case(name, maze)])
        return case

    def run_file(
        self, path: Path, text: str, ending: str, cases: Sequence[Case], load: str = ""
    ) -> list[Any]:
        """What the `call` that `ending` defines returns for each case. If `load` names one of the
        reference's functions, then the reference is loaded, and is its `solver`."""
        name = path.relative_to(self.course.root).as_posix()
        source = self.source._replace(calls={name: f"{text}\n{ending}"})
        with Runner(self.sandbox, source) as runner:
            outcomes = runner.run(Task(load, name), cases, Limits(REFERENCE_SECONDS))
        for outcome in outcomes:
            if not isinstance(outcome, Answered):
                last_line = text.count("\n") + 1
                frames = [f for f in outcome.frames if f.file != name or f.line <= last_line]
                raise self._failure(path, "when it is run", replace(outcome, frames=tuple(frames)))
        return [msgspec.json.decode(answer_of(outcome)) for outcome in outcomes]

    def _exercise(self, folder: ExerciseFolder) -> Exercise:
        exercise, cases, plans = self.outline(folder), self.cases(folder), folder.settings.groups
        public = [cases.public(plan) for plan in plans]
        groups = [
            Group(
                name=plan.name,
                points=plan.points,
                seconds=plan.seconds,
                check=plan.check or exercise.check,
                public=solved,
                hidden_count=plan.hidden_count,
                marks=plan.marks(),
            )
            for plan, solved in zip(plans, self._solve_groups(exercise, public))
        ]
        tiny, rooms = cases.tiny([case for group in public for case in group])
        exercise = replace(exercise, groups=tuple(groups))
        return replace(
            exercise, tiny=self._answerable(exercise, tiny), rooms=self._answerable(exercise, rooms)
        )

    def _solve_groups(self, exercise: Exercise, groups: list[list[Case]]) -> list[tuple[Case, ...]]:
        """In one worker, since a new one is slow to start in wasm."""
        solved = iter(self.solve(exercise, [case for group in groups for case in group]))
        return [tuple(next(solved) for _ in group) for group in groups]

    def _answerable(self, exercise: Exercise, cases: Sequence[Case]) -> tuple[Case, ...]:
        """An author's exercise need not make sense on every tiny maze, and it may promise that
        there is always a way."""
        public = {case.answer for group in exercise.groups for case in group.public}
        ruled_out = NO_WAY if NO_WAY.isdisjoint(public) else set()
        answered = [
            (case, outcome)
            for case, outcome in zip(cases, self._run(exercise, cases, ROOM_SECONDS))
            if isinstance(outcome, Answered) and not _misfit(exercise, outcome)
            if outcome.answer not in ruled_out
        ]
        return tuple(self._completed(exercise, answered))

    def _run(self, exercise: Exercise, cases: Sequence[Case], seconds: float) -> list[Outcome]:
        calls = {exercise.call_path: exercise.call_source} if exercise.call_source else {}
        with Runner(self.sandbox, self.source._replace(calls=calls)) as runner:
            return runner.run(task_of(exercise), cases, Limits(seconds))

    def _completed(self, exercise: Exercise, runs: Sequence[tuple[Case, Outcome]]) -> list[Case]:
        """With the reference's answer and effort, and with the call as the course shows it."""
        cases = [
            replace(case, answer=answer_of(outcome), needed=tuple(dict.fromkeys(outcome.asked)))
            for case, outcome in runs
        ]
        if not exercise.call_source:
            return cases
        small = [case for case in cases if case.cells <= MAX_SHOWN_CELLS]
        path, whole = self.course.root / exercise.call_path, list(map(_with_every_value, small))
        shown = dict(zip(small, map(str, self.run_file(path, exercise.call_source, SHOW, whole))))
        return [replace(case, shown=shown.get(case, "")) for case in cases]

    def _make(self, folder: ExerciseFolder, maker: Maker, seeds: Sequence[str]) -> list[Any]:
        path = folder.path / "cases.py"
        inputs = [case_of(seed=digest([seed]), options=maker.options) for seed in seeds]
        ending = MAKE.format(function=maker.function)
        return self.run_file(path, self.course.read(path), ending, inputs)

    def _solves(self, folder: ExerciseFolder, cases: Sequence[Case]) -> list[bool]:
        return [case.answer not in NO_WAY for case in self.solve(self.outline(folder), cases)]

    def _schema(self, folder: ExerciseFolder) -> str:
        path = folder.path / "schema.json"
        default = msgspec.json.encode(DEFAULT_SCHEMAS[folder.settings.answer]).decode()
        schema = self.course.read_optional(path) or default
        try:
            schema_fault(schema, None)
        except (msgspec.DecodeError, ValueError) as error:
            problem = str(error).partition("\n")[0]
            raise InputError(f"{path} is not a JSON schema: {problem}. Correct it.") from None
        return schema

    def _failure(self, path: Path, when: str, outcome: Outcome) -> Exception:
        if outcome.lacking:
            return GraderError(f"{path} needs what wasm lacks ({outcome.lacking}). Use Linux.")
        place = f"{path}"
        for frame in outcome.frames[-1:]:
            folder = "provided" if frame.file in self.course.provided else "reference"
            folder = "" if frame.file.startswith("exercises/") else folder
            place = f"{self.course.root / folder / frame.file} line {frame.line}"
        return InputError(f"{place} fails {when}: {outcome.message}")


def case_of(**values: object) -> Case:
    """To hand these values to a file of the course."""
    return Case("", NO_MAZE, False, arguments=tuple(values), data=msgspec.json.encode(values))


def _with_every_value(case: Case) -> Case:
    return replace(case, arguments=(*(MAZE_VALUES if case.maze.rows else ()), *case.own_values))


def _misfit(exercise: Exercise, outcome: Answered) -> str:
    try:
        return schema_fault(exercise.schema, read_answer(outcome.answer))
    except Unreadable as error:
        return str(error)
