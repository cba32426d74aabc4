"""All that grading needs of a course, as plain data. A handout carries the public part."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.errors import InputError
from grader.mazes.maze import Cell, Maze
from grader.text import did_you_mean
from grader.worker.protocol import pack

from .marks import GroupMarks

T = TypeVar("T")
AnswerKind = Literal["path", "grid", "value"]
CheckName = Literal["exact", "shortest", "custom"]
Points = Annotated[int, Meta(ge=0, le=10**6)] | Annotated[float, Meta(ge=0, le=1e6)]

# What an exercise's `arguments` may name, beside the values of a case's own data.
MAZE_VALUES: dict[str, Callable[[Maze], Any]] = {
    "maze": lambda maze: list(map(list, maze.rows)),
    "start": lambda maze: maze.start,
    "end": lambda maze: maze.end,
    "goals": lambda maze: list(maze.goals or [maze.end]),
    "costs": Maze.cost_rows,
    "drawing": Maze.drawing,
    "grid": Maze.grid,
}
SUCCESSORS = "successors"  # this one is no value: the grader answers it, a cell at a time
MAX_WRITTEN_CELLS = 400  # a longer line is no use to type or paste


class Case(Struct, frozen=True, dict=True, array_like=True, omit_defaults=True):
    name: str
    maze: Maze
    takes_end: bool  # or goals
    hidden: bool = False
    answer: bytes = b""  # the reference's, as the worker wrote it
    arguments: tuple[str, ...] | None = None  # else the maze and its ends, as in format 1
    data: bytes = b""  # a JSON object of the course's own values
    needed: tuple[Cell, ...] = ()  # the cells whose successors the reference asked for
    shown: str = ""  # the call, or a program's input, as the course's call.py writes it

    @property
    def own_values(self) -> dict[str, Any]:
        return msgspec.json.decode(self.data or b"{}", type=dict[str, Any])

    @property
    def named(self) -> dict[str, Any]:
        """The exercise's arguments: all that a student's worker is told."""
        usual = ("maze", "start", "end") if self.takes_end else ("maze", "start")
        own = self.own_values
        return {
            name: own[name] if name in own else MAZE_VALUES[name](self.maze)
            for name in (usual if self.arguments is None else self.arguments)
        }

    @property
    def args(self) -> tuple[Any, ...]:
        return tuple(self.named.values())

    def successors(self, cell: Cell) -> list[tuple[Cell, int]]:
        return self.maze.successors(cell)

    @cached_property
    def cells(self) -> int:
        return self.maze.area + len(self.data)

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
    marks: GroupMarks = GroupMarks()


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule about the code. Its names are of modules, classes and functions, or "recursion"."""

    require: tuple[str, ...] = ()
    times: Annotated[int, Meta(ge=1)] = 1  # calls of each required name, in some one case
    forbid: tuple[str, ...] = ()
    deduct: Points = 0  # with none, it is flagged for staff
    message: str = ""

    def __post_init__(self) -> None:
        names = (*self.require, *self.forbid)
        if not names or not all(part.isidentifier() for n in names for part in n.split(".")):
            raise ValueError('A rule needs `require` or `forbid`, with names such as "list.sort"')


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
    near_misses: bool = False
    rules: tuple[Rule, ...] = ()

    def written_call(self, case: Case) -> str:
        """A line of Python that repeats the case. Empty if there is none, as for a program."""
        if self.call_source:
            return case.shown if self.function else ""
        is_short = case.cells <= MAX_WRITTEN_CELLS
        values = (
            repr(value) if is_short or name in ("start", "end", "goals") else name
            for name, value in case.named.items()
        )
        return f"{self.function}({', '.join(values)})"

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
    revision: str = ""  # of the handout that holds it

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
