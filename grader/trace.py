"""A student's code, recorded line by line on one small maze.

A worker makes the recording, so it is hostile: decoding checks every size and every index.
It is only ever shown, and never affects a score.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_STEPS = 2_500  # which keeps a page under about 200 kB
UNSET = -1  # in place of a value's index

Name = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, le=1 << 40)]
Index = Annotated[int, Meta(ge=UNSET, le=1 << 20)]


class Compound(Struct, frozen=True, array_like=True):
    """A value made of earlier ones. The items of a dict or an object are key, value, key..."""

    kind: Literal["list", "tuple", "set", "dict", "object", "alias"]
    label: Name  # its class, unless built in; of an alias, the variable that it is the same as
    items: Annotated[tuple[Count, ...], Meta(max_length=1_000)]
    left_out: Count


# Text is anything else that has no parts, as Python writes it: "None", "1.5", "'x'".
Value = Annotated[int, Meta(ge=-(1 << 53), le=1 << 53)] | Name | Compound


class Function(Struct, frozen=True, array_like=True):
    name: Name
    file: Name
    first_line: Count
    last_line: Count
    local_names: Annotated[tuple[Name, ...], Meta(max_length=200)]


class Step(Struct, frozen=True, array_like=True):
    """The moment before a line runs, or at which a function is entered, left, or raises."""

    event: Literal["call", "line", "return", "yield", "raise"]
    function: Count
    line: Count
    depth: Count  # of calls
    printed: Count  # characters so far
    result: Index  # the value returned or yielded, or the name of the exception
    changes: Annotated[dict[Name, Index], Meta(max_length=200)]  # since the step before


class Listing(Struct, frozen=True):
    """Lines of the student's code that ran. They come from the submission, not the worker."""

    file: str
    first_line: int
    text: str
    cell: int | None = None  # of a notebook
    cell_line: int = 0  # the line of the file after which that cell's lines count from 1


class Trace(Struct, frozen=True):
    values: Annotated[tuple[Value, ...], Meta(max_length=100_000)]
    functions: Annotated[tuple[Function, ...], Meta(max_length=200)]
    steps: Annotated[tuple[Step, ...], Meta(max_length=MOST_STEPS + 1)]
    printed: Annotated[str, Meta(max_length=20_000)] = ""
    is_printed_cut: bool = False
    is_cut: bool = False  # steps are missing before the last one, or after it if it never ended
    is_endless: bool = False
    repeats_from: Count | None = None  # the step to which the last one leads back
    listings: Annotated[tuple[Listing, ...], Meta(max_length=200)] = ()

    def __post_init__(self) -> None:
        for index, value in enumerate(self.values):
            if isinstance(value, Compound) and max(value.items, default=UNSET) >= index:
                raise ValueError("a value is made of later ones")
        for step in self.steps:
            highest = max([step.result, *step.changes.values()])
            if step.function >= len(self.functions) or highest >= len(self.values):
                raise ValueError("a step refers to something that is not in the trace")
