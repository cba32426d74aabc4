import json
import shutil
import signal
import subprocess
import zipfile

import pytest
from support import (
    COMMAND,
    REFERENCE,
    ROOT,
    edit,
    grade,
    grades,
    mazegrade,
    mistake,
    needs_linux,
    small_course,
    wait_for,
    with_body,
    write,
)

HALF = with_body("dfs_path", "return None")
REPORTS = ("grades.csv", "report.txt", "report.json", "index.html")


class Day:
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
def day(tmp_path):
    return Day(tmp_path)


def test_the_example_class(example_results):
    out, printed = example_results
    rows = grades(out)
    marks = [int(row["score"]) for row in rows.values()]
    assert marks == [100, 100, 65, 91, 56, 95, 32, 57, 100, 0]
    assert list(rows["ada"])[:7] == [
        "student",
        "score",
        "max_score",
        "dfs-path",
        "bfs-steps",
        "shortest-path",
        "status",
    ]
    assert {name for name, row in rows.items() if row["flags"]} == {"ada", "ivo"}
    assert (
        max(map(len, printed.splitlines())) <= 80
        and "Mean 69.6," in printed
        and "negative-index" in printed
    )
    report = json.loads((out / "report.json").read_bytes())
    assert sum(report["histogram"]) == 10 and report["pass_rates"]["bfs-steps"]["open-edges"] == 0.5
    assert len(list((out / "feedback").iterdir())) == 30


def test_a_hang_costs_no_other_student(day):
    day.hand_in({"bo.py": with_body("dfs_path", "while True: pass"), "cy.py": REFERENCE})
    assert "ada: same code as cy; same code as the course's reference/solver.py" in day.grade()
    assert day.scores() == {"ada": "14", "bo": "7", "cy": "14"}


def test_a_rerun_grades_only_what_changed_and_says_why(day):
    day.grade()
    first = day.reports()
    assert "Graded 0 now, 2 unchanged" in day.grade() and day.reports() == first
    day.hand_in({"bo.py": REFERENCE})
    text = day.grade()
    assert "Graded 1 now" in text and "bo: 7 -> 14 (the submission changed)" in text
    edit(day.course / "exercises/dfs-path/exercise.toml", "points = 7", "points = 8")
    assert "ada: 14 -> 15 (the course changed)" in day.grade()
    (day.out / "feedback/ada.html").unlink()
    assert "Graded 1 now" in day.grade() and (day.out / "feedback/ada.html").exists()
    (day.folder / "class/bo.py").unlink()
    assert "bo: was 15, no longer" in day.grade() and (day.out / "removed/feedback/bo.txt").exists()


@needs_linux
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL", "full disk"])
def test_an_interrupted_run_is_finished_by_the_same_command(day, how, monkeypatch):
    monkeypatch.setenv("MAZEGRADE_SECRET", "fixed")
    day.hand_in({f"s{n:02}.py": with_body("dfs_path", "sum(range(10**5))") for n in range(30)})
    day.grade()
    whole = day.reports()
    shutil.rmtree(day.out)
    if how == "full disk":
        import resource

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

        done = subprocess.run([*COMMAND, *day.arguments], preexec_fn=limit, capture_output=True)
        assert done.returncode == 3 and b"File too large" in done.stderr
    else:
        with subprocess.Popen([*COMMAND, *day.arguments], stderr=subprocess.DEVNULL) as grader:
            wait_for(lambda: any(day.out.glob("records/*.json")))
            grader.send_signal(getattr(signal, how))
        assert grader.returncode in (130, -9)
    assert " 0 unchanged" not in day.grade()
    assert day.reports() == whole and not any(day.out.rglob("*.partial"))


def test_two_runs_do_not_share_a_folder(day):
    day.hand_in({"slow.py": f"while True: pass\n{REFERENCE}"})
    with subprocess.Popen([*COMMAND, *day.arguments], stdout=subprocess.DEVNULL):
        wait_for((day.out / "records").exists)
        assert "Another run" in day.grade(expect=2)
    assert day.scores()["slow"] == "14"


def test_a_folder_that_is_not_ours_is_left_alone(day):
    write(day.out, {"grades.csv": "mine"})
    assert "did not write" in day.grade(expect=2)
    assert [path.read_text() for path in day.out.iterdir()] == ["mine"]


def test_another_course_or_secret_is_refused_unless_forced(day):
    day.grade(MAZEGRADE_SECRET="one")
    assert "another secret" in day.grade(expect=2, MAZEGRADE_SECRET="two")
    assert "another secret" in day.grade(expect=2)
    assert "Graded 2 now" in day.grade("--force")
    edit(day.course / "exercises/course.toml", 'id = "mazegrade"', 'id = "other"')
    assert "another course" in day.grade(expect=2)


