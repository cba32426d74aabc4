import csv
import html
import json
import shutil
import signal
import subprocess
import zipfile
from statistics import fmean

import pytest
from filelock import FileLock
from support import (
    COMMAND,
    REFERENCE,
    ROOT,
    edit,
    feedback,
    grade,
    grades,
    mazegrade,
    needs_linux,
    scores,
    small_course,
    wait_for,
    with_body,
    write,
)

from grader.classroom.folder import ResultsFolder
from grader.classroom.submissions import Job, refuse_another_course
from grader.course.folder import Course
from grader.errors import InputError
from grader.intake.submission import Submission

HALF = with_body("dfs_path", "return None")
MARKING = """
[late]
due = 2027-02-03T23:59:00
per_day = 0.1
max_days = 3

[[manual]]
name = "style"
points = 6
"""
REPORTS = ("grades.csv", "report.txt", "report.json", "index.html")


class Classroom:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "results"
        self.course = small_course(folder / "course")
        self.arguments = ["grade", folder / "class", "--out", self.out, "--course", self.course]
        self.hand_in({"ada.py": REFERENCE, "bo.py": HALF})

    def hand_in(self, files):
        write(self.folder / "class", files)

    def grade(self, *arguments, **options):
        done = mazegrade(*self.arguments, *arguments, **options)
        return " ".join((done.stdout + done.stderr).split())

    def scores(self, column="score"):
        return {student: row[column] for student, row in grades(self.out).items()}

    def reports(self):
        return {name: (self.out / name).read_bytes() for name in REPORTS}


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_the_example_class(example_results):
    out, printed = example_results
    rows = grades(out)
    marks = {student: float(row["score"]) for student, row in rows.items()}
    assert marks == scores(feedback(out))
    assert sorted(marks.values()).count(100) == 3 and min(marks.values()) == 0
    assert ",".join(rows["ada"]).startswith(
        "student,score,max_score,dfs-path,bfs-steps,shortest-path,status,"
    )
    assert {name for name, row in rows.items() if row["flags"]} == {"ada", "ivo"}
    assert max(map(len, printed.splitlines())) <= 80
    assert f"Mean {fmean(marks.values()):.3g}," in printed and "negative-index" in printed
    report = json.loads((out / "report.json").read_bytes())
    failed = sum("bfs-steps/open-edges" in each["failed_groups"] for each in report["students"])
    assert report["pass_rates"]["bfs-steps"]["open-edges"] == (10 - failed) / 10 < 1
    assert sum(report["histogram"]) == 10 and len(list((out / "feedback").iterdir())) == 30


def test_a_hang_costs_no_other_student(room):
    room.hand_in({"bo.py": with_body("dfs_path", "while True: pass"), "cy.py": REFERENCE})
    assert "ada: same code as cy; same code as the course's reference/solver.py" in room.grade()
    assert room.scores() == {"ada": "14", "bo": "7", "cy": "14"}


def test_a_rerun_grades_only_what_changed_and_says_why(room):
    room.grade()
    first = room.reports()
    assert "Graded 0 now, 2 unchanged" in room.grade() and room.reports() == first
    room.hand_in({"bo.py": REFERENCE})
    text = room.grade()
    assert "Graded 1 now" in text and "bo: 7 -> 14 (the submission changed)" in text
    edit(room.course / "exercises/dfs-path/exercise.toml", "points = 7", "points = 8")
    assert "ada: 14 -> 15 (the course changed)" in room.grade()
    (room.folder / "class/bo.py").unlink()
    assert (
        "bo: was 15, no longer" in room.grade() and (room.out / "removed/sources/bo/bo.py").exists()
    )


def test_a_rerun_repairs_whatever_is_damaged(room):
    room.grade()
    files = [*room.out.glob("*/ada.*"), *room.out.glob("*/bo.*"), room.out / "sources/ada/ada.py"]
    files.append(room.out / "records/.cache")
    whole = {path: path.read_bytes() for path in files}
    for path in files:
        if path != room.out / "records/ada.json":
            path.write_bytes(whole[path].replace(b"14", b"41")[:-1])
    (room.out / "feedback/ada.txt").unlink()
    assert "Graded 1 now" in room.grade()  # bo, whose record was damaged too
    assert len(whole) == 12 and {path: path.read_bytes() for path in files} == whole


