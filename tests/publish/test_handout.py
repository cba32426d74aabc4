import json
import shutil
import sys
import tomllib
import zipfile
from xml.etree import ElementTree

import pytest
import yaml
from support import (
    REFERENCE,
    ROOT,
    check,
    check_py,
    edit,
    grades,
    mazegrade,
    mistake,
    needs_linux,
    run,
    with_body,
    write,
)

WRONG = REFERENCE + mistake("negative_index")
NO_DFS = with_body("dfs_path", "return 1 / 0")  # it earns 65


def git(folder, *arguments):
    return run(
        "git", "-c", "user.name=t", "-c", "user.email=t@example.test", *arguments, cwd=folder
    )


def commit_all(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "work")
    return git(folder, "rev-parse", "HEAD").stdout.strip()


def run_steps(workflow, folder, expect, python=sys._base_executable, **variables):
    """The `run` steps of a GitHub workflow, with `python` first on the PATH."""
    [job] = yaml.safe_load(workflow.read_text("utf-8"))["jobs"].values()
    steps = [step for step in job["steps"] if "run" in step]
    for step in steps:
        environment = {k: "" if "${{" in v else v for k, v in step.get("env", {}).items()}
        script = f'python() {{ "{python}" "$@"; }}\n{step["run"]}'
        status = expect if step is steps[-1] else 0
        done = run("bash", "-ec", script, cwd=folder, expect=status, **environment, **variables)
    return done.stdout


def test_a_student_gets_the_instructors_verdicts_and_hints(handout, tmp_path):
    write(handout, {"solver.py": WRONG, "random.py": "raise SystemExit('a helper')"})
    theirs = json.loads(check_py(handout, "--format", "json", expect=1).stdout)
    ours = check(tmp_path, WRONG)
    for exercise in theirs["exercises"] + ours["exercises"]:
        del exercise["smallest_failure"]["command"]  # each has their own way to run it
    assert theirs["exercises"] == ours["exercises"]
    assert theirs["exercises"][0]["diagnosis"]["name"] == "negative-index"
    suggestion = check_py(handout, expect=1).stdout.splitlines()[-1].split()
    assert suggestion[:2] == ["python", "check.py"]
    assert "Expected" in check_py(handout, *suggestion[2:], expect=1).stdout


def test_pytest_fails_and_then_passes(handout, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # as if only pytest were installed
    monkeypatch.setenv("CI", "true")  # where pytest says the most
    command = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
    write(handout, {"solver.py": WRONG, "queue.py": "raise SystemExit('a helper')"})
    text = run(*command, cwd=handout, expect=1).stdout
    assert "test_case[dfs-path/open-edges/wraps-over-the-top]" in text
    assert text.count("Likely cause (negative-index)") == 3 and "S start" in text
    own_test = "import solver\ndef test_mine(): assert solver.OPEN == 0"
    write(handout, {"solver.py": REFERENCE, "test_mine.py": own_test})
    cases = json.loads(mazegrade("cases", "--format", "json").stdout)
    assert f"{len(cases) + 1} passed" in run(*command, cwd=handout).stdout


def test_a_handout_holds_nothing_private(tmp_path):
    mazegrade("init", tmp_path / "course")
    secret = tomllib.loads((tmp_path / "course/exercises/course.toml").read_text())["secret"]
    for _ in range(2):
        mazegrade("handout", tmp_path / "out.zip", cwd=tmp_path / "course")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        archive.extractall(tmp_path / "out")
        holders = [name for name in archive.namelist() if b"def dfs_path" in archive.read(name)]
        assert holders == ["solver.py"]
        assert not any(secret.encode() in archive.read(name) for name in archive.namelist())
        assert b"wasm" not in archive.read(".mazegrade/requirements.txt")
    cases = json.loads(mazegrade("cases", "--format", "json", cwd=tmp_path / "out").stdout)
    assert len(cases) > 100 and not any(case["hidden"] for case in cases)
    assert "is a handout" in mazegrade("cases", "--hidden", cwd=tmp_path / "out", expect=2).stderr


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("student_template/solver.py", REFERENCE.replace("stack", "pile")),
        ("student_template/notes/old.txt", mistake("visit_order")),
        ("exercises/dfs-path/README.md", f"Don't peek:\n```python\n{REFERENCE}```"),
        ("student_template/.env", "MAZEGRADE_SECRET=the-whole-secret"),
    ],
    ids=range(4),
)
def test_a_leak_stops_the_handout(course, tmp_path, file, text):
    write(course, {file: text})
    done = mazegrade(
        "handout", tmp_path / "out", cwd=course, expect=2, MAZEGRADE_SECRET="the-whole-secret"
    )
    assert "would give students" in done.stderr and not (tmp_path / "out").exists()


