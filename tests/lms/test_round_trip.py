"""From a download and an export to what is uploaded."""

import io
import json
import re
import zipfile

import pytest
from handins import FUNCTIONS, TEMPLATE, notebook, solver_of, work, write, write_zip, zipped
from test_gradebook import BRIGHTSPACE, CANVAS, MOODLE

from grader.errors import InputError
from grader.lms.download import read_class
from grader.lms.formats import Mark
from grader.lms.gradebook import read_gradebook
from grader.lms.times import iso_time
from grader.lms.uploads import write_uploads


@pytest.fixture
def lms(tmp_path):
    class Lms:
        gradebook = None

        def read(self, files, export=None, **options):
            if export:
                self.gradebook = read_gradebook(write(tmp_path, {"e": export}) / "e", None, "Mazes")
            path = write_zip(tmp_path / "a.zip", files)
            found = read_class(path, FUNCTIONS, None, gradebook=self.gradebook, **options)
            return {each.student: each for each in found}

        def upload(self, files, export=None, score=85):
            marks = [
                Mark(s.student, s.origin, score, 100) for s in self.read(files, export).values()
            ]
            for mark in marks:
                write(
                    tmp_path, {f"{mark.student}.html": "<p>Good", f"{mark.student}.txt": "Good\n("}
                )
            self.uploads = write_uploads(
                tmp_path, self.gradebook, marks, lambda *name: tmp_path / ".".join(name)
            )
            self.steps = "\n".join(self.uploads.steps)
            with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
                return {name: archive.read(name) for name in archive.namelist()}

        @property
        def graded(self):
            return re.findall(r",(48\d\d),.*,8.5", self.uploads.filled.content.decode())

    return Lms()


@pytest.mark.parametrize("export", [None, CANVAS], ids=["alone", "with-export"])
@pytest.mark.parametrize(
    ("entry", "feedback"),
    [
        ("tolvanemira_4821_903117_0048213.py", "tolvanemira_4821_903117"),
        ("tolvanemira_4821_903117_20481234_hw_3_1.py", "tolvanemira_4821_903117"),
        ("tolvanemira_LATE_4821_903117_1_2_a.py", "tolvanemira_4821_903117"),
        ("team_101_4821_903117_solver.py", "team101_4821_903117"),
        ("cs101_2027_4821_903117_solver.py", "cs1012027_4821_903117"),
        ("lab_1_2_b_LATE_4821_903117_solver.py", "lab12b_4821_903117"),
        ("7_4821_903117_solver.py", "student7_4821_903117"),
        ("anon_4821_903117_solver.py", "studentanon_4821_903117"),
    ],
)
def test_canvas_ids_are_told_from_other_numbers(lms, export, entry, feedback):
    assert list(lms.upload({entry: work()}, export)) == [f"{feedback}_feedback.py"]
    assert not export or lms.graded == ["4821"]


def test_the_roster_settles_a_group_whose_number_looks_like_an_id(lms):
    files = {"t_3001_4821_903117_hw.py": work(1, "import h"), "t_3001_4821_903118_h.py": ""}
    assert list(lms.read(files, CANVAS)["t_3001-4821"].files) == ["hw.py", "h.py"]
    lms.upload({"t_4822_4821_903117_hw.py": work()}, CANVAS)
    assert lms.graded == [] and "could be" in lms.uploads.filled.unmatched[0]
    assert "gradebook.csv" not in lms.steps


def test_a_canvas_quiz_is_graded_but_takes_no_feedback(lms):
    names = ("tolvane_mira24821", "lee_kim14822")
    files = {f"{name}_question_55012_903117_1_2_solver.py": work() for name in names}
    lms.upload(files, CANVAS.replace("Mira", "Mira2"))
    assert lms.graded == ["4821"] and lms.uploads.filled.off_roster == ("lee_kim-14822",)
    assert "No upload can carry" in lms.steps and "Re-Upload" not in lms.steps


def test_canvas_feedback_opens_as_the_kind_of_file_that_it_is_named_after(lms):
    script, book, archive, by_hand = lms.upload(
        {
            "LATE_anon_aB3xZ_901_a.pdf": "",
            "LATE_anon_aB3xZ_902_solver.py": work(),
            "b_102_903_hw.IPYNB": notebook(work()),
            "c_103_904_hw.zip": zipped({"solver.py": work()}),
            "d_104_905_hw.docx": "",
        }
    ).items()
    assert script[0] == "anon_aB3xZ_902_feedback.py" and b"# Good" in script[1]
    compile(script[1], "solver.py", "exec")
    assert "Good" in json.loads(book[1])["cells"][0]["source"]
    assert zipfile.ZipFile(io.BytesIO(archive[1])).read("feedback.html") == b"<p>Good"
    assert by_hand[0] == "d-104.html" and "feedback of d-104." in lms.steps


