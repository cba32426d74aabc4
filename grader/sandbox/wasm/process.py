"""The host process: gives each worker a new WebAssembly instance, with nothing granted."""

import os
import platform
import sys
from pathlib import Path
from typing import BinaryIO

from wasmtime import Config, Engine, Store, WasiConfig, WasmtimeError, _bindings
from wasmtime.component import Component, Func, Linker

from grader.worker.protocol import NEW_WORKER, READY, read_frames

from .. import host

SYSTEMS = {"linux": "unknown-linux-gnu", "darwin": "apple-darwin", "win32": "pc-windows-msvc"}
WASM_STACK = host.STACK // 2


def main() -> None:
    host.run(_work)


def precompile() -> None:
    Path("index.cwasm").write_bytes(Component.from_file(_engine(), "index.wasm").serialize())


def _engine() -> Engine:
    config = Config()
    # A named target gives code for any processor of its kind: a cache may be baked into an image.
    machine = (
        "x86_64" if sys.platform == "win32" and "ARM64" not in sys.version else platform.machine()
    )
    processor = "x86_64" if machine == "x86_64" else "aarch64"
    config.target = f"{processor}-{SYSTEMS[sys.platform]}"
    config.max_wasm_stack = WASM_STACK
    # Wasmtime insists that this be the larger of the two, but `Config` has no setter for it.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), host.STACK)
    return Engine(config)


def _work(requests: BinaryIO, replies: BinaryIO, compiled: str, memory: int, packages: str) -> None:
    def send(data: bytes) -> None:
        replies.write(data)
        replies.flush()

    engine = _engine()
    if sys.platform == "win32":  # mapping the file gains nothing there, and fails under Wine
        component = Component.deserialize(engine, Path(compiled).read_bytes())
    else:
        component = Component.deserialize_file(engine, compiled)
    linker = Linker(engine)
    linker.add_wasip2()
    frames = read_frames(requests.read)
    with linker.root() as root:
        root.add_func("receive", lambda _: next(frames).decode("latin-1"))
        root.add_func("send", lambda _, line: send(line.encode()))
    send(READY + b"\n")
    store = Store(engine)
    for request in frames:
        if request.startswith(NEW_WORKER):
            store.close()
            store = Store(engine)
            store.set_wasi(WasiConfig())
            store.set_limits(memory_size=memory)
            instance = linker.instantiate(store, component)
            _call(store, instance.get_func(store, "offer"), packages)
            handle = instance.get_func(store, "handle")
            send(request + b"\n")
        else:
            _call(store, handle, request.decode("latin-1"))


def _call(store: Store, function: Func | None, argument: str) -> None:
    assert function is not None
    try:
        function(store, argument)
        function.post_return(store)
    except WasmtimeError:  # a trap: die, as a native worker would
        os._exit(1)
