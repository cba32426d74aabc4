"""What the worker's observer records, and whom it blames."""

import msgspec
import pytest
from support import REFERENCE, sections
from watching import END, MAZE, START, observe

from grader.feedback.watch import MOST_BYTES_PER_STEP, STEPS, _read
from grader.trace import Compound, Trace
from grader.worker import stops


def held(trace, name):
    """Each value that a variable took, as plain data."""

    def plain(index):
        value = trace.values[index]
        return [*map(plain, value.items)] if isinstance(value, Compound) else value

    return [plain(step.changes[name]) for step in trace.steps if step.changes.get(name, -1) >= 0]


def source_of(trace, step):
    [listing] = [
        each for each in trace.listings if each.file == trace.functions[step.function].file
    ]
    return listing.text.split("\n")[step.line - listing.first_line].strip()


def test_it_follows_a_stack_and_ends_with_the_answer():
    seen, path = observe(REFERENCE, function="dfs_path")
    stacks, last = held(seen.trace, "stack"), seen.trace.steps[-1]
    assert stacks[:3] == [[[0, 0]], [[0, 0], [0, 1]], [[0, 0], [0, 1], [0, 2]]]
    assert stacks[-1] == [list(cell) for cell in path] and path[-1] == END
    assert (last.event, last.depth, seen.trace.is_cut) == ("return", 0, False)
    assert "def bfs_steps" not in "".join(each.text for each in seen.trace.listings)


def test_a_callers_list_and_a_global_are_seen_to_change_inside_a_helper():
    helper = "visited = set()\ndef push(items, cell):\n    items.append(cell)\n    visited.add(cell)\n    return 0"
    seen, _ = observe(
        "def solve(maze, start, end):\n    stack = []\n    push(stack, start)",
        helpers={"helper.py": helper},
    )
    changed_in = {
        name: seen.trace.functions[step.function].file
        for step in seen.trace.steps
        for name in step.changes
    }
    assert changed_in["stack"] == changed_in["visited"] == "helper.py"
    assert held(seen.trace, "visited") == [[], [[0, 0]]]
    assert [each.file for each in seen.trace.listings] == ["helper.py", "solver.py"]


def test_it_runs_none_of_the_students_code():
    source = """
        ran = []
        def spy(*arguments):
            ran.append(arguments)
            raise RuntimeError
        class Sly:
            __repr__ = __str__ = __iter__ = __len__ = __getattr__ = __bool__ = __lt__ = __eq__ = spy
            __hash__ = object.__hash__
            __class__ = size = property(spy)
            def __init__(self):
                self.row = 1
        class SlyList(list):
            __repr__ = __iter__ = __len__ = __getitem__ = spy
        def solve(maze, start, end):
            cells = (cell for cell in [start, end])
            sly, both, items = Sly(), {Sly(), Sly()}, SlyList([4])
            return ran, [*cells], maze[9][sly.size, both, items]
    """
    seen, error = observe(source)
    assert isinstance(error, IndexError)
    locals_ = error.__traceback__.tb_next.tb_frame
    assert locals_.f_globals["ran"] == []
    assert held(seen.trace, "sly") == [["'row'", 1]] and held(seen.trace, "items") == [[4]]
    assert held(seen.trace, "cells") == ["<generator>"]


def test_watching_changes_no_learners_answer_and_keeps_to_its_size():
    for header, source in sections("buggy_solvers.txt")[::4]:
        function = header.split()[1]
        arguments = (MAZE, START) if function == "bfs_steps" else (MAZE, START, END)
        seen, watched = observe(source, *arguments, function=function)
        assert len(msgspec.json.encode(seen)) < MOST_BYTES_PER_STEP * STEPS / 2, header
        if not seen.culprit:
            _, plain = observe(source, *arguments, function=function, steps=0, budget=0)
            assert repr(watched) == repr(plain), header


@pytest.mark.parametrize(
    "work",
    [
        "for n in range(2000):\n        pass",
        "big = [list(range(5000))] * 1000",
        "nest = []\n    for n in range(80):\n        nest = [nest, nest]",
        "ring = []\n    ring += [ring] * 300",
    ],
)
def test_a_run_too_large_to_record_still_ends_at_its_crash(work):
    seen, _ = observe(
        f"def solve(maze, start, end):\n    {work}\n    row = 7\n    maze[row]", budget=0
    )
    last = seen.trace.steps[-1]
    assert (last.event, source_of(seen.trace, last), held(seen.trace, "row")) == (
        "raise",
        "maze[row]",
        [7],
    )
    assert len(msgspec.json.encode(seen)) < MOST_BYTES_PER_STEP * STEPS


