"""`mazegrade bundle`. Each platform is the module of its name in `grader.publish`."""

from argparse import Namespace
from importlib import import_module

from grader.grading.prepare import open_sandbox
from grader.publish.parcel import refuse_inside

from .console import show
from .courses import find_full_course, find_secret


def run(options: Namespace) -> int:
    course = find_full_course(options)
    if options.platform != "github":
        refuse_inside(course, options.out)
    platform = import_module(f"grader.publish.{options.platform}")
    with open_sandbox(options.sandbox, course) as sandbox:
        advice = platform.bundle(sandbox, course, options.out, find_secret(course, options))
    show(f"Wrote the bundle to {options.out.resolve()}\n{advice}\n")
    return 0
