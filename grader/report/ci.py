"""For continuous integration: a GitHub Actions log, JUnit XML, and Classroom 50's scores."""

import math
import os
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.frame import Frame
from grader.result import ExerciseResult, Result
from grader.text import defuse, one_line, printable

from . import table
from .data import to_json
from .failure import describe_error, describe_exercise
from .words import VERDICTS, breach_text, final_text, headline, out_of, reason, to_explain

JUNIT_TAGS = {"skipped": "skipped", "grader_error": "error"}  # any other verdict is a failure
JUNIT_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def github(result: Result) -> str:
    """The table, with workflow commands switched off, and then annotations."""
    token = os.urandom(16).hex()
    log = [f"::stop-commands::{token}\n{defuse(table.render(result))}::{token}::\n"]
    for error in result.errors:
        log.append(_annotation("error", "Syntax", error.frame, describe_error(error)))
    for exercise, is_news in to_explain(result):
        if is_news:
            frame = exercise.frames[-1] if exercise.frames else None
            log.append(_annotation("error", exercise.name, frame, describe_exercise(exercise)))
        for breach in exercise.breaches:
            level = "error" if breach.points else "warning"
            log.append(_annotation(level, exercise.name, breach.frame, [breach_text(breach)]))
    return "".join(log)


def _annotation(level: str, title: str, frame: Frame | None, lines: list[str]) -> str:
    # A line of a cell is not a line of the notebook's file.
    properties = {"file": frame.file, "line": str(frame.line)} if frame and not frame.cell else {}
    written = ",".join(
        f"{key}={_escape(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in {**properties, "title": title}.items()
    )
    message = _escape("\n".join(lines))
    return f"::{level} {written}::{message}\n"


def _escape(text: str) -> str:
    return defuse(printable(text)).replace("%", "%25").replace("\n", "%0A")


def junit(result: Result) -> str:
    """As GitLab reads it: a test for each case, with the details as text."""
    root = Element("testsuites", name=printable(f"{result.course}: {headline(result)}"))
    root.extend(map(_suite, result.exercises))
    whole = Element("testsuite", name="submission")
    if not result.exercises:
        _test(whole, "submission", "found", "error", "not graded", result.problem)
    for error in result.errors:
        text = "\n".join(describe_error(error))
        _test(whole, "submission", error.message, "system-out", "", text)
    if result.final:
        _test(whole, "submission", "final mark", "system-out", "", final_text(result))
    root.extend([whole] if len(whole) else [])
    for parent in (root, *root):
        for key, tag in JUNIT_COUNTS.items():
            parent.set(key, str(len(list(parent.iter(tag)))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(exercise: ExerciseResult) -> Element:
    suite = Element("testsuite", name=exercise.name)
    explanation = "\n".join(describe_exercise(exercise))
    for group in exercise.groups:
        for case in group.cases:
            tag = "" if case.verdict == "passed" else JUNIT_TAGS.get(case.verdict, "failure")
            text = f"{out_of(group)} points for this group. {case.message}"
            if case is group.first_failure:
                text += f"\nThis group: {reason(group)}\n\n{explanation}"
            owner = f"{exercise.name}.{group.name}"
            _test(suite, owner, case.name, tag, VERDICTS[case.verdict], text)
    for breach in exercise.breaches:
        tag, message = ("failure", "broken rule") if breach.points else ("system-out", "")
        _test(suite, f"{exercise.name}.rules", breach.message, tag, message, explanation)
    return suite


def _test(suite: Element, owner: str, name: str, tag: str, message: str, text: str) -> None:
    test = SubElement(suite, "testcase", classname=owner, name=one_line(name))
    if tag:
        part = SubElement(test, tag, {"message": message} if message else {})
        part.text = printable(text).replace("[[ATTACHMENT|", "[[ATTACHMENT |")


def classroom50(result: Result) -> str:
    """The scores of its result.json. The bundle's autograder.py adds who and when.

    It takes only whole points. Fractions are carried from each group to the next, so that the
    tests add up to the total. That is rounded to the nearest point, but never up to full marks.
    """
    mark = result.final if result.final and result.final.score is not None else result
    is_nearly_full = mark.max_score - 1 < (mark.score or 0) < mark.max_score

    def whole(score: float) -> int:
        return math.floor(round(score, 6) + (0 if is_nearly_full else 0.5))

    label = " (provisional)" if result.provisional else ""
    tests = []
    earned = possible = 0.0
    for exercise in result.exercises:
        left = exercise.score or 0  # less than its groups have, if a rule was broken
        for group in exercise.groups:
            score = min(left, group.score or 0)
            left -= score
            most = whole(possible + group.max_score) - whole(possible)
            share = min(most, whole(earned + score) - whole(earned))
            earned, possible = earned + score, possible + group.max_score
            exact = f" ({out_of(group)})" if group.score and group.score % 1 else ""
            name = f"{exercise.name}: {group.name}{exact}{label}"
            tests.append(_scored(name, group.is_full, share, most))
        for breach in exercise.breaches:
            tests.append(_scored(f"{exercise.name}: {breach_text(breach)}", not breach.points))
    tests = tests or [_scored("solver.py was found", False, 0, whole(result.max_score))]
    if result.final:
        tests.append(_scored(final_text(result).replace("\n", "; "), True))
    most = whole(mark.max_score)
    return to_json({"score": min(most, whole(mark.score or 0)), "max-score": most, "tests": tests})


def _scored(name: str, is_passed: bool, score: int = 0, most: int = 0) -> dict[str, object]:
    return {"test-name": name, "passed": is_passed, "score": score, "max-score": most}