@pytest.mark.parametrize(
    ("line", "values", "cell"),
    [
        ("maze[r + 1][c] == 0", {"r + 1": "4", "len(maze)": "4", "r": "3", "c": "2"}, (4, 2)),
        (
            "maze[r][c] + maze[r][c + 2]",
            {"c + 2": "4", "len(maze[r])": "4", "r": "3", "c": "2"},
            (3, 4),
        ),
        (
            "maze[end[0]][end[1] + 1]",
            {"end[1] + 1": "4", "len(maze[end[0]])": "4", "end": "(3, 3)"},
            (3, 4),
        ),
        ("path[-1][0]", {"len(path)": "0"}, None),
        ("maze[r][c] + start", {"maze[r][c]": "0", "r": "3", "c": "2", "start": "(0, 0)"}, None),
        ("path.pop()", {"path": "[]"}, None),
        ("parent[end]", {"parent": "{(0, 0): None}", "end": "(3, 3)"}, None),
    ],
)
def test_a_crash_gives_the_values_on_its_line(line, values, cell):
    seen, _ = observe(
        f"def solve(maze, start, end):\n    r, c, path, parent = 3, 2, [], {{start: None}}\n    {line}"
    )
    assert (dict(seen.values), seen.cell) == (values, cell)


ENDLESS = """
    def is_open(maze, row):
        for col in range(4):
            if maze[row][col]:
                return False
    def solve(maze, start, end):
        n = 0
        while n < 3:
            n += 1
        for attempt in range(2):
            while n != 0:
                k = 0
                while k < 2:
                    k += 1
                    is_open(maze, k)
"""


@pytest.mark.parametrize("budget", range(1000, 1023, 2))
def test_the_endless_loop_is_blamed_wherever_the_code_is_stopped(budget):
    seen, _ = observe(ENDLESS, budget=budget)
    trace = seen.trace
    assert seen.culprit == ("loop", "solver.py", 11, "solve")
    assert (
        source_of(trace, trace.steps[-1])
        == source_of(trace, trace.steps[trace.repeats_from])
        == "while n != 0:"
    )
    assert len(trace.steps) < 3 * (len(trace.steps) - trace.repeats_from) + 20  # two or three turns


@pytest.mark.parametrize("budget", [300, 100_000])
def test_endless_recursion_is_blamed_on_its_call(budget):
    source = "def other(cell):\n    return cell[::-1]\ndef solve(maze, start, end):\n    for each in [other(start)]:\n        solve(maze, each, end)"
    assert observe(source, budget=budget)[0].culprit == ("recursion", "solver.py", 5, "solve")


def test_waiting_on_an_empty_queue_is_blamed(monkeypatch):
    monkeypatch.setattr(stops, "stray_threads", set)
    monkeypatch.setattr("threading.Condition.wait", stops.wait_or_give_up)
    seen, _ = observe("import queue\ndef solve(*_):\n    while True:\n        queue.Queue().get()")
    assert seen.culprit == ("wait", "solver.py", 4, "solve")


@pytest.mark.parametrize(
    "change",
    [
        {"values": [["list", "", [0], 0]]},
        {"values": [["list", "", [], 0], "x" * 201]},
        {"steps": [["line", 1, 1, 0, 0, -1, {}]]},
        {"steps": [["line", 0, 1, 0, 0, -1, {"x": 1}]]},
        {"steps": [["passed", 0, 1, 0, 0, -1, {}]]},
        {"steps": [["line", 0, 1, 0, 0, -1, {}]] * 4000},
    ],
)
def test_a_forged_trace_is_dropped(change):
    honest = {
        "values": [1],
        "functions": [["f", "solver.py", 1, 2, []]],
        "steps": [["line", 0, 1, 0, 0, -1, {}]],
    }

    def read(trace):
        return _read(msgspec.json.encode({"trace": trace, "culprit": None}), STEPS)

    assert isinstance(read(honest).trace, Trace)
    assert read(honest | change) is None
