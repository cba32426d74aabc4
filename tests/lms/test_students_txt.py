"""The list from which the staff's workflow clones the class."""

import runpy

import pytest
from support import ROOT

CLONE = runpy.run_path(str(ROOT / "grader/publish/files/github/dot-github/mazegrade/clone.py"))
URL = "https://github.com/school/maze-ada"


@pytest.fixture
def read(tmp_path):
    def reader(content):
        path = tmp_path / "students.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return CLONE["read_students"](path)

    return reader


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Tolvane, Mira {}", "Tolvane, Mira"),
        ('\ufeffName,Repository\r\n"Tolvane, Mira","{}"\r\n,\r\n', "Tolvane, Mira"),
        ("Spring 2027\nstudent;url\nO’Neil;{};", "O’Neil"),
        ("姓名\t仓库\nकिरण\u00a0李\t{}", "किरण 李"),
        ("{}  Zoe\u0308 (Z) Link", "Zoë (Z) Link"),
        ("Raj s/o Kumar: {}", "Raj s o Kumar"),
        ("0048213,Mira Tolvane,mt@example.edu,{}", "0048213 - Mira Tolvane - mt@example.edu"),
        ("../../up {}", "up"),
        ("{}", "maze-ada"),
        ("ada school/maze-ada", "ada"),
        ("ada github.com/school/maze-ada", "ada"),
    ],
)
def test_a_line_is_read_as_people_type_it(read, text, name):
    assert read(text.format(URL)) == {name: URL}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"Mira Tolvane\nada {URL}", "line 1 has no repository"),
        (f"ada {URL}\nAl Link\n", "line 2 has no repository"),
        (f"Zoë {URL}\nzoe\u0308 {URL}2", "listed twice"),
        (f"{'é' * 200} {URL}", "too long"),
        (f"Zoë {URL}".encode("utf-16"), "UTF-8"),
        ("name,url\n", "lists nobody"),
    ],
    ids=range(6),
)
def test_a_bad_list_is_refused_and_nobody_is_dropped(read, content, cause):
    with pytest.raises(SystemExit, match=f"students.txt.*{cause}"):
        read(content)
