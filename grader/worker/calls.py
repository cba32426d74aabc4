"""What a course's call.py is given, to turn a case into a call of the student's code."""

from collections.abc import Callable
from functools import cache
from operator import index
from typing import Any

from .loader import Loader
from .program import run_program


class Case:
    """The exercise's arguments are its attributes."""

    def __init__(
        self, arguments: dict[str, Any], loader: Loader, ask: Callable[[Any], Any], limit: int
    ) -> None:
        vars(self).update(arguments)
        self._loader = loader
        self._ask = cache(ask)  # a cell counts once, so it needs only one message
        self._limit = limit

    def __getattr__(self, name: str) -> Any:
        known = ", ".join(each for each in vars(self) if not each.startswith("_"))
        raise AttributeError(f"{name!r} is not among the exercise's `arguments` ({known})")

    def successors(self, cell: Any) -> list[tuple[tuple[int, int], int]]:
        """The grader answers this, and counts it where student code cannot reach."""
        row, col = cell
        return list(self._ask((index(row), index(col))))

    def run_program(self, text: str, *, after_input: bool = False) -> str:
        """What the solver prints when it is run as a program with this input."""
        return run_program(self._loader, text, self._limit, after_input=after_input)