def test_canvass_own_late_policy_is_warned_of(lms):
    lms.upload({"a_4821_901_a.py": work()}, CANVAS)
    assert "twice" not in lms.steps
    lms.upload({"a_4821_901_a.py": work(), "b_LATE_4822_902_a.py": work()}, CANVAS)
    assert "grades of b-4822. So that nobody is penalised twice" in lms.steps


def test_moodle_takes_the_grades_first_and_may_skip_a_zero(lms):
    names = lms.upload({"Zoë Oda_30419_assignsubmission_file/a.py": work()}, MOODLE, score=0)
    assert list(names) == ["Zoë Oda_30419_assignsubmission_file_feedback.html"]
    assert re.search(r"(?s)First .*gradebook.csv.*Then .*feedback.zip.*hand: Zoë Oda", lms.steps)


def test_brightspace_feedback_goes_in_the_students_folder(lms):
    names = lms.upload({"58-90 - Mira Tolvane - févr. 3 2027 17 h 15 - a.py": work()}, BRIGHTSPACE)
    assert (list(names), lms.uploads.filled.written) == (["58-90 - Mira Tolvane/feedback.html"], 1)


@pytest.mark.parametrize(
    ("status", "is_flagged", "is_late", "time"),
    [
        ("Submitted for grading - Graded", False, False, "2027-02-03T17:15:00"),
        ("Draft (not submitted)", True, False, "2027-02-03T17:15:00"),
        ("Submitted for grading - 2 days 3 hours late", True, True, "2027-02-03T17:15:00"),
        ("Submitted for grading - Extension granted until: Friday", True, False, ""),
        ("Entwurf (nicht abgegeben)", True, False, "2027-02-03T17:15:00"),
        ("Abgegeben - 2 Tage zu spät", True, True, "2027-02-03T17:15:00"),
        ("Abgegeben - Verlängert bis: 5. Februar 2027 12:00", True, False, ""),
    ],
)
@pytest.mark.parametrize("first", ["Identifier", "ID"])
def test_moodles_worksheet_gives_the_time_and_status(lms, first, status, is_flagged, is_late, time):
    export = MOODLE.replace("Submitted", status).replace("Identifier", first)
    export = export.replace("Yes,-", 'Yes,"Wednesday, 3 February 2027, 5:15 PM"')
    (kim,) = lms.read({"Kim Lee_212_assignsubmission_file/a.py": work()}, export).values()
    assert [status in flag for flag in kim.flags] == [True] * is_flagged
    assert (kim.origin.late, kim.origin.submitted_at) == (is_late, time)
    assert kim.origin.aliases == ("kl@example.edu", "Kim Lee")


def test_a_group_that_moodle_repeats_for_each_member_is_one_team(lms):
    names = ("Team 7-Mira Tolvane_30417", "Team 7-Zoë Oda_30419", "Team 8-Kim Lee_212")
    students = lms.read({f"{name}_assignsubmission_file_/a.py": work() for name in names}, MOODLE)
    assert [each.origin.team for each in students.values()] == ["team 7", "team 7", "team 8"]


@pytest.mark.parametrize(
    ("when", "time"),
    [
        *[
            (when, "2027-02-03T17:15:00")
            for when in (
                *("Feb 3, 2027 515 PM", "03 February 2027 515\u202fPM", "février 3 2027 17 h 15"),
                *("3 de febrero de 2027 515 p. m.", "3. Februar 2027 1715", "03.02.2027 17.15"),
                *("2027年2月3日 下午 515", "2027년 2월 3일 오후 515", "2027-02-03 1715"),
            )
        ],
        ("3 août 2027 00 h 05", "2027-08-03T00:05:00"),
        ("Jul 3, 2027 1205 AM", "2027-07-03T00:05:00"),
        *[(when, "") for when in ("03-02-2027 1715", "3 Mart 2027 515 ÖS", "3 فبراير, 2027 515 م")],
    ],
)
def test_a_brightspace_time_is_read_or_left_empty(lms, when, time):
    files = {f"1-9 - Ann - {when} - a.py": work(1), f"2-9 - 004 - Bo - {when}/a.py": work(2)}
    students = lms.read(files)
    assert {name: each.origin.submitted_at for name, each in students.items()} == {
        "Ann-1": time,
        "004 - Bo-2": time,
    }
    assert [each.entry for each in students.values()] == ["a.py", "a.py"]


