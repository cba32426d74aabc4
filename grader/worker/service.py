"""Answers the grader's requests: open a submission, reload it, call one of its functions."""

import _thread
import sys
from collections.abc import Callable
from json import JSONEncoder
from marshal import loads
from os import _exit
from types import ModuleType
from typing import BinaryIO

from . import protocol
from .answers import AnswerTooLarge, encode_answer
from .crashes import describe, is_unsupported, student_frames
from .imports import hide_grader
from .plan import Plan, Step
from .program import Program
from .steps import OutOfSteps, limit_steps
from .surroundings import Output, Surroundings, allow_recursion_over

MAX_NOTES = 200
_encode = JSONEncoder().encode


class Worker:
    def __init__(self, send: Callable[[str], object]) -> None:
        self.send = send
        self.serial = 0
        self.surroundings = Surroundings(Output(lambda text: self.reply("printed", text)))
        self.module: ModuleType | None = None
        self.has_stray_threads = False
        self.lacking = ""  # what the last call wanted that this sandbox does not have

    def handle(self, request: bytes) -> None:
        self.serial, verb, *arguments = loads(request)
        if self.has_stray_threads:
            _exit(0)  # they would spend this case's time; the grader starts a new worker
        try:
            kind, payload = getattr(self, verb)(*arguments)
        except BaseException as error:
            self.surroundings.restore_builtins()
            kind, payload = self._report(error)
        self.surroundings.output.drain()
        if self.lacking and verb == "call":
            self.reply("lacking", self.lacking)
        self.send(f"{self.serial} {kind} {payload}\n")

    def reply(self, kind: str, value: object) -> None:
        self.send(f"{self.serial} {kind} {_encode(value)}\n")

    def open(
        self,
        files: dict[str, str],
        entry: str,
        functions: list[str],
        python: tuple[int, int],
        skip: dict[str, str],
        reading: str,
        quiet: bool,
    ) -> tuple[str, str]:
        self.files = files
        self.surroundings.seeds_random = any("random" in text for text in files.values())
        self.surroundings.reset()
        plan = Plan(files, functions, python, reading, quiet)
        hide_grader()
        self.program = Program(files, entry, plan, skip)
        threads = _thread._count()
        self.program.try_out(self._announce)
        self.has_stray_threads = bool(self.program.slow) and _thread._count() > threads
        notes = [(path, each.lineno, why) for path, each, why in plan.passed_over[:MAX_NOTES]]
        slow, readings = self.program.slow, sorted(plan.other_readings)
        return "opened", _encode({"passed_over": notes, "slow": slow, "other_readings": readings})

    def reload(self) -> tuple[str, str]:
        self.surroundings.reset()
        self.module = self.program.load()
        return "reloaded", "null"

    def call(
        self, name: str, arguments: bytes, cells: int, reload: bool, keep: int, steps: int
    ) -> tuple[str, str]:
        self.lacking = ""
        if reload or self.module is None:
            self.reload()
        function = getattr(self.module, name, None)
        if not callable(function):
            return self._report_missing(name)
        allow_recursion_over(cells)
        self.surroundings.output.room = keep
        self.surroundings.is_loading = False
        threads = _thread._count()
        try:
            if steps:
                limit_steps(steps, self.files)
            answer = function(*loads(arguments))
            self.surroundings.restore_builtins()
            return "answered", encode_answer(answer, protocol.answer_limit(cells))
        finally:
            sys.settrace(None)
            self.has_stray_threads = _thread._count() > threads

    def _announce(self, step: Step) -> None:
        self.reply("at", step.place)

    def _report(self, error: BaseException) -> tuple[str, str]:
        if isinstance(error, MemoryError):
            return "out_of_memory", "null"
        if isinstance(error, AnswerTooLarge):
            return "too_large", "null"
        cause = ""
        if isinstance(error, NameError) and error.name:
            cause = self._explain(error.name)
        if is_unsupported(error):
            self.lacking = describe(error)
        crash = {"error": describe(error), "frames": student_frames(error, self.files)}
        kind = "out_of_steps" if isinstance(error, OutOfSteps) else "crashed"
        return kind, _encode({**crash, "cause": cause})

    def _report_missing(self, name: str) -> tuple[str, str]:
        cause = self._explain(name)
        for path, error in self.program.plan.syntax_errors.items():
            if any(f"({path} line" in why for _, _, why in self.program.plan.passed_over):
                return self._report(error)  # it was to come from a helper that does not compile
        defined = [key for key, value in vars(self.module).items() if callable(value)]
        return "missing", _encode({"cause": cause, "defined": defined[:MAX_NOTES]})

    def _explain(self, name: str) -> str:
        explanation = self.program.explain_missing(name)
        if name in self.program.unsupported:
            self.lacking = explanation
        return explanation


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """Runs a worker over a stream, until the grader closes it."""

    def send(line: str) -> None:
        replies.write(line.encode())
        replies.flush()

    sys.dont_write_bytecode = True
    worker = Worker(send)
    send(f"{protocol.READY.decode()}\n")
    for request in protocol.read_frames(requests.read):
        worker.handle(request)
