"""Every command's options. This imports almost nothing, so that `--help` is instant."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from grader import __version__
from grader.report import FORMATS

LISTINGS = ("table", "markdown", "json", "csv")
MAX_JOBS = 128


def parse(arguments: Sequence[str] | None, check_command: str) -> Namespace:
    parser = ArgumentParser(prog="mazegrade", description="An autograder for maze exercises.")
    parser.add_argument("--version", action="version", version=f"mazegrade {__version__}")
    parser.set_defaults(check_command=check_command)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for add_options in (_check, _grade, _replay, _solve, _cases, _verify, _init, _handout, _bundle):
        name, summary = add_options.__name__.lstrip("_"), add_options.__doc__
        command = commands.add_parser(name, help=summary, description=summary)
        command.prog = check_command or command.prog
        add_options(command)
        if name != "init":
            _common(command)
    return parser.parse_args(arguments)


def _common(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--course", type=Path, metavar="DIR", help="default: the nearest, else the built-in one")
    add(
        "--sandbox",
        choices=("auto", "native", "wasm", "none"),
        default="auto",
        help="what confines the code that runs (`none` confines nothing)",
    )


def _secret(command: ArgumentParser, hidden_help: str) -> None:
    command.add_argument("--hidden", action="store_true", help=hidden_help)
    command.add_argument("--results", type=Path, metavar="DIR", help="use this folder's secret")


def _ends(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--start", type=_cell, metavar="R,C", help="default: the maze's S, else the top left")
    add("--end", type=_cell, metavar="R,C", help="default: the maze's E, else the bottom right")


def _check(command: ArgumentParser) -> None:
    """Grade one file or folder on the public cases."""
    add = command.add_argument
    add("path", nargs="?", type=Path, metavar="PATH", help="default: the handout, or this folder")
    add("--exercise", metavar="NAME", help="only this exercise")
    one = command.add_mutually_exclusive_group().add_argument
    one("--case", metavar="NAME", help="run one case, with all that it prints")
    one("--maze", type=Path, metavar="FILE", help="run a maze of your own, with all that it prints")
    _ends(command)
    add("--show", action="store_true", help="step through your search in a browser")
    add("--debug", action="store_true", help="write a script that opens the case in a debugger")
    add("--watch", action="store_true", help="run again whenever a file is saved")
    add("--format", choices=FORMATS, default="table")
    add(
        "--also",
        type=_format_and_file,
        action="append",
        default=[],
        metavar="FORMAT=FILE",
        help="also write this format to a file",
    )
    _secret(command, "for staff: run the hidden cases too")


def _grade(command: ArgumentParser) -> None:
    """Grade a class on all cases."""
    add = command.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, a zip or an LMS download")
    add("--out", type=Path, required=True, metavar="DIR", help="the results folder")
    add("--jobs", type=_count(MAX_JOBS), metavar="N", help="default: one for each core")
    add("--gradebook", type=Path, metavar="CSV", help="your LMS's export, to fill in")
    add("--column", metavar="NAME", help="the gradebook's column for this assignment")
    add("--format", choices=LISTINGS, default="table")
    add(
        "--encoding",
        metavar="NAME",
        help="of the file names in a zip that does not say, such as cp932 or gbk",
    )
    add(
        "--force",
        action="store_true",
        help="go on although the course or the secret differs, and try blank rows again",
    )


def _replay(command: ArgumentParser) -> None:
    """Draw what a graded student's code does on one case, hidden or public."""
    add = command.add_argument
    add("student", metavar="STUDENT")
    add("--results", type=Path, required=True, metavar="DIR", help="the results folder")
    add("--exercise", metavar="NAME")
    add("--case", metavar="NAME", help="default: the first hidden case that failed")
    add("--show", action="store_true", help="open it in a browser; only public cases are replayed")


def _solve(command: ArgumentParser) -> None:
    """Draw the reference's answer for a maze file."""
    add = command.add_argument
    add("maze", type=Path, metavar="MAZE")
    add("--exercise", metavar="NAME", help="needed if the course has several")
    _ends(command)
    add("--format", choices=("table", "json"), default="table")


def _cases(command: ArgumentParser) -> None:
    """List the cases of the bank."""
    command.add_argument("--exercise", metavar="NAME", help="only this exercise")
    command.add_argument("--format", choices=LISTINGS, default="table")
    _secret(command, "list the hidden cases too")


def _verify(command: ArgumentParser) -> None:
    """Prove that a course is sound."""
    add = command.add_argument
    add("--secrets", type=_count(1000), default=1, metavar="N", help="try this many secrets")
    add("--save", action="store_true", help="store the mistakes' fingerprints in the course")
    add("--jobs", type=_count(MAX_JOBS), metavar="N", help="default: one for each core")


def _init(command: ArgumentParser) -> None:
    """Make a course of your own, with a new secret."""
    command.add_argument("folder", type=Path, metavar="DIR")
    command.add_argument(
        "--from",
        dest="source",
        metavar="NAME|DIR",
        help="a starter (stack-lab, informed-search, stdin-program, eight-moves, blank), "
        "or an earlier course",
    )


def _handout(command: ArgumentParser) -> None:
    """Write what students get."""
    command.add_argument("out", type=Path, metavar="DIR", help="a folder, or a name ending in .zip")


def _bundle(command: ArgumentParser) -> None:
    """Package the course for a grading platform."""
    add = command.add_argument
    add("platform", choices=("gradescope", "classroom50", "github"))
    add("out", type=Path, metavar="OUT", help="a zip for gradescope, else a folder")
    add("--results", type=Path, metavar="DIR", help="use this folder's secret")


def _cell(text: str) -> tuple[int, int]:
    try:
        row, col = map(int, text.strip("()[] ").split(","))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a cell: write ROW,COL, such as 0,4") from None
    return row, col


def _count(most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise ArgumentTypeError(f"give a whole number from 1 to {most}")
        return int(text)

    return convert


def _format_and_file(text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if name not in FORMATS or not file:
        raise ArgumentTypeError(f"write FORMAT=FILE, with one of {', '.join(FORMATS)}")
    return name, Path(file)
