"""What students get: tasks, a template, the public cases and the engine."""

from pathlib import Path

import msgspec

from grader.cache import digest
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.course.handout import COURSE_FILE, FOLDER, Contents
from grader.course.settings import read_text
from grader.errors import InputError

from .leaks import refuse_leaks
from .parcel import Parcel, engine, read_folder, refuse_inside, stock, write_folder, write_zip

WRITTEN = f"{FOLDER}/written.json"  # a hash of each file, to tell later which ones a student edited


def handout_parcel(bank: Bank, course: Course) -> Parcel:
    tasks = "\n".join(
        f"| [{each.name}](tasks/{each.name}.md) | `{each.function}` | {each.points} |"
        for each in bank.exercises
    )
    parcel = stock("handout", title=bank.title, python=course.settings.python, tasks=tasks)
    for folder in course.exercises:
        parcel[f"tasks/{folder.name}.md"] = read_text(folder.path / "README.md").encode()
    parcel |= read_folder(course.template)
    stamp = (
        f"\n\n\n# mazegrade course: {bank.id}\n"  # so that `grade` can tell whose handout it was
    )
    parcel["solver.py"] = (course.template_source().rstrip() + stamp).encode()
    parcel |= engine(f"{FOLDER}/", course, for_staff=False)
    parcel[COURSE_FILE] = msgspec.json.encode(Contents(bank))
    refuse_leaks(parcel, course, bank)
    return parcel


def write_handout(bank: Bank, course: Course, out: Path) -> list[str]:
    """Returns the files that were left alone, since someone has edited them."""
    refuse_inside(course, out)
    if (out / "exercises" / "course.toml").exists():
        raise InputError(f"{out} is a course, with its reference. Name a new folder.")
    parcel = handout_parcel(bank, course)
    hashes = {name: digest([content]) for name, content in parcel.items() if FOLDER not in name}
    parcel[WRITTEN] = msgspec.json.encode(hashes)
    if out.suffix.lower() == ".zip":
        write_zip(out, parcel, "handout")
        return []
    earlier = _earlier_hashes(out)
    kept = [
        name
        for name in hashes
        if (out / name).exists()
        and digest([(out / name).read_bytes()]) not in (hashes[name], earlier.get(name))
    ]
    write_folder(out, {name: content for name, content in parcel.items() if name not in kept})
    for name in earlier.keys() - hashes.keys():  # the task of a dropped exercise, say
        path = out / name
        if (
            path.resolve().is_relative_to(out.resolve())
            and path.is_file()
            and digest([path.read_bytes()]) == earlier[name]
        ):
            path.unlink()
    return kept


def _earlier_hashes(out: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((out / WRITTEN).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
