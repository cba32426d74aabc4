"""The tasks as students get them. Every example in them is run against the reference."""

import doctest
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.bank import Bank, Case, Exercise
from grader.course.folder import Course
from grader.course.varying import PLACEHOLDER
from grader.errors import InputError
from grader.grading.reference import Reference, case_of
from grader.judge.checks import is_rows
from grader.report import drawing
from grader.report.picture import picture_of
from grader.sandbox.backend import Sandbox
from grader.text import did_you_mean, one_line

MOST_DRAWN = (20, 20)
_EXAMPLE = re.compile(r"^\{\{ *example +(\S+?) *\}\}[ \t]*$", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.MULTILINE)
_LENIENT = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
# Runs in the sandbox. It returns what Python's prompt would show for each source.
_RUN_EXAMPLES = """
def call(solver, case):
    import contextlib, io, sys
    sys.displayhook = sys.__displayhook__
    names, outputs = dict(vars(solver)) if solver else {}, []
    for source in case.sources:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            try:
                exec(compile(source, "<example>", "single"), names)
            except Exception as error:
                print(f"{type(error).__name__}: {error}")
        outputs.append(output.getvalue())
    return outputs
"""


class Task(NamedTuple):
    text: str
    problems: list[str]


def read_tasks(course: Course, bank: Bank, sandbox: Sandbox) -> dict[str, Task]:
    """By the name of the exercise."""
    reference = Reference(course, sandbox)
    return {
        exercise.name: _read_task(reference, exercise, folder.path / "README.md")
        for folder, exercise in zip(course.exercises, bank.exercises)
    }


def _read_task(reference: Reference, exercise: Exercise, path: Path) -> Task:
    course, where = reference.course, f"exercises/{exercise.name}/README.md"
    if not path.exists():
        return Task("", [f"{where} is missing. Write the task there."])
    text = course.read(path)
    try:
        written = doctest.DocTestParser().get_examples(_FENCE.sub("", text))
    except ValueError as error:
        return Task(text, [f"{where} has an example that cannot be read: {error}. Correct it."])
    written = [each for each in written if not each.options.get(doctest.SKIP)]
    cases = {name: _public_case(exercise, name, path) for name in _EXAMPLE.findall(text)}
    sources = [each.source for each in written] + [*map(exercise.written_call, cases.values())]
    outputs = []
    if any(sources):
        inputs = [case_of(sources=[source or "pass" for source in sources])]
        [outputs] = reference.run_file(path, "", _RUN_EXAMPLES, inputs, exercise.function)
    answers = dict(zip(cases, outputs[len(written) :]))
    problems = [f"{where} line {each}" for each in _wrong_examples(written, outputs)]
    problems += [f"{where} line {each}" for each in _unknown_settings(text, course)]
    text = _EXAMPLE.sub(lambda m: _example(exercise, cases[m[1]], answers.get(m[1], "")), text)
    return Task(text, problems)


def _wrong_examples(examples: list[doctest.Example], outputs: list[str]) -> Iterator[str]:
    for example, output in zip(examples, outputs):
        wanted = example.exc_msg or example.want
        if not doctest.OutputChecker().check_output(wanted, output, _LENIENT):
            yield (
                f"{example.lineno + 1}: the example shows {one_line(wanted.strip()) or 'nothing'}, "
                f"but the reference gives {one_line(output.strip()) or 'nothing'}. Correct it, or "
                "if it is not meant to be run, end its line with # doctest: +SKIP."
            )


def _unknown_settings(text: str, course: Course) -> Iterator[str]:
    for found in PLACEHOLDER.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        advice = did_you_mean(found[1], course.settings.settings) or " Add it."
        yield f"{line}: {found[1]} is not under [settings] in course.toml.{advice}"


def _public_case(exercise: Exercise, name: str, path: Path) -> Case:
    cases = {case.name: case for group in exercise.groups for case in group.public}
    if name not in cases:
        advice = did_you_mean(name, cases) or " Add it to a group's fixtures."
        raise InputError(f"{path}: the example {name!r} is not a public case.{advice}")
    return cases[name]


def _example(exercise: Exercise, case: Case, answer: str) -> str:
    """In Markdown."""
    if not exercise.function:
        rows = case.expected if is_rows(case.expected) else [[case.expected]]
        output = "\n".join(" ".join(map(str, row)) for row in rows)
        return f"Input:\n\n{_block('text', case.shown)}\n\nOutput:\n\n{_block('text', output)}"
    blocks = []
    if case.maze.rows:
        pictures = [picture_of(case, exercise.answer, MOST_DRAWN)]
        lines = [*drawing.side_by_side(pictures, colour=False), drawing.legend(pictures)]
        blocks.append(_block("text", "\n".join(lines)))
    if call := exercise.written_call(case):
        blocks.append(_block("python", f">>> {call}\n{answer}"))
    return "\n\n".join(blocks)


def _block(language: str, text: str) -> str:
    body = text.strip("\n")
    return f"```{language}\n{body}\n```"
