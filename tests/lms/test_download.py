import pytest
from handins import FUNCTIONS, notebook, solver_of, work, write, write_zip, zip_link, zipped

from grader.errors import InputError
from grader.intake.names import file_stem
from grader.lms.download import read_class

COMMIT = "9f3c2ab" + "0" * 33


def by_student(path, overrides=None, exclude=()):
    return {s.student: s for s in read_class(path, FUNCTIONS, overrides, exclude)}


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def read(request, tmp_path):
    def reader(files):
        if request.param == "folder":
            return by_student(write(tmp_path / "class", files))
        prefix = "export/" if request.param == "wrapped zip" else ""
        return by_student(write_zip(tmp_path / "a.zip", {prefix + n: c for n, c in files.items()}))

    return reader


def solvers(students):
    return {name: solver_of(submission) for name, submission in students.items()}


def test_each_plain_form_is_one_student(read):
    students = read(
        {
            "ann.py": work(1, "import bo"),
            "bo/solver.py": work(2),
            "李 雷.zip": zipped({"hw/solver.py": work(3)}),
            "d.e.ipynb": notebook(work(4)),
            "f_2027_11_30.py": work(5),
            "README.md": "",
            ".DS_Store": "",
        }
    )
    assert list(students) == ["ann", "bo", "d.e", "f_2027_11_30", "李 雷"]
    assert list(students["ann"].files) == ["ann.py"]
    assert "return 4" in solver_of(students["d.e"])


def test_nobody_is_dropped_or_merged(read):
    students = read(
        {
            "empty.py": "\n",
            "java.java": "class A {}",
            "both.py": work(1),
            "both/solver.py": work(2),
            "same.py": work(),
            "same.zip": zipped({"solver.py": work()}),
            "same.pdf": "",
        }
    )
    assert solver_of(students.pop("same")) == work()
    causes = {"both": "differ", "empty": "is empty", "java": "java.java"}
    assert list(students) == list(causes)
    assert all(cause in students[name].problem for name, cause in causes.items())


@pytest.mark.parametrize(
    "files",
    [
        {"ann/solver.py": work(), "ann/solver_old.py": work(2), "ann/demo.py": ""},
        {"ann/hw.py": work(1, "import stack"), "ann/stack.py": ""},
        {"ann/solver.py": "import a, b", "ann/a.py": work(1), "ann/b.py": work(2)},
        {"ann/src/solver.py": work(), "ann/.git/HEAD": ""},
        {"ann.zip": zipped({"project/solver.py": work()})},
        {"class/ann.py": work()},
        {"class/ann/solver.py": work()},
    ],
)
def test_a_class_of_one(read, files):
    assert list(solvers(read(files))) == ["ann"]


def test_a_wrapper_is_seen_through_whatever_else_is_in_it(read):
    inner = {"ann.py": work(1), "bo.py": work(2), "solver.py": work(3)}
    assert list(read({"download.zip": zipped(inner)})) == ["ann", "bo", "solver"]


@pytest.mark.parametrize("text", [work(), "def other_course(): ..."])
def test_a_wrapped_class_is_one_whatever_its_files_say(read, text):
    assert list(read({"a_solver.py": text, "b_solver.py": text})) == ["a_solver", "b_solver"]


def test_names_that_a_disk_would_confuse_are_kept_apart(tmp_path):
    files = {"Zoë.py": work(1), "zoe\u0308.py": work(2), "a\x1b.py": work(3)}
    students = by_student(write_zip(tmp_path / "a.zip", files))
    assert len({file_stem(name).casefold() for name in students}) == 3
    assert all(name.isprintable() for name in students)


def test_utf8_names_need_no_flag(tmp_path):
    data = zipped({"zoXX.py": work()}).replace(b"zoXX", "zoë".encode())
    assert list(by_student(write(tmp_path, {"a.zip": data}) / "a.zip")) == ["zoë"]


