import json
import re
import subprocess
from xml.etree import ElementTree

import jsonschema
import pytest
from support import (
    COMMAND,
    REFERENCE,
    ROOT,
    check,
    feedback,
    grade,
    mazegrade,
    mistake,
    wait_for,
    with_body,
    write,
)

from grader.report import FORMATS
from grader.report.schema import SCHEMA_FILE, schema_text

HOSTILE = "\x1b[2J<script>alert(1)</script>\n::error::x\r\n ::stop ##[error]y ``` [[ATTACHMENT|z]] \0 \ud800 迷"


def shown(tmp_path, source, *arguments, expect=1, **variables):
    write(tmp_path, {"solver.py": source})
    return mazegrade("check", *arguments, cwd=tmp_path, expect=expect, **variables).stdout


def first_failure(tmp_path, function, body):
    result = check(tmp_path, with_body(function, body), "--exercise", function)
    return result["exercises"][0]


@pytest.mark.parametrize(
    ("function", "body", "message"),
    [
        (
            "dfs_path",
            "return 7",
            "You returned 7, but it must be a list of (row, col) cells, or None.",
        ),
        ("dfs_path", "return [start, (1, 2, 3)]", "answer[1] is [1, 2, 3], but it must be a cell"),
        ("dfs_path", "return {start}", "You returned a set object"),
        ("dfs_path", "return right([[0] * len(r) for r in maze], start, end)", "enters a wall"),
        (
            "shortest_path",
            "return dfs_path(maze, start, end)",
            "Your path has 3 moves, the shortest has 1.",
        ),
        (
            "bfs_steps",
            "return [[n * 2 for n in r] for r in right(maze, start)]",
            "should hold 1, not 2.",
        ),
        ("bfs_steps", "return right(maze, start)[1:]", "Your matrix has 0 rows, not 1."),
    ],
)
def test_a_failure_is_one_plain_sentence(tmp_path, function, body, message):
    assert message in first_failure(tmp_path, function, body)["message"]


def test_the_call_repeats_the_failure(tmp_path):
    source = mistake("visit_order")
    example = check(tmp_path, source)["exercises"][0]["smallest_failure"]
    namespace = {}
    exec(source, namespace)
    assert eval(example["call"], namespace) == [tuple(cell) for cell in example["got"]]
    assert len(example["maze"]) * len(example["maze"][0]) <= 6


def test_a_crash_shows_only_the_students_frames(tmp_path):
    text = shown(tmp_path, with_body("dfs_path", "import json; [json.loads('{') for _ in maze]"))
    assert re.findall(r"(\S+) line \d+, in (\w+)", text) == [("solver.py", "dfs_path")]
    assert "JSONDecodeError" in text


def test_a_syntax_error_shows_its_line_once(tmp_path):
    text = shown(tmp_path, "x = 1\ndef dfs_path(maze start):\n    pass\n")
    assert text.count("SyntaxError: ") == text.count("def dfs_path(maze start)") == 1
    assert "> 2 | def dfs_path(maze start):\n        |                   ^" in text


def test_a_misspelt_function_is_pointed_out(tmp_path):
    assert "'dfs_Path'" in shown(tmp_path, REFERENCE.replace("def dfs_path", "def dfs_Path"))


def test_an_endless_loop_gets_a_tiny_maze_and_its_line(tmp_path):
    exercise = check(tmp_path, mistake("no_path_hang"), "--exercise", "dfs-path")["exercises"][0]
    assert exercise["smallest_failure"]["maze"] == [[0, 1]]
    assert exercise["frames"][-1]["source"] == "while True:"


def test_a_large_maze_is_cropped_around_the_fault(tmp_path):
    body = "return [[min(n, 255) for n in row] for row in right(maze, start)]"
    text = shown(tmp_path, with_body("bfs_steps", body))
    assert "Part of a" in text and "[255]" in text
    assert max(map(len, text.splitlines())) <= 100 and len(text.splitlines()) < 45


def test_fifty_failures_fit_one_screen_and_end_with_a_command_that_works(tmp_path):
    body = "print('looking at', start)\nreturn (right(maze, start, end) or [])[::-1]"
    lines = shown(tmp_path, with_body("dfs_path", body)).splitlines()
    assert len(lines) < 36 and max(map(len, lines)) <= 80
    assert lines[2].split() == ["Exercise", "Score", "Result"]
    replayed = mazegrade(*lines[-1].split()[1:], cwd=tmp_path, expect=1).stdout
    assert "| looking at (" in replayed


def test_one_case_is_replayed_with_all_that_it_printed(tmp_path):
    source = with_body("dfs_path", "for n in range(3000): print('line', n)")
    text = shown(tmp_path, source, "--exercise", "dfs-path", "--case", "stack-10x10", expect=0)
    assert "passed" in text and "| line 0\n" in text and "| line 2999\n" in text
    wrong = mazegrade("check", "--case", "stack-10", cwd=tmp_path, expect=2)
    assert "Did you mean 'stack-10x10'?" in wrong.stderr


