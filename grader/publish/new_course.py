"""A course of one's own: a copy of another, with a new id and secret."""

import os
import re
from pathlib import Path

from msgspec.structs import replace

from grader.course.folder import Course, new_secret
from grader.course.locate import builtin_root, full_course, locate
from grader.course.settings import CourseSettings, parse_settings, read_text
from grader.errors import InputError
from grader.text import did_you_mean

from .bundles import staff_workflow
from .packing import course_files, from_templates, refuse_inside, write_folder

_SECRET_NOTE = "# The hidden cases are drawn from this. Keep this folder away from students.\n"
_ID = re.compile(r"""^[ \t]*id[ \t]*=[ \t]*("[^"\n]*"|'[^'\n]*')(.*)""", re.MULTILINE)
_SECRET = re.compile(rf"^(?:{re.escape(_SECRET_NOTE)})?[ \t]*secret[ \t]*=.*\n", re.MULTILINE)
_LATE = re.compile(r"^[ \t]*(?:\[late\].*\n(?:(?![ \t]*\[).*\n)*|late[ \t]*[=.].*\n)", re.MULTILINE)


def find_source(name: str | None) -> Course:
    """A starter, a course's folder, or without a name the built-in course."""
    if name is None:
        return Course(builtin_root())
    starters = {path.name: path for path in sorted((builtin_root() / "starters").glob("[!.]*"))}
    if name in starters:  # a folder of the same name is ./NAME
        return Course(starters[name])
    if not Path(name).exists():
        raise InputError(
            f"{name} is neither a starter nor a folder.{did_you_mean(name, starters)} "
            f"The starters are: {', '.join(starters)}."
        )
    return full_course(locate(Path(name)), "init --from")


def create_course(folder: Path, source: Course) -> None:
    if folder.exists() and (not folder.is_dir() or set(os.listdir(folder)) - {".git", ".DS_Store"}):
        raise InputError(f"{folder} is not an empty folder. Name a new one.")
    refuse_inside(source, folder)
    name = re.sub(r"[^a-z0-9]+", "-", folder.resolve().name.lower()).strip("-")[:40] or "course"
    toml = _renewed(source, f"{name}-{new_secret()[:6]}", new_secret())
    own = from_templates("course") | {"exercises/course.toml": toml.encode()}
    write_folder(folder, course_files(source) | staff_workflow(source) | own)


def _renewed(source: Course, course_id: str, secret: str) -> str:
    """Edited as text, to keep the author's comments. An old deadline would make everyone late."""
    text = _SECRET.sub("", read_text(source.toml).rstrip() + "\n")
    text = _ID.sub(rf'id = "{course_id}"\2\n{_SECRET_NOTE}secret = "{secret}"', text, count=1)
    text = _LATE.sub(lambda table: re.sub(r"(?m)^(?=.)", "# ", table[0]), text)
    wanted = replace(source.settings, id=course_id, secret=secret, late=None)
    if parse_settings(source.toml, text, CourseSettings) != wanted:
        raise InputError(
            f'{source.toml}: write `id = "..."` and `secret = "..."` plainly, one a line.'
        )
    return text
