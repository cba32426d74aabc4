"""Builds the bank by running the reference. Course code is confined just as students' is."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

import msgspec
from msgspec.structs import replace

from grader.course.bank import Bank, Case, Exercise, Group
from grader.course.folder import Course, ExerciseFolder
from grader.course.settings import GroupSettings, Recipe, read_text
from grader.errors import GraderError, InputError
from grader.intake.single import read_submission
from grader.judge.answer import Unreadable, read_answer
from grader.judge.schema import schema_fault
from grader.mazes.generate import Dice, generate
from grader.mazes.maze import Maze
from grader.mazes.tiny import rooms, tiny_mazes
from grader.sandbox.backend import Sandbox
from grader.sandbox.outcome import Answered, Outcome, answer_of
from grader.sandbox.runner import Limits, Runner, Source, Task

REFERENCE_SECONDS = 60.0
ROOM_SECONDS = 0.25
REDRAWS = 50  # to find a maze that the group does not have yet


class Reference:
    def __init__(self, course: Course, sandbox: Sandbox) -> None:
        self.course = course
        self.path = course.reference / "solver.py"
        read_text(self.path)
        functions = tuple(each.settings.function for each in course.exercises)
        solver = read_submission(self.path, functions)
        if solver.problem:
            raise InputError(f"{self.path}: {solver.problem}")
        source = Source(solver.files, solver.entry, functions, course.settings.python_version)
        self.runner = Runner(sandbox, source)

    def public_bank(self) -> Bank:
        settings = self.course.settings
        with self.runner:
            exercises = tuple(map(self._exercise, self.course.exercises))
        version, packages = settings.python_version, settings.packages
        return Bank(settings.id, settings.title, version, packages, settings.memory_mb, exercises)

    def with_hidden(self, bank: Bank, secret: str) -> Bank:
        exercises = []
        with self.runner:
            for folder, exercise in zip(self.course.exercises, bank.exercises):
                groups = []
                for plan, group in zip(folder.settings.groups, exercise.groups):
                    cases = _hidden(folder, plan, group, secret)
                    groups.append(
                        replace(group, hidden=self._solved(folder, exercise.schema, cases))
                    )
                exercises.append(replace(exercise, groups=tuple(groups)))
        return replace(bank, exercises=tuple(exercises))

    def solve(self, folder: ExerciseFolder, cases: Sequence[Case]) -> list[Case]:
        outcomes = self.runner.run(Task(folder.settings.function), cases, Limits(REFERENCE_SECONDS))
        for case, outcome in zip(cases, outcomes):
            if not isinstance(outcome, Answered):
                raise self._failure(folder, case, outcome)
        return [replace(case, answer=answer_of(outcome)) for case, outcome in zip(cases, outcomes)]

    def _exercise(self, folder: ExerciseFolder) -> Exercise:
        settings, schema = folder.settings, _read_schema(folder)
        groups = [
            Group(
                name=plan.name,
                points=plan.points,
                seconds=plan.seconds,
                check=plan.check or settings.check,
                public=self._solved(folder, schema, self._public(folder, plan)),
                hidden_count=sum(recipe.hidden for recipe in plan.generate),
            )
            for plan in settings.groups
        ]
        tiny = _unnamed(tiny_mazes(), folder)
        return Exercise(
            name=folder.name,
            function=settings.function,
            answer=settings.answer,
            check=settings.check,
            schema=schema,
            check_source=folder.check_source(),
            groups=tuple(groups),
            tiny=self._answerable(folder, schema, tiny),
            rooms=self._answerable(folder, schema, _unnamed(rooms(), folder)),
        )

    def _public(self, folder: ExerciseFolder, plan: GroupSettings) -> list[Case]:
        named = [self.course.fixture(entry, folder.toml) for entry in plan.fixtures]
        numbers = count(1)
        for index, recipe in enumerate(plan.generate):
            mazes = _draw(folder, recipe, f"public/{folder.name}/{plan.name}/{index}", set())
            named += [
                (f"{plan.name}-{next(numbers)}", each) for each in islice(mazes, recipe.public)
            ]
        names = [name for name, _ in named]
        if not names or len(set(names)) < len(names):
            problem = "names a case twice" if names else "has no public case"
            raise InputError(
                f"{folder.toml}: the group {plan.name!r} {problem}. Edit its fixtures."
            )
        return [Case(name, maze, folder.takes_end) for name, maze in named]

    def _solved(
        self, folder: ExerciseFolder, schema: str, cases: Sequence[Case]
    ) -> tuple[Case, ...]:
        solved = self.solve(folder, cases)
        for case in solved:
            if fault := _misfit(schema, case.answer):
                raise InputError(
                    f"{self.path}: what {folder.settings.function} returns for {case.name} does "
                    f"not fit {folder.path / 'schema.json'}. {fault} Correct one or the other."
                )
        return tuple(solved)

    def _answerable(
        self, folder: ExerciseFolder, schema: str, cases: Sequence[Case]
    ) -> tuple[Case, ...]:
        """An author's exercise need not make sense on every tiny maze."""
        outcomes = self.runner.run(Task(folder.settings.function), cases, Limits(ROOM_SECONDS))
        return tuple(
            replace(case, answer=outcome.answer)
            for case, outcome in zip(cases, outcomes)
            if isinstance(outcome, Answered) and not _misfit(schema, outcome.answer)
        )

    def _failure(self, folder: ExerciseFolder, case: Case, outcome: Outcome) -> Exception:
        if outcome.lacking:
            return GraderError(f"{self.path} needs what wasm lacks ({outcome.lacking}). Use Linux.")
        line = f" line {outcome.frames[-1].line}" if outcome.frames else ""
        return InputError(
            f"{self.path}{line}: the reference fails on {case.name} of {folder.name}. "
            f"{outcome.message.rstrip('.')}. Correct it, or {folder.toml}."
        )