@pytest.mark.parametrize(
    "text",
    [
        "mardi 2 février 2027, 17:15",
        "Tuesday, February 2, 2027, 5:15 PM",
        "2027年02月2日 星期二 17:15",
    ],
)
def test_a_weekday_is_no_month(text):
    assert iso_time(text) == "2027-02-02T17:15:00"


@pytest.mark.parametrize(
    "entry", ["Maze_bo_attempt_2027-02-0{}-17-15-00_a.py", "1-9 - Bo - Feb {}, 2027 515 PM - a.py"]
)
def test_attempts_after_a_students_cut_off_are_left_out(lms, entry):
    files = {entry.format(day): work(day) for day in (3, 4, 9)}
    (latest,) = lms.read(files).values()
    assert solver_of(latest) == work(9)
    (in_time,) = lms.read(files, up_to={latest.student: latest.origin.attempts[1]}).values()
    assert (solver_of(in_time), in_time.origin.submitted_at) == (work(4), "2027-02-04T17:15:00")
    assert "2027-02-09" in in_time.choices[0]


@pytest.mark.parametrize("pattern", ["maze-1-{}/solver.py", "{}_hw3.py", "maze-{}-main/a.py"])
def test_what_every_name_has_is_not_part_of_the_username(lms, pattern):
    lms.upload({pattern.format(user): work() for user in ("mtolvane", "klee", "x-zoda")}, CANVAS)
    assert lms.graded == ["4821", "4822"] and len(lms.uploads.filled.unmatched) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Section 1/ann.py", "Section 1/bo/solver.py", "Section 2/cy.py"),
        ("A/ann/solver.py", "A/bo/hw3.py", "B/cy/solver.py"),
        ("all/smith/ann.py", "all/smith/bo.py", "all/jones/cy.py", "all/jones/di.py"),
        ("ann.py", "Lab 02/bo.py", "Lab 02/cy.py"),
    ],
)
def test_each_student_in_a_sections_folder_gets_a_row(lms, names):
    students = lms.read({name: work(n) for n, name in enumerate(names)})
    assert {name: solver_of(each) for name, each in students.items()} == {
        name: work(n) for n, name in enumerate(("ann", "bo", "cy", "di")[: len(names)])
    }


@pytest.mark.parametrize(
    "parts", [("walk.py", "flood.py"), ("v1/solver.py", "final/solver.py"), ("dfs.py", "bfs.py")]
)
def test_a_students_own_files_are_not_a_section(lms, parts):
    students = lms.read({f"{name}/{part}": work(part) for name in ("ann", "bo") for part in parts})
    assert list(students) == ["ann", "bo"]


def test_names_in_a_legacy_encoding_stay_apart(tmp_path):
    names = ["山田太郎", "能勢一郎", "能登花子"]  # the second byte of 能 is a backslash
    data = zipped({f"{n}xxxxxxx/a.py": work(n) for n in range(3)})
    for n, name in enumerate(names):
        data = data.replace(b"%dxxxxxxx" % n, name.encode("cp932"))
    path = write(tmp_path, {"a.zip": data}) / "a.zip"
    guessed = read_class(path, FUNCTIONS, None)
    assert {solver_of(each) for each in guessed} == {work(n) for n in range(3)}
    assert all("--encoding" in each.flags[0] for each in guessed)
    named = read_class(path, FUNCTIONS, None, encoding="cp932")
    assert [(each.student, each.flags) for each in named] == [(name, ()) for name in names]
    for bad in ("utf-16", "zlib", "nope"):
        with pytest.raises(InputError, match=f"--encoding {bad}"):
            read_class(path, FUNCTIONS, None, encoding=bad)


def test_a_template_beside_an_archive_of_the_same_name_is_not_a_zero(lms):
    students = lms.read({"ann.py": TEMPLATE, "ann.tar.gz": "x", "bo.py": work()})
    assert "ann.tar.gz is an archive" in students["ann"].problem
    assert students["ann"].found == {"ann.py": TEMPLATE, "ann.tar.gz": ""}


@pytest.mark.parametrize(
    "names",
    [
        ("ann.py", "steps.py"),
        ("M_ann_attempt_2027-02-04-17-15-00_a.py", "M_ann_attempt_2027-02-03-17-15-00_steps.py"),
    ],
)
def test_a_helper_that_came_apart_from_the_work_is_flagged(lms, names):
    solver, helper = names
    students = lms.read({solver: work(1, "import steps"), helper: "x = 1"})
    (flag,) = next(iter(students.values())).flags
    assert flag.startswith(f"{helper} is imported")
