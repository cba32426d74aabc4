"""Finds where a search gives up, when it finds no path through a large maze that has one.

The answer says nothing of that, so the search is asked again with the end moved nearer.
"""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from grader.course.bank import Exercise
from grader.judge.run import task_of
from grader.judge.verdict import Judgement
from grader.mazes.maze import Cell, Maze
from grader.result import Example
from grader.sandbox.outcome import answer_of
from grader.sandbox.runner import Limits, Runner

from .probes import SECONDS

LONG_BRANCH = 20  # cells: a shorter one is not where a search used up its time


def with_place_of_giving_up(
    runner: Runner, exercise: Exercise, failure: Judgement, example: Example
) -> Example:
    case, maze = failure.case, failure.case.maze

    def is_missed(end: Cell) -> bool:
        nearer = replace(case, maze=replace(maze, end=end))
        [outcome] = runner.run(task_of(exercise), [nearer], Limits(SECONDS))
        return answer_of(outcome) in (answer_of(failure.outcome), b"")

    def first_missed(way: Sequence[Cell]) -> int:
        return bisect_left(way, True, 1, len(way) - 1, key=is_missed)

    path = [(row, col) for row, col in case.expected]
    step = first_missed(path)
    fork, cell = path[step - 1], path[step]
    branch = _longest_branch(maze, path, fork)
    if len(branch) < LONG_BRANCH or is_missed(branch[1]):
        where = f"It gives up at step {step}: it can find {fork}, but not the next cell, {cell}."
    elif is_missed(branch[-1]):
        depth = first_missed(branch)
        cell = branch[depth]
        where = (
            f"It gives up {depth} steps along the branch that leaves the path at {fork}: "
            f"it can find {branch[depth - 1]}, but not the next cell, {cell}."
        )
    else:
        where = (
            f"It gives up in a branch of {len(branch) - 1} steps that leaves the path at {fork}: "
            f"it can find the far end, {branch[-1]}, but never comes back to try {cell}."
        )
    return replace(example, message=f"{example.message} {where}", wrong_cell=cell, wrong_step=step)


def _longest_branch(maze: Maze, path: Sequence[Cell], fork: Cell) -> list[Cell]:
    """From the fork to the farthest cell that can be reached without touching the path again."""
    came_from, queue = {cell: cell for cell in path}, [fork]
    for here in queue:
        for cell, _ in maze.successors(here):
            if cell not in came_from:
                came_from[cell] = here
                queue.append(cell)
    branch = [queue[-1]]
    while branch[-1] != fork:
        branch.append(came_from[branch[-1]])
    return branch[::-1]
