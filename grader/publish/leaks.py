"""Proves that what goes to students holds no solution, no secret and no hidden case."""

import re
from collections.abc import Iterator
from keyword import kwlist

from grader.course.bank import Bank
from grader.course.folder import Course
from grader.course.handout import FOLDER
from grader.errors import GraderError, InputError
from grader.intake.source import code_only

from .packing import Files

SHORTEST_SOLUTION = 60  # characters of skeleton; anything shorter turns up by chance
_NAME = re.compile(rf"\b(?!(?:{'|'.join(kwlist)})\b)[^\W\d]\w*")
_DOCSTRING = re.compile(r'^[ \t]*""[ \t]*$', re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def|class) (\w+)[\s\S]*?:[ \t]*\n((?:[ \t]+.*\n|\n)+)", re.MULTILINE)


def refuse_leaks(files: Files, course: Course, bank: Bank) -> None:
    if any(case.hidden for _, _, case in bank.cases()):
        raise GraderError("a hidden case was about to be handed out")
    texts = {
        name: content.decode(errors="replace")
        for name, content in files.items()
        if not name.startswith(FOLDER)
    }
    texts |= {f"exercises/{each.name}/check.py": each.check_source for each in bank.exercises}
    texts |= {each.call_path: each.call_source for each in bank.exercises}
    texts |= {"the course's title": bank.title, "the course's id": bank.id}
    secrets = [secret for secret in {course.secret, course.settings.secret} if secret]
    solutions = dict(_solutions(course, bank))
    for name, text in texts.items():
        skeletons = [_skeleton(part) for part in text.replace("\r\n", "\n").split("```")]
        found = [what for code, what in solutions.items() if any(code in s for s in skeletons)]
        found += ["the secret" for secret in secrets if _mentions(text, secret)]
        found += ["compiled code"] * name.endswith((".pyc", ".zip"))
        if found:
            raise InputError(
                f"{name} would give students {found[0]}. Nothing was written. "
                "Take it out of that file. A module that students are meant to have belongs in "
                f"{course.root / 'provided'} alone."
            )


def _mentions(text: str, secret: str) -> bool:
    """A short secret, such as "maze", is everywhere by chance: look for it in quotes."""
    return secret in text if len(secret) >= 12 else f'secret = "{secret}"' in text


def _solutions(course: Course, bank: Bank) -> Iterator[tuple[str, str]]:
    """Each shipped solver, and the body of each graded name in it, without names or comments."""
    has_program = not all(each.function for each in bank.exercises)
    for path, source in reversed(course.solvers().items()):
        bodies = dict(_DEFINITION.findall(source + "\n"))
        graded = [name for name in bodies if name in bank.functions]
        if has_program and bodies:  # its longest function is taken for the search
            graded.append(max(bodies, key=lambda name: len(_skeleton(bodies[name]))))
        pieces = [(source, path), *((bodies[name], f"{name} of {path}") for name in graded)]
        for text, what in pieces:
            if len(code := _skeleton(text)) >= SHORTEST_SOLUTION:
                yield code, what


def _skeleton(source: str) -> str:
    """The code without its names, comments, strings and layout."""
    code = _DOCSTRING.sub("", code_only(source).replace("\\\n", ""))
    return re.sub(r"[\s\\]+", "", _NAME.sub("x", code))
