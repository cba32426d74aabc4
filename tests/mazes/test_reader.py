import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.mazes.maze import MAX_SIDE, Maze, Rules, Signs
from grader.mazes.reader import MAX_FILE_BYTES, read_maze

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
fuzzed = settings(seeded, max_examples=400)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("mazes") / "maze.txt"

    def read(content, **ends):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_maze(path, **ends)

    return read


def maze(*rows, start=(0, 0), end=None):
    grid = tuple(bytes(map(int, row)) for row in rows)
    return Maze(grid, start, end or (len(rows) - 1, len(rows[0]) - 1))


@pytest.mark.parametrize(
    "text",
    [
        "2 3\n0 1 0\n0 0 0\n",
        " 2  3 \n 0  1  0 \n 0  0  0",
        "2x3\n010\n000",
        "2,3,\n0,1,0\n0,0,0",
        "\ufeff2 3\r\n0 1 0\r\n0 0 0\r\n",
        "010\r000\r",
        "\n\n0 1 0\n\n  \n0 0 0\n\n",
        "0\t1\t0\t\n0\t0\t0\t\n",
        "0;1;0;\n;;;\n0;0;0;\n",
        "0\xa01\xa00\n0\xa00\xa00",
        '"0","1","0"\n"0","0","0"\n',
        '"0" "1" "0"\n"0" "0" "0"\n',
        "s, 1, 0\n0, 0, f",
        "0.0,1.0,0.0\n0.0,0.0,0.0",
        "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 0.000e+00",
        "My maze (week 3),,\n,,\n0,1,0\n0,0,0",
        "# A small maze\n// by me\n2 3\n0 1 0\n0 0 0",
        b"Labyrinthe d'\xe9t\xe9\n010\n000",
        "sep=;\n0;1;0\n0;0;0",
        "```text\n010\n000\n```\n",
        "S# \n  E",
        "Level one\n\na#.\n\n..b\n",
        "2 3\nA#.  \n..B ",
        "2 3\n # \n   \n",
        ".#. \n... \n",
        ". # .\n. . .",
        "S,#,.\n.,.,E",
        "S\t#\t.\n.\t.\tE",
        '"S# "\n"  E"',
        "[[0,1,0],[0,0,0]]",
        "maze1 = [  # it's [2][9]\n  [0, 1, 0],  # top\n  # [1, 1, 1],\n  [0, 0, 0,],\n]\n",
        "MAZE: list[list[int]] = [[0, 1, 0], [0, 0, 0]]",
        "maze = ((0, 1, 0), (0, 0, 0))",
        "import numpy as np\nmaze = np.array([[0, 1, 0], [0, 0, 0]], dtype=np.uint8)",
        "np.array(['010', '000'])",
        "[[0. 1. 0.]\n [0. 0. 0.]]",
        "[0, 1, 0]\n[0, 0, 0]\n",
        '{"name": "small", "maze": [[0, 1, 0], [0, 0, 0]]}',
        "/* {9} \n */ int maze[2][3] = {\n {0, 1, 0}, // top\n {0, 0, /* end */ 0}\n};",
        'char maze[2][4] = {"S# ", "  E"};',
        "maze := [][]int{\n\t{0, 1, 0},\n\t{0, 0, 0},\n}",
        "var maze = [][]int{[]int{0, 1, 0}, []int{0, 0, 0}}",
        "[]string{`S#.`, `..E`}",
        "maze = [' # ',  # top\n '   ']",
        "[['S', '#', ' '], [' ', ' ', 'E']]",
    ],
)
def test_one_maze_in_many_forms(read, text):
    assert read(text) == maze("010", "000")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 1\n0", ["0"]),
        ("1 1\n ", ["0"]),
        ("1 2\n  \n", ["00"]),
        ("1 1\n0 0", ["11", "00"]),
        ("1 0\n0 0", ["10", "00"]),
        ("1,1\n0,0", ["11", "00"]),
        ("11\n00", ["11", "00"]),
        ("1 2\n0 0", ["00"]),
        ("1 2\nS E", ["00"]),
        ("2 1\n1\n0", ["1", "0"]),
        ("10 10\n" + "0000000000\n" * 10, ["0" * 10] * 10),
        ("1 10\n" + "0 " * 10, ["0" * 10]),
    ],
)
def test_a_header_is_told_from_a_row(read, text, rows):
    assert read(text, start=(len(rows) - 1, 0)).rows == maze(*rows).rows


