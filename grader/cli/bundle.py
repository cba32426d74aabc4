"""`mazegrade bundle`."""

from argparse import Namespace

from grader.grading.prepare import open_sandbox
from grader.publish.bundles import BUNDLES

from .console import show
from .courses import find_full_course, find_secret


def run(options: Namespace) -> int:
    course = find_full_course(options)
    bundle = BUNDLES[options.platform]
    with open_sandbox(options.sandbox, course) as sandbox:
        advice = bundle(sandbox, course, options.out, find_secret(course, options))
    show(f"Wrote the bundle to {options.out.resolve()}\n{advice}\n")
    return 0
