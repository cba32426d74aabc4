"""Answers the grader's requests: open a submission, load it afresh, call one of its functions."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from json import JSONEncoder
from marshal import loads
from types import ModuleType, SimpleNamespace
from typing import Any, BinaryIO

from . import conduct, protocol, trace
from .answers import AnswerTooLarge, encode_answer
from .calls import Case
from .crashes import describe, error_name, is_unsupported, student_frames
from .imports import hide_grader
from .loader import Loader
from .standins import NoValue, StandIn, refuse
from .stops import OutOfSteps, WantsInput, give_up, limit_steps
from .streams import Screen
from .surroundings import Surroundings, allow_recursion_over

MAX_NOTES = 200
OBSERVERS: dict[str, Any] = {"conduct": conduct.Observer, "trace": trace.Observer}
Reply = tuple[str, str]  # a kind, and JSON

_encode = JSONEncoder().encode
_MAIN_BLOCK = re.compile(r"^if +__name__ *==.*(?:\n(?:[ \t#].*)?)*", re.MULTILINE)


class Worker:
    def __init__(self, send: Callable[[str], object], receive: Callable[[], bytes]) -> None:
        self.send = send
        self.receive = receive
        self.serial = 0
        self.screen = Screen(lambda text: self.reply("printed", text))
        self.surroundings = Surroundings(self.screen)
        self.module: ModuleType | None = None
        self.lacking = ""  # what the call under way wanted that this sandbox does not have

    def handle(self, request: bytes) -> None:
        self.serial, verb, *arguments = loads(request)
        if verb == "call_all":
            self.call_all(*arguments)
        else:
            self._respond(getattr(self, verb), *arguments)

    def call_all(
        self, how: dict[str, Any], cases: list[tuple[bytes, int]], is_loaded: bool
    ) -> None:
        """`how` has the grader's `Task` and `Limits`."""
        self.how = SimpleNamespace(**how)
        for arguments, cells in cases:
            self._respond(self._call, arguments, cells, is_loaded)
            self.serial += 1
            is_loaded = not self.how.fresh

    def _respond(self, work: Callable[..., Reply], *arguments: object) -> None:
        try:
            kind, payload = work(*arguments)
        except BaseException as error:
            self.surroundings.restore_builtins()
            kind, payload = self._report(error)
        self.screen.drain()
        if sys.platform == "wasi" and work == self._call and (lacking := self._lacking()):
            self.reply("lacking", lacking)
        self.send(f"{self.serial} {kind} {payload}\n")

    def reply(self, kind: str, value: object) -> None:
        self.send(f"{self.serial} {kind} {_encode(value)}\n")

    def open(self, source: dict[str, Any], mode: dict[str, bool], stuck: dict[str, str]) -> Reply:
        self.own_files = source["files"]
        self.files = source["files"] | source["provided"]
        self.calls = source["calls"]
        self.is_program = mode["is_program"]
        self.surroundings.prepare_for("".join(self.files.values()))
        hide_grader()
        loader = self.loader = Loader(
            self.files,
            source["entry"],
            source["functions"],
            self.surroundings,
            lambda place: self.reply("at", place),
        )
        loader.stuck, loader.runs_demos = stuck, mode["runs_demos"]
        loader.compile(source["python"], is_quiet=mode["is_quiet"])
        if not self.is_program:
            loader.load_first()
        self.surroundings.restore_builtins()
        opened = {
            "skipped": [(s.path, s.line, s.reason) for s in loader.skips.values()][:MAX_NOTES],
            "broken": [self._crash(each.error) for each in loader.broken],
            "demos": loader.demos,
            "is_silenced": loader.is_silenced,
        }
        return "opened", _encode(opened)

    def load(self) -> Reply:
        self.surroundings.end_stray_threads()
        if self.is_program:
            self.loader.unload()
        else:
            self.module = self.loader.load()
        return "loaded", "null"

    def _call(self, arguments: bytes, cells: int, is_loaded: bool) -> Reply:
        how, self.lacking = self.how, ""
        if not is_loaded:
            self.load()
        for skip in self.loader.skips.values():
            skip.was_missed = False
        function = getattr(self.module, how.function, None)
        if how.function and (isinstance(function, StandIn) or not callable(function)):
            return self._report_missing(how.function, function)
        named, limit = loads(arguments), protocol.answer_limit(cells)
        values = named.values()
        if how.call:
            function = self._course_call(how.call)
            values = (self.module, Case(named, self.loader, self._ask, limit))
        allow_recursion_over(cells)
        self.screen.room, self.screen.delivered = how.keep, ""
        self.surroundings.is_loading = False
        if not (how.steps or how.observe):
            return self._answer(function, values, limit)
        with self._watching(budget=how.steps * (cells + 25)):
            return self._answer(function, values, limit)

    def _answer(self, function: Any, values: Iterable[Any], limit: int) -> Reply:
        answer = function(*values)
        self.surroundings.restore_builtins()
        if isinstance(answer, StandIn):
            refuse(answer)
        return "answered", encode_answer(answer, limit)

    @contextmanager
    def _watching(self, budget: int) -> Iterator[None]:
        observer, failure = None, None
        if self.how.observe:
            watched = (self.own_files, self.screen.printed, self.how.observe_with)
            observer = OBSERVERS[self.how.observe](*watched, budget, give_up)
            observer.start()
        else:
            limit_steps(budget, self.files)
        try:
            yield
        except BaseException as error:
            failure = error
            raise
        finally:
            sys.settrace(None)
            self.surroundings.restore_builtins()
            if observer:
                self.reply("observed", observer.stop(failure))

    def _course_call(self, path: str) -> Any:
        """Run again for each case, since it may import modules that have been loaded afresh."""
        if isinstance(self.calls[path], str):
            self.calls[path] = compile(self.calls[path], path, "exec")
        namespace = {"__name__": "call"}
        exec(self.calls[path], namespace)
        return namespace["call"]

    def _ask(self, cell: object) -> Any:
        self.reply("asked", cell)
        return loads(self.receive())

    def _report(self, error: BaseException) -> Reply:
        has_no_room_to_call = type(error) is SystemError and " without " in describe(error)
        if isinstance(error, MemoryError) or has_no_room_to_call:
            return "out_of_memory", "null"
        if isinstance(error, AnswerTooLarge):
            return "too_large", "null"
        if isinstance(error, WantsInput):
            error = EOFError("it keeps asking for input").with_traceback(error.__traceback__)
        if isinstance(error, AttributeError) and error.obj is self.module and error.name:
            return self._report_missing(error.name, None)
        if isinstance(error, NameError) and (broken := self._broken_definition(error.name)):
            error = broken
        if is_unsupported(error):
            self.lacking = describe(error)
        kind = "out_of_steps" if isinstance(error, OutOfSteps) else "crashed"
        return kind, _encode(self._crash(error))

    def _crash(self, error: BaseException) -> dict[str, object]:
        name = error.name if isinstance(error, NameError) else None
        earlier = error.skip.error if isinstance(error, NoValue) else None
        return {
            "error": error_name(earlier if isinstance(earlier, ImportError) else error),
            "message": describe(error),
            "frames": student_frames(error, self.files) or student_frames(error, self.calls),
            "column": error.offset if isinstance(error, SyntaxError) else None,
            "cause": self._only_under_main(name) if name else "",
        }

    def _report_missing(self, name: str, value: object) -> Reply:
        if broken := self._broken_definition(name):
            return "crashed", _encode(self._crash(broken))
        cause = self._only_under_main(name)
        if isinstance(value, StandIn):
            skip = value.__origin__[1]
            skip.was_missed, cause = True, skip.explain(name)
        defined = [key for key, value in vars(self.module).items() if callable(value)]
        return "missing", _encode({"name": name, "cause": cause, "defined": defined[:MAX_NOTES]})

    def _broken_definition(self, name: str | None) -> SyntaxError | None:
        return next((each.error for each in self.loader.broken if name in each.names), None)

    def _only_under_main(self, name: str) -> str:
        blocks = "".join(_MAIN_BLOCK.findall("\n".join(self.files.values())))
        word = re.escape(name)
        if re.search(rf"\b{word}\b[\w, ]*=(?!=)|\b(def|class|import|as|for) +{word}\b", blocks):
            return (
                f'{name} is only set under `if __name__ == "__main__":`, which does not run '
                "when your file is imported. Define it above that line, or pass it in"
            )
        return ""

    def _lacking(self) -> str:
        for skip in self.loader.skips.values():
            if skip.was_missed and skip.error and is_unsupported(skip.error):
                return skip.reason
        return self.lacking


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """Runs a worker over a stream, until the grader closes it."""

    def send(line: str) -> None:
        replies.write(line.encode())
        replies.flush()

    sys.dont_write_bytecode = True
    frames = protocol.read_frames(requests.read)
    worker = Worker(send, frames.__next__)
    send(f"{protocol.READY.decode()}\n")
    for request in frames:
        worker.handle(request)
