"""A place in a student's code. The sandbox reports it, and the result shows it."""

from msgspec import Struct


class Frame(Struct, frozen=True, omit_defaults=True):
    file: str
    line: int  # from 1; in a notebook, counted within the cell
    function: str
    source: str
    cell: int | None = None  # which code cell of a notebook, from 1
    column: int | None = None  # where the caret goes, from 1, in this line as `context` has it
    context: tuple[tuple[int, str], ...] = ()  # this line and its neighbours, numbered, indented
    values: tuple[tuple[str, str], ...] = ()  # expressions on the line, with what they held