@needs_linux
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL", "full disk"])
def test_an_interrupted_run_is_finished_by_the_same_command(room, how, monkeypatch):
    monkeypatch.setenv("MAZEGRADE_SECRET", "fixed")
    room.hand_in({f"s{n:02}.py": with_body("dfs_path", "sum(range(10**5))") for n in range(16)})
    room.grade()
    whole = room.reports()
    a_record = max(path.stat().st_size for path in room.out.glob("records/*"))
    shutil.rmtree(room.out)
    if how == "full disk":
        import resource

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (a_record, a_record))

        done = subprocess.run([*COMMAND, *room.arguments], preexec_fn=limit, capture_output=True)
        assert done.returncode == 3 and b"File too large" in done.stderr
    else:
        with subprocess.Popen([*COMMAND, *room.arguments], stderr=subprocess.DEVNULL) as grader:
            wait_for(lambda: any(room.out.glob("records/*.json")))
            grader.send_signal(getattr(signal, how))
        assert grader.returncode in (130, -9)
    assert " 0 unchanged" not in room.grade()
    assert room.reports() == whole and not any(room.out.rglob("*.partial"))


def test_two_runs_do_not_share_a_folder(room):
    room.out.mkdir()
    with FileLock(room.out / ".lock"):
        assert "Another run" in room.grade(expect=2)
    assert not (room.out / "marks.csv").exists()
    assert "Graded 2 now" in room.grade()


def test_a_folder_that_is_not_ours_is_left_alone(room):
    write(room.out, {"grades.csv": "mine"})
    assert "did not write" in room.grade(expect=2)
    assert [path.read_text() for path in room.out.iterdir()] == ["mine"]


def test_another_course_or_secret_is_refused_unless_forced(room):
    room.grade(MAZEGRADE_SECRET="one")
    assert "another secret" in room.grade(expect=2, MAZEGRADE_SECRET="two")
    assert "another secret" in room.grade(expect=2)
    assert "Graded 2 now" in room.grade("--force")
    edit(room.course / "exercises/course.toml", 'id = "mazegrade"', 'id = "other"')
    assert "another course" in room.grade(expect=2)


def test_a_submission_never_chooses_its_course(room):
    inside = small_course(room.folder / "class/mallory")
    out = ("--out", room.out)
    assert "inside the submissions" in mazegrade("grade", "..", *out, cwd=inside, expect=2).stderr
    handout = room.folder / "handout"
    mazegrade("handout", handout)
    for command in (
        ("grade", room.folder / "class", *out),
        ("bundle", "gradescope", room.folder / "x.zip"),
    ):
        assert "is a handout" in mazegrade(*command, cwd=handout, expect=2).stderr


def test_work_from_another_courses_handout_is_not_given_zero(room):
    foreign = "def solve(): pass\n# mazegrade course: last-year\n"
    room.hand_in({"cy.py": foreign})
    assert "cy: It scores 0, but" in room.grade(expect=2) and room.scores()["cy"] == ""
    room.hand_in({"dee.py": foreign, "ed.py": foreign})
    assert "another course (last-year, not mazegrade)" in room.grade(expect=2)
    room.grade("--force")
    assert room.scores()["cy"] == "0"


def test_staff_settle_a_row_with_an_override(room):
    room.hand_in({"cy/one.py": REFERENCE, "cy/two.py": HALF, "=cmd.py": HALF})
    assert "Needs attention: cy:" in room.grade(expect=2)
    assert room.scores("status")["cy"] == "needs_attention" and room.scores()["cy"] == ""
    write(room.out / "overrides", {"cy/solver.py": REFERENCE, "by email/Solver (1).py": HALF})
    room.grade()
    assert room.scores() == {"'=cmd": "7", "ada": "14", "bo": "7", "by email": "7", "cy": "14"}


