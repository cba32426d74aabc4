"""A course as students get it: the public cases and the hints, and no code of the reference."""

from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.errors import InputError

from .bank import Bank, Fingerprint

FOLDER = ".mazegrade"
COURSE_FILE = f"{FOLDER}/course.json"
MAX_BYTES = 256 << 20


class Contents(Struct, frozen=True):
    bank: Bank
    fingerprints: dict[str, tuple[Fingerprint, ...]] = {}  # by exercise; format 1 kept them here
    format_version: int = 2


class Handout:
    def __init__(self, root: Path) -> None:
        self.root = root
        path = root / COURSE_FILE
        remedy = f"Copy the {FOLDER} folder again from the handout that you were given."
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is too large to be a course. {remedy}")
        try:
            contents = msgspec.json.decode(path.read_bytes(), type=Contents)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise InputError(f"{path} is damaged ({error}). {remedy}") from None
        if contents.format_version not in (1, 2):
            raise InputError(f"{path} was made by a newer mazegrade. Run `python check.py` there.")
        exercises = [
            replace(each, fingerprints=contents.fingerprints.get(each.name, each.fingerprints))
            for each in contents.bank.exercises
        ]
        self.bank = self.settings = replace(contents.bank, exercises=tuple(exercises))
