"""What each format makes of a result."""

import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from results import (
    FINAL,
    PATH,
    SYNTAX_ERROR,
    corridor,
    exercise,
    grid_example,
    group,
    path_example,
    result,
)

from grader.frame import Frame
from grader.report import FORMATS, html, render, table
from grader.report.colouring import coloured
from grader.report.failure import ROOM, describe_example, describe_frame
from grader.result import Adjustment, Breach, CodeError, Diagnosis, FinalMark, ManualMark


def text(example):
    return "\n".join(line.strip() for line in describe_example(example, False, ROOM))


def test_a_reversed_path_points_the_other_way():
    assert "0  S> >  v     0  S  <  <\n1  .  #  v     1  .  #  ^\n2  .  .  E     2  .  . [E^]" in (
        text(path_example(PATH[::-1], wrong_cell=(2, 2)))
    )
    arrows = [
        re.findall(r'class="arrow" d="(.*?)"', html.render(result(exercise(path_example(path)))))
        for path in (PATH, PATH[::-1])
    ]
    assert arrows[0][0] == arrows[0][1] == arrows[1][0] != arrows[1][1]


def test_a_walk_that_doubles_back_shows_both_ways():
    shown = text(path_example([[0, 0], [1, 0], [0, 0], *PATH[1:]]))
    assert "Sv,>" in shown and "v,> left more than once" in shown


def test_every_wrong_value_is_readable_and_marked_and_a_wall_stays_a_wall():
    got = [[1, 1, None], [{"$python": "inf"}, 7, 1234], [2, "#", 2**63 - 1]]
    example = grid_example(got, wrong_cell=(0, 0))
    rows = [line.split()[5:] for line in text(example).splitlines()[3:6]]
    assert rows == [["[S=1]", "1", "None!"], ["inf!", "#=7!", "1234!"], ["2", "'#'!", "9.2e18!"]]
    page = html.render(result(exercise(example)))
    assert page.count('<path class="wall" d="M10 10') == 2
    assert re.search(r'class="later" d="(.*?)"', page)[1].count("M") == 6


def test_a_number_in_a_wall_is_shown_where_the_right_answer_is_not_known():
    got = [[0, 1, 2], [1, 2, 3], [2, 3, 4]]
    shown = text(grid_example(got, expected=None, is_expected_known=False, verdict="passed"))
    assert re.search(r"1  1  #=2  3", shown) and "Expected" not in shown


def test_where_a_search_gives_up_is_marked_on_the_right_path():
    shown = text(path_example(None, wrong_cell=(0, 2)))
    assert "0  S> > [v]" in shown and "[ ] not found from here on" in shown


def test_code_is_coloured_line_by_line_and_stays_text():
    lines = coloured('''def f():  # <b>\n    """if\n    \x1b"""\n    return x.len < len(1)''')
    assert lines == [
        '<i class="k">def</i> <i class="f">f</i>():  <i class="c"># &lt;b&gt;</i>',
        '    <i class="s">"""if</i>',
        '<i class="s">    \\x1b"""</i>',
        '    <i class="k">return</i> x.len &lt; <i class="b">len</i>(<i class="n">1</i>)',
    ]


def test_a_cell_far_off_the_maze_is_pointed_to():
    shown = text(path_example([[0, 0], [0, 1], [-500, 1]], wrong_cell=(-500, 1)))
    assert re.search(r"\.\. +\[\?\]", shown) and "? (-500, 1) is off the maze" in shown


def test_a_crash_marks_the_cell_that_it_tried_to_read():
    shown = text(path_example(None, verdict="crashed", wrong_cell=(0, 3)))
    assert "0  S> >  v [?]" in shown and "[ ] your code looked here, off the maze" in shown


def test_the_page_of_a_very_large_maze_stays_small():
    maze, way = corridor(301)
    example = path_example(way[:9000], maze=maze, end=(300, 300), expected=way)
    page = html.render(result(exercise(example)))
    assert page.count('<svg class="overview"') == 2 and len(page) < 150_000


def test_the_legend_names_only_what_is_drawn():
    example = grid_example([[0, 2]], maze=[[0, 0]], expected=[[0, 1]], wrong_cell=(0, 1))
    assert "\nS start   [ ] first mistake\n" in text(example)
    names = re.findall(r'<i class="(\w+)"', html.render(result(exercise(example))))
    assert names == ["start", "first"]


def test_a_large_maze_is_shown_where_it_goes_wrong():
    maze, way = corridor(61)
    large = {"maze": maze, "end": (60, 60), "expected": way, "command": "check --case long"}
    shown = text(path_example(way[:300], wrong_cell=(8, 51), wrong_step=299, **large))
    assert "> [o] ." in shown and "Part of a 61x61 maze." in shown
    assert "(8, 51), (8, 52)" in shown and "(8, 50), (8, 51)]\n" in shown
    assert "Repeat:   check --case long" in shown and "Call:" not in shown
    assert "too large to draw" in text(path_example(None, **large))


