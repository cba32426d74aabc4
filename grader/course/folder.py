"""A course as its author keeps it: exercises/, reference/ and student_template/."""

import os
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.cache import digest, digest_folders
from grader.errors import InputError
from grader.mazes.maze import Maze
from grader.text import did_you_mean

from .bank import choose_exercise
from .settings import CourseSettings, ExerciseSettings, Fixture, read_settings, read_text

PARTS = ("exercises", "reference", "student_template")


class ExerciseFolder(NamedTuple):
    path: Path
    settings: ExerciseSettings

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def toml(self) -> Path:
        return self.path / "exercise.toml"

    @property
    def takes_end(self) -> bool:
        return "end" in self.settings.arguments

    @property
    def checks(self) -> set[str]:
        return {
            self.settings.check,
            *(group.check for group in self.settings.groups if group.check),
        }

    def check_source(self) -> str:
        return read_text(self.path / "check.py") if "custom" in self.checks else ""


def new_secret() -> str:
    return os.urandom(16).hex()


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.toml = root / "exercises" / "course.toml"
        self.reference = root / "reference"
        self.template = root / "student_template"
        self.mazes = root / "exercises" / "mazes"
        self.settings = read_settings(self.toml, CourseSettings)

    @property
    def secret(self) -> str:
        """Empty if neither the environment nor course.toml has one."""
        return os.environ.get("MAZEGRADE_SECRET", "").strip() or self.settings.secret

    @cached_property
    def digest(self) -> str:
        """Of every file that could change an automatic score or a hint."""
        files = digest_folders([self.toml.parent, self.reference], ["accepted", self.toml.name])
        return digest([files, repr(replace(self.settings, late=None, manual=()))])

    @cached_property
    def exercises(self) -> list[ExerciseFolder]:
        folders = [
            path
            for path in self.toml.parent.iterdir()
            if path.is_dir() and path != self.mazes and not path.name.startswith((".", "_"))
        ]
        found = [_read_exercise(path) for path in folders if any(path.iterdir())]
        if not found:
            raise InputError(
                f"{self.toml.parent} has no exercise. Add a folder with exercise.toml."
            )
        return sorted(found, key=lambda each: (each.settings.order, each.name))

    def solvers(self) -> dict[str, str]:
        """The text of every solver that the course ships, right or wrong, by its path."""
        paths = [*self.reference.rglob("*.py"), *self.reference.rglob("*.py.txt")]
        nearest_first = sorted(paths, key=lambda path: (len(path.parts), path))
        return {path.relative_to(self.root).as_posix(): read_text(path) for path in nearest_first}

    def template_source(self) -> str:
        return read_text(self.template / "solver.py")

    def exercise(self, name: str) -> ExerciseFolder:
        return choose_exercise(name, {each.name: each for each in self.exercises})

    @cached_property
    def maze_files(self) -> dict[str, Path]:
        paths = sorted(self.mazes.glob("[!.]*"))
        return {name: path for path in paths for name in (path.name, path.stem)}

    def fixture(self, entry: str | Fixture, named_in: Path) -> tuple[str, Maze]:
        from grader.mazes.reader import read_maze

        fixture = Fixture(entry) if isinstance(entry, str) else entry
        if fixture.maze not in self.maze_files:
            raise InputError(
                f"{named_in}: fixtures names {fixture.maze!r}, which is not in {self.mazes}."
                + (did_you_mean(fixture.maze, self.maze_files) or " Add the file there.")
            )
        path = self.maze_files[fixture.maze]
        return fixture.name or path.stem, read_maze(path, fixture.start, fixture.end)


def _read_exercise(path: Path) -> ExerciseFolder:
    exercise = ExerciseFolder(path, read_settings(path / "exercise.toml", ExerciseSettings))
    settings = exercise.settings
    names = [group.name for group in settings.groups]
    problem = ""
    if settings.arguments not in (("maze", "start"), ("maze", "start", "end")):
        problem = 'arguments must be ["maze", "start"] or ["maze", "start", "end"]'
    elif settings.answer == "path" and not exercise.takes_end:
        problem = 'answer = "path" needs "end" among the arguments'
    elif "shortest" in exercise.checks and settings.answer != "path":
        problem = 'check = "shortest" needs answer = "path"'
    elif repeated := {name for name in names if names.count(name) > 1}:
        problem = f"two groups have the name {min(repeated)!r}: rename one"
    elif (path / "check.py").exists() and "custom" not in exercise.checks:
        problem = 'the check.py beside it is not used: set check = "custom", or remove that file'
    if problem:
        raise InputError(f"{exercise.toml}: {problem}.")
    return exercise
