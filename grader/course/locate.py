"""Which course a command uses."""

from pathlib import Path

from grader.cache import PACKAGE
from grader.errors import InputError

from .folder import Course
from .handout import COURSE_FILE, Handout


def builtin_root() -> Path:
    """Inside the installed package, or else the root of the checkout."""
    installed = PACKAGE / "builtin"
    return installed if installed.is_dir() else PACKAGE.parent


def locate(named: Path | None) -> Course | Handout:
    """The named course, else the nearest around the current folder, else the built-in one."""
    if named:
        if found := _at(named.resolve()):
            return found
        raise InputError(
            f"{named} is not a course: it has no exercises/course.toml. "
            "Name the folder that `mazegrade init` made."
        )
    here = Path.cwd()
    nearest = next(filter(None, map(_at, (here, *here.parents))), None)
    return nearest or Course(builtin_root())


def full_course(found: Course | Handout, command: str) -> Course:
    if isinstance(found, Handout):
        raise InputError(
            f"{found.root} is a handout, which has no reference and no hidden cases. "
            f"`{command}` needs the instructor's course: name it with --course DIR."
        )
    return found


def _at(folder: Path) -> Course | Handout | None:
    try:
        if (folder / COURSE_FILE).is_file():
            return Handout(folder)
        return Course(folder) if (folder / "exercises" / "course.toml").is_file() else None
    except PermissionError:
        return None