def _hidden(folder: ExerciseFolder, plan: GroupSettings, group: Group, secret: str) -> list[Case]:
    taken = {case.maze for case in group.public}
    mazes: list[Maze] = []
    for index, recipe in enumerate(plan.generate):
        seed = f"hidden/{secret}/{folder.name}/{plan.name}/{index}"
        mazes += islice(_draw(folder, recipe, seed, taken), recipe.hidden)
    return [
        Case(f"{plan.name}-hidden-{number}", maze, folder.takes_end, hidden=True)
        for number, maze in enumerate(mazes, 1)
    ]


def _draw(folder: ExerciseFolder, recipe: Recipe, seed: str, taken: set[Maze]) -> Iterator[Maze]:
    """Each has dice of its own, so that seeing one maze says nothing of the next."""
    for number in count():
        dice = Dice(f"{seed}/{number}")
        for _ in range(REDRAWS):
            maze = generate(recipe, dice)
            if maze not in taken:
                break
        if maze is None:
            raise InputError(
                f"{folder.toml}: generate has a {recipe.maze!r} maze of size {list(recipe.size)}, "
                f"which leaves no room for ends = {recipe.ends!r}. Make it larger, or more open."
            )
        taken.add(maze)
        yield maze


def _unnamed(mazes: list[Maze], folder: ExerciseFolder) -> list[Case]:
    if not folder.takes_end:
        mazes = list(dict.fromkeys(replace(maze, end=maze.start) for maze in mazes))
    return [Case("", maze, folder.takes_end) for maze in mazes]


def _read_schema(folder: ExerciseFolder) -> str:
    path = folder.path / "schema.json"
    schema = read_text(path)
    try:
        schema_fault(schema, None)
    except (msgspec.DecodeError, ValueError) as error:
        problem = str(error).partition("\n")[0]
        raise InputError(f"{path} is not a JSON schema: {problem}. Correct it.") from None
    return schema


def _misfit(schema: str, answer: bytes) -> str:
    try:
        return schema_fault(schema, read_answer(answer))
    except Unreadable as error:
        return str(error)