def test_a_report_is_never_written_over_the_solver(tmp_path):
    shown(tmp_path, REFERENCE, "--also", "json=solver.py", expect=2)
    assert (tmp_path / "solver.py").read_text("utf-8") == REFERENCE


def test_it_prints_on_any_console(tmp_path):
    source = with_body("dfs_path", "print('迷宫 ✓'); return 'é→'")
    for encoding in ("cp1252", "ascii"):
        assert "\\u8ff7" in shown(tmp_path, source, PYTHONIOENCODING=encoding)


def test_a_students_text_stays_text(tmp_path):
    source = with_body("dfs_path", f"print({HOSTILE!a}); raise ValueError({HOSTILE!a})")
    also = [f"--also={name}={name}.out" for name in FORMATS]
    texts = {"screen": shown(tmp_path, source, "--exercise", "dfs-path", *also)}
    texts |= {name: (tmp_path / f"{name}.out").read_text("utf-8") for name in FORMATS}
    assert not any(re.search(r"[\x1b\0]", text) for text in texts.values())
    for name in ("screen", "github", "json"):  # as a CI runner reads them
        commands = re.findall(r"(?m)^\s*::(\w+)", texts[name])
        assert commands[::2] == (["stop", "error"] if name == "github" else [])
        assert "##[" not in texts[name]
    assert "<script>alert" not in texts["html"] and "&lt;script&gt;alert" in texts["html"]
    assert "<script>" not in re.sub(r"(?s)\n````text\n.*?\n````\n", "", texts["markdown"])
    assert int(ElementTree.fromstring(texts["junit"]).get("failures")) > 40
    assert "[[ATTACHMENT|" not in texts["junit"]


def test_nothing_of_a_hidden_maze_reaches_feedback(tmp_path):
    """Each solver is right on the public mazes, and tries to carry a hidden one out."""
    secret = {"MAZEGRADE_SECRET": "never-in-feedback"}
    cases = json.loads(mazegrade("cases", "--hidden", "--format", "json", **secret).stdout)
    known = {"".join(str(x) for row in c["args"][0] for x in row) for c in cases if not c["hidden"]}
    hidden = {"".join(str(x) for row in c["args"][0] for x in row) for c in cases} - known
    # A smaller hidden maze may have the same walls as a tiny one by chance.
    hidden = {digits for digits in hidden if 80 < len(digits) < 200}
    setup = (
        "import sys\ndigits = ''.join(str(x) for row in maze for x in row)\n"
        f"is_hidden = digits in {hidden!r}\n"
    )
    leaks = {
        "prints": "if is_hidden: print('LEAK', digits); return 5",
        "raises": "if is_hidden: raise ValueError('LEAK' + digits)",
        "returns": "if is_hidden: return 'LEAK' + digits",
        "stores": "if is_hidden: sys.kept = 'LEAK' + digits\nif hasattr(sys, 'kept'): return sys.kept",
    }
    sources = {name: with_body("dfs_path", setup + leak) for name, leak in leaks.items()}
    results = grade(tmp_path, sources, **secret)
    assert all(result["exercises"][0]["score"] < 35 for result in results.values())
    for path in (tmp_path / "results/feedback").iterdir():
        assert not re.search("LEAK|never-in-feedback|[01]{40}", path.read_text("utf-8")), path
    groups = results["raises"]["exercises"][0]["groups"]
    unseen = [case for group in groups for case in group["cases"] if case.get("hidden")]
    assert unseen and all(case.keys() == {"name", "verdict", "hidden"} for case in unseen)


def test_results_fit_the_published_schema(example_results, tmp_path):
    assert SCHEMA_FILE.read_text("utf-8") == schema_text(), "run python -m grader.report.schema"
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))
    now, released = feedback(example_results[0]), feedback(ROOT / "tests/data/format-1/results")
    assert released
    for result in [now["hana"], now["ben"], check(tmp_path, "def f(:"), *released.values()]:
        validator.validate(result)


def test_watch_checks_again_on_every_save(tmp_path):
    write(tmp_path, {"work/solver.py": "# nothing yet"})
    log = tmp_path / "log.txt"
    command = [*COMMAND, "check", "--watch"]
    with (
        log.open("w") as out,
        subprocess.Popen(command, cwd=tmp_path / "work", stdout=out) as watcher,
    ):
        try:
            wait_for(lambda: " 0/100" in log.read_text())
            write(tmp_path, {"work/solver.py": REFERENCE})
            wait_for(lambda: "100/100" in log.read_text())
            assert watcher.poll() is None
        finally:
            watcher.kill()
