"""All that grading needs of a course, as plain data. A handout carries the public part."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.errors import InputError
from grader.mazes.maze import Cell, Maze
from grader.text import did_you_mean
from grader.worker.protocol import pack

T = TypeVar("T")
AnswerKind = Literal["path", "grid", "value"]
CheckName = Literal["exact", "shortest", "custom"]


class Case(Struct, frozen=True, dict=True, array_like=True):
    name: str
    maze: Maze
    takes_end: bool
    hidden: bool = False
    answer: bytes = b""  # the reference's, as the worker wrote it

    @property
    def named(self) -> dict[str, Any]:
        """The exercise's arguments."""
        named = {"maze": list(map(list, self.maze.rows)), "start": self.maze.start}
        return named | {"end": self.maze.end} if self.takes_end else named

    @property
    def args(self) -> tuple[Any, ...]:
        return tuple(self.named.values())

    def successors(self, cell: Cell) -> list[tuple[Cell, int]]:
        return self.maze.successors(cell)

    @cached_property
    def cells(self) -> int:
        return self.maze.area

    @cached_property
    def packed(self) -> bytes:
        return pack(self.named)

    @cached_property
    def expected(self) -> Any:
        return msgspec.json.decode(self.answer)


class Group(Struct, frozen=True):
    name: str
    points: int | float
    seconds: float
    check: CheckName
    public: tuple[Case, ...]
    hidden_count: int
    hidden: tuple[Case, ...] = ()


class Fingerprint(Struct, frozen=True):
    """How one way of making a known mistake behaves on the tiny mazes."""

    mistake: str
    hint: str
    symptoms: str  # a word for each maze; "|" joins those of different neighbour orders


class Exercise(Struct, frozen=True):
    name: str
    function: str
    answer: AnswerKind
    check: CheckName
    schema: str  # JSON
    check_source: str  # of the course's own check, if it has one
    groups: tuple[Group, ...]
    tiny: tuple[Case, ...]  # smallest first
    rooms: tuple[Case, ...]  # tried after them, for slowness
    fingerprints: tuple[Fingerprint, ...] = ()
    call_source: str = ""  # of its call.py, if it has one
    serves_successors: bool = False

    @property
    def call_path(self) -> str:
        return f"exercises/{self.name}/call.py"

    @property
    def points(self) -> int | float:
        return total([group.points for group in self.groups])


class Bank(Struct, frozen=True):
    id: str
    title: str
    python: tuple[int, int]
    packages: tuple[str, ...]
    memory_mb: int
    exercises: tuple[Exercise, ...]
    provided: dict[str, str] = {}  # modules that are always taken from the course

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(exercise.function for exercise in self.exercises if exercise.function)

    @property
    def points(self) -> int | float:
        return total([exercise.points for exercise in self.exercises])

    def only(self, name: str | None) -> "Bank":
        """With just the named exercise, if one is named."""
        if name is None:
            return self
        by_name = {each.name: each for each in self.exercises}
        return replace(self, exercises=(choose_exercise(name, by_name),))

    def cases(self) -> Iterator[tuple[Exercise, Group, Case]]:
        for exercise in self.exercises:
            for group in exercise.groups:
                for case in (*group.public, *group.hidden):
                    yield exercise, group, case

    def find_cases(self, name: str) -> list[tuple[Exercise, Group, Case]]:
        found = [entry for entry in self.cases() if entry[2].name.casefold() == name.casefold()]
        if not found:
            near = did_you_mean(name, (case.name for _, _, case in self.cases()))
            advice = " Hidden cases are for staff: add --hidden." if "-hidden-" in name else ""
            is_public = not any(case.hidden for _, _, case in self.cases())
            some = f" Names are like {next(self.cases())[2].name!r}; `--format json` lists them."
            raise InputError(f"There is no case {name!r}.{(is_public and advice) or near or some}")
        return found


def choose_exercise(name: str, exercises: dict[str, T]) -> T:
    """Its function's name will do too: dfs_path for dfs-path."""
    for known, exercise in exercises.items():
        if name.casefold().replace("_", "-") == known.casefold().replace("_", "-"):
            return exercise
    raise InputError(
        f"There is no exercise {name!r}.{did_you_mean(name, exercises)} "
        f"This course has: {', '.join(exercises)}."
    )


def total(points: Sequence[int | float]) -> int | float:
    """0.1 + 0.2 is 0.3, and 2.5 + 2.5 is 5."""
    result = round(sum(points), 6)
    return int(result) if result == int(result) else result
