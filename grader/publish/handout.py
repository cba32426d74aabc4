"""What students get: tasks, a template, the public cases and the engine."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.cache import digest
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.course.handout import COURSE_FILE, FOLDER, Contents
from grader.errors import InputError
from grader.grading.prepare import load_bank
from grader.sandbox.backend import Sandbox

from .leaks import refuse_leaks
from .packing import (
    Files,
    engine,
    from_templates,
    read_folder,
    refuse_inside,
    write_folder,
    write_zip,
)
from .tasks import read_tasks

WRITTEN = f"{FOLDER}/written.json"  # a hash of each file, to tell later which ones a student edited
FUNCTION_HABITS = (
    "Printing, global variables and demo code at the bottom of your file cost nothing.\n"
    "Your functions cannot use files or the network, or ask for input."
)
PROGRAM_HABITS = (
    "What your program prints is its answer, so print anything else with `file=sys.stderr`.\n"
    "It cannot use files or the network."
)


def handout_files(course: Course, sandbox: Sandbox) -> tuple[Files, str]:
    """Its files, and its revision."""
    bank = load_bank(course, sandbox)
    own = _course_files(course, bank, sandbox)
    # From what students are given alone: a hash of the course would be a way to guess its secret.
    revision = digest([msgspec.json.encode(bank), msgspec.json.encode(own)])[:8]
    tasks = "\n".join(
        f"| [{each.name}](tasks/{each.name}.md) "
        f"| {f'`{each.function}`' if each.function else 'a program'} | {each.points} |"
        for each in bank.exercises
    )
    files = from_templates(
        "handout",
        title=bank.title,
        python=course.settings.python,
        tasks=tasks,
        revision=revision,
        habits=FUNCTION_HABITS if bank.functions else PROGRAM_HABITS,
    )
    files |= own | engine(f"{FOLDER}/", course, for_staff=False)
    files[COURSE_FILE] = msgspec.json.encode(Contents(replace(bank, revision=revision)))
    refuse_leaks(files, course, bank)
    return files, revision


def write_handout(course: Course, files: Files, out: Path) -> list[str]:
    """Returns the files that were left alone, since someone has edited them."""
    refuse_inside(course, out)
    if (out / "exercises" / "course.toml").exists():
        raise InputError(f"{out} is a course, with its reference. Name a new folder.")
    hashes = {name: digest([content]) for name, content in files.items() if FOLDER not in name}
    files[WRITTEN] = msgspec.json.encode(hashes)
    if out.suffix.lower() == ".zip":
        write_zip(out, files, "handout")
        return []
    earlier = _earlier_hashes(out)
    kept = [
        name
        for name in hashes
        if (out / name).exists()
        and digest([(out / name).read_bytes()]) not in (hashes[name], earlier.get(name))
    ]
    write_folder(out, {name: content for name, content in files.items() if name not in kept})
    for name in earlier.keys() - hashes.keys():  # the task of a dropped exercise, say
        path = out / name
        if (
            path.resolve().is_relative_to(out.resolve())
            and path.is_file()
            and digest([path.read_bytes()]) == earlier[name]
        ):
            path.unlink()
    return kept


def _course_files(course: Course, bank: Bank, sandbox: Sandbox) -> Files:
    files = {}
    for name, task in read_tasks(course, bank, sandbox).items():
        if task.problems:
            raise InputError(f"{task.problems[0]} Nothing was written.")
        files[f"tasks/{name}.md"] = task.text.encode()
    for folder in (course.template, course.root / "provided"):
        for name, content in read_folder(folder).items():
            is_filled = course.settings.settings and name.endswith((".py", ".md"))
            files[name] = course.read(folder / name).encode() if is_filled else content
    # So that `grade` can tell whose handout it was.
    stamp = f"\n\n\n# mazegrade course: {bank.id}\n"
    return files | {"solver.py": (course.template_source().rstrip() + stamp).encode()}


def _earlier_hashes(out: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((out / WRITTEN).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}
