"""Self-contained pages. Jinja escapes everything, so a student's text stays text."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.result import Example, Result
from grader.text import points, printable

from . import details as texts
from . import picture, replay, svg, words
from .colouring import coloured
from .picture import Picture

CROPPED_CELLS = (7, 9)  # beside a view of the whole maze, and with room for long numbers
ROOM = texts.Room(width=240, lines=20, printed_lines=30, call_cells=400, rows=13)


def render(result: Result, details: str | None = None) -> str:
    """`details` is what the function of that name gave before. The final mark does not alter it."""
    return page("feedback.html", result=result, details=Markup(details or _details(result)))


def details(result: Result) -> str:
    """The part of the page from the score table down, which a staff page shows too."""
    return printable(_details(result))


def _details(result: Result) -> str:
    return environment().get_template("details.html").render(result=result)


def page(template: str, **values: Any) -> str:
    return printable(environment().get_template(template).render(values))


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "words": words,
        "texts": texts,
        "room": ROOM,
        "replay": replay,
        "player_assets": _player_assets,
        "coloured": coloured,
        "pictures": _pictures,
        "legend": picture.legend,
        "close_up": lambda one, both: Markup(svg.close_up(one, both)),
        "overview": _overview,
    }
    templates.filters |= {"points": points, "unbroken": _unbroken}
    return templates


@cache
def _player_assets() -> Markup:
    return Markup(environment().get_template("replay/assets.html").render())


def _unbroken(text: str) -> Markup:
    """A line may end between two cells, or two short rows, but not inside one."""
    return Markup(re.sub(r"[(\[][-\d, ]{1,24}[)\]]", r"<span>\g<0></span>", str(escape(text))))


def _pictures(example: Example) -> list[Picture]:
    pictures = picture.compare(example, (ROOM.rows, ROOM.rows))  # still legible on a phone
    if pictures and pictures[0].scene.is_cropped:
        return picture.compare(example, CROPPED_CELLS)
    return pictures


def _overview(example: Example, shown: Picture, is_last: bool) -> Markup:
    rows, cols = range(len(example.maze)), range(len(example.maze[0]))
    return Markup(svg.overview(shown, picture.wrong_cells(example, rows, cols) if is_last else []))
