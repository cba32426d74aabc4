"""An autograder zip for Gradescope. It is private, so it holds the whole course."""

from pathlib import Path

from grader.course.folder import Course, new_secret
from grader.errors import InputError
from grader.feedback.fingerprints import FINGERPRINTS, all_fingerprints
from grader.grading.prepare import load_bank
from grader.sandbox.backend import Sandbox

from .parcel import course_files, engine, stock, write_zip


def bundle(sandbox: Sandbox, course: Course, out: Path, secret: str) -> str:
    if out.suffix.lower() != ".zip":
        raise InputError(f"Gradescope takes a zip: name it {out}.zip.")
    secret = secret or new_secret()
    # With its hidden cases, so that a broken course fails now, and not on the first student.
    bank = load_bank(course, sandbox, secret)
    hints = all_fingerprints(course, bank, sandbox)  # too slow to take per student
    parcel = stock("gradescope", minor=course.settings.python_version[1])
    parcel |= course_files(course, "course/") | engine("", course, for_staff=True)
    write_zip(
        out, parcel | {f"course/{FINGERPRINTS}": hints, "secret": secret.encode()}, "gradescope"
    )
    return f"Upload it as the assignment's autograder, and set its points to {bank.points}."