def test_a_students_work_is_never_overwritten(course, handout, tmp_path):
    write(handout, {"solver.py": "# mine"})
    edit(course / "exercises/dfs-path/README.md", "ball of string", "ball of wool")
    shutil.rmtree(course / "exercises/bfs-steps")
    assert "solver.py" in mazegrade("handout", handout, cwd=course).stdout
    assert (handout / "solver.py").read_text() == "# mine"
    assert "wool" in (handout / "tasks/dfs-path.md").read_text("utf-8")
    assert not (handout / "tasks/bfs-steps.md").exists()
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("solver.py", "# mine")
    assert "exists" in mazegrade("handout", tmp_path / "work.zip", expect=2).stderr


@needs_linux
def test_the_workflows_run_in_a_clean_clone(handout, tmp_path):
    write(handout, {"solver.py": NO_DFS})
    commit_all(handout)
    git(tmp_path, "clone", "-q", handout, "clone")
    clone, summary = tmp_path / "clone", tmp_path / "summary.md"
    assert not (clone / ".mazegrade/packages").exists()
    log = run_steps(clone / ".github/workflows/check.yml", clone, 1, GITHUB_STEP_SUMMARY=summary)
    assert "::error file=solver.py,line=" in log
    assert "65/100 (provisional)" in summary.read_text() and "S start" in summary.read_text()
    job = yaml.safe_load((clone / ".gitlab-ci.yml").read_text())["check"]
    check_py(clone, *job["script"][0].split()[2:], expect=1)
    assert ElementTree.parse(clone / job["artifacts"]["reports"]["junit"]).findall(".//failure")
    assert git(clone, "status", "--porcelain").stdout == ""


@needs_linux
def test_the_staff_workflow_grades_repositories(tmp_path):
    course = tmp_path / "course"
    mazegrade("init", course)
    commits = {}
    for name, source in (("ada", REFERENCE), ("bo", NO_DFS)):
        mazegrade("handout", tmp_path / name, cwd=course)
        commits[name] = commit_all(write(tmp_path / name, {"solver.py": source}))
    listing = f"\ufeffada {(tmp_path / 'ada').as_uri()}\r\n\r\nbo, {tmp_path / 'bo'}\r\ncy {tmp_path / 'gone'}"
    write(course, {"students.txt": listing})
    mazegrade("bundle", "github", ".", cwd=course)
    run_steps(course / ".github/workflows/grade.yml", course, 2, python=sys.executable)
    rows = {name: (row["score"], row["commit"]) for name, row in grades(course / "results").items()}
    assert rows == {"ada": ("100", commits["ada"]), "bo": ("65", commits["bo"]), "cy": ("", "")}


@pytest.fixture
def workflows(pristine_handout, tmp_path):
    mazegrade("init", tmp_path / "course")
    folders = (ROOT, pristine_handout, tmp_path / "course")
    return [path for folder in folders for path in folder.glob(".github/workflows/*.yml")]


def test_the_workflows_fit_their_schemas(workflows, pristine_handout):
    assert len(workflows) == 3
    checker = (sys.executable, "-m", "check_jsonschema", "--builtin-schema")
    run(*checker, "github-workflows", *workflows)
    run(*checker, "gitlab-ci", pristine_handout / ".gitlab-ci.yml")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_the_workflows_pass_actionlint(workflows):
    assert run("actionlint", *workflows).stdout == ""
