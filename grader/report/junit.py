"""JUnit XML, as GitLab reads it: a test for each case, with the details as text."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.result import ExerciseResult, Result
from grader.text import printable

from .failure import describe_exercise
from .words import VERDICTS, out_of

TAGS = {"skipped": "skipped", "grader_error": "error"}  # any other verdict is a failure


def render(result: Result) -> str:
    provisional = " (provisional)" if result.provisional else ""
    root = Element("testsuites", name=printable(f"{result.course}: {out_of(result)}{provisional}"))
    root.extend(map(_suite, result.exercises))
    if not result.exercises:
        suite = SubElement(root, "testsuite", name="submission")
        test = SubElement(suite, "testcase", classname="submission", name="found")
        SubElement(test, "error").text = _text(result.problem)
    for parent in (root, *root):
        paths = {
            "tests": "testcase",
            "failures": "failure",
            "errors": "error",
            "skipped": "skipped",
        }
        parent.attrib |= {key: str(len(list(parent.iter(tag)))) for key, tag in paths.items()}
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(exercise: ExerciseResult) -> Element:
    suite = Element("testsuite", name=exercise.name)
    for group in exercise.groups:
        for case in group.cases:
            test = SubElement(
                suite,
                "testcase",
                classname=f"{exercise.name}.{group.name}",
                name=printable(case.name),
            )
            if case.verdict != "passed":
                tag = TAGS.get(case.verdict, "failure")
                details = [f"{out_of(group)} points for this group. {case.message}"]
                if case is group.first_failure:
                    details += ["", *describe_exercise(exercise)]
                SubElement(test, tag, message=VERDICTS[case.verdict]).text = _text(
                    "\n".join(details)
                )
    return suite


def _text(text: str) -> str:
    return printable(text).replace("[[ATTACHMENT|", "[[ATTACHMENT |")
