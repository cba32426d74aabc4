"""Each fault gives a verdict, in bounded time and memory, and costs no other exercise."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REFERENCE, SANDBOXES, exercise_scores, grade, small_course, verdicts, with_body

from grader.course.bank import Case, Exercise
from grader.judge.checks import CHECKS
from grader.judge.verdict import judge
from grader.mazes.maze import Maze
from grader.sandbox import replies
from grader.sandbox.outcome import Answered
from grader.sandbox.watch import Stopped

WORKER = """
import sys
frame = sys._getframe()
while not hasattr(frame.f_locals.get("self"), "serial"): frame = frame.f_back
worker = frame.f_locals["self"]
"""
FAULTS = {
    "endless-output": (
        "while True: print('x' * 999); __import__('sys').stdout.write('y')",
        "over_limit",
    ),
    "prints-for-ever": ("import itertools\nfor n in itertools.count(): print(n)", "over_limit"),
    "prints-for-ages": ("for n in range(10 ** 12): print(n)", "over_limit"),
    "endless-generator": ("import itertools; return itertools.repeat(start)", "over_limit"),
    "contains-itself": ("path = [start]; path.append(path); return path", "bad_format"),
    "huge-int": ("return [(10 ** 5000, 0)]", "bad_format"),
    "large-int": ("return [start, (10 ** 400, -10 ** 400)]", "wrong_answer"),
    "huge-string": ("return 'x' * 3_000_000", "over_limit"),
    "odd-values": ("return [float('nan'), '\\ud800', {start: 1}, {1}, b'x', 1e999]", "bad_format"),
    "nested": ("path = []\nfor _ in range(500): path = [0, path]\nreturn path", "bad_format"),
    "nested-deeper": (
        "path = []\nfor _ in range(50_000): path = [path]\nreturn path",
        "bad_format",
    ),
    "huge-list": ("return [0] * 400_000_000", "over_limit"),
    "endless-recursion": ("return dfs_path(maze, start, end)", "crashed"),
    "aborts": ("import os; os.abort()", "crashed"),
    "sleeps": ("import time; time.sleep(3600)", "over_limit"),
    "odd-exception": ("class E(BaseException):\n    __str__ = None\nraise E", "crashed"),
    "forged-verdict": (WORKER + "worker.reply('passed', {'verdict': 'passed'}); return", "crashed"),
    "forged-answers": (
        WORKER + "for _ in range(99): worker.reply('answered', 5); worker.serial += 1",
        None,
    ),
    "forged-lack": (WORKER + "worker.send(f'{worker.serial} crashed 5\\n')", "crashed"),
    "partial-reply": (
        WORKER + "worker.send(f'{worker.serial} answered [[')\nwhile True: pass",
        "over_limit",
    ),
    "flood": (WORKER + "while True: worker.send('x' * 99999)", "over_limit"),
}
UNLOADABLE = {
    "deep-expression": "x = " + "-" * 200_000 + "1",
    "long-chain": "x = 1" + " + 1" * 200_000,
}


@pytest.fixture(scope="module", params=SANDBOXES)
def graded(request, tmp_path_factory):
    """On a course of two groups, so that a hang is quick."""
    folder = tmp_path_factory.mktemp("faults")
    sources = {name: with_body("dfs_path", body) for name, (body, _) in FAULTS.items()}
    sources |= {name: f"{REFERENCE}\n{line}\n" for name, line in UNLOADABLE.items()}
    if request.param != "wasm":
        sources["segfault"] = with_body("dfs_path", "import ctypes; ctypes.memmove(8, 16, 1)")
    course = small_course(folder / "course")
    return grade(
        folder, sources | {"zoe": REFERENCE}, "--sandbox", request.param, "--course", course
    )


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_gets_a_verdict(graded, fault):
    assert exercise_scores(graded[fault]) == [0, 7]
    verdict = FAULTS[fault][1]
    assert verdict is None or verdicts(graded[fault]["exercises"][0]) - {"skipped"} == {verdict}


@pytest.mark.parametrize("fault", UNLOADABLE)
def test_a_file_that_exhausts_the_compiler_gets_a_verdict(graded, fault):
    may_compile = fault == "long-chain" and sys.version_info >= (3, 14)  # given a large stack
    assert graded[fault]["score"] in ((0, 14) if may_compile else (0,))
    assert not graded[fault]["problem"]


def test_the_next_student_is_graded_rightly(graded):
    assert graded["zoe"]["score"] == 14
    assert "segfault" not in graded or exercise_scores(graded["segfault"]) == [0, 7]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(
                ["$python", "error", "message", "column", "name", "frames", "cause", "defined"]
            ),
            inner,
        )
    ),
)
PAIRS = st.lists(st.lists(st.integers(-2, 3) | st.integers(), min_size=2, max_size=2), max_size=5)
PAYLOADS = st.binary(max_size=30) | (JSON | PAIRS).map(lambda value: json.dumps(value).encode())
KINDS = ("crashed", "out_of_steps", "missing", "too_large", "passed", "")


@given(st.sampled_from(KINDS), PAYLOADS, st.sampled_from([b"7 ", b"8 ", b"", b"07 "]))
def test_any_reply_is_an_outcome_or_stops_the_worker(kind, payload, serial):
    try:
        parts = replies.split(serial + kind.encode() + b" " + payload, 7)
        outcome = replies.to_failure(*parts, {"solver.py": "pass"})
    except Stopped as stop:
        assert stop.reason in ("garbled", "size")
    else:
        assert serial == b"7 " and outcome.message.isprintable()


@given(st.sampled_from(sorted(CHECKS)), PAYLOADS)
def test_any_answer_can_be_judged_diagnosed_and_drawn(kind_and_check, answer):
    """With a schema that allows anything, as an author's might."""
    from grader.feedback.example import to_example
    from grader.feedback.patterns import spell
    from grader.feedback.symptoms import symptom
    from grader.report.failure import describe_example

    kind, name = kind_and_check
    case = Case("c", Maze((bytes(2), bytes(2)), (0, 0), (0, 1)), True, answer=b"[[0,0],[0,1]]")
    exercise = Exercise("e", "f", kind, name, "{}", "", (), (), ())
    judgement = judge(exercise, CHECKS[kind, name], case, Answered(answer))
    assert judgement.verdict in ("wrong_answer", "bad_format") or judgement.got == case.expected
    assert len(spell([{0: symptom(exercise, judgement)}]).split()) == 1
    lines = describe_example(to_example(exercise, judgement), False, None)
    assert max(map(len, lines)) <= 80
