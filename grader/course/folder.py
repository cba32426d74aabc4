"""A course as its author keeps it: exercises/, reference/, student_template/ and provided/."""

import os
import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.cache import digest, digest_folders
from grader.errors import InputError
from grader.intake.single import read_submission
from grader.intake.submission import Submission

from .bank import SUCCESSORS, choose_exercise
from .settings import CourseSettings, ExerciseSettings, parse_settings, read_text
from .varying import fill

PARTS = ("exercises", "reference", "student_template", "provided")
_DEFINES_CALL = re.compile(r"^(?:def |from .* )?call\b", re.MULTILINE)


class ExerciseFolder(NamedTuple):
    path: Path
    settings: ExerciseSettings

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def toml(self) -> Path:
        return self.path / "exercise.toml"


def new_secret() -> str:
    return os.urandom(16).hex()


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.toml = root / "exercises" / "course.toml"
        self.reference = root / "reference"
        self.template = root / "student_template"
        self.mazes = root / "exercises" / "mazes"
        self.settings = parse_settings(self.toml, read_text(self.toml), CourseSettings)

    @property
    def secret(self) -> str:
        """Empty if neither the environment nor course.toml has one."""
        return os.environ.get("MAZEGRADE_SECRET", "").strip() or self.settings.secret

    @cached_property
    def digest(self) -> str:
        """Of every file that could change an automatic score or a hint."""
        folders = [self.toml.parent, self.reference, self.root / "provided"]
        files = digest_folders(folders, ["accepted", self.toml.name])
        return digest([files, repr(replace(self.settings, late=None, manual=()))])

    def read(self, path: Path) -> str:
        """One of its files, with the course's settings filled in."""
        return fill(read_text(path), self.settings.settings, is_python=".py" in path.suffixes)

    def read_optional(self, path: Path) -> str:
        return self.read(path) if path.exists() else ""

    def read_solver(self, path: Path) -> Submission:
        """One of its solvers, with its helpers, and with the course's settings filled in."""
        solver = read_submission(path, self.functions, provided=self.provided)
        settings = self.settings.settings
        files = {name: fill(text, settings, is_python=True) for name, text in solver.files.items()}
        return replace(solver, files=files)

    @cached_property
    def exercises(self) -> list[ExerciseFolder]:
        folders = [
            path
            for path in self.toml.parent.iterdir()
            if path.is_dir() and path != self.mazes and not path.name.startswith((".", "_"))
        ]
        found = [self._read_exercise(path) for path in folders if any(path.iterdir())]
        if not found:
            raise InputError(
                f"{self.toml.parent} has no exercise. Add a folder with an exercise.toml, "
                "as in mazegrade's docs/exercises.md."
            )
        return sorted(found, key=lambda each: (each.settings.order, each.name))

    def exercise(self, name: str | None) -> ExerciseFolder:
        """A course's only exercise needs no name."""
        by_name = {each.name: each for each in self.exercises}
        if name is None and len(by_name) > 1:
            raise InputError(f"Add --exercise, with one of: {', '.join(by_name)}.")
        return choose_exercise(name or self.exercises[0].name, by_name)

    @property
    def functions(self) -> Collection[str]:
        return [each.settings.function for each in self.exercises if each.settings.function]

    @cached_property
    def provided(self) -> dict[str, str]:
        """The modules that the reference and the students both import, by path."""
        folder = self.root / "provided"
        paths = sorted(folder.rglob("[!.]*.py"))
        files = {path.relative_to(folder).as_posix(): self.read(path) for path in paths}
        for name in files:
            if name == "solver.py" or (self.template / name).exists():
                raise InputError(
                    f"{folder / name} would replace the students' own {name}. Rename it, or "
                    f"delete the one in {self.template}."
                )
        return files

    def solvers(self) -> dict[str, str]:
        """The text of every solver that the course ships, right or wrong, by its path."""
        paths = [*self.reference.rglob("*.py"), *self.reference.rglob("*.py.txt")]
        nearest_first = sorted(paths, key=lambda path: (len(path.parts), path))
        return {path.relative_to(self.root).as_posix(): self.read(path) for path in nearest_first}

    def template_source(self) -> str:
        return self.read(self.template / "solver.py")

    @cached_property
    def maze_files(self) -> dict[str, Path]:
        paths = sorted(self.mazes.glob("[!.]*"))
        return {name: path for path in paths for name in (path.name, path.stem)}

    def _read_exercise(self, path: Path) -> ExerciseFolder:
        toml = path / "exercise.toml"
        settings = parse_settings(toml, self.read(toml), ExerciseSettings)
        has_call, problem = (path / "call.py").exists(), ""
        if not settings.function and not has_call:
            problem = "the key 'function' is missing. Add it, or for a program add a call.py"
        elif SUCCESSORS in settings.arguments and not has_call:
            problem = f"{SUCCESSORS!r} needs a call.py beside it, to hand `case.successors` over"
        elif has_call and not _DEFINES_CALL.search(self.read(path / "call.py")):
            problem = "the call.py beside it has no call(solver, case). Add that function"
        elif any(group.make for group in settings.groups) and not (path / "cases.py").exists():
            problem = "`make` needs a cases.py beside it, with the function that it names"
        elif "custom" in settings.checks and not (path / "check.py").exists():
            problem = 'check = "custom" needs a check.py beside it, with check(args, expected, got)'
        elif (path / "check.py").exists() and "custom" not in settings.checks:
            problem = (
                'the check.py beside it is not used: set check = "custom", or remove that file'
            )
        if problem:
            raise InputError(f"{toml}: {problem}.")
        return ExerciseFolder(path, settings)
