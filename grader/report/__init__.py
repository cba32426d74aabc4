"""Reports. Each format is a module here with `render(result) -> str`, and a line in FORMATS."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.result import Result

FORMATS = (
    "table",
    "markdown",
    "json",
    "csv",
    "junit",
    "html",
    "github",
    "gradescope",
    "classroom50",
)


def render(result: "Result", format_name: str) -> str:
    text: str = import_module(f"{__name__}.{format_name}").render(result)
    return text