def test_a_drawing_keeps_leading_spaces_and_rows_of_spaces(read):
    assert read("  #B\n    \n A##\n") == maze("0010", "0000", "0011", start=(2, 1), end=(0, 3))


def test_given_ends_override_the_marks(read):
    assert read("0S\nE1", start=(0, 0), end=(1, 1)) == maze("00", "01")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no maze"),
        ("2 3\n", "there is no maze"),
        ("3 2\n010\n000", "line 1: the header says 3x2 .* maze is 2x3"),
        ("10 10\n01\n00", "line 1: the header says 10x10"),
        ("\nint m[3][3] = {{0,1,0},{0,0,0}};", "line 2: the header says 3x3"),
        ("01\n000\n000", "line 1: this row is 2 wide, but the row on line 2 is 3"),
        ("####\nS\n####", "line 2: .* trailing spaces"),
        ("[\n/*\n*/[0,1],\n[0,0],\n[0]]", "line 5: this row is 1 wide"),
        ("S0\n0S", "line 2: a second start; the first is on line 1"),
        ("SA.", "a second start"),
        ("0EE", "a second end"),
        ("1,2,1\n1,3,1", "line 1: unknown symbol '2' in cell 2"),
        ("xxxx\nxS.x\nxxxx", "line 1: unknown symbol 'x'"),
        ("3 4\n2 2\n2 3\n####\n#..#\n####", "line 2: unknown symbol '2'"),
        ("000\n0#0", "line 2: unknown symbol '#'"),
        ("0,,1\n0,0,0", "line 1: cell 2 is empty"),
        ("0 10 1\n0 0 0", "line 1: cell 2 is '10'"),
        ("0,0;1,0\n0,0;0,0", "line 1: cell 1 is '0,0'"),
        ("0 0.5 0", "cell 2 is '0.5'"),
        ("0 1 O\n0 0 0", "line 1: unknown symbol 'O'"),
        ("SxxE\n....", "line 1: unknown symbol 'x'"),
        ("0 1 0 # first row\n0 0 0", "line 1: "),
        ("Maze: 0 1 0\n0 0 0", "line 1: "),
        ("start 1 1\n000\n000", "line 1: "),
        ("S#E \n#   \n### ", "every row ends in a space"),
        ("# # # #\n# S E #\n# # # #", "every second column is spaces"),
        ("[[0, 1], [0, 0],", "never ends"),
        ("[[0], []]", "no cells"),
        ("[[0, 1]] * 3", "'\\* 3' is not a row"),
        ("[[True, False]]", "cell 1 is 'True'"),
        ("maze = [0, 1, 0]", "line 1: "),
        ("a = [[0]]\nb = [[0]]", "line 2: .* is not a row"),
        ('{"maze": [[0, 0]], "start": [0, 1]}', "is not a row.*--start"),
        ("start = (0, 1)\nmaze = [[0, 0]]", "line 1: .* is not a row"),
        ('{"maze": [{"row": ["x", " "]}]}', "is not a row"),
        ("2 2\n10\n11", r"line 2: the start \(0, 0\) is a wall \(1 means wall.* S, .*--start R,C"),
        ("#.\n..", r"is a wall\. Mark"),
        ("0\x1b[2J", r"unknown symbol '\\x1b'"),
        ("01\n00".encode("utf-16"), "not UTF-8 text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8 text"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(read, text, message):
    with pytest.raises(InputError, match=f"maze.txt.*{message}"):
        read(text)


@pytest.mark.parametrize("name", ["start", "end"])
@pytest.mark.parametrize("cell", [(2, 0), (0, 3), (-1, 0)])
def test_an_end_outside_the_maze_is_refused(read, name, cell):
    with pytest.raises(InputError, match=f"outside the 2x3 maze. Give --{name} R,C"):
        read("000\n000", **{name: cell})


def test_only_files_are_read(tmp_path):
    with pytest.raises(InputError, match="a folder"):
        read_maze(tmp_path)
    with pytest.raises(InputError, match="path of a readable file"):
        read_maze(tmp_path / "missing.txt")


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes and devices")
def test_pipes_and_devices_are_refused_unopened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in tmp_path / "pipe", Path("/dev/zero"):
        with pytest.raises(InputError, match="a pipe or a device"):
            read_maze(path)


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 64 MiB"):
        read_maze(tmp_path / "huge")


def test_endless_lines_and_comments_are_refused(read):
    with pytest.raises(InputError, match="too many lines"):
        read("0" + "\n" * 30_000)
    with pytest.raises(InputError, match="too many comments"):
        read("[[0]]" + "\n#" * 30_000)


def lines(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


def header(rows):
    return f"{len(rows)} {len(rows[0])}\n"


def braces(rows):
    return "{\n" + "".join(f"  {{{', '.join(row)}}}, // row\n" for row in rows) + "}"


def drawn(rows, floor):
    return [row.replace("0", floor).replace("1", "#") for row in rows]


FORMS = {
    "native": lambda rows: header(rows) + lines(rows, " "),
    "spaces": lambda rows: lines(rows, " "),
    "tabs": lambda rows: lines(rows, "\t"),
    "commas": lambda rows: lines(rows, ", "),
    "semicolons": lambda rows: header(rows) + lines(rows, ";"),
    "unseparated": lambda rows: lines(rows, ""),
    "dots": lambda rows: lines(drawn(rows, "."), ""),
    "drawn": lambda rows: header(rows) + lines(drawn(rows, " "), ""),
    "python": lambda rows: f"maze = {[list(map(int, row)) for row in rows]}",
    "json": lambda rows: json.dumps({"maze": [list(map(int, row)) for row in rows]}, indent=1),
    "strings": lambda rows: repr(drawn(rows, " ")),
    "characters": lambda rows: json.dumps([list(row) for row in drawn(rows, " ")]),
    "c": lambda rows: f"int maze[{len(rows)}][{len(rows[0])}] = {braces(rows)};",
    "go": lambda rows: f"maze := [][]int{braces(rows)}",
}
each_form = pytest.mark.parametrize("write", FORMS.values(), ids=FORMS)


@st.composite
def rows_and_start(draw):
    height, width = draw(st.tuples(*[st.sampled_from([1, 2, 3, 5, 10, 11])] * 2))
    cells = list(draw(st.text("01", min_size=height * width, max_size=height * width)))
    start = draw(st.integers(0, len(cells) - 1))
    cells[start] = "0"
    rows = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    return rows, divmod(start, width)


@each_form
@seeded
@given(rows_and_start(), st.sampled_from(["\n", "\r\n"]))
def test_round_trip(read, write, example, newline):
    rows, start = example
    assert read(write(rows).replace("\n", newline), start=start) == maze(*rows, start=start)


@each_form
def test_each_side_may_reach_the_limit_but_not_pass_it(read, write):
    for rows in ["0" * MAX_SIDE] * 2, ["01"] * MAX_SIDE:
        assert read(write(rows)) == maze(*rows)
    for rows in ["0" * (MAX_SIDE + 1)] * 2, ["01"] * (MAX_SIDE + 1):
        with pytest.raises(InputError, match="too many .* at most 2,000"):
            read(write(rows))


PIECES = [*"01 \n\t,;#.SE[]{}()\"'`/*=x2\x1b\x0c\x85\u202e", "[[", "]]", "1 1\n", "maze", "```"]
junk = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


@st.composite
def damaged_files(draw):
    text = draw(st.sampled_from(list(FORMS.values())))(["010", "001"])
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(junk)[:3] + text[at + draw(st.integers(0, 3)) :]


@fuzzed
@given(st.binary() | junk | damaged_files())
def test_any_file_gives_a_maze_or_a_printable_refusal(read, content):
    try:
        found = read(content)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert len(set(map(len, found.rows))) == 1
        assert set(b"".join(found.rows)) <= {0, 1}
        assert found.rows[found.start[0]][found.start[1]] == 0


@pytest.mark.parametrize(
    "text",
    [
        "%%%%%\n%P o%\n%G%.%\n%%%%%\n",
        "  %%%%%\n  %p--%\n  %-%.%\n  %%%%%",
        "Tiny one\r\n%%%%% \r\n%P o%\r\n%1%.%\r\n%%%%%\r\n\r\n",
    ],
)
def test_a_pacman_layout(read, text):
    assert read(text, rules=Rules(signs=Signs("+", " "))).rows == read(text).rows
    assert read(text) == maze("11111", "10001", "10101", "11111", start=(1, 1), end=(2, 3))


def test_each_dot_of_a_pacman_layout_is_a_goal(read):
    text = "%%%%%\n%.P.%\n%%%%%"
    assert read(text, rules=Rules(goals=2)).goals == ((1, 1), (1, 3))
    assert read(text, has_end=False).start == (1, 2)
    assert read(text, end=(1, 3)).end == (1, 3)
    with pytest.raises(InputError, match="line 2: a second end"):
        read(text)
    with pytest.raises(InputError, match="more than 2 goals"):
        read(text.replace("P", "."), rules=Rules(goals=2), start=(1, 1))


def test_a_moving_ai_map(read):
    text = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.S@O\r\nTWG.\r\n"
    assert read(text) == maze("0011", "1100")
    assert read("My map\ntype octile\nwidth 4\nheight 2\nmap\n..@o\ntw..") == read(text)
    with pytest.raises(InputError, match="the header says 3x4"):
        read(text.replace("height 2", "height 3"))
    with pytest.raises(InputError, match="line 6: unknown symbol 'X'"):
        read(text.replace("G", "X"))


@pytest.mark.parametrize(
    "text", ["S19\n#1.\n", "S 1 9\n# 1 1", "2 3\nS,1,9\n#,.,E", '["S19", "#1E"]']
)
def test_digits_are_costs_where_the_rules_have_costs(read, text):
    found = read(text, rules=Rules(costs=(1, 9)))
    assert found.drawing() == ["119", "#11"]
    assert found.successors((0, 1)) == [((0, 2), 9), ((1, 1), 1), ((0, 0), 1)]


def test_a_file_of_0_and_1_is_not_taken_for_costs(read):
    with pytest.raises(InputError, match="unknown symbol '0'.*1 to 9 for the cost"):
        read("0 1\n0 0", rules=Rules(costs=(1, 9)))


def test_own_symbols_come_before_marks_and_titles(read):
    found = read("kaS.\n#AKE", rules=Rules(symbols="aAkK"))
    assert (found.start, found.end, found.drawing()) == ((0, 2), (1, 3), ["ka..", "#AK."])


def test_the_rules_may_allow_a_blocked_start(read):
    assert read("10\n00", rules=Rules(blocked_start=True)).successors((0, 0)) == []


@pytest.mark.parametrize(
    ("signs", "text"),
    [
        (Signs("+", " ", goal="G"), "S+ \n  G"),
        (Signs("+", " ", goal="G"), "maze = [['S', '+', ' '], [' ', ' ', 'G']]"),
        (Signs("+", " ", goal="G"), "S#.\n..E"),
        (Signs("0", "1"), "2 3\n101\n111"),
        (Signs("1", "0", "2", "3"), "2,1,0,\n0,0,3,"),
        (Signs("X", "O"), "O X O\nO O O"),
    ],
)
def test_a_file_may_use_the_exercises_own_signs(read, signs, text):
    found = read(text, rules=Rules(signs=signs))
    assert (found.drawing(), found.start, found.end) == ([".#.", "..."], (0, 0), (1, 2))
    assert found.grid()[1] == [signs.open, signs.open, signs.goal or signs.open]
