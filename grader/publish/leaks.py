"""Proves that what goes to students holds no solution, no secret and no hidden case."""

import re
from collections.abc import Iterator

from grader.course.bank import Bank
from grader.course.folder import Course
from grader.course.handout import FOLDER
from grader.errors import GraderError, InputError
from grader.shape import skeleton

from .parcel import Parcel

SHORTEST_SOLUTION = 60  # characters of skeleton; anything shorter turns up by chance


def refuse_leaks(parcel: Parcel, course: Course, bank: Bank) -> None:
    if any(case.hidden for _, _, case in bank.cases()):
        raise GraderError("a hidden case was about to be handed out")
    texts = {
        name: content.decode(errors="replace")
        for name, content in parcel.items()
        if not name.startswith(FOLDER)
    }
    texts |= {f"exercises/{each.name}/check.py": each.check_source for each in bank.exercises}
    texts |= {"the course's title": bank.title, "the course's id": bank.id}
    secrets = [secret for secret in {course.secret, course.settings.secret} if secret]
    solutions = dict(_solutions(course, bank.functions))
    for name, text in texts.items():
        bones = [skeleton(part) for part in text.replace("\r\n", "\n").split("```")]
        found = [what for code, what in solutions.items() if any(code in each for each in bones)]
        found += ["the secret" for secret in secrets if _mentions(text, secret)]
        found += ["compiled code"] * name.endswith((".pyc", ".zip"))
        if found:
            raise InputError(
                f"{name} would give students {found[0]}. Nothing was written. "
                f"Take it out of {course.template}, or of the exercise's folder."
            )


def _mentions(text: str, secret: str) -> bool:
    """A short secret, such as "maze", is everywhere by chance: look for it in quotes."""
    return secret in text if len(secret) >= 12 else f'secret = "{secret}"' in text


def _solutions(course: Course, functions: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each shipped solver, and each graded function's body in it, without names or comments."""
    names = "|".join(functions)
    body = re.compile(rf"^def ({names})\([\s\S]*?:[ \t]*\n((?:[ \t]+.*\n|\n)+)", re.MULTILINE)
    for path, source in reversed(course.solvers().items()):
        pieces = [
            (source, path),
            *((m[2], f"{m[1]} of {path}") for m in body.finditer(source + "\n")),
        ]
        for text, what in pieces:
            if len(code := skeleton(text)) >= SHORTEST_SOLUTION:
                yield code, what
