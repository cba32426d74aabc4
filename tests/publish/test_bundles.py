"""Each bundle, unpacked into its platform's layout and run by its own scripts."""

import json
import re
import shutil
import sys
import zipfile

import pytest
from support import REFERENCE, edit, mazegrade, needs_linux, run, with_body, write

from grader.cache import cache_folder
from grader.report import render
from grader.result import Result

pytestmark = needs_linux
SUBMISSIONS = [
    pytest.param({"hw/solver.py": REFERENCE}, 100, id="right"),
    pytest.param({"solver.py": with_body("dfs_path", "return [start]")}, 65, id="wrong"),
    pytest.param({"solver.py": with_body("dfs_path", "while True: pass")}, 65, id="hanging"),
    pytest.param({"notes.txt": "sorry"}, 0, id="missing"),
]


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    mazegrade("bundle", "gradescope", root / "bundle.zip")
    with zipfile.ZipFile(root / "bundle.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 == 0o100755
    shutil.copy(root / "source/run_autograder", root)
    (root / "source/cache").mkdir()
    for built in cache_folder().glob("*.cwasm"):  # to save building it a second time
        (root / "source/cache" / built.name).symlink_to(built)
    assert "100/100" in run("bash", root / "source/setup.sh", cwd=root).stdout
    return root


def gradescope(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", files)
    run("bash", root / "run_autograder", cwd=root)
    return json.loads((root / "results/results.json").read_bytes())


@pytest.mark.parametrize(("files", "score"), SUBMISSIONS)
def test_gradescope(autograder, files, score):
    results = gradescope(autograder, files)
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"]) == score
    assert results["output_format"] == "text"
    for test in results["tests"]:
        assert ("score" in test) == (test.get("visibility") == "after_published")
    assert score != 65 or "dfs_path(" in results["tests"][0]["output"]


def test_gradescope_gets_no_score_when_the_grader_breaks(autograder):
    secret = autograder / "source/secret"
    secret.rename(autograder / "aside")
    try:
        results = gradescope(autograder, {"solver.py": REFERENCE})
    finally:
        (autograder / "aside").rename(secret)
    assert "not your score" in results["output"]
    assert_is_no_mark(results)


def assert_is_no_mark(results):
    """Gradescope needs a total or a score on each test, and hides the total until all show."""
    assert "score" not in results
    assert {(test["score"], test["max_score"]) for test in results["tests"]} == {(0, 0)}
    assert "after_published" in [test.get("visibility") for test in results["tests"]]


def test_gradescope_gets_no_score_for_a_grader_error():
    result = Result(student="", course="", score=None, max_score=9, is_grader_error=True)
    assert_is_no_mark(json.loads(render(result, "gradescope")))


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, pristine_handout):
    folder = tmp_path_factory.mktemp("classroom") / "maze"
    mazegrade("bundle", "classroom50", folder)
    public = {path.relative_to(pristine_handout) for path in pristine_handout.rglob("*")}
    assert {
        str(p.relative_to(folder)) for p in folder.rglob("*") if p.relative_to(folder) not in public
    } == {"autograder.py"}
    shutil.copytree(pristine_handout / ".mazegrade/packages", folder / ".mazegrade/packages")
    return folder


@pytest.mark.parametrize(("files", "score"), SUBMISSIONS)
def test_classroom50(bundle, tmp_path, files, score):
    write(tmp_path, files | {"result.json": '{"score": 100}'})
    environment = {
        "CLASSROOM": "algo",
        "ASSIGNMENT": "maze",
        "ASSIGNMENT_TYPE": "individual",
        "OWNER": "ada",
        "SUBMISSION_TAG": "submit/1",
        "COMMIT_URL": "c",
        "RELEASE_URL": "r",
        "REVIEW_URL": "",
    }
    run(sys._base_executable, bundle / "autograder.py", cwd=tmp_path, **environment)
    result = json.loads((tmp_path / "result.json").read_bytes())
    tests = result.pop("tests")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result.pop("datetime"))
    assert result == {
        "schema": "classroom50/result/v1",
        "classroom": "algo",
        "assignment": "maze",
        "assignment_type": "individual",
        "owner": "ada",
        "submission": "submit/1",
        "commit": "c",
        "release": "r",
        "review": "c",
        "score": score,
        "max-score": 100,
    }
    assert sum(test["score"] for test in tests) == score
    assert all(test["passed"] for test in tests) == (score == 100)


def test_classroom50_refuses_fractions(course, tmp_path):
    edit(course / "exercises/dfs-path/exercise.toml", "points = 7", "points = 6.5")
    error = mazegrade("bundle", "classroom50", tmp_path / "out", cwd=course, expect=2).stderr
    assert "whole points" in error
