"""Deadlines and the staff's sheets, without running any student's code."""

import csv
import io
from datetime import datetime

import msgspec
import pytest
from support import write

from grader.classroom.deadline import Deadline
from grader.classroom.directory import Directory, name_order
from grader.classroom.sheets.entries import StaffSheets
from grader.course.marking import Late, Manual, check_names
from grader.errors import InputError
from grader.intake.submission import Origin

at = datetime.fromisoformat
LATE = Late(at("2027-02-03T23:59"), grace_minutes=15, per_day=0.1, max_days=3)
STYLE = [Manual("style", 10)]
STUDENTS = {
    "ada": Origin(),
    "007": Origin(),
    "=cmd": Origin(),
    "chen-wei": Origin(),
    "Mira O’Neil-4821": Origin(
        id="4821", name="Mira O’Neil", email="mo@example.edu", aliases=("0048213",)
    ),
    "Bo Lu-11": Origin(id="11", name="Bo Lu"),
    "Bo Lu-12": Origin(id="12", name="Bo Lu"),
    "Lab 1 Team 2-7": Origin(id="77", name="Lab 1 Team 2"),
}


def sheets(folder, manual=STYLE, late=LATE, **files):
    write(folder, {f"{name}.csv": text for name, text in files.items()})
    return StaffSheets(folder, Directory(STUDENTS), manual, late)


def entries(folder, **options):
    return sheets(folder, **options).entries(lambda name: name == "enrolled")


@pytest.mark.parametrize(
    ("time", "days", "penalty", "is_cut_off"),
    [
        ("2027-01-01T00:00", 0, 0, False),
        ("2027-02-04T00:14:00", 0, 0, False),
        ("2027-02-04T00:14:01", 1, 0.1, False),
        ("2027-02-05T00:14:00", 1, 0.1, False),
        ("2027-02-05T00:15", 2, 0.2, False),
        ("2027-02-07T00:14", 3, 0.3, False),
        ("2027-02-07T00:15", 4, 0, True),
    ],
)
def test_each_day_begun_after_the_grace_costs_its_share(time, days, penalty, is_cut_off):
    lateness = Deadline(LATE, {}).lateness("ada", Origin(submitted_at=time))
    assert (lateness.days, lateness.penalty, lateness.is_cut_off) == (days, penalty, is_cut_off)


@pytest.mark.parametrize(
    ("due", "extension", "time", "days", "doubt"),
    [
        ("2027-02-03T23:59-08:00", None, "2027-02-04T07:00Z", 0, ""),
        ("2027-02-03T23:59-08:00", None, "2027-02-04T08:00Z", 1, ""),
        ("2027-02-03T23:59-08:00", None, "2027-02-04T00:30", 1, ""),
        ("2027-02-03T23:59-08:00", "2027-02-05T12:00", "2027-02-05T19:00Z", 0, ""),
        ("2027-02-03T23:59", "2027-02-05T12:00", "2027-02-05T13:00", 1, ""),
        ("2027-02-03T23:59", None, "2027-02-03T23:00-08:00", 0, ""),
        ("2027-02-03T23:59", None, "2027-02-02T12:00Z", 0, ""),
        ("2027-02-03T23:59", None, "2027-02-04T03:00Z", 0, "no_zone"),
        ("2027-02-03T23:59", None, "", 0, "no_time"),
    ],
)
def test_a_time_zone_is_never_guessed(due, extension, time, days, doubt):
    deadline = Deadline(Late(at(due), per_day=0.1), {"ada": at(extension)} if extension else {})
    lateness = deadline.lateness("ada", Origin(submitted_at=time))
    assert (lateness.days, lateness.doubt) == (days, doubt)


def test_a_late_mark_with_no_time_takes_nothing_off():
    marked, unmarked = (
        Deadline(LATE, {}).lateness("ada", Origin(late=late, marks_late=True))
        for late in (True, False)
    )
    assert (marked.is_late, marked.penalty, marked.doubt) == (True, 0, "no_time")
    assert (unmarked.is_late, unmarked.doubt) == (False, "")


