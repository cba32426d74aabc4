"""Extra calls, on tiny mazes. They feed feedback, and never a score."""

from collections.abc import Iterable, Sequence
from typing import Literal

from grader.course.bank import Case, Exercise
from grader.course.marks import GroupMarks
from grader.judge.run import judge_outcome, run_cases, task_of
from grader.judge.verdict import Judgement
from grader.sandbox.outcome import Outcome, answer_of, is_endless, raised, went_over
from grader.sandbox.runner import Limits, Runner

from .definition import definition
from .signs import ENDLESS, answer_signs, is_slip
from .symptoms import Probe, Probes, is_journey, read_together, symptom

SECONDS = 0.25
KEEP = 400  # bytes of printed output
# Budgets of executed lines, for each cell. They stop a loop without waiting for a clock.
STEPS = 50  # a right solver needs about 30 for each open cell
SECOND_CALL_STEPS = 500
PATIENT_STEPS = 1000  # to be sure that it never ends
ROOM_LINES = 500_000  # in all: work that doubles with each step needs far more
# Every ninth maze is tried first, and then every third. To stop there takes so many journeys:
STRIDES = (9, 3, 1)
GLANCE, SAMPLE = 6, 20
TINY = 36  # cells

Hangs = Literal["never", "somewhere", "on a tiny maze"]  # in the graded cases


def probe(runner: Runner, exercise: Exercise, hangs: Hangs, *, is_whole: bool = False) -> Probes:
    """The tiny mazes, and then the rooms if slowness is the only fault left to find.

    A sample of them may be enough, except for a fingerprint, which must be whole.
    """
    cases, tiny = (*exercise.tiny, *exercise.rooms), range(len(exercise.tiny))
    probes: Probes = {}

    def run(places: Iterable[int], steps: int) -> None:
        chosen = {place: cases[place] for place in places}
        limits = Limits(SECONDS * (4 if steps else 1), KEEP, steps)  # counting steps takes time
        outcomes = runner.run(task_of(exercise), list(chosen.values()), limits)
        for (place, case), outcome in zip(chosen.items(), outcomes):
            probes[place] = _examined(runner, exercise, case, outcome)

    for stride in (1,) if is_whole else STRIDES:
        run(
            (place for place in tiny[::stride] if place not in probes),
            0 if hangs == "never" else STEPS,
        )
        if _is_enough(exercise, probes):
            break
    stopped = sorted(place for place, each in probes.items() if went_over(each.outcome, "steps"))
    if hangs != "on a tiny maze":
        run(stopped[:1], PATIENT_STEPS)
    is_only_slow = stopped and not is_endless(probes[stopped[0]].outcome)
    for place in stopped[1:]:
        # On the larger mazes, an honest search that scans every cell at each step is stopped too.
        if is_only_slow or (cases[place].cells > 2 * TINY and not is_whole):
            del probes[place]
    if is_only_slow:
        run((place for place in tiny if place not in probes), 0)
    if hangs != "never" and not any(each.symptom for each in probes.values()):
        for place in range(len(tiny), len(cases)):
            run([place], ROOM_LINES // (cases[place].cells + 25))
    return read_together(exercise, dict(sorted(probes.items())), definition(runner, exercise).code)


def hangs_in(public: Sequence[Judgement], hidden: Sequence[Judgement]) -> Hangs:
    if any(is_endless(each.outcome) and each.case.cells <= TINY for each in public):
        return "on a tiny maze"
    return "somewhere" if any(is_endless(x.outcome) for x in (*public, *hidden)) else "never"


def judged(runner: Runner, exercise: Exercise, case: Case, outcome: Outcome) -> Judgement:
    return judge_outcome(runner, exercise, exercise.check, case, outcome, effort_marks(exercise))


def effort_marks(exercise: Exercise) -> GroupMarks:
    """Where any group counts effort, so do the tiny mazes."""
    tiers = next((group.marks.effort for group in exercise.groups if group.marks.effort), ())
    return GroupMarks(effort=tiers)


def second_call_differs(runner: Runner, exercise: Exercise, public: Sequence[Judgement]) -> bool:
    """Whether a maze that it solves when freshly loaded goes wrong when asked again."""
    verdicts = {each.verdict for each in public}
    if not exercise.function or "passed" not in verdicts or "over_limit" in verdicts:
        return False
    longest = sorted(exercise.tiny[:80], key=lambda case: len(case.answer))[-1:]
    limits = Limits(SECONDS, steps=SECOND_CALL_STEPS, fresh=False)
    twice = run_cases(runner, exercise, exercise.check, longest * 2, limits)
    return [each.verdict == "passed" for each in twice] == [True, False]


def _examined(runner: Runner, exercise: Exercise, case: Case, outcome: Outcome) -> Probe:
    """An answer with signs is wrong, unless a course's own check allows it. To judge it as well
    would take as long again."""
    answer = answer_of(outcome)
    may_have_signs = exercise.check != "custom" and answer and answer != case.answer
    signs = frozenset(answer_signs(exercise, case, answer) if may_have_signs else ())
    return Probe(case, outcome, signs or symptom(exercise, judged(runner, exercise, case, outcome)))


def _is_enough(exercise: Exercise, sample: Probes) -> bool:
    """More mazes would tell nothing new of a solver that mostly hangs, or gets none right."""
    journeys = [each for each in sample.values() if is_journey(exercise, each.case)]
    if len(journeys) >= GLANCE and all(map(_is_hopeless, journeys)):
        return True
    hangs = sum(ENDLESS in each.symptom for each in sample.values())
    slips = sum(any(map(is_slip, each.symptom)) for each in journeys)
    gets_somewhere = slips > len(journeys) / 4 or not all(each.symptom for each in journeys)
    return len(journeys) >= SAMPLE and (2 * hangs > len(sample) or not gets_somewhere)


def _is_hopeless(probe: Probe) -> bool:
    """An IndexError is not: it may come of the maze's size."""
    return not answer_of(probe.outcome) and not raised(probe.outcome, IndexError)
