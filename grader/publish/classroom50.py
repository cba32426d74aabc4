"""An autograder folder for Classroom 50. It is served publicly, so it holds only a handout."""

from pathlib import Path

from grader.course.folder import Course
from grader.course.handout import FOLDER
from grader.errors import InputError
from grader.sandbox.backend import Sandbox

from .handout import handout_parcel
from .parcel import stock, write_folder


def bundle(sandbox: Sandbox, course: Course, out: Path, secret: str) -> str:
    for folder in course.exercises:
        if fractional := [group.name for group in folder.settings.groups if group.points % 1]:
            raise InputError(
                f"{folder.toml}: Classroom 50 takes only whole points, and the group "
                f"{fractional[0]} has a fraction. Round its `points`."
            )
    if (
        out.exists()
        and any(out.iterdir())
        and not (out / FOLDER).is_dir()
        or (out / "solver.py").exists()
    ):
        raise InputError(f"{out} holds other files, which would become public. Name a new folder.")
    handout, _ = handout_parcel(course, sandbox)
    needed = {name: content for name, content in handout.items() if name.startswith(f"{FOLDER}/")}
    write_folder(out, needed | stock("classroom50"))
    return "Commit it, with its .mazegrade folder, as CLASSROOM/autograders/ASSIGNMENT/."