def test_a_penalty_never_exceeds_the_points_earned():
    deadline = Deadline(Late(LATE.due, per_day=0.4), {})
    assert deadline.lateness("ada", Origin(submitted_at="2027-03-01T00:00")).penalty == 1


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        (" ADA ", "ada"),
        ("7", "007"),
        ("'=cmd", "=cmd"),
        *(
            (name, "Mira O’Neil-4821")
            for name in ("4821", "4821.0", "48213", "#0048213", "o'neil, mira", "MO@example.edu")
        ),
        ("12", "Bo Lu-12"),
    ],
)
def test_any_name_or_id_will_do(typed, student):
    students = {name: origin for name, origin in STUDENTS.items() if "Team" not in name}
    assert Directory(students).student(typed) == student


@pytest.mark.parametrize(
    "text",
    [
        'student,style,comment\nada,7.5,"Good, tidy"\n007,,\n',
        "\ufeffWeek 3\r\n\r\nComment;STUDENT;Style \r\nGood, tidy;Ada;7,5\r\n;;\r\n",
        "007\t\t\nada\t7.5\tGood, tidy\nstudent\tstyle\tcomment\n",
        "gone,,\n" * 30 + 'ada,7.5,\nstudent,style,comment,marker\nADA,7.5,"Good, tidy",Kim\n',
    ],
)
def test_marks_survive_a_spreadsheet_and_sorting(tmp_path, text):
    found = entries(tmp_path, marks=text)
    assert list(found) == ["ada"]
    assert (found["ada"].marks, found["ada"].comments) == ({"style": 7.5}, ["Good, tidy"])


def test_adjustments_that_were_sorted_above_the_header_count(tmp_path):
    found = entries(
        tmp_path, adjustments="ada,-10,late\nchen-wei,+5,\nstudent,points,reason\nada,1,2"
    )
    points = {student: [each.points for each in found[student].adjustments] for student in found}
    assert points == {"ada": [-10, 1], "chen-wei": [5]}


@pytest.mark.parametrize(
    ("typed", "due"),
    [
        ("2027-02-05T17:00", "2027-02-05T17:00"),
        ("2027-02-05 17:00:00+01:00", "2027-02-05T17:00+01:00"),
        ("2027-02-05", "2027-02-05T23:59"),
        ("2027/2/5 17:00", "2027-02-05T17:00"),
        ("05.02.2027 17:00", "2027-02-05T17:00"),
        ("5.2.2027 17.00", "2027-02-05T17:00"),
        ("2/13/2027 5:00 PM", "2027-02-13T17:00"),
        ("2/13/27 12:30 AM", "2027-02-13T00:30"),
        ("13-02-2027 17:00", "2027-02-13T17:00"),
        ("5-Feb-27", "2027-02-05T23:59"),
        ("5 Feb 2027 17:00:00", "2027-02-05T17:00"),
        ("February 5, 2027", "2027-02-05T23:59"),
        ("2027-02-05 오후 5:00", "2027-02-05T17:00"),
        ("2/5/2027 17:00\n007;2/13/2027", "2027-02-05T17:00"),
        ("05/02/2027 17:00\n007;13/02/2027", "2027-02-05T17:00"),
        ("2/5/2027 17:00\nenrolled;2/13/2027", "2027-02-05T17:00"),
    ],
)
def test_a_date_survives_a_spreadsheet_in_any_locale(tmp_path, typed, due):
    assert entries(tmp_path, extensions=f"student;due\nada;{typed}")["ada"].due == at(due)


