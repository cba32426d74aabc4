"""Finds the packages that a course lists, with everything that they depend on."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError


class Packages(NamedTuple):
    modules: dict[str, str]  # each top-level module, and the folder that holds it
    paths: list[str]  # all that must be readable
    preload: list[str]  # imported ahead, so that no case pays for it


@cache
def find_packages(names: tuple[str, ...]) -> Packages:
    found = Packages({}, [], [])
    if not names:
        return found
    from importlib import metadata

    from packaging.requirements import Requirement

    pending, seen = list(names), set()
    while pending:
        name = pending.pop()
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise InputError(
                f"course.toml lists the package {name!r}, which is not installed beside "
                f"mazegrade. Run `pip install {name}`, or correct the name to that used by pip."
            ) from None
        if package.name in seen:
            continue
        seen.add(package.name)
        folder = Path(str(package.locate_file("")))
        entries = {file.parts[0] for file in package.files or ()} - {"..", "__pycache__"}
        modules = [top for top in {entry.split(".")[0] for entry in entries} if top.isidentifier()]
        if package.name == "mazegrade":
            raise InputError("course.toml lists mazegrade, which holds the answers. Remove it.")
        found.paths.extend(str(folder / entry) for entry in entries)
        found.modules.update(dict.fromkeys(modules, str(folder)))
        found.preload.extend(modules if name in names else ())
        requirements = map(Requirement, package.requires or ())
        pending += [
            r.name for r in requirements if not r.marker or r.marker.evaluate({"extra": ""})
        ]
    return found