def test_the_final_mark_is_the_same_everywhere_and_follows_the_sheets(room):
    with (room.course / "exercises/course.toml").open("a") as toml:
        toml.write(MARKING)
    shutil.rmtree(room.folder / "class")
    attempts = [
        ("ada", "03-12-00", REFERENCE),
        ("bo", "04-12-00", HALF),
        ("bo", "09-12-00", REFERENCE),
        ("cy", "09-12-00", REFERENCE),
    ]
    room.hand_in(
        {f"Maze_{who}_attempt_2027-02-{at}-00_solver.py": code for who, at, code in attempts}
    )
    roster = "".join(f"{name},{name},{name},\n" for name in ("ada", "bo", "cy", "dee"))
    write(
        room.folder,
        {"export.csv": f"Last Name,First Name,Username,Maze [Total Pts: 20 Score] |7\n{roster}"},
    )
    room.arguments += ["--gradebook", room.folder / "export.csv"]

    def uploaded():
        rows = csv.reader((room.out / "gradebook.csv").read_text("utf-8-sig").splitlines()[1:])
        return {row[-2]: row[-1] for row in rows}

    text = room.grade(expect=2)
    assert "cy: It was handed in 6 days after the deadline" in text and "not final marks" in text
    assert room.scores() == {"ada": "14", "bo": "7", "cy": ""}
    assert {*room.scores("final_score").values()} == {""} and uploaded() == {}

    marks = "student;style;comment\nada;6;\nbo;3;Tidy <b>code</b>\x1b\ncy;5;\n"
    write(
        room.out,
        {"marks.csv": marks, "adjustments.csv": "bo,2,appeal\nada,-30,x\nstudent,points,reason"},
    )
    text = room.grade(expect=2)
    assert "Graded 0 now" in text and "Final marks. Mean 5.5," in text
    assert room.scores("final_score") == {"ada": "0", "bo": "11", "cy": ""}  # (7 + 3) x 0.9 + 2
    assert uploaded() == {"ada": "0", "bo": "11"} and room.scores("style")["bo"] == "3"
    for name in ("feedback/bo.txt", "feedback/bo.html", "students/bo.html"):
        shown = html.unescape((room.out / name).read_text("utf-8"))
        assert all(part in shown for part in ("11/20", "1 day after", "appeal", "Tidy <b>code"))
        assert "\x1b" not in shown
    assert feedback(room.out)["bo"]["final"]["late"] == 1

    edit(room.course / "exercises/course.toml", "02-03T23", "02-04T23")
    edit(room.course / "exercises/course.toml", "points = 6", "points = 26")
    text = room.grade(expect=2)
    assert "bo: 11 -> 12 (the late penalty changed)" in text and uploaded()["bo"] == "6"
    assert "Graded 1 now" in text  # cy, only for the new reason: no code is run

    write(room.out, {"extensions.csv": "student,due\nbo,2027-02-08\ncy,2027-02-09\ndee,2027-02-20"})
    room.grade()
    assert room.scores("final_score") == {"ada": "0", "bo": "17.3", "cy": "19"}
    assert (room.out / "marks.csv").read_text() == marks


def test_a_penalty_outlasts_the_gradebook_that_gave_its_time(room):
    with (room.course / "exercises/course.toml").open("a") as toml:
        toml.write(MARKING)
    shutil.rmtree(room.folder / "class")
    room.hand_in({"Ada Oak_31_assignsubmission_file/solver.py": REFERENCE})
    worksheet = (
        "Identifier,Full name,Email address,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n"
        'Participant 31,Ada Oak,ada@example.edu,,20.00,"Friday, 5 February 2027, 5:15 PM",-\n'
    )
    write(
        room.folder,
        {"export.csv": worksheet, "results/marks.csv": "student,style\nada@example.edu,6"},
    )
    for arguments in (["--gradebook", room.folder / "export.csv"], []):
        text = room.grade(*arguments)
        assert room.scores("final_score") == {"Ada Oak-31": "16"}
    assert "Graded 0 now" in text
    assert ResultsFolder(room.out).record_of("ada@example.edu").grade.student == "Ada Oak-31"


def test_a_class_is_refused_if_none_of_it_names_a_function_of_the_course(room):
    job = Job(Course(room.course), room.folder, None, None, None, None, force=False)
    programs = [Submission(f"s{n}", {"solver.py": "print(input())"}) for n in range(5)]
    refuse_another_course(programs, (), job)  # a course of programs has no functions to name
    with pytest.raises(InputError, match="none has dfs_path"):
        refuse_another_course(programs, ["dfs_path"], job)