@pytest.mark.parametrize(
    ("sheet", "text", "words"),
    [
        (
            "adjustments",
            "student,points\nadda,1",
            "line 2: no submission is from 'adda'. Did you mean 'ada'?",
        ),
        ("adjustments", "adda,1\nstudent,points", "line 1: no submission is from 'adda'"),
        ("adjustments", "ada\nstudent,points", "line 1: '' is not points"),
        ("adjustments", "ada,1,5\nstudent,points", "line 1 has more cells"),
        ("adjustments", "student,points\nada,ten", "line 2: 'ten' is not points"),
        ("adjustments", "student,points,reason\nada,1,5,x", "line 2 has 4 cells"),
        ("adjustments", "student,points,reason\nada,1,5", "2.5 for 2,5"),
        ("adjustments", "student,points\nBo Lu,1", "could be Bo Lu-11, Bo Lu-12"),
        ("adjustments", "student,points\nchen,1", "no submission is from 'chen'"),
        ("adjustments", "student,points\nLab 2 Team 1,1", "no submission"),
        ("adjustments", "student,points\n4.82E+11,1", "rounded the id"),
        ("adjustments", "student,points\n,1", "no submission is from ''"),
        ("adjustments", "ada,1", "no header"),
        ("adjustments", 'student,points,reason\nada,1,"x\n007,2,y', "stray quote"),
        ("adjustments", "student,points\nZoë,1".encode("cp1252"), "CSV UTF-8"),
        ("marks", 'student,style,comment\n"ada,8,Good; tidy"', "no submission is from 'ada,8,"),
        ("marks", "student,style\nada,11", "from 0 to 10"),
        ("marks", "student,style\nada,-1", "from 0 to 10"),
        ("marks", "student,style\nada,1\nAda,2", "line 3: an earlier line"),
        ("marks", "student,stile,comment\nada,5,", "'stile'"),
        ("marks", "student,style,comments\nada,5,Good", "'comments'"),
        ("marks", "student,style,comment,tests\nada,5,,3", "'tests'"),
        ("marks", "student,style,Style\nada,5,6", "two columns"),
        ("marks", "student,style\nenrolled,5", "no submission"),
        ("extensions", "student,due\nada,2/5/2027", "5 February 2027 or 2 May 2027"),
        ("extensions", "student,due\nada,Friday", "Write it like 2027-02-03T23:59"),
        ("extensions", "student,due\nada,2027-02-30", "not a date"),
        ("extensions", "student,due\nada,2072-02-05", "over a year"),
        ("extensions", "student,due\nada,2027-02-05\nada,2027-02-06", "line 3: an earlier line"),
        ("extensions", "student,due\nadda,2027-02-05", "Did you mean 'ada'?"),
    ],
)
def test_a_row_that_cannot_be_applied_is_refused(tmp_path, sheet, text, words):
    with pytest.raises(InputError) as refusal:
        entries(tmp_path, **{sheet: text})
    assert f"{sheet}.csv" in str(refusal.value) and words in str(refusal.value)


def test_an_extension_needs_a_deadline(tmp_path):
    with pytest.raises(InputError, match=r"Add \[late\]"):
        entries(tmp_path, late=None, extensions="student,due\nada,2027-02-05")


def test_marks_gain_rows_and_columns_and_lose_nothing(tmp_path):
    typed = '\ufeffWeek 3\r\n"Two\r\nlines";4821;7,50\r\ncomment;student;style\r\n; ADA'
    sheets(tmp_path, marks=typed).make_ready(list(STUDENTS))
    grown = (tmp_path / "marks.csv").read_bytes().decode()
    assert grown.startswith(typed + "\r\n;007;\r\n;'=cmd;\r\n") and "Mira" not in grown
    sheets(tmp_path).make_ready(list(STUDENTS))
    assert (tmp_path / "marks.csv").read_bytes().decode() == grown
    both = [*STYLE, Manual("tests", 5)]
    sheets(tmp_path, both).make_ready(list(STUDENTS))
    assert (tmp_path / "marks.csv").read_bytes().decode() == grown.replace("style", "style;tests")
    mira = entries(tmp_path, manual=both)["Mira O’Neil-4821"]
    assert (mira.marks, mira.comments) == ({"style": 7.5}, ["Two\nlines"])


def test_new_sheets_have_their_headers(tmp_path):
    sheets(tmp_path).make_ready(["ada"])
    rows = {
        p.name: [*csv.reader(io.StringIO(p.read_text("utf-8-sig")))] for p in tmp_path.iterdir()
    }
    assert rows == {
        "marks.csv": [["student", "style", "comment"], ["ada", "", ""]],
        "extensions.csv": [["student", "due"]],
        "adjustments.csv": [["student", "points", "reason"]],
    }


def test_names_sort_as_people_expect():
    names = ["ada", "Đặng", "Émile", "eva", "Łukasz", "Mo", "s2", "s10", "Søren", "Zoe", "李"]
    assert sorted(sorted(names), key=name_order) == names


def test_settings_that_would_give_wrong_marks_are_refused():
    for shape, table in [
        (Late, {"due": LATE.due, "per_day": 10}),
        (Late, {"due": LATE.due, "per_day": float("nan")}),
        (Late, {"due": LATE.due, "grace_minutes": float("inf")}),
        (Manual, {"name": "style, tests", "points": 5}),
    ]:
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(table, shape)
    for name in ("Style", "comment", "student"):
        with pytest.raises(ValueError, match="already has a column"):
            check_names([*STYLE, Manual(name, 1)])
