import json
import re
import shutil

import pytest
from support import (
    IS_LINUX,
    REFERENCE,
    ROOT,
    check,
    edit,
    grade,
    mazegrade,
    mistake,
    sections,
    small_course,
    with_body,
    write,
)

from grader.cli import main
from grader.course.folder import Course
from grader.errors import InputError
from grader.publish.new_course import create_course, find_source

DFS = "exercises/dfs-path/exercise.toml"


@pytest.fixture
def small(tmp_path):
    course = small_course(tmp_path / "course")
    for task in course.glob("exercises/*/README.md"):  # its examples are of groups that are gone
        task.write_text("# A task\n")
    return course


def follow_the_guide(course):
    """Makes the guide's course, and returns its solver."""
    create_course(course, find_source("blank"))
    guide = (ROOT / "docs/exercises.md").read_text("utf-8")
    steps = dict(re.findall(r"`([\w/.-]+)`:\n\n```\w+\n(.*?)```", guide, re.DOTALL))
    assert len(steps) == 4
    assert sum(text.count("\n") for name, text in steps.items() if "README" not in name) < 60
    for name, text in steps.items():
        (course / name).parent.mkdir(exist_ok=True)
        with open(course / name, "a", encoding="utf-8") as file:
            file.write(f"\n\n{text}")
    check = re.search(r"```python\n(def check.*?)```", guide, re.DOTALL)[1]
    write(course, {"exercises/keys/check.py": check})
    edit(course / "exercises/keys/exercise.toml", "[maze]", 'check = "custom"\n[maze]')
    return steps["reference/solver.py"]


def test_the_built_in_course_is_sound():
    assert "The course is sound" in mazegrade("verify").stdout


def test_init_makes_a_course_with_its_own_secret(tmp_path):
    hidden = []
    for name in ("one", "two"):
        mazegrade("init", tmp_path / name)
        done = mazegrade("cases", "--hidden", "--format", "json", cwd=tmp_path / name / "exercises")
        assert name in done.stderr
        hidden.append(done.stdout)
    assert hidden[0] != hidden[1]
    assert "not an empty folder" in mazegrade("init", tmp_path / "one", expect=2).stderr
    assert "need a secret" in mazegrade("cases", "--hidden", expect=2).stderr


def test_init_renews_an_earlier_course(small, tmp_path):
    edit(small / "exercises/course.toml", "title", 'secret = "last-terms"  # ours\ntitle')
    with open(small / "exercises/course.toml", "a") as file:
        file.write(
            '\n[late]\ndue = 2020-01-01T00:00:00\n\n[[manual]]\nname = "style"\npoints = 5\n'
        )
    write(small, {"results/grades.csv": "", "provided/tools.py": ""})
    assert "old deadline" in mazegrade("init", tmp_path / "new", "--from", small).stdout
    old, new = Course(small).settings, Course(tmp_path / "new").settings
    assert new.id.startswith("new-") and len(new.secret) == 32 and new.late is None
    assert (new.manual, new.settings) == (old.manual, old.settings)
    assert (tmp_path / "new/provided/tools.py").exists() and not (tmp_path / "new/results").exists()
    with pytest.raises(InputError, match="Did you mean 'stack-lab'"):
        find_source("stacklab")


def test_the_guide_adds_an_exercise(tmp_path):
    course = tmp_path / "course"
    right = follow_the_guide(course)
    assert "The course is sound" in mazegrade("verify", cwd=course).stdout
    sources = {
        "right": right,
        "over": right.replace("[0]: 0", "[0]: 1"),
        "any-key": right.replace("mark.lower() not in keys", "not keys"),
    }
    results = grade(tmp_path, sources, cwd=course)
    assert [results[name]["score"] for name in sources] == [10, 0, 0]
    write(tmp_path, {"maze.txt": "bSBE"})
    assert "Answer: 4" in mazegrade("solve", tmp_path / "maze.txt", cwd=course).stdout
    mazegrade("handout", tmp_path / "handout", cwd=course)
    task = (tmp_path / "handout/tasks/keys.md").read_text("utf-8")
    assert ">>> fewest_moves(['a..A.'], (0, 2), (0, 4))\n6\n" in task
    write(tmp_path / "handout", {"solver.py": sources["over"]})
    assert "You are one over" in mazegrade("check", cwd=tmp_path / "handout", expect=1).stdout


