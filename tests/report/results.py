"""Results made by hand, so that a report can be tested without grading anything."""

from grader.frame import Frame
from grader.result import (
    Adjustment,
    CaseResult,
    CodeError,
    Example,
    ExerciseResult,
    FinalMark,
    GroupResult,
    ManualMark,
    Result,
)

RING = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
PATH = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
STEPS = [[0, 1, 2], [1, 0, 3], [2, 3, 4]]
SYNTAX_ERROR = CodeError(
    "SyntaxError: invalid syntax",
    Frame(
        "lab.ipynb",
        2,
        "",
        "def f(maze start):",
        cell=3,
        column=12,
        context=((1, "x = 1"), (2, "def f(maze start):"), (3, "    pass")),
    ),
)
FINAL = FinalMark(
    automatic=91,
    manual=(ManualMark("style", 8, 10),),
    late=9.9,
    late_reason="1 day late",
    adjustments=(Adjustment(2, "found a typo"),),
    comment="Good names.\nShorter functions next time.",
    score=91.1,
    max_score=110,
)


def path_example(got, **fields):
    usual = {
        "maze": RING,
        "start": (0, 0),
        "end": (2, 2),
        "expected": PATH,
        "verdict": "wrong_answer",
        "message": "It is wrong.",
        "call": "solve(...)",
        "answer_kind": "path",
    }
    return Example(got=got, **usual | fields)


def grid_example(got, **fields):
    return path_example(got, **{"end": None, "expected": STEPS, "answer_kind": "grid"} | fields)


def corridor(size):
    """A maze that is one winding way, and that way."""
    way = []
    for row in range(size):
        cols = range(size) if row % 4 < 2 else range(size - 1, -1, -1)
        way += [[row, col] for col in (cols[-1:] if row % 2 else cols)]
    maze = [[1] * size for _ in range(size)]
    for row, col in way:
        maze[row][col] = 0
    return maze, way


def group(name="edges", score=0, most=5, verdict="wrong_answer", **fields):
    return GroupResult(name, score, most, (CaseResult("one", verdict),), **fields)


def exercise(example=None, groups=None, name="walk", **fields):
    groups = tuple(groups or [group()])
    usual = {
        "score": round(sum(each.score for each in groups), 2),
        "max_score": sum(each.max_score for each in groups),
        "diagnosis": None,
        "message": example.message if example else "",
    }
    return ExerciseResult(name, groups=groups, smallest_failure=example, **usual | fields)


def result(*exercises, **fields):
    return Result(
        student="Zoë",
        course="Mazes",
        score=round(sum(each.score for each in exercises), 2),
        max_score=sum(each.max_score for each in exercises),
        exercises=exercises,
        **fields,
    )