def test_a_maze_that_was_asked_for_is_drawn_whole_though_two_do_not_fit_side_by_side():
    maze, way = corridor(21)
    example = path_example(way[:50], maze=maze, end=(20, 0), expected=way)
    shown = "\n".join(describe_example(example, colour=False))
    assert shown.count(" 19 20\n") == 2 and "Part of" not in shown


def test_pictures_follow_the_rules_of_the_maze():
    example = path_example(
        [[0, 0], [1, 1], [2, 2]],
        maze=[[0, 1, 0], [0, 0, 0], [0, 0, 0]],
        expected=None,
        goals=((2, 0), (2, 2)),
        costs=[[1, 1, 7], [3, 2, 4], [1, 5, 1]],
        symbols={"wall": "%", "start": "P", "goal": "G"},
        marks=(((1, 0), "k"),),
    )
    rows = [line.split()[1:] for line in text(example).splitlines()[3:6]]
    assert rows == [["Pv>", "%", "7"], ["k", "2v>", "4"], ["G", "5", "G"]]


def test_what_was_expanded_is_drawn_beside_what_was_needed():
    needed = tuple(map(tuple, PATH))
    shown = text(path_example(PATH, needed=needed, asked=(*needed, (1, 0), (2, 0))))
    assert "Expected: 5 cells expanded    Returned: 7 cells expanded" in shown
    assert re.search(r"1  \.  #  v +1  x  #  v", shown)


def test_a_sequence_of_calls_ends_at_the_first_wrong_one():
    calls = ("s.push(1)", "s.push(2)", "s.pop()", "s.pop()")
    fields = {"maze": [], "calls": calls, "answer_kind": "value", "expected": [None, None, 2, 1]}
    shown = text(path_example([None, None, 1, 2], **fields))
    assert shown.endswith("| s.push(2)\n| s.pop()    # should give 2, but gave 1")


def test_a_programs_output_is_shown_round_its_first_wrong_line():
    right = "".join(f"row {n}\n" for n in range(40))
    fields = {"maze": [], "stdin": "40 1\n", "answer_kind": "value", "expected": right}
    shown = text(path_example(right.replace("row 30", "oops"), **fields))
    assert "Input:\n| 40 1" in shown and "| row 29\n| row 30" in shown
    assert "| row 29\n| oops" in shown and "row 3\n" not in shown


def test_a_cut_in_the_prints_is_marked():
    assert text(path_example(None, printed="a\n" * 9)).endswith("| ... (cut: 5 more lines)")
    assert "(cut" in text(path_example(None, printed="a", is_printed_cut=True))
    assert "(cut" not in text(path_example(None, printed="a"))


@pytest.mark.parametrize("before", ["x = ", "\tx = ", "x = " + "1 + " * 90, "\x1b = "])
def test_the_caret_is_under_its_character(before):
    frame = Frame("a.py", 1, "", "", column=len(before) + 1, context=((1, before + "$ 1"),))
    _, line, caret = describe_frame(frame)
    assert line[caret.index("^")] == "$" and len(line) < 80


@pytest.mark.parametrize("format_name", ["table", "markdown", "html"])
def test_a_syntax_error_comes_first_and_once(format_name):
    stopped = {"message": f"Not loaded. {SYNTAX_ERROR.message}", "frames": (SYNTAX_ERROR.frame,)}
    both = [exercise(name=name, **stopped) for name in ("walk", "flood")]
    shown = render(result(*both, errors=(SYNTAX_ERROR,)), format_name)
    assert shown.count("SyntaxError") == shown.count("def f(maze start)") == 1
    assert shown.index("Notebook cell 3, line 2") < shown.index("walk")


@pytest.mark.parametrize("format_name", FORMATS)
def test_every_format_shows_the_sum_of_the_final_mark(format_name):
    shown = render(result(exercise(groups=[group(score=91, most=100)]), final=FINAL), format_name)
    for part in ("style", "9.9", "1 day late", "found a typo", "91.1", "110", "Shorter functions"):
        assert part in shown


def test_a_final_mark_says_when_it_is_incomplete_or_held_at_zero():
    graded = result(exercise(groups=[group(score=3)]))
    waiting = FinalMark(
        automatic=3, manual=(ManualMark("style", None, 5),), score=None, max_score=10
    )
    assert "-/5  not marked yet" in table.render(replace(graded, final=waiting))
    held = FinalMark(automatic=3, adjustments=(Adjustment(-9, "copied"),), score=0, max_score=5)
    assert "0/5  never below 0" in table.render(replace(graded, final=held))


