"""`mazegrade handout`."""

from argparse import Namespace

from grader.errors import InputError
from grader.grading.prepare import load_bank, open_sandbox
from grader.publish.handout import handout_files, write_handout
from grader.verify.bank import check_problems

from .console import show
from .courses import find_full_course


def run(options: Namespace) -> int:
    course = find_full_course(options)
    with open_sandbox(options.sandbox, course) as sandbox:
        for problem in check_problems(load_bank(course, sandbox), sandbox):
            raise InputError(f"{problem} Nothing was written.")
        files, revision = handout_files(course, sandbox)
    kept = write_handout(course, files, options.out)
    show(
        f"Wrote {options.out}, revision {revision}.\n"
        "Its examples agree with the reference, and it adds no solver, secret or hidden case.\n"
    )
    if kept:
        show(f"Left alone, since they have been edited: {', '.join(kept)}\n")
    return 0
