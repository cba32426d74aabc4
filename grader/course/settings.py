"""The keys of course.toml and exercise.toml, and errors that name the one at fault."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from grader.errors import InputError
from grader.mazes.generate import Shape
from grader.mazes.maze import Cell
from grader.text import did_you_mean

from .bank import AnswerKind, CheckName
from .marking import Late, Manual, check_names

T = TypeVar("T")
MAX_FILE_BYTES = 1 << 20
Name = Annotated[str, Meta(pattern=r"^\w[\w.-]*$", max_length=80)]
Count = Annotated[int, Meta(ge=0, le=200)]


class CourseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name  # stays the same through edits, and tells this course's results from another's
    title: str
    format_version: Literal[1] = 1
    python: Annotated[str, Meta(pattern=r"^3\.(1[1-9]|[2-9]\d)$")] = "3.11"
    packages: tuple[Name, ...] = ()
    memory_mb: Annotated[int, Meta(ge=64, le=65536)] = 512
    secret: str = ""
    late: Late | None = None
    manual: tuple[Manual, ...] = ()

    def __post_init__(self) -> None:
        check_names(self.manual)

    @property
    def python_version(self) -> tuple[int, int]:
        return 3, int(self.python.partition(".")[2])


class Fixture(Struct, frozen=True, forbid_unknown_fields=True):
    """A maze file with other ends than its own."""

    maze: str
    start: Cell | None = None
    end: Cell | None = None
    name: Name | None = None


class Recipe(Shape, frozen=True, forbid_unknown_fields=True):
    public: Count = 0
    hidden: Count = 0


class GroupSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    points: Annotated[int, Meta(ge=0)] | Annotated[float, Meta(ge=0, le=1e6)]
    seconds: Annotated[float, Meta(ge=0.05, le=600)] = 0.25
    check: CheckName | None = None  # else the exercise's
    fixtures: tuple[str | Fixture, ...] = ()
    generate: tuple[Recipe, ...] = ()


class ExerciseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    function: Annotated[str, Meta(pattern=r"^[^\W\d]\w*$")]
    answer: AnswerKind
    groups: Annotated[tuple[GroupSettings, ...], Meta(min_length=1, max_length=100)]
    arguments: tuple[Literal["maze", "start", "end"], ...] = ("maze", "start", "end")
    check: CheckName = "exact"
    order: int = 100  # exercises are listed by this, then by name


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(
                f"{path} is missing. `mazegrade init DIR` makes a course to copy from."
            )
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over {MAX_FILE_BYTES >> 20} MB. Is it the right file?")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_settings(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(read_text(path)), shape)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Correct that line.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_explain(str(error), shape)}") from None


def _explain(error: str, shape: type) -> str:
    problem, _, where = error.partition(" - at `$.")
    where = where.removesuffix("`")
    choices = _choices(shape, re.findall(r"[a-z_]+", where))
    place = f" in {where}" if where else ""
    if found := re.search(r"unknown field `(.*)`|Invalid enum value '(.*)'", problem):
        kind, word = ("key", found[1]) if found[1] else ("value", found[2])
        advice = did_you_mean(word, choices) or f" Use one of: {', '.join(choices)}."
        return f"unknown {kind} {word!r}{place}.{advice}"
    if found := re.search(r"missing required field `(.*)`", problem):
        return f"the key {found[1]!r} is missing{place}. Add it."
    if "matching regex" in problem:
        problem = "Use letters, digits, - and _, with no spaces"
    return f"{where} has a value that cannot be used. {_ADVICE.get(where, problem)}."


def _choices(shape: type, keys: list[str]) -> list[str]:
    """The keys or values that are allowed at this place in the file."""
    from msgspec import inspect

    def unwrap(kind: Any) -> Any:
        while inner := getattr(kind, "item_type", None) or getattr(kind, "type", None):
            kind = inner
        options = map(unwrap, getattr(kind, "types", ()))
        return next((o for o in options if hasattr(o, "fields") or hasattr(o, "values")), kind)

    kind = unwrap(inspect.type_info(shape))
    for key in keys:
        kind = next((unwrap(f.type) for f in getattr(kind, "fields", ()) if f.name == key), None)
    fields = [field.name for field in getattr(kind, "fields", ())]
    return fields or [str(value) for value in getattr(kind, "values", ())]


_ADVICE = {
    "late.due": "Give the date and the time, without quotes: 2027-02-03T23:59:00",
    "python": 'Give a version from 3.11 on, in quotes: "3.11"',
    "format_version": "This course is for a newer mazegrade: upgrade it",
}