@pytest.mark.parametrize(("broken", "words"), [("1 / 0", "at line 1"), ("False", "neither")])
def test_a_broken_check_leaves_the_score_blank(tmp_path, broken, words):
    course = tmp_path / "course"
    wrong = follow_the_guide(course).replace("[0]: 0", "[0]: 1")
    write(course, {"exercises/keys/check.py": f"def check(*args): return {broken}"})
    result = check(tmp_path, wrong, "--course", course)
    assert (
        result["score"] is None and "check.py" in result["problem"] and words in result["problem"]
    )


def test_a_rolling_ball_gets_mazes_that_it_can_solve(tmp_path, capsys):
    course = tmp_path / "course"
    create_course(course, find_source("blank"))
    write(course, dict(sections("rolling-ball.txt")))
    assert main(["verify", "--course", str(course)]) == 0
    capsys.readouterr()
    main(["cases", "--hidden", "--format", "json", "--course", str(course)])
    cases = json.loads(capsys.readouterr().out)
    rooms, halls = (
        [case for case in cases if case["group"] == name] for name in ("rooms", "halls")
    )
    assert [case["expected"] for case in rooms[:2]] == [-1, 3]
    assert len(rooms) == 18 and all(case["expected"] > 0 for case in rooms[2:])
    assert len({str(case["args"]) for case in halls}) > 4  # though it draws from the module
    assert all(case["expected"] == case["args"][1][1] for case in halls)


def test_points_and_fixtures_can_change(small, tmp_path):
    write(small, {"exercises/mazes/a-new-one.csv": "\ufeffS;0\r\n1;E\r\n"})
    assert "a-new-one" in mazegrade("verify", cwd=small).stdout.partition("Not graded until")[2]
    edit(small / DFS, "points = 7", "points = 2.5")
    edit(small / DFS, "fixtures = [", 'fixtures = ["a-new-one",')
    result = check(tmp_path, REFERENCE, "--course", small)
    assert result["score"] == 9.5
    assert result["exercises"][0]["groups"][0]["cases"][0] == {
        "name": "a-new-one",
        "verdict": "passed",
    }


def test_numpy_can_be_imported_only_when_the_course_lists_it(small, tmp_path):
    source = "import numpy as np\n" + with_body(
        "bfs_steps", "return np.array(right(maze, start)) * 1.0"
    )
    source = with_body(
        "dfs_path", "return [tuple(np.array(c)) for c in right(maze, start, end)]", source
    )
    arguments = ("--course", small, "--sandbox", "native" if IS_LINUX else "none")
    assert "not installed" in check(tmp_path, source, *arguments)["exercises"][0]["message"]
    edit(small / "exercises/course.toml", "packages = []", 'packages = ["numpy"]')
    assert check(tmp_path, source, *arguments)["score"] == 14
    assert grade(tmp_path, {"np": source}, *arguments)["np"]["score"] == 14
    assert check(tmp_path, source, "--course", small, "--sandbox", "none")["score"] == 14
    assert check(tmp_path, source, "--course", small, "--sandbox", "wasm")["score"] is None


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (DFS, "points = 7", "pionts = 7", ["'pionts' in groups[0]", "Did you mean 'points'?"]),
        (DFS, '"perfect"', '"prefect"', ["groups[0].generate[0].maze", "Did you mean 'perfect'?"]),
        (DFS, "hidden =", "hiden =", ["Did you mean 'hidden'?"]),
        (DFS, '"exact"', '"exakt"', ["Did you mean 'exact'?"]),
        (DFS, "end-is-halfway-along", "end-is-halfway", ["Did you mean 'end-is-halfway-along'?"]),
        (DFS, "points = 7", 'points = "7"', ["groups[0].points"]),
        (DFS, "points = 7", "points = 7 7", ["not valid TOML", "line"]),
        (DFS, "[13, 13]", "[2, 2]", ["no room"]),
        (DFS, 'function = "dfs_path"', "", ["'function' is missing"]),
        ("exercises/course.toml", "packages", "pakages", ["Did you mean 'packages'?"]),
        ("exercises/course.toml", "[]", '["no-such-thing"]', ["pip install no-such-thing"]),
        ("exercises/dfs-path/schema.json", '"array"', '"aray"', ["not a JSON schema"]),
        ("exercises/dfs-path/schema.json", '"maxItems": 2', '"maxItems": 1', ["does not fit"]),
        ("reference/solver.py", "stack = [start]", "stack = [strat]", ["line", "NameError"]),
    ],
)
def test_a_mistake_in_a_course_file_is_named(small, capsys, file, old, new, words):
    edit(small / file, old, new)
    assert main(["cases", "--course", str(small)]) == 2
    error = capsys.readouterr().err
    assert all(word in error for word in [file.rpartition("/")[2], *words]), error


