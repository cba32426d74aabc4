"""What goes back into the LMS: the gradebook, the feedback in one zip, and how to upload them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from msgspec import Struct

from grader.cache import replacing, write_atomically
from grader.lms import PLATFORMS
from grader.lms.formats import Feedback, Mark
from grader.lms.gradebook import Filled, Gradebook, fill
from grader.text import listed

GRADEBOOK, FEEDBACK_ZIP = "gradebook.csv", "feedback.zip"


class Uploads(Struct, frozen=True):
    filled: Filled | None
    steps: tuple[str, ...]  # sentences for staff, in the order to follow


def write_uploads(
    folder: Path,
    gradebook: Gradebook | None,
    marks: Sequence[Mark],
    feedback: Callable[[str, str], Path],
) -> Uploads:
    """`feedback` gives a student's feedback file with a suffix, "html" or "txt"."""
    filled = fill(gradebook, marks) if gradebook else None
    if filled:
        write_atomically(folder / GRADEBOOK, filled.content)
    scored = [mark for mark in marks if mark.score is not None]
    has_bulk_upload = any(PLATFORMS[mark.origin.platform].feedback_goes for mark in scored)
    by_hand = []
    if gradebook or has_bulk_upload or (folder / FEEDBACK_ZIP).exists():
        by_hand = _write_feedback(folder / FEEDBACK_ZIP, scored, feedback)
    to_upload = gradebook if filled and filled.written else None
    return Uploads(filled, tuple(_steps(folder, to_upload, scored, by_hand)))


def _write_feedback(
    path: Path, marks: Sequence[Mark], feedback: Callable[[str, str], Path]
) -> list[str]:
    """Gives the students whom the upload will not reach. Their files are simply named for them."""
    by_hand = []
    with replacing(path) as file, ZipFile(file, "w") as archive:
        for mark in marks:
            page, text = (feedback(mark.student, suffix) for suffix in ("html", "txt"))
            files = Feedback(page.read_bytes(), text.read_text("utf-8"))
            named = PLATFORMS[mark.origin.platform].feedback(mark.origin, files)
            if not named:
                by_hand.append(mark.student)
            name, content = named or (page.name, files.page)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 1)
    return by_hand


def _steps(
    folder: Path, gradebook: Gradebook | None, marks: Sequence[Mark], by_hand: list[str]
) -> Iterator[str]:
    """The grades always go first, since an LMS may take feedback for a newer grade."""
    unreached = set(by_hand)
    reached = dict.fromkeys(m.origin.platform for m in marks if m.student not in unreached)
    places = " and ".join(filter(None, (PLATFORMS[name].feedback_goes for name in reached)))
    if gradebook:
        platform = PLATFORMS[gradebook.sheet.platform]
        yield f"{'First upload' if places else 'Upload'} {folder / GRADEBOOK} {platform.grades_go}."
    if places:
        when = "Then" if gradebook else "Once the grades are in,"
        yield f"{when} upload {folder / FEEDBACK_ZIP} {places}."
    if by_hand:
        yield (
            f"No upload can carry the feedback of {listed(by_hand, 5)}. Send them their pages "
            f"from {folder / 'feedback'}."
        )
    if gradebook:
        yield from platform.cautions(marks)
