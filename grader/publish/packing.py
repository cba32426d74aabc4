"""A set of files to write, and the pieces that several sets share."""

import os
from importlib.metadata import requires
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from packaging.requirements import Requirement

from grader.cache import PACKAGE, replacing
from grader.course.folder import PARTS, Course
from grader.errors import InputError

Files = dict[str, bytes]  # by path, with forward slashes
TEMPLATES = Path(__file__).with_name("files")
LITTER = {"__pycache__", ".DS_Store", ".git", ".venv", ".ipynb_checkpoints"}
WASM = {"wasmtime", "componentize-py"}
STAFF_ONLY = {"filelock", "jsonschema", "pyyaml", "tqdm", *WASM}


def read_folder(folder: Path, prefix: str = "", without: tuple[str, ...] = ()) -> Files:
    """`without` names folders directly inside it."""
    files = {}
    for current, subfolders, names in os.walk(folder):
        here = Path(current)
        subfolders[:] = sorted(set(subfolders) - LITTER - set(without if here == folder else ()))
        for path in (here / name for name in sorted(set(names) - LITTER)):
            files[prefix + path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def from_templates(kind: str, **values: object) -> Files:
    """Our own files of one kind, with each @NAME@ filled in. `dot-x` is written as `.x`."""
    files = {}
    for name, content in read_folder(TEMPLATES / kind).items():
        text = content.decode().replace("\r\n", "\n")
        for key, value in values.items():
            text = text.replace(f"@{key.upper()}@", str(value))
        files[name.replace("dot-", ".")] = text.encode()
    return files


def course_files(course: Course, prefix: str = "") -> Files:
    files: Files = {}
    for part in PARTS:
        files |= read_folder(course.root / part, f"{prefix}{part}/")
    return files


def engine(prefix: str, course: Course, *, for_staff: bool) -> Files:
    """This package without its built-in course, and what it needs from PyPI."""
    left_out = ("builtin", "publish", "verify", *(() if for_staff else ("classroom", "lms")))
    lines = []
    for requirement in map(Requirement, requires("mazegrade") or ()):
        if for_staff and requirement.name in WASM:
            requirement.marker = None  # in case the machine has no Landlock
        is_needed = for_staff or requirement.name not in STAFF_ONLY
        if is_needed and "extra" not in str(requirement.marker):
            lines.append(str(requirement))
    requirements = "\n".join([*dict.fromkeys(lines), *course.settings.packages, ""])
    code = read_folder(PACKAGE, f"{prefix}grader/", left_out)
    return code | {f"{prefix}requirements.txt": requirements.encode()}


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as file:
            file.write(content)


def write_zip(path: Path, files: Files, kind: str) -> None:
    """An existing file is replaced only if it is this kind of zip, exactly as we wrote it."""
    comment = f"mazegrade {kind}".encode()
    if path.exists() and not _is_untouched(path, comment):
        raise InputError(
            f"{path} exists, and may hold someone's work. Move it, or use another name."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file, ZipFile(file, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts even if made on Windows
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, ZIP_DEFLATED)


def refuse_inside(course: Course, out: Path) -> None:
    target = out.resolve()
    if target == course.root or any(target.is_relative_to(course.root / part) for part in PARTS):
        raise InputError(f"{out} is a part of the course. Name a new folder, such as ../handout.")


def _is_untouched(path: Path, comment: bytes) -> bool:
    """We leave every date at the zip format's default; a tool that edits a member does not."""
    try:
        with ZipFile(path) as archive:
            dates = {member.date_time for member in archive.infolist()}
            return archive.comment == comment and dates == {ZipInfo("new").date_time}
    except (BadZipFile, OSError):
        return False
