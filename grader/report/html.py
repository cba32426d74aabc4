"""Self-contained pages. Jinja escapes everything, so a student's text stays text."""

import marshal
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from grader.cache import cached, digest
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
    return _page("feedback.html", result=result, details=details and Markup(details))


def details(result: Result) -> str:
    """The part of the page from the score table down, which a staff page shows too."""
    return _page("details.html", result=result)


def replay_page(course: str, cases: list[tuple[str, Example]], result: Result | None = None) -> str:
    """The feedback, if there is a result, and then these cases under their titles."""
    return _page("watch.html", course=course, cases=cases, result=result, details=None)


def _page(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


class _Environment(jinja2.Environment):
    """Keeps compiled templates on disk: compiling takes longer than rendering fifty pages."""

    def compile(self, source: Any, *names: Any) -> Any:
        compile_now = super().compile
        own_source = Path(__file__).read_bytes()  # for the options below
        key = digest([sys.version, jinja2.__version__, own_source, source, repr(names)])
        name = f"template-{key[:32]}"
        return marshal.loads(cached(name, lambda: marshal.dumps(compile_now(source, *names))))


@cache
def environment() -> jinja2.Environment:
    templates = _Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=_spelt_out,
        undefined=jinja2.StrictUndefined,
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


def _spelt_out(value: object) -> object:
    """Markup is left alone: whatever makes it has done this."""
    return printable(value) if type(value) is str and not value.isprintable() else value


@cache
def _player_assets() -> Markup:
    """Without the indentation and the lines of comment, which are a fifth of it."""
    return Markup(re.sub(r"(?m)^ *(//.*\n)?", "", _page("replay/assets.html")))


def _unbroken(text: str) -> Markup:
    """A line may end between two cells, or two short rows, but not inside one."""
    escaped = str(escape(printable(text)))
    return Markup(re.sub(r"[(\[][-\d, ]{1,24}[)\]]", r"<span>\g<0></span>", escaped))


def _pictures(example: Example) -> list[Picture]:
    pictures = picture.compare(example, (ROOM.rows, ROOM.rows))  # still legible on a phone
    if pictures and pictures[0].scene.is_cropped:
        return picture.compare(example, CROPPED_CELLS)
    return pictures


def _overview(example: Example, shown: Picture, is_last: bool) -> Markup:
    rows, cols = range(len(example.maze)), range(len(example.maze[0]))
    return Markup(svg.overview(shown, picture.wrong_cells(example, rows, cols) if is_last else []))