def test_verify_names_what_to_change(small):
    write(
        small / "reference",
        {
            "accepted/slow.py": with_body(
                "bfs_steps",
                "import time\nend = time.process_time() + 0.15\nwhile time.process_time() < end: pass\nend = None",
            ),
            "accepted/wrong.py": mistake("reversed_path"),
            "mistakes/uncaught.py": mistake("no_path_crash"),
        },
    )
    edit(small / "student_template/solver.py", "def dfs_path", "def dfs")
    edit(
        small / DFS,
        "generate = [",
        'generate = [{ maze = "perfect", size = [21, 21], hidden = 1 },',
    )
    text = " ".join(mazegrade("verify", cwd=small, expect=1).stdout.split())
    assert "accepted/slow.py needs more than a quarter" in text
    assert "accepted/wrong.py loses points in dfs-path" in text
    assert "uncaught.py passes every public case" in text
    assert "has no dfs_path" in text and "largest maze is hidden" in text


def test_solve_and_cases(tmp_path):
    maze = ROOT / "exercises/mazes/queue-6x6.txt"
    path = mazegrade(
        "solve", maze, "--exercise", "shortest-path", "--end", "0,2", "--format", "json"
    )
    assert json.loads(path.stdout) == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    assert "No path." in mazegrade("solve", maze, "--exercise", "dfs-path").stdout
    assert re.search(
        r"5 +0 +# +13 +12 +13 +#", mazegrade("solve", maze, "--exercise", "bfs-steps").stdout
    )
    assert (
        "Did you mean 'bfs-steps'"
        in mazegrade("solve", maze, "--exercise", "bfs-step", expect=2).stderr
    )
    cases = json.loads(mazegrade("cases", "--format", "json", cwd=tmp_path).stdout)
    assert list(cases[0]) == ["exercise", "group", "name", "hidden", "args", "expected"]
    assert {len(case["args"]) for case in cases if case["exercise"] == "bfs-steps"} == {2}


def test_what_the_first_format_stored_still_opens(tmp_path):
    stored = shutil.copytree(ROOT / "tests/data/format-1", tmp_path / "stored")
    assert (
        "hidden-1"
        in mazegrade("replay", "bo", "--results", "../results", cwd=stored / "course").stdout
    )
    regrade = mazegrade(
        "grade", "../class", "--out", "../results", "--format", "json", cwd=stored / "course"
    )
    [row] = json.loads(regrade.stdout)["students"]
    assert (row["score"], row["adjustment"]) == (0, 2) and "moved" not in regrade.stderr
    assert "0/5" in mazegrade("check", "../class/bo.py", cwd=stored / "handout", expect=1).stdout