def test_a_hostile_member_costs_only_its_owner(tmp_path):
    files = {
        "class\\good\\solver.py": work(),
        "class/up/solver.py": work(),
        "class/up/../../x": "",
        zip_link("class/link/solver.py"): "../good/solver.py",
        "/etc/evil.py": work(),
        "../out.py": work(),
    }
    students = by_student(write_zip(tmp_path / "a.zip", files))
    assert solver_of(students.pop("good")) == work()
    assert "symbolic link" in students.pop("link").problem
    assert ["leaves the archive" in s.problem for s in students.values()] == [True] * 3


@pytest.mark.parametrize(
    ("git", "commit"),
    [
        ({"HEAD": COMMIT}, COMMIT),
        ({"HEAD": "ref: refs/heads/a/b\n", "refs/heads/a/b": f"{COMMIT}\n"}, COMMIT),
        ({"HEAD": "ref: refs/heads/a", "packed-refs": f"# x\n{COMMIT} refs/heads/a\n"}, COMMIT),
        ({"HEAD": "ref: ../../bo/.git/HEAD"}, ""),
    ],
)
def test_a_clones_commit_is_recorded(read, git, commit):
    files = {f"ann/.git/{name}": text for name, text in git.items()}
    students = read({**files, "ann/solver.py": work(), "bo/.git/HEAD": COMMIT})
    assert students["ann"].origin.commit == commit


def test_canvas(read):
    students = read(
        {
            "tolvanemira_4821_903117_solver-1.py": work(1, "import helper"),
            "tolvanemira_4821_903118_helper-1.py": "",
            "tolvanemira_LATE_4822_903119_a_b.zip": zipped({"solver.py": work(2)}),
            "team_7_4823_903125_solver.py": work(3),
            "zoë_4824_903126_2_solver.py": work(4),
            "LATE_anon_k7Qp2_903127_solver.py": work(5),
            "typed_4825_text.html": "",
        }
    )
    assert "text.html" in students.pop("typed-4825").problem
    assert solvers(students) == {
        "anon-k7Qp2": work(5),
        "team_7-4823": work(3),
        "tolvanemira-4821": work(1, "import helper"),
        "tolvanemira-4822": work(2),
        "zoë-4824": work(4),
    }
    assert "helper.py" in students["tolvanemira-4821"].files
    assert [s.origin.id for s in students.values() if s.origin.late] == ["k7Qp2", "4822"]


@pytest.mark.parametrize("separator", ["/", "_/", "_"])
def test_moodle(read, separator):
    students = read(
        {
            f"Mira Tolvane_30417_assignsubmission_file{separator}solver.py": work(1, "import h"),
            f"Mira Tolvane_30417_assignsubmission_file{separator}h.py": "",
            f"Mira Tolvane_30417_assignsubmission_onlinetext{separator}onlinetext.html": "",
            f"Default group_assignsubmission_file{separator}my_work.py": work(2),
        }
    )
    assert list(solvers(students)) == ["Default group", "Mira Tolvane-30417"]
    assert list(students["Mira Tolvane-30417"].files) == ["solver.py", "h.py"]


def test_blackboard(read):
    old, new = (f"Maze_1_m_t_attempt_2027-02-0{day}-17-15-41" for day in (3, 4))
    receipt = (
        "Naam: Mira (M) Tolvane (m_t)\r\nComments:\r\nFiles:\r\nOriginal filename: no.py\r\n"
        f"Filename: {new}_h#.py\r\n\r\nFiles:\r\n\tOriginal filename: hé.py\r\n"
        f"\tBestandsnaam: {new}_h#.py\r\n"
    )
    students = read(
        {
            f"{old}_solver.py": work(0),
            f"{new}_hw.py": work(1, "import hé"),
            f"{new}_h#.py": "",
            f"{new}.txt": receipt,
            "Maze_1_b_o_attempt_2027-02-03-17-15-41.txt": "",
        }
    )
    mira = students["m_t"]
    assert list(mira.files) == ["hw.py", "hé.py"]
    assert (mira.origin.name, mira.origin.submitted_at) == (
        "Mira (M) Tolvane",
        "2027-02-04T17:15:41",
    )
    assert "latest of 2 attempts" in mira.choices[0]
    assert "no files" in students["b_o"].problem


