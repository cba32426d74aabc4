"""Runs the student's file as a program, with a text for its standard input."""

import atexit
import builtins
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .answers import AnswerTooLarge
from .loader import Loader
from .stops import stray_threads
from .streams import Nowhere, Screen, as_text, open_file


def run_program(loader: Loader, text: str, limit: int, *, after_input: bool) -> str:
    """What it printed: all of it, or only what came after it last read some input."""
    output = _Output(loader.surroundings.screen, limit)
    keyboard = _Input(text.encode(), output)
    with _standard_streams(keyboard, output):
        try:
            loader.run_as_program()
        except SystemExit as ending:
            if ending.code not in (None, 0) and not output.since_input:
                raise
        except EOFError:
            if b"\n" not in output.since_input:  # else it has answered: "Press Enter to quit"
                raise
        for thread in stray_threads():
            if not thread.daemon:
                thread.join()
    return (output.since_input if after_input else output.text).decode(errors="replace")


class _Output(Nowhere):
    def __init__(self, screen: Screen, limit: int) -> None:
        self.screen = screen
        self.limit = limit
        self.text = bytearray()
        self.last_read_at = 0

    @property
    def since_input(self) -> bytearray:
        return self.text[self.last_read_at :]

    def write(self, data: Any) -> int:
        self.text += data
        if len(self.text) > self.limit:
            raise AnswerTooLarge
        return self.screen.write(data)

    def close(self) -> None:
        """A program may close its output when it has done."""


class _Input(io.RawIOBase):
    """Gives a line at a time, as a terminal does, so that prompts come between the reads."""

    def __init__(self, text: bytes, output: _Output) -> None:
        self.text = io.BytesIO(text)
        self.size = len(text)
        self.output = output

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        line = self.deliver(self.text.readline(len(buffer)))
        buffer[: len(line)] = line
        return len(line)

    def deliver(self, data: bytes) -> bytes:
        if data:
            self.output.last_read_at = len(self.output.text)
        return data


@contextmanager
def _standard_streams(keyboard: _Input, output: _Output) -> Iterator[None]:
    """Leads every way that Python has of reaching them to these two."""
    stdin, stdout = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8"), as_text(output)
    streams = {0: stdin, "/dev/stdin": stdin, 1: stdout, "/dev/stdout": stdout}
    real_read, real_write, real_fstat = os.read, os.write, os.fstat

    def open_stream(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file not in streams:
            return open_file(file, mode, *arguments, **options)
        return streams[file].buffer if "b" in mode else streams[file]

    def read(fd: int, most: int) -> bytes:
        return keyboard.deliver(keyboard.text.read(most)) if fd == 0 else real_read(fd, most)

    def write(fd: int, data: bytes) -> int:
        return output.write(data) if fd == 1 else real_write(fd, data)

    def fstat(fd: int) -> os.stat_result:
        as_a_file = (0o100444, 0, 0, 1, 0, 0, keyboard.size, 0, 0, 0)
        return os.stat_result(as_a_file) if fd == 0 else real_fstat(fd)

    with ExitStack() as at_exit:

        def put(module: object, **values: object) -> None:
            at_exit.callback(vars(module).update, {name: vars(module)[name] for name in values})
            vars(module).update(values)

        put(sys, argv=["solver.py"])
        put(sys, stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
        put(builtins, input=_input, open=open_stream)
        put(io, open=open_stream)
        put(os, read=read, write=write, fstat=fstat)
        put(atexit, register=at_exit.callback)
        at_exit.callback(_flush)
        yield


def _flush() -> None:
    """The program may have put a buffer of its own in front of the output."""
    if not getattr(sys.stdout, "closed", False):
        sys.stdout.flush()


def _input(prompt: object = "") -> str:
    if line := sys.stdin.readline():
        return line.removesuffix("\n")
    raise EOFError("there is no more input")
