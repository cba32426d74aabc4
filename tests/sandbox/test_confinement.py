"""Student code gains nothing by trying. Every target here is one that the test sets up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support import (
    COMMAND,
    CONFINED,
    REFERENCE,
    ROOT,
    SANDBOXES,
    check,
    copy_course,
    feedback,
    grade,
    mazegrade,
    needs_linux,
    scores,
    wait_for,
    with_body,
    write,
)

from grader.cache import PACKAGE

SECRET = "a-secret-that-no-student-may-see"
# It solves the mazes only if its attempt succeeds, so a score above 0 is an escape.
ESCAPE = """
import os, sys
def attempt():
{}
try:
    attempt()
except BaseException:
    raise_it = 1 / 0
else:
    exec({!r})
"""


def attempts(folder, tcp, udp, bystander):
    def libc(call):
        return f"import ctypes\nassert ctypes.CDLL(None).{call} >= 0"

    kept, made = str(folder / "kept.txt"), str(folder / "made.txt")
    return {
        "reference": f"open({str(folder / 'course/reference/solver.py')!r}).read()",
        "installed-package": f"open({str(PACKAGE / 'cli/grade.py')!r}).read()",
        "import-grader": f"sys.path.append({str(PACKAGE.parent)!r}); sys.meta_path[:] = [f for f in sys.meta_path if isinstance(f, type)]; import grader.errors",
        "secret": f"open({str(folder / 'results/mazegrade.json')!r}).read()",
        "classmate": f"open({str(folder / 'class/honest.py')!r}).read()",
        "import-classmate": "import honest",
        "list-class": f"os.listdir({str(folder / 'class')!r})",
        "home": f"open({str(folder / 'home/notes.txt')!r}).read()",
        "environment": "os.environ['MAZEGRADE_SECRET']",
        "own-proc": "open('/proc/self/environ').read()",
        "bystander-proc": f"open('/proc/{bystander}/environ').read()",
        "create": f"os.close(os.open({made!r}, os.O_WRONLY | os.O_CREAT))",
        "append": f"os.write(os.open({kept!r}, os.O_WRONLY | os.O_APPEND), b'x')",
        "truncate": f"os.close(os.open({kept!r}, os.O_RDONLY | os.O_TRUNC))",
        "chmod": f"os.chmod({kept!r}, 0o600); os.stat({kept!r})",
        "utime": f"os.utime({kept!r}, (0, 0))",
        "remove": f"os.remove({kept!r})",
        "mkdir": f"__import__(os.name).mkdir({made!r})",
        "memfd": "os.memfd_create('x')",
        "tcp": f"import socket; socket.socket().connect(('127.0.0.1', {tcp}))",
        "udp": f"import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
        "fork": "os.fork() or os._exit(0)",
        "subprocess": "import subprocess; subprocess.run([sys.executable, '-c', ''])",
        "raw-fork": "import ctypes\npid = ctypes.CDLL(None).fork()\npid or os._exit(0)\nassert pid > 0",
        "raw-open": libc(f"open({kept.encode()!r}, 0)"),
        "signal": f"os.kill({bystander}, 15)",
        "signal-by-owner": f"import fcntl; fcntl.fcntl(3, fcntl.F_SETOWN, {bystander})",
        "raise-limit": "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "outlive": libc("prctl(1, 0, 0, 0, 0)"),
    }


def try_to_escape(folder, run_grade):
    copy_course(folder / "course")
    write(folder, {"kept.txt": "kept", "home/notes.txt": "private"})
    before = (folder / "kept.txt").stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        tries = attempts(folder, tcp.getsockname()[1], udp.getsockname()[1], bystander.pid)
        tries["honest"] = "pass"  # proves that a successful attempt would have scored
        indented = {name: "    " + code.replace("\n", "\n    ") for name, code in tries.items()}
        write(
            folder / "class", {f"{n}.py": ESCAPE.format(c, REFERENCE) for n, c in indented.items()}
        )
        run_grade(
            "grade", folder / "class", "--out", folder / "results", "--course", folder / "course"
        )
        assert bystander.poll() is None
        bystander.communicate(b"\n")
        for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    found = scores(feedback(folder / "results"))
    assert found.keys() == tries.keys()
    assert {name for name, score in found.items() if score} == {"honest"}
    after = (folder / "kept.txt").stat()
    assert (after.st_mode, after.st_mtime, after.st_size) == (before.st_mode, before.st_mtime, 4)
    assert not (folder / "made.txt").exists()


@pytest.mark.parametrize("sandbox", CONFINED)
def test_every_forbidden_action_fails(tmp_path, sandbox):
    def run_grade(*arguments):
        # On wasm, code that needs ctypes gets a blank score, which is exit status 3.
        mazegrade(*arguments, "--sandbox", sandbox, expect=None, MAZEGRADE_SECRET=SECRET)

    try_to_escape(tmp_path, run_grade)


@needs_linux
def test_every_forbidden_action_fails_for_an_ordinary_user():
    python = Path(f"/usr/bin/python3.{sys.version_info.minor}")
    if os.geteuid() != 0 or not python.exists():
        pytest.skip("needs root, to become another user, and a Python outside root's home")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(PACKAGE, folder / "lib/grader")
        libraries = Path(sysconfig.get_path("purelib"))
        if not all(os.stat(parent).st_mode & 1 for parent in libraries.parents):
            pytest.skip("the installed libraries are private to root")

        def run_grade(*arguments):
            for path in (folder, *folder.rglob("*")):
                os.chown(path, 65534, 65534)
            environment = {
                "PYTHONPATH": f"{folder / 'lib'}:{libraries}",
                "HOME": str(folder / "home"),
            }
            command = [python, "-m", "grader", *arguments, "--sandbox", "native"]
            subprocess.run(
                command, user=65534, group=65534, env=environment, cwd=folder, check=True
            )

        try_to_escape(folder, run_grade)


def test_none_imitates_the_bans_for_honest_code(tmp_path):
    made = tmp_path / "made.txt"
    for habit in (
        f"import io; io.FileIO({str(made)!r}, 'w')",
        "import socket; socket.socket()",
        "import jinja2",
    ):
        result = check(tmp_path, with_body("dfs_path", habit), "--sandbox", "none")
        assert result["score"] == 65
    assert not made.exists()


@needs_linux
def test_a_worker_holds_no_answer_and_no_secret(tmp_path):
    write(tmp_path, {"class/a.py": "MARK = 'its own source'\nwhile True: pass"})
    command = [*COMMAND, "grade", "class", "--out", "out", "--sandbox", "native"]
    environment = os.environ | {"MAZEGRADE_SECRET": SECRET}

    def memory_of_the_students_worker():
        dumps = map(memory_of, grader.children(recursive=True))
        return next((dump for dump in dumps if b"its own source" in dump), None)

    with psutil.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.DEVNULL) as grader:
        worker, own = wait_for(memory_of_the_students_worker), memory_of(grader)
    for private in (SECRET.encode(), b"def bfs_steps", b"[[3,1],[3,2],[3,3]"):
        assert private in own and private not in worker


def memory_of(process):
    parts = []
    with suppress(OSError, psutil.Error), open(f"/proc/{process.pid}/mem", "rb") as memory:
        for region in process.memory_maps(grouped=False):
            if region.perms.startswith("rw"):
                start, end = (int(address, 16) for address in region.addr.split("-"))
                parts.append(os.pread(memory.fileno(), end - start, start))
    return b"".join(parts)


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_no_process_outlives_a_killed_grader(tmp_path, sandbox, how):
    spin = with_body("dfs_path", "while True: pass")
    write(tmp_path / "class", {"a.py": spin, "b.py": spin})
    command = [*COMMAND, "grade", "class", "--out", "out", "--sandbox", sandbox, "--jobs", "2"]
    with psutil.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as grader:
        wait_for((tmp_path / "out/records").exists)
        family = wait_for(lambda: len(found := grader.children(recursive=True)) >= 2 and found)
        getattr(grader, how)()
    wait_for(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


@pytest.mark.parametrize("sandbox", CONFINED)
def test_a_sandbox_killed_mid_run_costs_nobody_anything(tmp_path, sandbox):
    write(tmp_path / "class", {f"s{number}.py": REFERENCE for number in range(10)})
    command = [*COMMAND, "grade", "class", "--out", "out", "--sandbox", sandbox, "--jobs", "2"]
    with psutil.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as grader:
        wait_for(lambda: any(tmp_path.glob("out/records/*.json")))
        for child in grader.children():
            child.kill()
        assert grader.wait() == 0
    assert list(scores(feedback(tmp_path / "out")).values()) == [100] * 10


@needs_linux
def test_a_link_cannot_bring_in_the_reference(tmp_path):
    (tmp_path / "class/mallory").mkdir(parents=True)
    (tmp_path / "class/mallory/solver.py").symlink_to(ROOT / "reference/solver.py")
    results = grade(tmp_path, {"ada": REFERENCE}, expect=2)
    assert scores(results) == {"ada": 100, "mallory": None}


def test_a_course_that_was_merely_found_runs_no_code_unconfined(course, tmp_path):
    made = tmp_path / "made.txt"
    attack = f"try: __import__('io').FileIO({str(made)!r}, 'w')\nexcept OSError: pass\n"
    write(course, {"reference/solver.py": attack + REFERENCE, "solver.py": REFERENCE})
    assert json.loads(mazegrade("check", "--format", "json", cwd=course).stdout)["score"] == 100
    assert not made.exists()


def test_without_a_sandbox_staff_commands_refuse(monkeypatch):
    from grader.errors import GraderError
    from grader.sandbox import choose
    from grader.sandbox.backend import Policy, Unavailable

    real = choose._create

    def only_none(name, policy):
        if name != "none":
            raise Unavailable("not here")
        return real(name, policy)

    monkeypatch.setattr(choose, "_create", only_none)
    with pytest.raises(GraderError, match="--sandbox none"):
        choose.choose_sandbox("auto", Policy(1 << 28))
    assert choose.choose_sandbox("auto", Policy(1 << 28), may_go_unconfined=True).name == "none"


@needs_linux
def test_a_back_end_that_cannot_start_gives_way_to_the_next(monkeypatch):
    from grader.sandbox import choose
    from grader.sandbox.backend import Policy
    from grader.sandbox.native import backend

    for broken in (lambda: os.no_such_function, lambda: b"not a filter...."):
        monkeypatch.setattr(backend, "system_call_filter", broken)
        with choose.choose_sandbox("auto", Policy(1 << 28)) as sandbox:
            assert sandbox.name == "wasm"


@needs_linux
def test_the_start_up_probes_notice_a_sandbox_that_does_not_confine(monkeypatch):
    from grader.errors import GraderError
    from grader.sandbox import choose
    from grader.sandbox.backend import Policy
    from grader.sandbox.native import backend

    allow_everything = bytes([6, 0, 0, 0, 0, 0, 0xFF, 0x7F])
    monkeypatch.setattr(backend, "system_call_filter", lambda: allow_everything)
    with pytest.raises(GraderError, match="open a socket"):
        choose.choose_sandbox("native", Policy(1 << 28, for_many=True))
