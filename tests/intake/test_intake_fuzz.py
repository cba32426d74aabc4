import re
import unicodedata

import msgspec
import pytest
from handins import FUNCTIONS, notebook, solver_of, work, write_zip, zipped
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.intake.names import file_stem, fold
from grader.intake.notebook import read_notebook
from grader.intake.single import read_submission
from grader.lms.download import read_class

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def made_of(*pieces, max_size=8):
    parts = st.lists(st.sampled_from(pieces) | st.text(max_size=2), min_size=1, max_size=max_size)
    return parts.map("".join)


member_names = made_of(
    *("/", "\\", "..", ".", "C:", " ", "_", "a", "A", "solver", ".py", ".zip", ".ipynb", " (1)"),
    *("_LATE", "_4821_903117_", "_30417_assignsubmission_file", "submission_metadata.yml"),
    *("x_y_attempt_2027-02-03-17-15-41", ".txt", "58213-90442 - ", " - Feb 30, 2027 2599 PM"),
).filter(lambda name: name.partition("\0")[0])
people = st.text(st.characters(categories=("L", "M")), min_size=1, max_size=12)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "download.zip"


@quick
@given(st.lists(member_names, max_size=6))
@example(["\u200d.py", " .py", "a", "a/b"])
def test_no_member_name_harms_a_classmate(path, names):
    files = {**dict.fromkeys(names, work(0)), "good.py": work(1), "fine/solver.py": work(2)}
    submissions = read_class(write_zip(path, files), FUNCTIONS, None)
    students = {submission.student: submission for submission in submissions}
    assert (solver_of(students["good"]), solver_of(students["fine"])) == (work(1), work(2))
    assert len({fold(file_stem(student)) for student in students}) == len(submissions)
    for submission in submissions:
        assert bool(submission.problem) != (submission.entry in submission.files)
        assert msgspec.json.encode(submission)
        assert all(re.fullmatch(r"\w[^/\\:]*\.py", key) for key in submission.files)


@quick
@given(people, st.integers(100, 10**7), made_of("_", "7", "-", " ", "hw", max_size=4))
@example(name="A", number=100, file="\n")
@pytest.mark.parametrize(
    "pattern",
    [
        "{name}_{id}_903117_{file}",
        "{name}_{id}_assignsubmission_file_{file}",
        "Maze 1_{id}_attempt_2027-02-03-17-15-41_{file}",
        "{id}-90442 - {name} - Feb 3, 2027 515 PM - {file}",
    ],
)
def test_any_name_and_file_name_keep_their_id(path, pattern, name, number, file):
    file = "a" + re.sub(r"[/\\\0]", "", file) + ".py"
    write_zip(path, {pattern.format(name=name, id=number, file=file): work()})
    (submission,) = read_class(path, FUNCTIONS, None)
    assert (submission.origin.id, solver_of(submission)) == (str(number), work())


@quick
@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_gives_the_same_code_or_a_problem(path, damage):
    data = bytearray(zipped({"p/solver.py": work()}))
    for position, byte in damage:
        data[position % len(data)] = byte
    path.write_bytes(data)
    submission = read_submission(path, FUNCTIONS)
    assert submission.problem or solver_of(submission) == work()


@quick
@given(st.lists(made_of("%", "%%", "!", "\n", "\\", '"', "'''", "(", "#", "x", " "), max_size=3))
def test_no_cell_loses_the_one_before_it(cells):
    assert work().strip() in read_notebook(notebook(work(), *cells).encode(), "", 999).text


@quick
@given(made_of("con", "NUL", "COM1", ".", " ", "/", ":", "\n", "é" * 150, "\udc80"))
def test_a_stem_is_legal_everywhere_and_cannot_be_taken(name):
    stem = file_stem(name)
    assert re.fullmatch(r'[^<>:"/\\|?*\x00-\x1f]+', stem) and stem == stem.strip(". ")
    assert stem.split(".")[0].strip().upper() not in ("CON", "NUL", "COM1")
    assert len(stem.encode()) <= 240
    assert stem == name or file_stem(stem) != stem


@pytest.mark.parametrize(
    "name", ["ann", "Mira O'Tol-30417", "李雷", "किरण", "می\u200cنا", "a@b.edu"]
)
def test_an_ordinary_name_is_its_own_stem(name):
    assert file_stem(name) == unicodedata.normalize("NFC", name)
