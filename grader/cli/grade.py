"""`mazegrade grade`."""

from argparse import Namespace
from functools import partial

from grader.cache import PACKAGE
from grader.classroom import reports
from grader.classroom.folder import ResultsFolder
from grader.classroom.grade_class import Outputs, grade_class
from grader.classroom.submissions import Job
from grader.errors import InputError
from grader.grading.prepare import open_sandbox
from grader.lms.gradebook import Gradebook, read_gradebook
from grader.lms.uploads import GRADEBOOK
from grader.text import count, one_line, points

from .console import note, progress, show
from .courses import find_full_course


def run(options: Namespace) -> int:
    course, out = find_full_course(options), options.out
    is_installed = course.root.is_relative_to(PACKAGE)  # in a venv beside the submissions, say
    if course.root.is_relative_to(options.submissions.resolve()) and not is_installed:
        raise InputError(
            f"The course {course.root} lies inside the submissions, so a student may have written "
            "it. Name your own with --course DIR, and keep it apart from the submissions."
        )
    if out.resolve() == options.submissions.resolve():
        raise InputError(f"{out} holds the submissions. Name another folder with --out.")
    gradebook = None
    if options.gradebook:
        if options.gradebook.resolve() == (out / GRADEBOOK).resolve():
            raise InputError(
                f"{options.gradebook} would be overwritten. Move your export out of {out}."
            )
        gradebook = read_gradebook(options.gradebook, options.column, course.settings.title)
    elif options.column:
        raise InputError("--column names a column of your gradebook: add --gradebook CSV.")
    job = Job(
        course=course,
        submissions=options.submissions,
        results=ResultsFolder(out),
        gradebook=gradebook,
        encoding=options.encoding,
        jobs=options.jobs,
        force=options.force,
    )
    with open_sandbox(
        options.sandbox, course, private=[options.submissions, out], for_many=True
    ) as sandbox:
        done = grade_class(job, sandbox, partial(progress, label="Grading"))
    show(reports.for_terminal(done.overview, options.format), options.format)
    _tell(done, gradebook, options)
    unchanged = len(done.overview.students) - done.regraded
    note(f"\nGraded {done.regraded:,} now, {unchanged:,} unchanged. Open {out / 'index.html'}")
    statuses = {grade.status for grade in done.overview.students}
    return 3 if "grader_error" in statuses else 2 if "needs_attention" in statuses else 0


def _tell(done: Outputs, gradebook: Gradebook | None, options: Namespace) -> None:
    out, most = options.out, reports.TERMINAL_ITEMS
    lines = reports.section(f"Scores that moved (all in {out / 'changes.txt'})", done.changes, most)
    if gradebook and (filled := done.uploads.filled):
        ours = done.overview.students[0].final_max_score
        scaled = f", scaled from {points(ours)}" if ours != gradebook.points else ""
        lines += [
            "",
            f"{out / GRADEBOOK} holds {count(filled.written, 'grade')} for "
            f"{one_line(gradebook.column.title)} (out of {points(gradebook.points)}{scaled}).",
        ]
        lines += reports.gradebook_notes(filled, most)
    elif (out / GRADEBOOK).exists():
        lines += ["", f"{out / GRADEBOOK} is from an earlier run. Add --gradebook to renew it."]
    lines += reports.section("To upload", done.uploads.steps)
    if options.format == "table" and lines:
        show("\n".join(lines) + "\n")
    elif lines:
        note("\n".join(lines))
    if any(not grade.lateness.is_cut_off for grade in done.overview.unsettled):
        note(
            f"\nTo settle a blank row, put the right files in {out / 'overrides' / 'STUDENT'} "
            "and run this again."
        )
