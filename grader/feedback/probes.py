"""Extra calls, mostly on tiny mazes. They feed feedback, and never a score."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grader.course.bank import Case, Exercise
from grader.course.marks import GroupMarks
from grader.judge.checks import is_rows
from grader.judge.run import run_cases, task_of
from grader.judge.verdict import Judgement
from grader.sandbox.outcome import answer_of, is_endless, went_over
from grader.sandbox.runner import Limits, Runner

SECONDS = 0.25
KEEP = 400  # bytes of printed output
# Budgets of executed lines, for each cell. They stop a loop without waiting for a clock.
STEPS = 100  # a right solver needs about 30
SECOND_CALL_STEPS = 500
PATIENT_STEPS = 2000  # to be sure that it never ends
ROOM_LINES = 500_000  # in all: work that doubles with each step needs far more
LEAST_SAMPLE = 20  # mazes

Tried = dict[int, Judgement]  # by the case's place among the tiny mazes and then the rooms


def probe(runner: Runner, exercise: Exercise, *, may_hang: bool, is_whole: bool = False) -> Tried:
    """The tiny mazes, and then the rooms if slowness is the only fault left to find.

    A third of them go first, and may be enough. A fingerprint, though, must be whole.
    """
    cases, marks = (*exercise.tiny, *exercise.rooms), effort_marks(exercise)

    def run(places: Iterable[int], steps: int) -> Tried:
        places = list(places)
        chosen = [cases[place] for place in places]
        limits = Limits(SECONDS * (4 if steps else 1), KEEP, steps)  # counting steps takes time
        judgements = run_cases(runner, exercise, exercise.check, chosen, limits, marks)
        return dict(zip(places, judgements))

    tiny = range(len(exercise.tiny))
    steps = STEPS if may_hang else 0
    tried = run(tiny[::3], steps)
    if is_whole or not _is_enough(exercise, tried):
        tried |= run((place for place in tiny if place not in tried), steps)
    stopped = sorted(place for place, each in tried.items() if went_over(each.outcome, "steps"))
    tried |= run(stopped[:1], PATIENT_STEPS)
    if stopped and not is_endless(tried[stopped[0]].outcome):  # it only does a lot of work
        tried = {place: each for place, each in tried.items() if place not in stopped[1:]}
        tried |= run((place for place in tiny if place not in tried), 0)
    if may_hang and all(each.verdict == "passed" for each in tried.values()):
        for place in range(len(tiny), len(cases)):
            tried |= run([place], ROOM_LINES // (cases[place].cells + 25))
    return dict(sorted(tried.items()))


def _is_enough(exercise: Exercise, sample: Tried) -> bool:
    """More mazes would tell nothing new of a solver that mostly hangs, or gets none right."""
    hangs = sum(is_endless(each.outcome) for each in sample.values())
    journeys = [each for each in sample.values() if is_journey(exercise, each.case)]
    gets_somewhere = any(each.verdict == "passed" or each.slips for each in journeys)
    return len(journeys) >= LEAST_SAMPLE and (2 * hangs > len(sample) or not gets_somewhere)


def is_journey(exercise: Exercise, case: Case) -> bool:
    """Whether its answer takes any searching. None does not, nor a matrix with no distances."""
    answer = case.expected
    if exercise.answer == "grid" and is_rows(answer):
        return any(type(value) is int and value > 0 for row in answer for value in row)
    return bool(answer) and (exercise.answer != "path" or len(answer) > 1)


def effort_marks(exercise: Exercise) -> GroupMarks:
    """Where any group counts effort, so do the tiny mazes."""
    tiers = next((group.marks.effort for group in exercise.groups if group.marks.effort), ())
    return GroupMarks(effort=tiers)


def first_step_not_found(runner: Runner, exercise: Exercise, failure: Judgement) -> int:
    """For a search that finds no path where there is one: how far along that path it gives up.

    The end is moved along the right path, and halving finds where the answers turn to None.
    """
    case, path = failure.case, failure.case.expected

    def gives_up(step: int) -> bool:
        nearer = replace(case, maze=replace(case.maze, end=tuple(path[step])))
        [outcome] = runner.run(task_of(exercise), [nearer], Limits(SECONDS))
        return answer_of(outcome) in (answer_of(failure.outcome), b"")

    return bisect_left(range(len(path) - 1), True, lo=1, key=gives_up)


def second_call_differs(runner: Runner, exercise: Exercise, public: Sequence[Judgement]) -> bool:
    """Whether a maze that it solves when freshly loaded goes wrong when asked again."""
    verdicts = {each.verdict for each in public}
    if not exercise.function or "passed" not in verdicts or "over_limit" in verdicts:
        return False
    longest = sorted(exercise.tiny[:80], key=lambda case: len(case.answer))[-1:]
    limits = Limits(SECONDS, steps=SECOND_CALL_STEPS, fresh=False)
    twice = run_cases(runner, exercise, exercise.check, longest * 2, limits)
    return [each.verdict == "passed" for each in twice] == [True, False]
