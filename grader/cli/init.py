"""`mazegrade init`."""

from argparse import Namespace

from grader.publish.new_course import create_course, find_source

from .console import show


def run(options: Namespace) -> int:
    source = find_source(options.source)
    create_course(options.folder, source)
    show(
        f"Made a course in {options.folder}. Keep it private: it holds the answers.\n"
        "Edit it, and then, in that folder:\n"
        "  mazegrade verify\n"
        "  mazegrade handout ../handout\n"
    )
    if source.settings.late:
        show("Its old deadline is commented out. Set a new one under [late] in course.toml.\n")
    return 0