def test_a_submission_never_chooses_its_course(day, pristine_handout):
    inside = small_course(day.folder / "class/mallory")
    out = ("--out", day.out)
    assert "inside the submissions" in mazegrade("grade", "..", *out, cwd=inside, expect=2).stderr
    for command in (
        ("grade", day.folder / "class", *out),
        ("bundle", "gradescope", day.folder / "x.zip"),
    ):
        assert "is a handout" in mazegrade(*command, cwd=pristine_handout, expect=2).stderr


def test_work_from_another_courses_handout_is_not_given_zero(day):
    foreign = "def solve(): pass\n# mazegrade course: last-year\n"
    day.hand_in({"cy.py": foreign})
    assert "cy: It scores 0, but" in day.grade(expect=2) and day.scores()["cy"] == ""
    day.hand_in({"dee.py": foreign, "ed.py": foreign})
    assert "another course (last-year, not mazegrade)" in day.grade(expect=2)
    day.grade("--force")
    assert day.scores()["cy"] == "0"


def test_staff_settle_a_row_with_an_override(day):
    day.hand_in({"cy/one.py": REFERENCE, "cy/two.py": HALF, "=cmd.py": HALF})
    assert "Needs attention: cy:" in day.grade(expect=2)
    assert day.scores("status")["cy"] == "needs_attention" and day.scores()["cy"] == ""
    write(day.out / "overrides", {"cy/solver.py": REFERENCE, "by email/Solver (1).py": HALF})
    day.grade()
    assert day.scores() == {"'=cmd": "7", "ada": "14", "bo": "7", "by email": "7", "cy": "14"}


@pytest.mark.parametrize(
    "text",
    [
        "student,points,reason\nbo,-1.5,late\nbo,+3,appeal\n",
        "\ufeffMarks by hand\r\n\r\nReason;Student;Points\r\nlate; BO ;-1,5\r\n;;\r\nappeal;bo;3\r\n",
    ],
)
def test_adjustments_survive_a_regrade_apart_from_the_raw_score(day, text):
    write(day.out, {"adjustments.csv": text})
    day.grade()
    day.hand_in({"bo.py": REFERENCE})
    day.grade()
    row = grades(day.out)["bo"]
    assert (row["score"], row["adjustment"], row["final_score"]) == ("14", "1.5", "15.5")
    assert row["adjustment_reason"] == "late; appeal"


@pytest.mark.parametrize(
    ("row", "words"),
    [("adda,1,x", "Did you mean 'ada'?"), ("ada,ten,x", "not points"), ("ada,1,5,x", "4 cells")],
)
def test_a_bad_adjustment_names_its_line(day, row, words):
    write(day.out, {"adjustments.csv": f"student,points,reason\n{row}\n"})
    error = day.grade(expect=2)
    assert "adjustments.csv" in error and "line 2" in error and words in error


def test_what_staff_should_look_at_is_flagged(day):
    day.hand_in({"cy.py": f"```python\n{REFERENCE}```", "dee/notes.pdf": "%PDF"})
    write(day.out, {"adjustments.csv": "student,points\ndee,5"})
    text = day.grade(expect=2)
    assert "cy: scores 0 because it is not valid Python" in text
    assert "dee: its adjustment is not applied" in text


def test_staff_can_replay_a_hidden_case(day):
    day.hand_in({"cy.py": with_body("dfs_path", "if len(maze) == 11: return [start, end]")})
    day.grade()
    where = ("--results", day.out, "--course", day.course)
    text = mazegrade("replay", "cy", *where).stdout
    assert "walled-mazes-hidden-1: wrong answer" in text and "Returned" in text
    assert "hidden-1" in mazegrade("cases", "--hidden", *where).stdout
    assert (
        "7/14"
        in mazegrade("check", day.folder / "class/cy.py", "--hidden", *where, expect=1).stdout
    )
    assert "Did you mean 'ada'?" in mazegrade("replay", "adda", *where, expect=2).stderr


def test_from_a_canvas_download_to_its_uploads(tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("oakesana_11_501_solver-1.py", REFERENCE)
        archive.writestr("lubo_LATE_12_502_solver.py", REFERENCE + mistake("other_order"))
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
    assert '"Oakes, Ana",11,A,20' in upload and '"Lu, Bo",12,A,19' in upload
    assert "Essay" not in upload and "Absent" not in upload
    assert "would change" in text and "Absent, Al" in text and "strayer" in text
    assert grades(tmp_path / "out")["lubo-12"]["late"] == "late"
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        [name] = [name for name in archive.namelist() if "_12_502_" in name]
        assert b"95/100" in archive.read(name)


def test_the_summary_stays_short_for_a_large_class(day):
    template = (ROOT / "student_template/solver.py").read_text("utf-8")
    grade(
        day.folder,
        {f"s{n}": template if n % 2 else HALF for n in range(60)},
        "--course",
        day.course,
    )
    assert len(mazegrade(*day.arguments).stdout.splitlines()) < 24
    assert len((day.out / "report.txt").read_text("utf-8").splitlines()) > 62
