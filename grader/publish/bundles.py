"""What each platform needs to grade with a course. Each function returns what to do next."""

from pathlib import Path

from grader.course.folder import Course, new_secret
from grader.course.handout import FOLDER
from grader.errors import InputError
from grader.feedback.fingerprints import FINGERPRINTS, all_fingerprints
from grader.grading.prepare import load_bank
from grader.sandbox.backend import Sandbox

from .handout import handout_files
from .packing import (
    Files,
    course_files,
    engine,
    from_templates,
    refuse_inside,
    write_folder,
    write_zip,
)


def gradescope(sandbox: Sandbox, course: Course, out: Path, secret: str) -> str:
    """An autograder zip for Gradescope. It is private, so it holds the whole course."""
    refuse_inside(course, out)
    if out.suffix.lower() != ".zip":
        raise InputError(f"Gradescope takes a zip: name it {out}.zip.")
    secret = secret or new_secret()
    # With its hidden cases, so that a broken course fails now, and not on the first student.
    bank = load_bank(course, sandbox, secret)
    hints = all_fingerprints(course, bank, sandbox)  # too slow to take per student
    files = from_templates("gradescope", minor=course.settings.python_version[1])
    files |= course_files(course, "course/") | engine("", course, for_staff=True)
    write_zip(
        out, files | {f"course/{FINGERPRINTS}": hints, "secret": secret.encode()}, "gradescope"
    )
    return f"Upload it as the assignment's autograder, and set its points to {bank.points}."


def classroom50(sandbox: Sandbox, course: Course, out: Path, secret: str) -> str:
    """An autograder folder for Classroom 50. It is served publicly, so it holds only a handout."""
    refuse_inside(course, out)
    for folder in course.exercises:
        if fractional := [group.name for group in folder.settings.groups if group.points % 1]:
            raise InputError(
                f"{folder.toml}: Classroom 50 takes only whole points, and the group "
                f"{fractional[0]} has a fraction. Round its `points`."
            )
    is_in_use = out.exists() and any(out.iterdir()) and not (out / FOLDER).is_dir()
    if is_in_use or (out / "solver.py").exists():
        raise InputError(f"{out} holds other files, which would become public. Name a new folder.")
    handout, _ = handout_files(course, sandbox)
    needed = {name: content for name, content in handout.items() if name.startswith(f"{FOLDER}/")}
    write_folder(out, needed | from_templates("classroom50"))
    return "Commit it, with its .mazegrade folder, as CLASSROOM/autograders/ASSIGNMENT/."


def staff_workflow(course: Course) -> Files:
    """It carries the engine, since mazegrade is not on PyPI."""
    workflow = from_templates("github", python=course.settings.python)
    return workflow | engine(".github/mazegrade/", course, for_staff=True)


def github(sandbox: Sandbox, course: Course, out: Path, secret: str) -> str:
    """The staff's GitHub workflow, which clones every student's repository and grades the class."""
    if out.resolve() != course.root:
        raise InputError(
            f"The workflow belongs in the course: name {course.root} instead of {out}."
        )
    files = staff_workflow(course)
    theirs = [name for name in files if "/mazegrade/" not in name and (out / name).exists()]
    write_folder(out, {name: content for name, content in files.items() if name not in theirs})
    return "Commit .github/ to the course's private repository."


BUNDLES = {"gradescope": gradescope, "classroom50": classroom50, "github": github}
