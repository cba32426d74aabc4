"""Finds the course for a command, and says which it is."""

from argparse import Namespace

from grader.course.folder import Course
from grader.course.handout import Handout
from grader.course.locate import builtin_root, full_course, locate
from grader.errors import InputError
from grader.text import one_line

from .console import note


def find_course(options: Namespace) -> Course | Handout:
    course = locate(options.course)
    if not options.check_command:  # a handout's own check.py has only one course
        where = "built in" if course.root == builtin_root() else course.root
        note(f"Course: {one_line(course.settings.title)} ({where})")
    return course


def find_full_course(options: Namespace) -> Course:
    return full_course(find_course(options), options.command)


def find_secret(course: Course, options: Namespace) -> str:
    """Empty if there is none."""
    if not options.results:
        return course.secret
    from grader.classroom.folder import ResultsFolder

    return ResultsFolder(options.results).secret_for(course)


def hidden_secret(course: Course | Handout, options: Namespace) -> str:
    """Empty unless the hidden cases are asked for."""
    if not (options.hidden or (options.results and getattr(options, "case", None))):
        return ""
    if secret := find_secret(full_course(course, "--hidden"), options):
        return secret
    raise InputError(
        "Hidden cases need a secret. Set MAZEGRADE_SECRET, add one to course.toml, "
        "or name a results folder with --results DIR."
    )
