"""`mazegrade handout`."""

from argparse import Namespace

from grader.grading.prepare import load_bank, open_sandbox
from grader.publish.handout import write_handout

from .console import show
from .courses import find_full_course


def run(options: Namespace) -> int:
    course = find_full_course(options)
    with open_sandbox(options.sandbox, course) as sandbox:
        kept = write_handout(load_bank(course, sandbox), course, options.out)
    show(f"Wrote {options.out}, and checked that it adds no solver, secret or hidden case.\n")
    if kept:
        show(f"Left alone, since they have been edited: {', '.join(kept)}\n")
    return 0
