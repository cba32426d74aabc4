"""What can be proved from the course's files, cases and checks."""

import json
import re
from collections.abc import Iterator, Sequence

from jsonschema import SchemaError
from jsonschema.validators import validator_for

from grader.course.bank import Bank, Exercise, Group
from grader.course.folder import PARTS, Course
from grader.course.settings import read_text
from grader.course.varying import as_python, assignments, mentions
from grader.intake.submission import Submission
from grader.judge.run import check_for, runner_for
from grader.sandbox.backend import Sandbox

_OTHER_RULES = ", or state the maze's rules under [maze], or write a check.py."


def file_problems(course: Course) -> Iterator[str]:
    template = course.template_source()
    for function in course.functions:
        if not re.search(rf"^(def|class) {function}\b", template, re.MULTILINE):
            yield f"student_template/solver.py has no {function}. Add it, for students to fill in."
    unused = set(course.settings.settings)
    for path in (path for part in PARTS for path in (course.root / part).rglob("*")):
        if unused and path.suffix in (".py", ".md", ".toml") and path != course.toml:
            unused -= mentions(read_text(path))
    for name in sorted(unused):
        yield (
            f"exercises/course.toml: no file follows the setting {name}. Correct its name, or "
            "delete it."
        )
    yield from _lost_edits(course)


def _lost_edits(course: Course) -> Iterator[str]:
    """A setting replaces a line of the reference, so editing that line does nothing. It has been
    edited if its value is neither the setting's nor that of any other solver."""
    reference = course.reference / "solver.py"
    written = {path: assignments(read_text(path)) for path in course.reference.rglob("*.py")}
    own = written.pop(reference)
    for name, setting in course.settings.settings.items():
        others = {each[name] for each in written.values() if name in each}
        unedited = {*others, as_python(setting).replace(" ", "")}
        if name in own and others and own[name] not in unedited:
            yield (
                f"reference/solver.py: your change to {name} has no effect, because the setting "
                "in exercises/course.toml replaces that line. Change the setting, or delete it."
            )


def unused_mazes(course: Course) -> list[str]:
    groups = [group for folder in course.exercises for group in folder.settings.groups]
    used = {course.maze_files.get(fixture.maze) for group in groups for fixture in group.written}
    return sorted(path.stem for path in set(course.maze_files.values()) if path not in used)


def case_problems(banks: Sequence[Bank]) -> Iterator[str]:
    """The banks are one course under several secrets."""
    for exercises in zip(*(bank.exercises for bank in banks)):
        groups = [group for exercise in exercises for group in exercise.groups]
        yield from _schema_problems(exercises[0], groups)
        for group in groups:
            if problem := _group_problem(group):
                yield f"exercises/{exercises[0].name}/exercise.toml, group {group.name}: {problem}."


def check_problems(bank: Bank, sandbox: Sandbox) -> Iterator[str]:
    """Grading passes the reference's very answer unchecked. A check that would refuse it refuses
    every other right answer too."""
    refusing = set()
    with runner_for(bank, Submission(""), sandbox) as runner:
        for exercise, group, case in bank.cases():
            check = check_for(runner, exercise, group.check, case)
            if exercise.name not in refusing and (
                fault := check(case.maze, case.expected, case.expected)
            ):
                refusing.add(exercise.name)
                yield (
                    f"exercises/{exercise.name}: the check {group.check!r} refuses the reference's "
                    f"own answer for {case.name}. {fault.message} Correct the reference"
                ) + (" or check.py." if group.check == "custom" else _OTHER_RULES)


def _schema_problems(exercise: Exercise, groups: list[Group]) -> Iterator[str]:
    """With another validator than the judge's, so that each checks the other."""
    schema, where = json.loads(exercise.schema), f"exercises/{exercise.name}/schema.json"
    validator = validator_for(schema)
    try:
        validator.check_schema(schema)
    except SchemaError as error:
        yield f"{where} is not a valid schema: {error.message}. Correct it."
        return
    fits = validator(schema).is_valid
    cases = {case.answer: case for group in groups for case in (*group.public, *group.hidden)}
    for case in cases.values():
        if not fits(json.loads(case.answer)):
            yield f"{where} refuses the reference's answer for {case.name}. Correct one of them."


def _group_problem(group: Group) -> str:
    public = {(case.maze, case.data) for case in group.public}
    unseen = [case for case in group.hidden if (case.maze, case.data) not in public]
    if not group.points:
        return ""
    if not unseen:
        return "a table of the public answers would pass. Add some hidden cases"
    if len({c.answer for c in (*group.public, *unseen)}) == 1:
        return "every case has the same answer, so a constant would pass. Add cases with others"
    if {case.answer for case in unseen} <= {b"null", b"[]", b"false", b"0"}:
        return (
            "its hidden answers are all empty, so they could be guessed. Add a recipe with others"
        )
    if max(case.maze.area for case in unseen) > max(case.maze.area for case in group.public):
        return "its largest maze is hidden, so `check` may miss a slow solver. Make one public"
    return ""
