"""Records a solver in this process, as a worker would, and makes a page of the recording."""

import contextlib
import copy
import io
import json
import sys
from textwrap import dedent

import msgspec

from grader.feedback.recording import up_to_its_repeat, with_listings
from grader.feedback.watch import Observation
from grader.report import html
from grader.result import Example
from grader.worker.stops import give_up
from grader.worker.trace import Observer

MAZE = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1], [0, 1, 0, 0]]
START, END = (0, 0), (3, 3)


def observe(source, *arguments, function="solve", steps=600, budget=5000, helpers=None):
    """What the observer saw, and what the function returned or raised."""
    files = {name: dedent(text) for name, text in {**(helpers or {}), "solver.py": source}.items()}
    namespace, screen = {"__name__": "solver"}, io.StringIO()
    observer = Observer(files, screen.getvalue, steps, budget, give_up)
    with contextlib.redirect_stdout(io.StringIO()):
        for name, text in files.items():
            exec(compile(text, name, "exec"), namespace)
    error, outer = None, sys.gettrace()
    try:
        with contextlib.redirect_stdout(screen):
            observer.start()
            ending = namespace[function](*copy.deepcopy(arguments or (MAZE, START, END)))
    except BaseException as raised:
        ending = error = raised
    seen = msgspec.json.decode(json.dumps(observer.stop(error)), type=Observation)
    sys.settrace(outer)
    seen.trace = with_listings(seen.trace, files)
    if seen.culprit:
        seen.trace = up_to_its_repeat(seen.trace, *seen.culprit[1:3])
    return seen, ending


def example_of(source, *arguments, **options):
    seen, ending = observe(source, *arguments, **options)
    has_crashed = isinstance(ending, BaseException)
    verdict, message = ("crashed", repr(ending)) if has_crashed else ("passed", "")
    answers = {"expected": None, "got": None, "answer_kind": "path", "call": ""}
    ending = {"verdict": verdict, "message": message, "wrong_cell": seen.cell}
    return Example(MAZE, START, END, **answers, **ending, trace=seen.trace)


def page_of(*examples):
    return html.replay_page("A course", [("a case", each) for each in examples])
