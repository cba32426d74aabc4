"""The results folder. A run may be killed at any moment, and the next one finishes its work."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.cache import digest, write_atomically
from grader.course.folder import Course, new_secret
from grader.errors import InputError
from grader.intake.names import file_stem, fold
from grader.result import Result

from .directory import Directory
from .records import Grade, Graded, Record
from .sheets.entries import SHEETS

T = TypeVar("T")
MANIFEST, LOCK = "mazegrade.json", ".lock"
FOR_EACH_STUDENT = ("records", "feedback", "sources", "students")
# Staff may make these before the first run.
MAY_PRECEDE = {"overrides", *SHEETS, LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}
TEMPORARY = re.compile(r".*\.partial|(~\$|\.~lock\.).*")  # ours, and a spreadsheet's lock files


class Manifest(Struct, frozen=True):
    course: str
    secret_hash: str
    drawn_secret: str = ""  # kept only when the course had none
    format_version: int = 1


class _Report(Struct):
    students: list[Grade]


class ResultsFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.overrides = path / "overrides"

    def refuse_if_foreign(self) -> None:
        names = set(os.listdir(self.path)) if self.path.exists() else set()
        if MANIFEST not in names and not all(map(TEMPORARY.fullmatch, names - MAY_PRECEDE)):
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
            for name in (*FOR_EACH_STUDENT, "overrides"):
                (self.path / name).mkdir(exist_ok=True)
            for folder in (".", "records"):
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

    def save(self, record: Record) -> None:
        write_atomically(self._record_path(record.grade.student), msgspec.json.encode(record))

    def saved(self, student: str) -> Record | None:
        """None if it is missing, damaged or from an older version."""
        return self._read(self._record_path(student), Record)

    def graded(self, student: str) -> Graded | None:
        return self._read(self._record_path(student), Graded)

    def record_of(self, name: str) -> Graded:
        """By any name or id that the staff's sheets accept."""
        if exact := self.graded(name):
            return exact
        stored = (self._read(path, Graded) for path in (self.path / "records").glob("*.json"))
        records = {each.grade.student: each for each in stored if each}
        directory = Directory({student: each.grade.origin for student, each in records.items()})
        try:
            return records[directory.student(name)]
        except ValueError as error:
            raise InputError(f"{self.path}: {error}") from None

    def result_of(self, student: str) -> Result:
        path = self.feedback(student, "json")
        if not (result := self._read(path, Result)):
            raise InputError(f"{path} is missing or damaged. Run `grade` again to repair it.")
        return result

    def kept(self, key: str, make: Callable[[], bytes]) -> bytes:
        """A cache that holds one thing."""
        path = self.path / "records" / ".cache"
        checksum, _, content = (path.read_bytes() if path.exists() else b"").partition(b"\n")
        if checksum != digest([key, content]).encode():
            content = make()
            write_atomically(path, digest([key, content]).encode() + b"\n" + content)
        return content

    def last_grades(self) -> list[Grade]:
        """Of the last run that was completed."""
        report = self._read(self.path / "report.json", _Report)
        return report.students if report else []

    def feedback(self, student: str, suffix: str) -> Path:
        return self.path / "feedback" / f"{file_stem(student)}.{suffix}"

    def staff_page(self, student: str) -> Path:
        return self.path / "students" / f"{file_stem(student)}.html"

    def write_sources(self, student: str, files: Mapping[str, str]) -> None:
        """A folder of .py files for each student, which is what JPlag and Dolos read."""
        folder = self.path / "sources" / file_stem(student)
        folder.mkdir(exist_ok=True)
        sources = {source_name(path): text for path, text in files.items() if text}
        for name in set(os.listdir(folder)) - sources.keys():
            if name.endswith(".py"):
                (folder / name).unlink()
        for name, text in sources.items():
            update(folder / name, text)

    def set_aside_all_but(self, students: Iterable[str]) -> None:
        """Work that is no longer among the submissions moves to removed/, and is not deleted."""
        current = {fold(file_stem(student)) for student in students}
        for name in FOR_EACH_STUDENT:
            for entry in list(os.scandir(self.path / name)):
                # Older versions kept a student's sources in one file, which is set aside too.
                is_folder = name == "sources" and entry.is_dir()
                stem = entry.name if is_folder else entry.name.rpartition(".")[0]
                is_current = fold(stem) in current and (is_folder or name != "sources")
                if not is_current and not entry.name.startswith("."):
                    place = self.path / "removed" / name / entry.name
                    place.parent.mkdir(parents=True, exist_ok=True)
                    shutil.rmtree(place, ignore_errors=True)
                    os.replace(entry, place)

    def _record_path(self, student: str) -> Path:
        return self.path / "records" / f"{file_stem(student)}.json"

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


def update(path: Path, text: str) -> None:
    """For a student's files, which every run checks and repairs.

    They are written in place, since replacing a file can take a disk 2 ms and there are thousands.
    """
    content = text.encode(errors="backslashreplace")
    with open(path, "r+b", opener=lambda at, flags: os.open(at, flags | os.O_CREAT, 0o666)) as file:
        if file.read() != content:
            file.seek(0)
            file.write(content)
            file.truncate()


def source_name(path: str) -> str:
    """The name in sources/ of a file that a student has named."""
    return file_stem(path.removesuffix(".py").replace("/", ".")) + ".py"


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
