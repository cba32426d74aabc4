"""`mazegrade init`."""

from argparse import Namespace

from grader.publish.new_course import create_course

from .console import show


def run(options: Namespace) -> int:
    create_course(options.folder)
    show(
        f"Made a course in {options.folder}. Keep it private: it holds the answers.\n"
        "Edit it, and then, in that folder:\n"
        "  mazegrade verify\n"
        "  mazegrade handout ../handout\n"
    )
    return 0
