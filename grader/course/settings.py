"""The keys of course.toml and exercise.toml, and errors that name the one at fault.

A ValueError in `__post_init__` is shown to the author.
"""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from grader.errors import InputError
from grader.mazes.generate import Shape
from grader.mazes.maze import PLAIN, Cell, Rules
from grader.text import did_you_mean

from .bank import SUCCESSORS, AnswerKind, CheckName, Points, Rule
from .marking import Late, Manual, check_names
from .marks import GroupMarks
from .varying import check_settings

T = TypeVar("T")
MAX_FILE_BYTES = 1 << 20
TOML_TYPES = {
    "array": "a list, in [ ]",
    "object": "a table, in { }",
    "string": "text, in quotes",
    "integer": "a whole number, without quotes",
    "number": "a number, without quotes",
    "boolean": "true or false, without quotes",
}
Name = Annotated[
    str,
    Meta(pattern=r"^\w[\w.-]*$", max_length=80, description="letters, digits, - and _, in quotes"),
]
Identifier = Annotated[str, Meta(pattern=r"^[^\W\d]\w*$", description="a Python name, in quotes")]
Version = Annotated[
    str,
    Meta(pattern=r"^3\.(1[1-9]|[2-9]\d)$", description='a version from "3.11" on, in quotes'),
]
Rows = tuple[str | tuple[int, ...], ...]  # each one drawn, or as numbers
Count = Annotated[int, Meta(ge=0, le=200)]


class CourseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name  # stays the same through edits, and tells this course's results from another's
    title: str
    format_version: Annotated[Literal[1], Meta(description="1, or upgrade mazegrade")] = 1
    python: Version = "3.11"
    packages: tuple[Name, ...] = ()
    memory_mb: Annotated[int, Meta(ge=64, le=65536)] = 512
    secret: str = ""
    near_misses: bool = False
    late: Late | None = None
    manual: tuple[Manual, ...] = ()
    settings: dict[str, Any] = {}

    def __post_init__(self) -> None:
        check_names(self.manual)
        check_settings(self.settings)

    @property
    def python_version(self) -> tuple[int, int]:
        return 3, int(self.python.partition(".")[2])


class Fixture(Struct, frozen=True, forbid_unknown_fields=True):
    """A case that is written by hand."""

    maze: str = ""  # the name of a maze file
    rows: Rows = ()  # or the maze itself
    data: dict[str, Any] = {}  # values of the course's own, beside a maze or instead of one
    start: Cell | None = None
    end: Cell | None = None
    name: Name | None = None
    hidden: bool = False

    def __post_init__(self) -> None:
        if (self.maze and self.rows) or not (self.maze or self.rows or self.data):
            raise ValueError("A fixture needs `maze`, `rows` or `data`, and only one maze")
        if not (self.maze or self.name or self.hidden):
            raise ValueError("A fixture with no maze file needs a `name`")


class Recipe(Shape, frozen=True, forbid_unknown_fields=True):
    public: Count = 0
    hidden: Count = 0
    solvable: bool = False  # keep only the mazes in which the reference finds a way


class Maker(Struct, frozen=True, forbid_unknown_fields=True):
    """Cases that a function of the exercise's cases.py draws."""

    function: Identifier
    options: dict[str, Any] = field(default={}, name="with")
    public: Count = 0
    hidden: Count = 0


class GroupSettings(GroupMarks, frozen=True, forbid_unknown_fields=True):
    name: Name
    points: Points
    seconds: Annotated[float, Meta(ge=0.05, le=600)] = 0.25
    check: CheckName | None = None  # else the exercise's
    fixtures: tuple[str | Fixture, ...] = ()
    generate: tuple[Recipe, ...] = ()
    make: tuple[Maker, ...] = ()

    @property
    def written(self) -> list[Fixture]:
        return [Fixture(each) if isinstance(each, str) else each for each in self.fixtures]

    @property
    def drawn(self) -> tuple[Recipe | Maker, ...]:
        return *self.generate, *self.make

    @property
    def hidden_count(self) -> int:
        return sum(each.hidden for each in self.written) + sum(each.hidden for each in self.drawn)


class ExerciseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    answer: AnswerKind
    groups: Annotated[tuple[GroupSettings, ...], Meta(min_length=1, max_length=100)]
    function: Identifier | None = None  # or a class; a program has none
    arguments: tuple[Identifier, ...] = ("maze", "start", "end")
    check: CheckName = "exact"
    order: int = 100  # exercises are listed by this, then by name
    maze: Rules = PLAIN
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        if problem := self._problem():
            raise ValueError(problem)

    @property
    def takes_end(self) -> bool:
        return not {"end", "goals"}.isdisjoint(self.arguments) or self._marks_goal

    @property
    def _marks_goal(self) -> bool:
        signs = self.maze.signs
        return "grid" in self.arguments and (signs is None or signs.goal is not None)

    @property
    def checks(self) -> set[str]:
        return {self.check, *(group.check for group in self.groups if group.check)}

    @property
    def recipes(self) -> list[Recipe]:
        return [recipe for group in self.groups for recipe in group.generate]

    def _problem(self) -> str:
        names = [group.name for group in self.groups]
        if repeated := {name for name in names if names.count(name) > 1}:
            return f"Two groups have the name {min(repeated)!r}: rename one"
        if len(set(self.arguments)) < len(self.arguments):
            return "`arguments` has a name twice: remove one"
        if self.answer == "path" and not self.takes_end:
            return 'answer = "path" needs "end" or "goals" among the arguments'
        if "shortest" in self.checks and self.answer != "path":
            return 'check = "shortest" needs answer = "path"'
        if "shortest" in self.checks and self.maze.symbols:
            return 'Only the course knows what its symbols allow: use check = "custom"'
        if SUCCESSORS not in self.arguments and any(group.effort for group in self.groups):
            return f'`effort` needs "{SUCCESSORS}" among the arguments'
        shows_map = {"maze", "drawing", "grid", "costs"}.intersection(self.arguments)
        if shows_map and any(group.effort for group in self.groups):
            return f"With {min(shows_map)!r} among the arguments, effort can be forged: remove it"
        if self.maze.goals > 1 and "end" in self.arguments and "goals" not in self.arguments:
            return 'With several goals, put "goals" among the arguments in place of "end"'
        return next(filter(None, map(self._recipe_problem, self.recipes)), "")

    def _recipe_problem(self, recipe: Recipe) -> str:
        if unknown := set(recipe.scatter + recipe.on_route) - set(self.maze.symbols):
            return f"A recipe places {min(unknown)!r}: add it to `symbols` under [maze]"
        if (recipe.goals or 1) > self.maze.goals:
            return f"A recipe has {recipe.goals} goals: raise `goals` under [maze]"
        if recipe.ends == "start-wall" and not self.maze.blocked_start:
            return 'ends = "start-wall" needs `blocked_start = true` under [maze]'
        return ""


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path} is missing. The course needs it: add it.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over {MAX_FILE_BYTES >> 20} MB. Is it the right file?")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def parse_settings(path: Path, text: str, shape: type[T]) -> T:
    try:
        table = tomllib.loads(text)
        return msgspec.convert(table, shape)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Correct that line.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_explain(table, shape) or f'{error}.'}") from None


def _explain(table: dict[str, Any], shape: type) -> str:
    """Asks jsonschema, whose errors are data. Empty if no single key is at fault."""
    from jsonschema import Draft202012Validator

    errors = Draft202012Validator(msgspec.json.schema(shape)).iter_errors(
        msgspec.to_builtins(table)
    )
    if not (error := _likeliest(list(errors))):
        return ""
    where = error.json_path.removeprefix("$").removeprefix(".")
    place = f" in {where}" if where else ""
    if error.validator == "required":
        missing = next(key for key in error.validator_value if key not in error.instance)
        return f"the key {missing!r} is missing{place}. Add it."
    if error.validator == "additionalProperties":
        choices = list(error.schema["properties"])
        kind, word = "key", next(key for key in error.instance if key not in choices)
    elif error.validator == "enum" and "description" not in error.schema:
        choices, kind, word = list(map(str, error.validator_value)), "value", error.instance
    else:
        wanted = error.schema.get("description")
        if not wanted and error.validator == "type":
            wanted = TOML_TYPES.get(str(error.validator_value))
        advice = f"Use {wanted}" if wanted else error.message[-200:]
        return f"{where} has a value that cannot be used. {advice}."
    advice = did_you_mean(str(word), choices) or f" Use one of: {', '.join(choices)}."
    return f"unknown {kind} {word!r}{place}.{advice}"


def _likeliest(errors: list[Any]) -> Any:
    """A misspelt key is also a missing one, and a table is also not a string: name the first."""
    kinds = {"additionalProperties": 0, "type": 2}
    error = min(errors, key=lambda e: (-len(e.path), kinds.get(e.validator, 1)), default=None)
    return _likeliest(error.context) if error and error.context else error
