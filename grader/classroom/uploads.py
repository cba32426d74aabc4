"""What goes back into the LMS: the gradebook, and the feedback in one zip."""

from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.cache import replacing, write_atomically
from grader.gradebook import Filled, Gradebook, Mark, feedback_name, fill

from .folder import ResultsFolder
from .row import Row

GRADEBOOK = "gradebook.csv"


def write_gradebook(results: ResultsFolder, gradebook: Gradebook, rows: Sequence[Row]) -> Filled:
    filled = fill(gradebook, [Mark(r.student, r.origin, r.final_score, r.max_score) for r in rows])
    write_atomically(results.path / GRADEBOOK, filled.content)
    return filled


def write_feedback_zip(results: ResultsFolder, rows: Sequence[Row], *, always: bool) -> None:
    """Where the LMS has no bulk upload, the files are named for their students."""
    path = results.path / "feedback.zip"
    pages = [
        (feedback_name(row.origin), results.feedback(row.student, "html"))
        for row in rows
        if row.score is not None
    ]
    if always or path.exists() or any(name for name, _ in pages):
        with replacing(path) as file, ZipFile(file, "w") as archive:
            for name, page in pages:
                archive.writestr(ZipInfo(name or page.name), page.read_bytes(), ZIP_DEFLATED, 1)
