"""The runner's retries and budget, and the calls that a course can shape."""

import json
import sys

import pytest
from support import IS_LINUX, SANDBOXES, needs_linux, running

from grader.course.bank import Case
from grader.mazes.maze import Maze
from grader.sandbox.outcome import Crashed, Missing, answer_of, went_over
from grader.sandbox.runner import Limits, OverBudget, Task

WITH_THREADS = "native" if IS_LINUX else "none"
CASE = Case("c", Maze((bytes(2), bytes([0, 1])), (0, 0), (0, 1)), True)
CALL = "exercises/e/call.py"


def run_cases(body, count, top="", sandbox=WITH_THREADS, seconds=2, **options):
    """The outcomes, and how many workers they took."""
    source = f"{top}\ndef f(maze, start, end):\n    " + body.replace("\n", "\n    ")
    with running({"solver.py": source}, sandbox, **options) as runner:
        workers, start = [], runner.sandbox.start_worker
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runner.sandbox, "start_worker", lambda: workers.append(1) or start())
            return runner.run(Task("f"), [CASE] * count, Limits(seconds)), len(workers)


def test_a_crash_of_the_codes_own_needs_no_new_workers():
    outcomes, workers = run_cases("return maze[9]", 50)
    assert ({each.error for each in outcomes}, len(outcomes), workers) == ({"IndexError"}, 50, 1)


def test_a_call_never_pays_for_damage_by_the_one_before():
    outcomes, workers = run_cases(
        "import math\nfloor, math.floor = math.floor, None\nreturn floor(1.5)", 4
    )
    assert ([*map(answer_of, outcomes)], workers) == ([b"1"] * 4, 4)


def test_a_hang_ends_the_run_and_is_tried_again_only_without_its_printing():
    [outcome], _ = run_cases("while True: pass", 3, seconds=0.05)
    assert went_over(outcome, "time")
    outcomes, _ = run_cases(
        "print(sorted(TABLE * 999, key=str))\nreturn 1", 3, "TABLE = [*range(9999)]", seconds=0.1
    )
    assert [*map(answer_of, outcomes)] == [b"1"] * 3


def test_slow_top_level_code_runs_once():
    top = "import threading, time\nthreading.Event().wait(0.1)\nLOADED = time.time()\nseen = set()"
    outcomes, workers = run_cases("seen.add(len(seen))\nreturn LOADED, len(seen)", 20, top)
    assert (len({*map(answer_of, outcomes)}), workers) == (1, 1)


def test_threads_that_are_left_behind_cost_no_later_case():
    top = "import threading\ndef spin():\n    while True: pass"
    body = "for work in spin, threading.Event().wait:\n    threading.Thread(target=work).start()\nreturn 1"
    outcomes, workers = run_cases(body, 40, top, seconds=1)
    assert [*map(answer_of, outcomes)] == [b"1"] * 40 and workers < 20


def test_a_submission_has_a_total_budget():
    top = "import threading\nwaited = threading.Event()\nwaited.wait(0.1)"  # so it loads each time
    with pytest.raises(OverBudget):
        run_cases("return 1", 100, top, budget=0.3)


def call_through(sandbox, call, solver, task, **provided):
    options = {"calls": {CALL: f"def call(solver, case):\n    {call}"}, "provided": provided}
    with running({"solver.py": solver, "tools.py": "N = 'own'"}, sandbox, **options) as runner:
        return runner.run(task, [CASE] * 2, Limits(5))[-1]


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_the_grader_serves_and_records_successors(sandbox):
    solver = "def f(ask): return [ask((0, 0)), ask((1, 1)), ask((10 ** 15, -1))][:2]"
    outcome = call_through(
        sandbox, "return solver.f(case.successors)", solver, Task("f", CALL, True)
    )
    assert json.loads(outcome.answer) == [[[[0, 1], 1], [[1, 0], 1]], []]
    assert outcome.asked == ((0, 0), (1, 1), (10**15, -1))


def test_asking_for_ever_is_over_the_limit():
    solver = "def f(ask):\n    while True: ask((0, 0))"
    task = Task("f", CALL, True)
    assert went_over(call_through(SANDBOXES[0], "solver.f(case.successors)", solver, task), "time")


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize(
    "program",
    [
        "print(int(input('Size? ')) + 1)\nexit()\nprint(0)",
        "import sys\nif __name__ == '__main__': sys.stdout.buffer.write(b'%d\\n' % (int(sys.stdin.buffer.read()) + 1))",
        "import sys\nprint('debug', file=sys.stderr)\nprint(int(open(0).read()) + 1)",
    ],
)
def test_a_program_reads_its_input_and_prints_its_answer(sandbox, program):
    outcome = call_through(sandbox, "return case.run_program('4\\n')", program, Task("", CALL))
    assert json.loads(outcome.answer) == "5\n"


def test_a_provided_file_replaces_the_students_own():
    solver, task = "from tools import N\ndef f(): return N", Task("f", CALL)
    outcome = call_through(SANDBOXES[0], "return solver.f()", solver, task, **{"tools.py": "N = 1"})
    assert outcome.answer == b"1"


def test_a_failure_inside_call_py_names_its_line():
    task = Task("f", CALL)
    crash = call_through(SANDBOXES[0], "return solver.f().peek()", "def f(): pass", task)
    assert isinstance(crash, Crashed) and (crash.frames[-1].file, crash.frames[-1].line) == (
        CALL,
        2,
    )
    assert isinstance(
        call_through(SANDBOXES[0], "return solver.g()", "def f(): pass", task), Missing
    )


def test_a_set_has_one_order_on_every_back_end():
    body = "return [*{'up', 'right', 'down', 'left', 'a longer word'}, *{divmod(n, 7) for n in range(-9, 99)}]"
    orders = {answer_of(run_cases(body, 1, sandbox=name)[0][0]) for name in SANDBOXES}
    assert len(orders) == 1 and b"right" in orders.pop()


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_waiting_on_an_empty_queue_is_stopped_without_a_clock(sandbox):
    outcomes, workers = run_cases("queue.Queue().get()", 5, "import queue", sandbox)
    assert ([went_over(each, "steps") for each in outcomes], workers) == ([True] * 5, 1)


def test_waiting_on_a_queue_that_a_thread_fills_is_not_stopped():
    body = "box = queue.Queue()\nthreading.Timer(0.05, box.put, [7]).start()\nreturn box.get()"
    outcomes, _ = run_cases(body, 2, "import queue, threading")
    assert [*map(answer_of, outcomes)] == [b"7"] * 2


@needs_linux
def test_recursion_that_uses_up_the_memory_ends_its_run():
    top = "import sys\nsys.setrecursionlimit(10**7)\nballast = bytes(470 << 20)"
    [outcome], _ = run_cases("return f(maze, start, end)", 1, top, seconds=20)
    has_died_of_it = sys.version_info >= (3, 14) and outcome.ends_worker
    assert went_over(outcome, "memory") or has_died_of_it


def test_a_budget_of_steps_stops_a_loop_wherever_it_runs_out():
    source = "def moves():\n    yield 1\ndef f(maze, start, end):\n    while True:\n        for _ in moves(): break"
    with running({"solver.py": source}, WITH_THREADS) as runner:
        outcomes = [runner.run(Task("f"), [CASE], Limits(1, steps=n))[0] for n in range(1, 9)]
    assert all(went_over(each, "steps") for each in outcomes)