@pytest.mark.parametrize("separator", [" - ", "/"])
@pytest.mark.parametrize(
    ("earlier", "later", "graded"),
    [
        ({"solver.py": work(1)}, {"hw.py": work(2)}, [work(2)]),
        ({"solver.py": work(1)}, {"a.zip": zipped({"solver.py": work(2)})}, [work(2)]),
        ({"solver.py": work(1)}, {"report.pdf": ""}, [work(1)]),
        ({"solver.py": work(), "h.py": "h"}, {"solver (1).py": "import h"}, ["import h", "h"]),
        ({"solver.py": "import h", "h.py": work(1)}, {"h.py": work(2)}, ["import h", work(2)]),
    ],
)
def test_brightspace_uploads_add_up(read, separator, earlier, later, graded):
    files = {
        f"58213-90442 - Mira Oda-Tol - Feb 3, 2027 {time}{separator}{name}": content
        for time, upload in (("1249 PM", earlier), ("115 PM", later))
        for name, content in upload.items()
    }
    (mira,) = read({**files, "index.html": ""}).values()
    assert list(mira.files.values()) == graded
    assert (mira.student, mira.origin.submitted_at) == ("Mira Oda-Tol-58213", "2027-02-03T13:15:00")


def test_brightspace_attempts_in_no_known_order_are_left_to_staff(read):
    students = read(
        {
            "1-9 - Ann - 03 Şubat 2027 1715 - solver.py": work(1),
            "1-9 - Ann - 01 Ekim 2027 1715 - solver.py": work(2),
            "2-9 - Bo - 03 Şubat 2027 1715 - solver.py": work(3),
            "3-9_Cy Oda_Feb 3, 2027 515 PM_solver.py": work(4),
        }
    )
    assert "which attempt" in students.pop("Ann-1").problem
    assert solvers(students) == {"Bo-2": work(3), "Cy Oda-3": work(4)}


GRADESCOPE = """\
---
submission_1:
  :submitters:
  - :name: Mira Tolvane
    :sid: 0048213
    :email: mt@example.edu
  - :name: !binary |-
      Wm/Dqw==
    :sid:
    :email: zoe@example.edu
  :created_at: 2027-02-03 17:15:41.120331000 -08:00
  :results:
    output: |
      ...
      :created_at: never
  :history:
  - :created_at: 2027-02-01 17:15:41.120331000 Z
...
submission_2:
  :submitters:
  - :name: Bo
    :sid: '7'
"""


def test_gradescope(read):
    students = read(
        {
            "submission_metadata.yml": GRADESCOPE,
            "submission_1/solver.py": work(1),
            "submission_3/solver.py": work(3),
        }
    )
    assert "no files" in students.pop("Bo-7").problem
    assert solvers(students) == {
        "Mira Tolvane-0048213": work(1),
        "Zoë-zoe@example.edu": work(1),
        "submission_3": work(3),
    }
    mira = students["Mira Tolvane-0048213"]
    assert mira.origin.submitted_at == "2027-02-04T01:15:41+00:00"
    assert mira.origin.upload_id == students["Zoë-zoe@example.edu"].origin.upload_id == "1"
    assert mira.choices == ("Handed in by a group: Mira Tolvane, Zoë.",)


def test_overrides_replace_and_add(tmp_path):
    names = ("ann_LATE_1_900_a.rar", "bo_2_901_solver.py", "nul.py")
    download = write_zip(tmp_path / "a.zip", dict.fromkeys(names, work(0)))
    folders = {"Ann-1": 1, file_stem("nul"): 2, "emailed": 3}
    overrides = write(tmp_path / "overrides", {f"{f}/hw.py": work(n) for f, n in folders.items()})
    (overrides / "bo-2").mkdir()
    students = by_student(download, overrides)
    assert solvers(students) == {
        "ann-1": work(1),
        "bo-2": work(0),
        "emailed": work(3),
        "nul": work(2),
    }
    assert students["ann-1"].origin.late
    assert "overrides" in students["ann-1"].choices[0]


