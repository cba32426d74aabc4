"""The results folder. Every file is replaced whole, so a run may be killed at any moment."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader import report
from grader.cache import digest, write_atomically
from grader.course.folder import Course, new_secret
from grader.errors import InputError
from grader.intake.names import file_stem, fold
from grader.result import Result
from grader.text import did_you_mean, printable

from .row import Record

T = TypeVar("T")
MANIFEST, LOCK = "mazegrade.json", ".lock"
FEEDBACK = {"json": "json", "txt": "table", "html": "html"}  # by suffix, the format
# Staff may make these before the first run.
MAY_PRECEDE = {"overrides", "adjustments.csv", LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}


class Manifest(Struct, frozen=True):
    course: str
    secret_hash: str
    drawn_secret: str = ""  # kept only when the course had none
    format_version: int = 1


class ResultsFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.overrides = path / "overrides"
        self.adjustments = path / "adjustments.csv"

    def refuse_if_foreign(self) -> None:
        names = set(os.listdir(self.path)) if self.path.exists() else set()
        if MANIFEST not in names and any(not n.endswith(".partial") for n in names - MAY_PRECEDE):
            raise InputError(
                f"{self.path} holds files that mazegrade did not write. "
                "Name a new or empty folder with --out."
            )

    @contextmanager
    def claim(self, course: Course, force: bool) -> Iterator[str]:
        """Holds the folder against other runs, and yields the secret to grade with."""
        from filelock import FileLock, Timeout

        self.refuse_if_foreign()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / LOCK).acquire(timeout=0)
        except Timeout:
            raise InputError(
                f"Another run is writing to {self.path}. Wait for it to end."
            ) from None
        with lock:
            secret = self._settle_secret(course, force)
            for name in ("records", "feedback", "sources", "overrides"):
                (self.path / name).mkdir(exist_ok=True)
            for folder in (".", "records", "feedback", "sources"):
                for leftover in (self.path / folder).glob(".*.partial"):
                    leftover.unlink()
            yield secret

    def secret_for(self, course: Course) -> str:
        """The one that this folder was graded with."""
        manifest = self._manifest()
        if manifest is None:
            raise InputError(f"{self.path} is not a results folder. Name the --out of `grade`.")
        if mismatch := _mismatch(manifest, course, manifest.drawn_secret or course.secret):
            raise InputError(f"{self.path} {mismatch}.")
        return manifest.drawn_secret or course.secret

    def save(self, record: Record, result: Result) -> None:
        """The record goes last: where there is one, the feedback beside it is its own."""
        student, files = record.row.student, record.submission.files
        self._record_path(student).unlink(missing_ok=True)
        for suffix, format_name in FEEDBACK.items():
            write_atomically(
                self.feedback(student, suffix), report.render(result, format_name).encode()
            )
        source = "\n\n".join(f"===== {name} =====\n{text}" for name, text in files.items())
        # The mark makes a browser read it as UTF-8.
        write_atomically(self.source(student), printable(source).encode("utf-8-sig"))
        write_atomically(self._record_path(student), msgspec.json.encode(record))

    def saved(self, student: str) -> Record | None:
        """None unless all of the student's files are there."""
        if all(path.exists() for path in self._files(student)):
            return self._read(self._record_path(student), Record)
        return None

    def record_of(self, student: str) -> Record:
        stems = {fold(path.stem): path for path in (self.path / "records").glob("*.json")}
        path = stems.get(fold(file_stem(student))) or stems.get(fold(student))
        if not path:  # an LMS's id will do, or the name without it
            alike = [each for stem, each in stems.items() if fold(student) in stem.rsplit("-", 1)]
            path = alike[0] if len(alike) == 1 else None
        if not (record := path and self._read(path, Record)):
            near = did_you_mean(student, (path.stem for path in stems.values()))
            raise InputError(
                f"{self.path} has no student {student!r}.{near or ' See its grades.csv.'}"
            )
        return record

    def result_of(self, student: str) -> Result:
        path = self.feedback(student, "json")
        if not (result := self._read(path, Result)):
            raise InputError(f"{path} is missing or damaged. Delete it, and run `grade` again.")
        return result

    def set_aside_all_but(self, students: list[str]) -> None:
        """Work that is no longer among the submissions moves to removed/, and is not deleted."""
        current = {fold(file_stem(student)) for student in students}
        for name in ("records", "feedback", "sources"):
            for entry in os.listdir(self.path / name):
                if fold(entry.rpartition(".")[0]) not in current and not entry.startswith("."):
                    (self.path / "removed" / name).mkdir(parents=True, exist_ok=True)
                    (self.path / name / entry).replace(self.path / "removed" / name / entry)

    def feedback(self, student: str, suffix: str) -> Path:
        return self.path / "feedback" / f"{file_stem(student)}.{suffix}"

    def source(self, student: str) -> Path:
        return self.path / "sources" / f"{file_stem(student)}.txt"

    def _record_path(self, student: str) -> Path:
        return self.path / "records" / f"{file_stem(student)}.json"

    def _files(self, student: str) -> list[Path]:
        feedback = (self.feedback(student, suffix) for suffix in FEEDBACK)
        return [self._record_path(student), self.source(student), *feedback]

    def _settle_secret(self, course: Course, force: bool) -> str:
        old = self._manifest()
        kept = old.drawn_secret if old else ""
        if old and not force and (mismatch := _mismatch(old, course, course.secret or kept)):
            raise InputError(f"{self.path} {mismatch}. Or add --force to grade everyone again.")
        secret = course.secret or kept or new_secret()
        drawn = secret if secret == kept or not course.secret else ""
        manifest = Manifest(course.settings.id, digest([secret]), drawn)
        if manifest != old:
            write_atomically(self.path / MANIFEST, msgspec.json.encode(manifest), private=True)
        return secret

    def _manifest(self) -> Manifest | None:
        path = self.path / MANIFEST
        if not path.exists():
            return None
        manifest = self._read(path, Manifest)
        if manifest is None:
            raise InputError(f"{path} is damaged. Restore it, or name a new folder with --out.")
        if manifest.format_version != 1:
            raise InputError(f"{self.path} was written by a newer mazegrade. Upgrade this one.")
        return manifest

    def _read(self, path: Path, shape: type[T]) -> T | None:
        try:
            return msgspec.json.decode(path.read_bytes(), type=shape)
        except (FileNotFoundError, msgspec.DecodeError, ValueError):
            return None


def _mismatch(manifest: Manifest, course: Course, secret: str) -> str:
    if manifest.course != course.settings.id:
        return (
            f"was made with another course ({manifest.course}, not {course.settings.id}). "
            "Name that course with --course, or use another folder"
        )
    if manifest.secret_hash != digest([secret]):
        return (
            "was made with another secret, so its hidden cases differ. "
            "Put MAZEGRADE_SECRET or course.toml back as it was"
        )
    return ""
