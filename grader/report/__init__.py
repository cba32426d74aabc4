"""Reports. A format is a function from a result to text, and a line in FORMATS."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.result import Result

# By name, so that a command loads only the one that it needs.
FORMATS = {
    "table": "table:render",
    "markdown": "markdown:render",
    "json": "data:to_json",
    "csv": "data:result_csv",
    "junit": "ci:junit",
    "html": "html:render",
    "github": "ci:github",
    "gradescope": "gradescope:render",
    "classroom50": "ci:classroom50",
}


def render(result: "Result", format_name: str) -> str:
    text: str = resolve_name(f"{__name__}.{FORMATS[format_name]}")(result)
    return text