@pytest.mark.parametrize("module", [html, table])
def test_kept_details_give_the_same_report(module):
    graded = result(exercise(path_example(PATH[1:])), errors=(SYNTAX_ERROR,))
    marked = replace(graded, final=FINAL)
    assert module.render(marked, details=module.details(graded)) == module.render(marked)


@pytest.mark.parametrize("format_name", FORMATS)
def test_every_format_tells_of_a_broken_rule(format_name):
    breach = Breach("It calls itself.", Frame("solver.py", 4, "go", "return go(maze)"), 2)
    docked = exercise(groups=[group(score=5, verdict="passed")], score=3, breaches=(breach,))
    shown = render(result(docked), format_name)
    assert "It calls itself." in shown
    assert "return go(maze)" in shown or format_name in ("csv", "classroom50")


@pytest.mark.parametrize("format_name", FORMATS)
def test_names_reasons_and_code_stay_text(format_name):
    bad = "\x1b[2J<img src=x>\n::error::x ##[error]y \0"
    frame = Frame(bad, 1, bad, bad, column=2, context=((1, bad),), values=((bad, bad),))
    example = grid_example([[bad] * 3] * 3, frames=(frame,), printed=bad, call=bad, message=bad)
    failed = exercise(example, [group(reason=bad)], breaches=(Breach(bad, frame, 1),))
    final = replace(FINAL, comment=bad, late_reason=bad, adjustments=(Adjustment(1, bad),))
    shown = render(result(failed, errors=(CodeError(bad, frame),), final=final), format_name)
    assert not re.search("[\x1b\0]", shown)
    if format_name == "html":
        assert "<img" not in shown
    if format_name == "junit":
        assert ElementTree.fromstring(shown).get("failures") == "2"
    if format_name == "github":
        assert "\n::error::x" not in shown and "##[" not in shown


def test_three_failing_exercises_fit_a_screen_and_every_loss_has_its_reason():
    hints = tuple(Diagnosis(f"cause-{n}", "Some long advice. " * 10) for n in range(9))
    failed = [
        exercise(
            path_example(PATH[1:], wrong_cell=(0, 1)),
            [
                group(f"g{n}", about="mazes of a kind " * 3, reason=f"Why {n % 3}.")
                for n in range(8)
            ],
            name=f"walk-{index}",
            diagnoses=hints[index::3],
        )
        for index in range(3)
    ]
    shown = table.screen(result(*failed))
    assert len(shown.splitlines()) <= 42 and max(map(len, shown.splitlines())) < 80
    assert shown.count("Why ") == 9 and "Likely cause (cause-0): Some" in shown
    assert all(hint.name in shown for hint in hints)
    assert table.render(result(*failed)).count("Returned: ") == 3


def test_a_fault_of_ours_is_not_called_lost_points():
    groups = [group(verdict="grader_error"), group("loops", 5, verdict="passed")]
    blank = replace(
        result(exercise(groups=groups)), exercises=(exercise(None, groups, score=None),)
    )
    assert re.search(r"walk +-/10  not graded", table.render(blank))


def test_a_group_that_passes_but_loses_points_says_why():
    capped = group(score=2, verdict="passed", reason="It is another algorithm.")
    assert re.search(r"edges +2/5  It is another", table.render(result(exercise(groups=[capped]))))


@settings(max_examples=60)
@given(st.lists(st.integers(0, 500), min_size=1, max_size=9))
def test_classroom_50_gets_whole_points_that_add_up(hundredths):
    graded = result(exercise(groups=[group(score=each / 100) for each in hundredths]))
    scores = json.loads(render(graded, "classroom50"))
    assert sum(test["score"] for test in scores["tests"]) == scores["score"]
    assert all(test["score"] in range(6) for test in scores["tests"])
    assert abs(scores["score"] - graded.score) < 1
    assert (scores["score"] == scores["max-score"]) == (graded.score == graded.max_score)


numbers = st.integers(-2, 4) | st.sampled_from([10**30, -(10**400)])
values = numbers | st.none() | st.booleans() | st.text(max_size=20) | st.just({"$python": "inf"})
cells = st.lists(numbers, min_size=2, max_size=2)
answers = (
    st.lists(cells, max_size=30)
    | st.lists(st.lists(values, min_size=3, max_size=3), min_size=3, max_size=3)
    | st.recursive(values, st.lists, max_leaves=8)
)


@settings(max_examples=60)
@given(st.sampled_from([path_example, grid_example]), answers, st.none() | cells.map(tuple))
def test_any_answer_can_be_shown(make, got, wrong_cell):
    graded = result(exercise(make(got, wrong_cell=wrong_cell)))
    assert max(map(len, table.render(graded).splitlines())) < 80
    for drawing in re.findall(r'<svg class="maze.*?</svg></svg>', html.render(graded)):
        assert ElementTree.fromstring(drawing).find("svg/path") is not None
