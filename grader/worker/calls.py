"""What a course's call.py is given, to turn a case into a call of the student's code."""

import builtins
import io
import sys
from collections.abc import Callable
from operator import index
from typing import Any

from .answers import AnswerTooLarge
from .loader import Loader
from .streams import Nowhere, Screen, as_text, open_file


class Case:
    """The exercise's arguments are its attributes."""

    def __init__(
        self, arguments: dict[str, Any], loader: Loader, ask: Callable[[Any], Any], limit: int
    ) -> None:
        vars(self).update(arguments)
        self._loader = loader
        self._ask = ask
        self._limit = limit

    def successors(self, cell: Any) -> list[tuple[tuple[int, int], int]]:
        """The grader answers this, and counts it where student code cannot reach."""
        row, col = cell
        return list(self._ask([index(row), index(col)]))

    def run_program(self, text: str) -> str:
        """What the solver prints when it is run as a program with this input, without prompts."""
        surroundings = self._loader.surroundings
        output = _Output(surroundings.screen, self._limit)
        sys.stdin = stdin = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
        sys.stdout = as_text(output)

        def open_stream(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
            stream = {0: stdin, "/dev/stdin": stdin, 1: sys.stdout}.get(file)
            if stream is None:
                return open_file(file, mode, *arguments, **options)
            return stream.buffer if "b" in mode else stream

        vars(builtins).update(input=_input, open=open_stream)
        try:
            self._loader.run_as_program()
        except SystemExit as ending:
            if ending.code not in (None, 0) and not output.text:
                raise
        for thread in surroundings.stray_threads():
            if not thread.daemon:
                thread.join()
        sys.stdout.flush()
        return output.text.decode(errors="replace")


class _Output(Nowhere):
    def __init__(self, screen: Screen, limit: int) -> None:
        self.screen = screen
        self.limit = limit
        self.text = bytearray()

    def write(self, data: Any) -> int:
        self.text += data
        if len(self.text) > self.limit:
            raise AnswerTooLarge
        return self.screen.write(data)

    def close(self) -> None:
        """A program may close its output when it has done."""


def _input(prompt: object = "") -> str:
    if line := sys.stdin.readline():
        return line.removesuffix("\n")
    raise EOFError("there is no more input")