def test_the_output_folder_is_no_student(tmp_path):
    write(tmp_path, {"ann.py": work(), "results/feedback/a.py": work()})
    results = tmp_path / "results"
    assert list(by_student(tmp_path, results / "overrides", [results])) == ["ann"]


@pytest.mark.parametrize(
    ("name", "cause"), [("none", "exists"), ("bad.zip", "not a zip"), ("empty", "no submissions")]
)
def test_a_bad_download_is_refused_by_name(tmp_path, name, cause):
    write(tmp_path, {"bad.zip": "x", "empty/.DS_Store": ""})
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        by_student(tmp_path / name)


def test_downloads_among_other_files_are_read_as_their_students(read):
    canvas = {"ann_101_900_solver.py": work(1), "bo_102_901_solver.py": work(2)}
    students = read(
        {
            "canvas.zip": zipped(canvas),
            "late/again.zip": zipped({**canvas, "bo_102_901_solver.py": work(3)}),
            "moodle/Cy_7_assignsubmission_file/solver.py": work(4),
            "emailed.py": work(5),
            "di/hw_3_1_final.py": work(6),
            "di/maze_10_10_big.txt": "",
        }
    )
    assert "differ" in students.pop("bo-102").problem
    expected = {"ann-101": work(1), "Cy-7": work(4), "emailed": work(5), "di": work(6)}
    assert solvers(students) == expected


@pytest.mark.parametrize("other", ["zed/dara/hw3.py", "zed/dara/src/solver.py"])
def test_what_may_be_several_students_is_not_graded_as_one(read, other):
    students = read({"ann.py": work(), "zed/chen/solver.py": work(1), other: work(2)})
    assert other in students["zed"].problem and "several students" in students["zed"].problem


def test_the_same_work_in_sibling_folders_is_flagged(read):
    students = read({"ann.py": work(), "zed/chen/solver.py": work(), "zed/dara/solver.py": work()})
    assert "several students" in students["zed"].flags[0]


def test_overrides_go_by_id_and_flag_what_they_may_hide(tmp_path):
    files = {"ann_11_900_solver.py": work(), "bo_12_901_a.rar": "", "twot_13_902_a.rar": ""}
    overrides = write(
        tmp_path / "o", {f"{name}/hw.py": work(2) for name in (11, 12, "twot", "zed")}
    )
    students = by_student(write_zip(tmp_path / "a.zip", files), overrides)
    assert students["ann-11"].origin.path == "o/11/hw.py"
    assert "ann_11_900_solver.py" in students["ann-11"].flags[0]
    assert "twot-13" in students["twot"].flags[0]
    assert students["bo-12"].flags == students["zed"].flags == ()


@pytest.mark.parametrize("group", ["team_7", "lab_2_7"])
def test_a_canvas_groups_number_is_no_id(read, group):
    (team,) = read({f"{group}_4836_16_solver.py": work()}).values()
    assert (team.origin.name, team.origin.id, team.origin.upload_id) == (group, "4836", "16")


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        ("a.py", "mazegrade check"),
        ("a.ipynb", "mazegrade check"),
        ("a.csv", "--gradebook"),
        ("a/.mazegrade/course.json", "is a handout"),
        ("a/mazegrade.json", "is a results folder"),
    ],
)
def test_what_is_no_class_is_told_apart(tmp_path, file, advice):
    with pytest.raises(InputError, match=advice):
        by_student(write(tmp_path, {file: ""}) / file.partition("/")[0])


@pytest.mark.parametrize(("file", "names"), [("solver.py", ["venv"]), ("pyvenv.cfg", [])])
def test_venv_may_be_a_student(read, file, names):
    assert list(solvers(read({"ann.py": work(), f"venv/{file}": work()}))) == ["ann", *names]


def test_an_empty_last_attempt_points_to_the_earlier_one(read):
    old, new = (f"Maze_bo_attempt_2027-02-0{day}-17-15-41" for day in (3, 4))
    students = read({f"{old}_solver.py": work(), f"{new}.txt": ""})
    assert "an earlier attempt, at 2027-02-03" in students["bo"].problem
