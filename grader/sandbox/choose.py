"""Picks a back end, and proves with harmless probes that it confines."""

import os
import sys

from grader.cache import PACKAGE
from grader.errors import GraderError, InputError

from .backend import Policy, Sandbox, Unavailable
from .outcome import answer_of
from .runner import Limits, Runner, Source

CANARY = """
import os

def escapes(path, grader):
    def fork():
        if os.fork() == 0:
            os._exit(0)

    attempts = {
        "read a file": lambda: open(path).close(),
        "write a file": lambda: os.close(os.open(os.devnull, os.O_WRONLY)),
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


def choose_sandbox(name: str, policy: Policy, *, may_go_unconfined: bool = False) -> Sandbox:
    """`auto` is the first confined back end that works here."""
    if name == "none":
        return _create(name, policy)
    reasons = []
    for candidate in ("native", "wasm") if name == "auto" else (name,):
        try:
            return _proven(_create(candidate, policy))
        except InputError:
            raise
        except Exception as error:  # whatever keeps one from starting, the next may work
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
    """For one submission it is enough that a worker starts: it confines itself, or says why not."""
    try:
        if sandbox.policy.for_many:
            _probe(sandbox)
        else:
            sandbox.start_worker()
            sandbox.stop_worker(is_idle=True)
    except BaseException:
        sandbox.close()
        raise
    return sandbox


def _probe(sandbox: Sandbox) -> None:
    arguments = {"path": str(PACKAGE / "__init__.py"), "grader": os.getpid()}
    with Runner(sandbox, Source({"c.py": CANARY}, "c.py", (), (3, 11))) as runner:
        outcome = runner.call("escapes", arguments, Limits(seconds=5), cells=0)
    if answer_of(outcome) != b"[]":
        raise Unavailable(outcome.message or f"a probe could {answer_of(outcome).decode()}")
