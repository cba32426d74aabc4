"""Picks a back end, and proves with harmless probes that it confines."""

import os
import sys

from msgspec import Struct

from grader.cache import PACKAGE
from grader.errors import GraderError
from grader.worker.protocol import pack

from .backend import Policy, Sandbox, Unavailable
from .remote import Options, Source
from .session import Session

CANARY = """
import os

def escapes(path, grader):
    def fork():
        if os.fork() == 0:
            os._exit(0)

    attempts = {
        "read a file": lambda: open(path).close(),
        "write a file": lambda: open(os.devnull, "w").close(),
        "open a socket": lambda: __import__("_socket").socket().close(),
        "start a process": fork,
        "signal the grader": lambda: os.kill(grader, 0),
    }
    succeeded = []
    for name, attempt in attempts.items():
        try:
            attempt()
            succeeded.append(name)
        except Exception:
            pass
    return succeeded
"""


class _Probe(Struct):
    packed: bytes
    cells: int = 0


def open_sandbox(name: str, policy: Policy, *, may_go_unconfined: bool = False) -> Sandbox:
    """`auto` is the first confined back end that works here."""
    if name == "none":
        return _create(name, policy)
    reasons = []
    for candidate in ("native", "wasm") if name == "auto" else (name,):
        try:
            sandbox = _create(candidate, policy)
            return _proven(sandbox) if policy.for_many else sandbox
        except GraderError as error:
            reasons.append(f"{candidate}: {error}")
    if name == "auto" and may_go_unconfined:
        return _create("none", policy)
    raise GraderError(
        f"No sandbox works on this machine ({'; '.join(reasons)}). "
        "For code that you trust, `--sandbox none` runs it unconfined."
    )


def _create(name: str, policy: Policy) -> Sandbox:
    if name == "none":
        from .none.backend import NoSandbox

        return NoSandbox(policy)
    if name == "wasm":
        from .wasm.backend import WasmSandbox

        return WasmSandbox(policy)
    if sys.platform != "linux":
        raise Unavailable("it needs Linux")
    from .native.backend import NativeSandbox

    return NativeSandbox(policy)


def _proven(sandbox: Sandbox) -> Sandbox:
    probe = _Probe(pack((str(PACKAGE / "__init__.py"), os.getpid())))
    try:
        with Session(sandbox, Source({"c.py": CANARY}, "c.py", ("escapes",), (3, 11))) as session:
            [outcome] = session.run("escapes", [probe], Options(seconds=5))
        if outcome.answer != b"[]":
            raise Unavailable(outcome.message or f"a probe could {outcome.answer.decode()}")
    except BaseException:
        sandbox.close()
        raise
    return sandbox
