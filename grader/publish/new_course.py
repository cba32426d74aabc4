"""A course of one's own: a copy of the built-in one, with a new id and secret."""

import os
import re
from pathlib import Path

from grader.course.folder import Course, new_secret
from grader.course.locate import builtin_root
from grader.errors import InputError

from .github import staff_workflow
from .parcel import course_files, stock, write_folder


def create_course(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or set(os.listdir(folder)) - {".git", ".DS_Store"}):
        raise InputError(f"{folder} is not an empty folder. Name a new one.")
    builtin = Course(builtin_root())
    name = re.sub(r"[^a-z0-9]+", "-", folder.resolve().name.lower()).strip("-")[:40] or "course"
    own = stock("course", id=f"{name}-{new_secret()[:6]}", secret=new_secret())
    write_folder(folder, course_files(builtin) | staff_workflow(builtin) | own)
