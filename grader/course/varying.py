"""The `[settings]` of course.toml, which every other file of the course follows."""

import re
from collections.abc import Mapping
from typing import Any

from grader.mazes.maze import MOVES

DIRECTIONS = dict(zip(("up", "right", "down", "left"), MOVES))
PLACEHOLDER = re.compile(r"\{\{ *([A-Z][A-Z0-9_]*) *\}\}")
_ASSIGNMENT = re.compile(r"^([A-Z][A-Z0-9_]*)(?::[^=\n]+)? = (.*[^\s\[({,\\])[ \t]*$", re.M)


def check_settings(settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if not re.fullmatch("[A-Z][A-Z0-9_]*", name):
            raise ValueError(
                f"{name!r} is under [settings], whose names are in capitals. If it is a key of "
                "the course, move it above that line"
            )
        if _is_order(value) and sorted(map(str, value)) != sorted(DIRECTIONS):
            raise ValueError(f"{name} must have each of {', '.join(DIRECTIONS)}, once")


def fill(text: str, settings: Mapping[str, Any], *, is_python: bool) -> str:
    """Puts each setting in place of `{{ NAME }}`, and in Python of a line `NAME = ...`."""

    def as_code(line: re.Match[str]) -> str:
        if line[1] not in settings:
            return line[0]
        return f"{line[1]} = {as_python(settings[line[1]])}"

    def as_words(placeholder: re.Match[str]) -> str:
        value = settings.get(placeholder[1], placeholder[0])
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

    if not settings:
        return text
    return PLACEHOLDER.sub(as_words, _ASSIGNMENT.sub(as_code, text) if is_python else text)


def as_python(value: Any) -> str:
    return repr([DIRECTIONS[word] for word in value] if _is_order(value) else value)


def assignments(text: str) -> dict[str, str]:
    """The value that each `NAME = ...` line is written with, without its spaces and comment."""
    return {
        name: "".join(value.partition(" #")[0].split()) for name, value in _ASSIGNMENT.findall(text)
    }


def mentions(text: str) -> set[str]:
    """The names that `fill` would replace in this text, if they were settings."""
    return {found[1] for pattern in (PLACEHOLDER, _ASSIGNMENT) for found in pattern.finditer(text)}


def _is_order(value: Any) -> bool:
    return isinstance(value, list) and any(str(each).lower() in DIRECTIONS for each in value)
