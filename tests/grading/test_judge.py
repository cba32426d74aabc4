"""One answer to one case."""

from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from searches import DFS, NAMES, built_in

from grader.course.marks import GroupMarks, Tier
from grader.judge.answer import Unreadable, read_answer
from grader.judge.checks import CHECKS
from grader.judge.verdict import judge
from grader.mazes.maze import Maze, Rules
from grader.sandbox.outcome import Answered
from grader.worker.answers import encode_answer


def judged(exercise, case, got, check="exact", marks=None, asked=()):
    outcome = Answered(encode_answer(got, 1 << 20).encode(), asked=asked)
    return judge(exercise, CHECKS[exercise.answer, check], case, outcome, marks or GroupMarks())


NUMBERS = st.integers(-1, 3) | st.sampled_from([10**30, inf, 0.5, True, None, "U", "", "1,1"])
ANSWERS = st.recursive(NUMBERS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["a", "b", "$python", "fields"]), inner))  # fmt: skip


@given(st.sampled_from(NAMES), st.integers(0, 9), ANSWERS | st.lists(st.lists(NUMBERS, min_size=2, max_size=2), max_size=3))  # fmt: skip
def test_any_answer_is_judged_and_only_a_right_one_earns_everything(name, index, got):
    exercise = built_in(name)
    judgement = judged(exercise, exercise.groups[4].public[index], got, exercise.check)
    assert 0 <= judgement.credit <= 1 and (judgement.credit == 1) == (judgement.verdict == "passed")
    assert judgement.repaired == judgement.got or judgement.slips


@pytest.mark.parametrize(
    ("asked", "verdict", "credit"),
    [(13, "passed", 1), (14, "over_limit", 0.5), (21, "over_limit", 0.5), (22, "over_limit", 0)],
)
def test_effort_is_marked_in_tiers(asked, verdict, credit):
    case = replace(built_in(DFS).groups[0].public[0], needed=tuple((0, n) for n in range(10)))
    marks = GroupMarks(effort=(Tier(1.2, 1), Tier(2, 0.5)))
    effort = {"marks": marks, "asked": tuple((0, n) for n in range(asked)) * 2}
    judgement = judged(built_in(DFS), case, case.expected, **effort)
    assert (judgement.verdict, judgement.credit) == (verdict, credit)
    assert judged(built_in(DFS), case, case.expected[::-1], **effort).credit == 0.88 * credit


ROOM = Maze((bytes(3), bytes([0, 1, 0])), (0, 0), (1, 2))
ROUND = [[0, 0], [0, 1], [0, 2], [1, 2]]
ACROSS = [[0, 0], [0, 1], [1, 2]]
BOTH = [[0, 0], [1, 0], *ROUND]


@pytest.mark.parametrize(
    ("changes", "expected", "got", "kind"),
    [
        ({}, ROUND, ACROSS, "jump"),
        ({"rules": Rules(moves=8)}, ACROSS, ROUND, "longer"),
        ({"rules": Rules(moves=8)}, ROUND, ACROSS, "broken-check"),
        ({"rules": Rules(moves=8, cut_corners=False)}, ROUND, ACROSS, "jump"),
        ({"rules": Rules(moves=8), "costs": (bytes([1, 1, 9]),) * 2}, ACROSS, ROUND, "dearer"),
        ({"rules": Rules(goals=2), "goals": ((1, 0), (1, 2))}, BOTH, BOTH, None),
        ({"rules": Rules(goals=2), "goals": ((1, 0), (1, 2))}, BOTH, ROUND, "wrong-end"),
        ({"rules": Rules(goals=2, visit="any"), "goals": ((0, 1), (1, 0))}, BOTH[:2], ROUND[:2], None),
        ({"start": (1, 1)}, None, [[1, 1], [1, 2]], "wall"),
    ],
)  # fmt: skip
def test_checks_follow_the_rules_of_the_maze(changes, expected, got, kind):
    fault = CHECKS["path", "shortest"](replace(ROOM, **changes), expected, got)
    assert (fault and fault.kind) == kind


def test_a_matrix_is_faulted_where_the_search_first_goes_wrong():
    maze = replace(ROOM, start=(1, 2))
    fault = CHECKS["grid", "exact"](maze, [[3, 2, 1], [4, 0, 0]], [[0, 0, 1], [0, 5, 0]])
    assert (fault.cell, fault.step) == ((0, 1), 2)


@pytest.mark.parametrize("text", [b"[%s]", b'{"]]":%s}', b'["\\"]",%s,"["]'])
def test_an_answer_may_be_nested_twenty_deep_and_no_more(text):
    nested = b"0"
    for _ in range(20):
        nested = text % nested
    assert read_answer(nested)
    with pytest.raises(Unreadable, match="too deeply"):
        read_answer(text % nested)


@pytest.mark.parametrize("got", [[[0, True]], [[False, 1]], [[0, [1]]], [[0, "1"]]])
def test_only_the_number_itself_is_right_in_a_matrix(got):
    assert CHECKS["grid", "exact"](ROOM, [[0, 1]], got).kind == "cell"


@pytest.mark.parametrize(
    ("expected", "got", "is_right"),
    [
        (14.600000000000001, 14.6, True),
        (3, 3.0000000000000004, True),
        (0.1 + 0.2 - 0.3, 0, True),
        (14.6, 14.7, False),
        (14.6, 14.600001, False),
        (10**12, 10**12 + 1, False),
        (1.0, True, False),
        (1.5, 10**400, False),
    ],
)
def test_floats_match_to_nine_digits(expected, got, is_right):
    for kind, wrap in [
        ("value", lambda x: x),
        ("value", lambda x: {"a": [x]}),
        ("grid", lambda x: [[x]]),
    ]:
        assert (CHECKS[kind, "exact"](ROOM, wrap(expected), wrap(got)) is None) == is_right
