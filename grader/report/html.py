"""Self-contained pages. Jinja escapes everything, so a student's text stays text."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.result import Result
from grader.text import points, printable

from . import words
from .picture import Picture, compare

MOST_CELLS = (13, 13)  # still legible on a phone


def render(result: Result) -> str:
    return page("feedback.html", result=result)


def page(template: str, **values: Any) -> str:
    return printable(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "words": words,
        "pictures": lambda example: compare(example, MOST_CELLS),
        "route": _route,
    }
    environment.filters["points"] = points
    return environment


def _route(picture: Picture) -> str:
    """SVG path data for the steps that touch the part of the maze that is drawn."""
    rows, cols = picture.scene.rows, picture.scene.cols
    steps = [
        "M{} {}L{} {}".format(*(max(-9999, min(9999, n)) * 10 + 5 for n in (*a[::-1], *b[::-1])))
        for a, b in zip(picture.path, picture.path[1:])
        if (a[0] in rows and a[1] in cols) or (b[0] in rows and b[1] in cols)
    ]
    return "".join(dict.fromkeys(steps))
