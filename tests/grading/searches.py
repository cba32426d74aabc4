"""Searches with chosen faults, marked in this process: a sandbox would only make it slow."""

import random
from collections import deque
from functools import cache

from msgspec.structs import replace
from support import ROOT

from grader.course.folder import Course
from grader.grading.prepare import load_bank, open_sandbox
from grader.grading.score import is_lost, score_exercise
from grader.judge.checks import CHECKS
from grader.judge.verdict import judge
from grader.sandbox.outcome import Answered, Crashed
from grader.worker.answers import encode_answer

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
DFS, BFS, SHORTEST = NAMES = ("dfs-path", "bfs-steps", "shortest-path")
SEARCH = {DFS: "one", BFS: "oldest", SHORTEST: "oldest"}


@cache
def exercises_of(root, secret):
    course = Course(root)
    with open_sandbox("auto", course) as sandbox:
        return {e.name: e for e in load_bank(course, sandbox, secret, hints=False).exercises}


def built_in(name):
    return exercises_of(ROOT, "marks")[name]


def without_the_largest(exercise):
    """They take nine tenths of the time, and show nothing of an answer's form."""
    small = [
        replace(g, public=tuple(c for c in g.public if c.cells < 5000)) for g in exercise.groups
    ]
    return replace(exercise, groups=tuple(small))


def solver(name, *faults):
    how = {"take": SEARCH[name]}
    for fault in faults:
        how |= fault if isinstance(fault, dict) else {}
    keeps_dead_ends = how.pop("keeps_dead_ends", False)

    def solve(case):
        got = answer(case, **how)
        got = list(explore(case, **how)) if got and keeps_dead_ends else got
        for change in filter(callable, faults):
            got = change(case, got)
        return got

    return solve


def marked(exercise, solve):
    """The exercise's result for `solve(case)`."""

    def run(group, cases):
        judgements = []
        for case in cases:
            try:
                outcome = Answered(encode_answer(solve(case), 1 << 22).encode())
            except (LookupError, RecursionError) as error:
                outcome = Crashed(type(error).__name__)
            check = CHECKS[exercise.answer, group.check]
            judgements.append(judge(exercise, check, case, outcome, group.marks))
            if group.marks.gate is None and not judgements[-1].credit:
                break
        return judgements

    public = {group.name: run(group, group.public) for group in exercise.groups}
    alive = [group for group in exercise.groups if not is_lost(group, public[group.name])]
    return score_exercise(exercise, public, {each.name: run(each, each.hidden) for each in alive})


def percent(exercise, solve):
    result = marked(exercise, solve)
    return round(100 * result.score / result.max_score, 6)


def explore(case, take="one", order=ORDER, bounds=True, square=False, most_waiting=None, most=None):
    """Where each cell was reached from, in the order of the visits. `take` chooses the search."""
    rows, end = case.maze.rows, case.maze.end if case.takes_end else None
    height, width = len(rows), len(rows if square else rows[0])
    shuffle = random.Random(case.name).shuffle

    def neighbours(row, col):
        cells = [(row + down, col + right) for down, right in order]
        if take == "any":
            shuffle(cells)
        if take == "nearest":
            cells.sort(key=lambda c: -abs(c[0] - case.maze.end[0]) - abs(c[1] - case.maze.end[1]))
        inside = [(r, c) for r, c in cells if not bounds or (0 <= r < height and 0 <= c < width)]
        return [(r, c) for r, c in inside if not rows[r][c]]

    came_from, claimed = {}, {case.maze.start}
    waiting = deque([(case.maze.start, None)], most_waiting)
    while waiting and end not in came_from and len(came_from) != most:
        cell, before = waiting.popleft() if take == "oldest" else waiting.pop()
        if cell not in came_from:
            came_from[cell] = before
            new = [each for each in neighbours(*cell) if each not in claimed]
            claimed.update(new if take in ("oldest", "claims") else [cell])
            waiting.extend((each, cell) for each in (new[::-1] if take == "one" else new))
    return came_from


def answer(case, **how):
    """A path, or for an exercise with no end, a matrix."""
    came_from = explore(case, **how)
    if not case.takes_end:
        moves = {None: -1}
        for cell, before in came_from.items():
            moves[cell] = moves[before] + 1
        height, width = case.maze.size
        blank = blank_of(case)
        return [[moves.get((r, c), blank) for c in range(width)] for r in range(height)]
    path, cell = [], case.maze.end if case.maze.end in came_from else None
    while cell:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1] or None


def blank_of(case):
    """What the course wants in a wall."""
    walls = (cell for cell in case.maze.cells() if not case.maze.is_open(cell))
    return next((case.expected[row][col] for row, col in walls), 0)
