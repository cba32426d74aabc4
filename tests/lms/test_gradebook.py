import csv
import io

import pytest

from grader.errors import InputError
from grader.intake.submission import Origin
from grader.lms.formats import Mark
from grader.lms.gradebook import fill, read_gradebook

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55119),Maze 1 (55120),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,(read only)
"Tolvane, Mira",4821,0048213,mtolvane,A,5,,50
"Lee, Kim",4822,0048214,klee,A,4,7.00,60
"Lee, Kim",4823,0048215,klee2,A,3,EX,70
"=Oda(), Zoë",4824,0048216,zoda,A,2,N/A,80
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 30417","Mira Tolvane",mt@example.edu,Submitted,"Team 7",,10.00,Yes,-,-,Good
"Participant 212","Kim Lee",kl@example.edu,Submitted,"Team 8",,10.00,Yes,-,-,
"Participant 30419","Zoë Oda",zo@example.edu,Submitted,"Team 7",,10.00,Yes,-,-,
"Participant 30420","Al Bo",ab@example.edu,Submitted,,,10.00,No,-,-,
"""
GERMAN_MOODLE = """\
ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),\
Zuletzt geändert (Bewertung)
Teilnehmer/in30417,Mira Tolvane,,,"10,00",-,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 15 Score] |7",\
"Maze 1 [Total Pts: 10 Score] |771204"
"Tolvane","Mira","mtolvane","0048213","5","Needs Grading"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Maze 1 Points Grade <Numeric MaxPoints:10 Weight:5>,\
End-of-Line Indicator
#0048213,#mtolvane,Tolvane,Mira,,#
#0048214,#klee,Lee,Kim,,#
#0048215,#klee2,Lee,Kim,,#
"""


@pytest.fixture
def read(tmp_path):
    def reader(export, column=None, title="Mazes"):
        path = tmp_path / "export.csv"
        path.write_bytes(export.encode() if isinstance(export, str) else export)
        return read_gradebook(path, column, title)

    return reader


def mark(platform="", id="", name="x", score=85, student="someone", **more):
    return Mark(student, Origin(platform, id, name, **more), score, 100)


def lines(filled):
    return filled.content.decode().splitlines()


def rewritten(export, change=str, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(change, r) for r in csv.reader(io.StringIO(export)))
    return text.getvalue()


@pytest.mark.parametrize(
    ("export", "mira", "upload"),
    [
        (
            CANVAS,
            mark("canvas", "4821"),
            [
                "Student,ID,SIS User ID,SIS Login ID,Section,Maze 1 (55120)",
                "    Points Possible,,,,,10.00",
                '"Tolvane, Mira",4821,0048213,mtolvane,A,8.5',
            ],
        ),
        (
            MOODLE,
            mark("moodle", "30417", "Mira Tolvane"),
            ["Identifier,Grade,Last modified (grade)", "Participant 30417,8.5,-"],
        ),
        (
            GERMAN_MOODLE,
            mark("moodle", "30417", "Teilnehmerin"),
            ["ID,Bewertung,Zuletzt geändert (Bewertung)", 'Teilnehmer/in30417,"8,5",-'],
        ),
        (
            BLACKBOARD,
            mark("blackboard", "mtolvane"),
            [
                '"Last Name","First Name","Username","Maze 1 [Total Pts: 10 Score] |771204"',
                '"Tolvane","Mira","mtolvane","8.5"',
            ],
        ),
        (
            BRIGHTSPACE,
            mark("brightspace", "58213", "Mira Tolvane"),
            [
                "OrgDefinedId,Username,Maze 1 Points Grade <Numeric MaxPoints:10 Weight:5>,"
                "End-of-Line Indicator",
                "#0048213,#mtolvane,8.5,#",
            ],
        ),
    ],
    ids=["canvas", "moodle", "german", "blackboard", "brightspace"],
)
@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: "Spring grades\n\n" + text.replace("\n", "\r\n,,\r\n"),
        lambda text: rewritten(text, delimiter="|"),
        lambda text: rewritten(text, " {} ".format),
    ],
    ids=["clean", "titled", "pipes", "padded"],
)
def test_the_upload_holds_only_what_the_import_needs(read, export, mira, upload, saved):
    filled = fill(read(saved(export)), [mira])
    assert lines(filled) == upload
    assert (filled.changes, filled.unmatched, filled.written) == ((), (), 1)


@pytest.mark.parametrize(
    ("export", "separator", "encoding"),
    [(CANVAS, ";", "utf-8-sig"), (CANVAS, ",", "cp1252"), (BLACKBOARD, "\t", "utf-16")],
    ids=["bom", "ansi", "xls"],
)
def test_the_exports_separator_and_encoding_are_kept(read, export, separator, encoding):
    data = rewritten(export.replace("Mira", "Míra"), delimiter=separator).encode(encoding)
    content = fill(read(data), [mark(student="mtolvane")]).content
    row = list(csv.reader(content.decode(encoding).splitlines(), delimiter=separator))[-1]
    assert "Míra" in "".join(row) and row[-1] == "8.5"


@pytest.mark.parametrize("export", [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE], ids=range(4))
def test_columns_go_back_in_the_order_that_the_import_needs(read, export):
    clean = rewritten(export, delimiter=";")
    backwards = "\n".join(";".join(line.split(";")[::-1]) for line in clean.splitlines())
    marks = [mark(student="Mira Tolvane")]
    assert fill(read(backwards), marks) == fill(read(clean), marks)


def test_changes_excuses_absences_and_strangers_are_listed(read):
    filled = fill(read(CANVAS), [mark("canvas", id) for id in ("4822", "4823", "4824", "9")])
    assert [line.rsplit(",")[-1] for line in lines(filled)[2:]] == ["8.5", "EX"]
    assert filled.changes == ("Lee, Kim (4822): 7.00 becomes 8.5.",)
    assert filled.absent == ("Tolvane, Mira (4821)",)
    assert len(filled.kept) == 2
    assert filled.unmatched == ("someone is not on the roster. Enter that grade by hand.",)


def test_canvas_ids_saved_as_decimals_give_the_same_upload(read):
    clean, saved = (
        lines(fill(read(export), [mark("canvas", "4821")]))
        for export in (CANVAS, CANVAS.replace(",4821,", ",4821.0,"))
    )
    assert saved == clean and any(",4821," in line for line in saved)


def test_a_blank_score_never_blanks_a_grade(read):
    filled = fill(read(CANVAS), [mark("canvas", "4822", score=None)])
    assert (lines(filled)[2:], filled.kept) == ([], ("Lee, Kim (4822) has no score yet.",))


@pytest.mark.parametrize(("score", "grade"), [(0, "0"), (100, "10"), (70, "7"), (33.35, "3.34")])
def test_scores_are_scaled(read, score, grade):
    filled = fill(read(CANVAS), [mark("canvas", "4822", score=score)])
    assert lines(filled)[-1].endswith(f",{grade}")
    assert bool(filled.changes) == (grade != "7")


@pytest.mark.parametrize(
    "mira",
    [
        *(mark(student=s) for s in ("MTolvane", "4821", "0048213", "mira_tolvane", "tolvanemira")),
        mark("gradescope", "0048213", "M. T.", aliases=("0048213",)),
        mark("gradescope", "", "Mira Tolvane", aliases=("mt@example.edu",)),
        mark("canvas", "7", other_ids=("4821",)),
        mark("brightspace", "4822", "0048213 - Mira Tolvane"),
    ],
)
def test_a_student_is_matched_by_anything_exact_and_unique(read, mira):
    assert lines(fill(read(CANVAS), [mira]))[2:] == ['"Tolvane, Mira",4821,0048213,mtolvane,A,8.5']


@pytest.mark.parametrize(
    ("export", "marks", "cause"),
    [
        (BRIGHTSPACE, [mark("brightspace", "1", "Kim Lee")], "(0048214) or Lee, Kim (0048215)"),
        (BRIGHTSPACE, [mark("brightspace", n, "Mira Tolvane") for n in "12"], "each match"),
        (BRIGHTSPACE.replace(" Name", ""), [mark("brightspace", "1", "Kim Lee")], "without"),
        (CANVAS, [mark("canvas", "9", "tolvanemira")], "not on the roster"),
        (CANVAS, [mark("canvas", "4821", other_ids=("4822",))], "could be"),
        (CANVAS, [mark("moodle", "4821", "Al Bo")], "not on the roster"),
        (CANVAS, [mark("gradescope", "999", "Mira Tolvane", aliases=("999",))], "another number"),
        (MOODLE, [mark("moodle", "212", "Team 9")], "another name"),
        (MOODLE, [mark("moodle", "212", "Team Lee")], "another name"),
        (MOODLE.replace("Team 8", "Team: 7"), [mark("moodle", "5", "Team 7")], "or Team: 7"),
        (CANVAS, [mark("canvas", "aB3xZ", "")], "anonymous"),
    ],
    ids=range(11),
)
def test_a_doubtful_match_is_never_written(read, export, marks, cause):
    filled = fill(read(export), marks)
    assert filled.written == 0
    assert cause in filled.unmatched[0]


def test_a_moodle_group_goes_to_its_members_and_not_to_its_number(read):
    filled = fill(read(MOODLE), [mark("moodle", "212", "Team 7"), mark(student="ab@example.edu")])
    assert lines(filled)[1:] == ["Participant 30417,8.5,-", "Participant 30419,8.5,-"]
    assert filled.kept[0].startswith("Al Bo")


def test_a_name_is_never_a_formula(read):
    filled = fill(read(CANVAS.replace("N/A", "")), [mark("canvas", "4824")])
    assert lines(filled)[-1].startswith('"\'=Oda(), Zoë",4824,')


@pytest.mark.parametrize("column", ["Quiz 1 (55119)", "quiz 1", "55119"])
def test_a_column_is_named_by_heading_title_or_id(read, column):
    assert read(CANVAS, column).points == 5


@pytest.mark.parametrize(
    ("export", "options", "cause"),
    [
        (CANVAS.replace("Quiz 1", "Maze 2"), {}, r"--column:\n  Maze 2 \(55119\)\n  Maze 1"),
        (CANVAS.replace("Maze 1", "Maze essay"), {}, "--column"),
        (CANVAS.replace("Maze 1", "Python 1"), {"title": "Python mazes"}, "--column"),
        (CANVAS, {"title": "Maze 2"}, "--column"),
        (CANVAS, {"column": "Final Score"}, "no assignment is called"),
        (CANVAS.replace("10.00", "0"), {}, "cannot be scaled"),
        (CANVAS.replace('"Lee, Kim"', "Lee, Kim"), {}, "line 5 has 9 cells"),
        (CANVAS.splitlines()[0], {}, "no students"),
        (BLACKBOARD.replace("10 Score", "1,000 Score"), {}, "may be 1 or 1000"),
        (BLACKBOARD.replace("10 Score", "10 Percentage"), {}, "not shown as points"),
        (BRIGHTSPACE.replace("MaxPoints:10", ""), {}, "out of"),
        (MOODLE.replace("Maximum Grade", "Scale"), {}, "scale"),
        ("name,mark\nann,1\n", {}, "grading worksheet"),
        (b"PK\x03\x04\x00\xff", {}, "saved as CSV"),
    ],
    ids=range(14),
)
def test_a_bad_export_is_refused_with_its_name_and_the_cause(read, export, options, cause):
    with pytest.raises(InputError, match=rf"(?s)export\.csv.*{cause}"):
        read(export, **options)


def test_a_missing_export_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="none.csv cannot be read"):
        read_gradebook(tmp_path / "none.csv", None, "")


@pytest.mark.parametrize(
    ("group", "folder"),
    [
        ("Ada's Army", "Adas Army"),
        ("Lab 1: Team_2", "Lab 1 Team 2"),
        ("4/5", "45"),
        ("R&D <3", "Ramp;D lt;3"),
        ("R & D", "R  D"),
    ],
)
@pytest.mark.parametrize("language", ["Identifier", "ID"])
def test_a_moodle_group_is_known_by_its_folders_spelling(read, group, folder, language):
    export = MOODLE.replace("Team 8", group).replace("Team 7", "Lab 2 Team 1")
    filled = fill(read(export.replace("Identifier", language)), [mark("moodle", "5", folder)])
    assert lines(filled)[1:] == ["Participant 212,8.5,-"]


@pytest.mark.parametrize("workflow", [("", ""), ("评分工作流状态,", "未评分,")])
def test_a_worksheet_whose_headings_do_not_name_the_grade(read, workflow):
    export = (
        "标识符,姓名,状态,成绩,最高成绩,{}成绩可以修改,最后修改（学生）,最后修改（教师）,评语\n"
        "参与者7,李雷,已提交,3.00,10.00,{}是,-,-,\n"
    )
    filled = fill(read(export.format(*workflow)), [mark("moodle", "7", "李雷")])
    assert lines(filled) == ["标识符,成绩,最后修改（教师）", "参与者7,8.5,-"]


@pytest.mark.parametrize(
    ("export", "points", "grade"),
    [
        (MOODLE, "100.000", "85"),
        (MOODLE, "10,000", "8,5"),
        (CANVAS, "1,010.00", "858.5"),
        (CANVAS, "1.010,00", "858,5"),
        (CANVAS, "1\xa0010,00", "858,5"),
    ],
    ids=range(5),
)
def test_the_maximum_is_read_as_the_lms_writes_it(read, export, points, grade):
    filled = fill(read(export.replace("10.00", f'"{points}"')), [mark(student="Mira Tolvane")])
    assert grade in next(csv.reader(lines(filled)[-1:]))


@pytest.mark.parametrize(("old", "changes"), [("Needs Marking", 0), ("Needs Grading(4.00)", 1)])
def test_blackboards_words_for_no_grade_are_no_change(read, old, changes):
    filled = fill(read(BLACKBOARD.replace("Needs Grading", old)), [mark("blackboard", "mtolvane")])
    assert (filled.written, len(filled.changes)) == (1, changes)


def test_canvass_test_student_is_not_missed(read):
    assert len(fill(read(CANVAS + '"Student, Test",9,,9f2c,A,,,\n'), []).absent) == 4


@pytest.mark.parametrize(
    ("export", "origin", "grade"),
    [(MOODLE, ("moodle", "30417", "Mira Tolvane"), "10"), (CANVAS, ("canvas", "4821"), "10.5")],
)
def test_a_grade_above_the_maximum_is_listed_and_capped_for_moodle(read, export, origin, grade):
    filled = fill(read(export), [mark(*origin, score=105)])
    assert grade in lines(filled)[-1].split(",")
    assert "10.5 is above the maximum of 10" in filled.changes[0]