def test_a_bad_row_stops_the_run_before_anything_is_written(room):
    write(room.out, {"adjustments.csv": "student,points\nadda,1", "~$marks.csv": ""})
    assert "adjustments.csv line 2: no submission is from 'adda'" in room.grade(expect=2)
    assert len(list(room.out.iterdir())) == 2


def test_a_folder_of_the_first_format_opens_whole(tmp_path):
    stored = shutil.copytree(ROOT / "tests/data/format-1", tmp_path / "stored")
    out, adjustments = stored / "results", (stored / "results/adjustments.csv").read_bytes()
    assert ResultsFolder(out).record_of("BO").grade.score == 0
    done = mazegrade("grade", "../class", "--out", out, cwd=stored / "course")
    assert "moved" not in done.stdout and grades(out)["bo"]["final_score"] == "2"
    assert "appeal" in (out / "feedback/bo.txt").read_text("utf-8")
    assert (out / "adjustments.csv").read_bytes() == adjustments
    assert [path.name for path in (out / "sources").rglob("*")] == ["bo", "bo.py"]


def test_what_staff_should_look_at_is_flagged(room):
    room.hand_in(
        {"cy.py": REFERENCE.replace("while stack:", "while stack"), "dee/notes.pdf": "%PDF"}
    )
    write(room.out, {"adjustments.csv": "student,points\ndee,5"})
    text = room.grade(expect=2)
    assert "cy: part of it is not valid Python" in text
    assert "dee: its adjustment is not applied" in text


def test_staff_can_replay_a_hidden_case(room):
    cases = json.loads(mazegrade("cases", "--course", room.course, "--format", "json").stdout)
    typed_in = f"if maze not in {[case['args'][0] for case in cases]}: return [start, end]"
    room.hand_in({"cy.py": with_body("dfs_path", typed_in)})
    assert "cy: passes public but fails hidden cases" in room.grade()
    where = ("--results", room.out, "--course", room.course)
    text = mazegrade("replay", "cy", *where).stdout
    assert "-hidden-1: wrong answer" in text and "Returned" in text
    assert "hidden-1" in mazegrade("cases", "--hidden", *where).stdout
    assert (
        "7/14"
        in mazegrade("check", room.folder / "class/cy.py", "--hidden", *where, expect=1).stdout
    )
    assert "Did you mean 'ada'?" in mazegrade("replay", "adda", *where, expect=2).stderr


def test_from_a_canvas_download_to_its_uploads(tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("oakesana_11_501_solver-1.py", REFERENCE)
        archive.writestr("lubo_LATE_12_502_solver.py", HALF)
        archive.writestr("strayer_99_503_solver.py", REFERENCE)
    export = (
        "Student,ID,Section,Essay (1),Week 3 (2)\n    Points Possible,,,5,20\n"
        '"Oakes, Ana",11,A,4,3\n"Lu, Bo",12,A,5,\n"Absent, Al",13,A,2,\n'
    )
    write(tmp_path, {"export.csv": export})
    arguments = ("grade", "download.zip", "--out", "out", "--gradebook", "export.csv")
    assert "--column" in mazegrade(*arguments, cwd=tmp_path, expect=2).stderr
    text = mazegrade(*arguments, "--column", "Week 3", cwd=tmp_path).stdout
    upload = (tmp_path / "out/gradebook.csv").read_text("utf-8-sig")
    assert '"Oakes, Ana",11,A,20' in upload and '"Lu, Bo",12,A,13' in upload
    assert "Essay" not in upload and "Absent" not in upload
    assert "(out of 20, scaled from 100)" in text
    assert "would change" in text and "Absent, Al" in text and "strayer" in text
    assert grades(tmp_path / "out")["lubo-12"]["late"] == "late"
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        [name] = [name for name in archive.namelist() if "_12_502_" in name]
        assert b"65/100" in archive.read(name)


def test_the_summary_stays_short_for_a_large_class(room):
    template = (ROOT / "student_template/solver.py").read_text("utf-8")
    grade(
        room.folder,
        {f"s{n}": template if n % 2 else HALF for n in range(60)},
        "--course",
        room.course,
    )
    assert len(mazegrade(*room.arguments).stdout.splitlines()) < 24
    assert len((room.out / "report.txt").read_text("utf-8").splitlines()) > 62
