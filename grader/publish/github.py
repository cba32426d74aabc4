"""The staff's GitHub workflow, which clones every student's repository and grades the class."""

from pathlib import Path

from grader.course.folder import Course
from grader.errors import InputError
from grader.sandbox.backend import Sandbox

from .parcel import Parcel, engine, stock, write_folder


def staff_workflow(course: Course) -> Parcel:
    """It carries the engine, since mazegrade is not on PyPI."""
    workflow = stock("github", python=course.settings.python)
    return workflow | engine(".github/mazegrade/", course, for_staff=True)


def bundle(sandbox: Sandbox, course: Course, out: Path, secret: str) -> str:
    if out.resolve() != course.root:
        raise InputError(
            f"The workflow belongs in the course: name {course.root} instead of {out}."
        )
    parcel = staff_workflow(course)
    theirs = [name for name in parcel if "/mazegrade/" not in name and (out / name).exists()]
    write_folder(out, {name: content for name, content in parcel.items() if name not in theirs})
    return "Commit .github/ to the course's private repository."
