"""Clones each repository of a list into a folder named for its student."""

import base64
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SECONDS = 120  # for one repository


def read_students(path: Path) -> dict[str, str]:
    students: dict[str, str] = {}
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if not line.strip(" \t,;") or line.lstrip().startswith("#"):
            continue
        match = re.fullmatch(r"\s*(\w[\w .'@-]*?)[\s,;]+([^\s,;]*[/\\:][^\s,;]*)[\s,;]*", line)
        if not match:
            sys.exit(f"{path} line {number}: write a name, a space, then a repository's address.")
        if match[1].casefold() in map(str.casefold, students):
            sys.exit(f"{path} line {number}: {match[1]} is listed twice. Rename one of them.")
        students[match[1]] = match[2]
    if not students:
        sys.exit(f"{path} lists nobody. Add a line for each student: NAME ADDRESS")
    return students


def git_environment() -> dict[str, str]:
    """The token goes to github.com alone, and is never written into a clone."""
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    if token := os.environ.get("STUDENTS_TOKEN"):
        credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        environment["GIT_CONFIG_COUNT"] = "1"
        environment["GIT_CONFIG_KEY_0"] = "http.https://github.com/.extraheader"
        environment["GIT_CONFIG_VALUE_0"] = f"Authorization: Basic {credentials}"
    return environment


def clone(address: str, folder: Path) -> None:
    """A failure leaves an empty folder, which becomes a row with a blank score."""
    command = ["git", "clone", "--quiet", "--depth=1", "--", address, str(folder)]
    try:
        subprocess.run(
            command, env=git_environment(), timeout=SECONDS, check=True, capture_output=True
        )
    except subprocess.SubprocessError:
        print(f"Could not clone the repository of {folder.name}. Check its address, and the token.")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()


def main() -> None:
    students, into = read_students(Path(sys.argv[1])), Path(sys.argv[2])
    if into.exists():
        sys.exit(f"{into} exists. Move it away, so that no old clone is graded.")
    into.mkdir()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(clone, students.values(), (into / name for name in students)))


if __name__ == "__main__":
    main()
