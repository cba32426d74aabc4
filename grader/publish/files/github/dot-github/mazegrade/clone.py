"""Clones each repository of a list into a folder named for its student."""

import base64
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

SECONDS = 120  # for one repository
MAX_NAME_BYTES = 200

URL = re.compile(r"""(?:[a-z][a-z+]*://|[\w.-]+@[\w.-]+:|(?:www\.)?github\.com/)[^\s,;|"<>]+""")
LOCAL_PATH = re.compile(r"""[^\s,;|"]*[/\\][^\s,;|"]+""")
HEADINGS = re.compile(
    r"\b((user)?names?|students?|urls?|address|links?|repo\w*|github|nom|d[ée]p[oô]t)\b"
    r"|姓名|氏名|名前|이름|仓库|имя",
    re.I,
)
NOT_IN_A_FOLDERS_NAME = re.compile(r"""[<>:"/\\|?*\x00-\x1f]""")


def read_students(path: Path) -> dict[str, str]:
    """Each student's address, by the name of their folder."""
    students: dict[str, str] = {}
    taken = set()
    for number, line in listed_lines(path):
        if not (address := address_in(line)):
            sys.exit(
                f"{path} line {number} has no repository's address. Add one after the name, "
                "or put # before a line that is not a student."
            )
        name = folder_name(line.replace(address, "\t"), address)
        if not name or len(name.encode()) > MAX_NAME_BYTES:
            sys.exit(f"{path} line {number}: the name is missing or too long. Write NAME ADDRESS.")
        if name.casefold() in taken:
            sys.exit(f"{path} line {number}: {name} is listed twice. Rename one of them.")
        taken.add(name.casefold())
        students[name] = full_address(address)
    if not students:
        sys.exit(f"{path} lists nobody. Add a line for each student: NAME ADDRESS")
    return students


def listed_lines(path: Path) -> list[tuple[int, str]]:
    """Without comments, empty rows, a header and whatever title is above it."""
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        sys.exit(f"{path} cannot be read ({error.strerror}). It lists NAME ADDRESS on each line.")
    except UnicodeError:
        sys.exit(f"{path} is not UTF-8 text. Save it as UTF-8.")
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t\xa0,;|"') and not line.lstrip(' \t"').startswith("#")
    ]
    top = takewhile(lambda numbered: not address_in(numbered[1]), lines)
    headers = {line: number for number, line in top if HEADINGS.search(line)}
    start = max(headers.values(), default=0)
    return [(number, line) for number, line in lines if number > start and line not in headers]


def address_in(line: str) -> str:
    found = URL.findall(line[:2000]) or LOCAL_PATH.findall(line[:2000])
    return found[-1] if found else ""


def full_address(address: str) -> str:
    """People leave out `https://`, or write only `OWNER/REPOSITORY`."""
    short = re.fullmatch(r"(?:(?:www\.)?github\.com/)?([\w-]+/[\w.-]+)/?", address)
    return f"https://github.com/{short[1]}" if short and not os.path.exists(address) else address


def folder_name(rest: str, address: str) -> str:
    """Cells are joined with " - ", so that a gradebook can match any one, such as an email."""
    cells = re.split(r"[\t;|]|,(?=[^,]*[@0-9])|(?<=[0-9]),", rest)
    words = (NOT_IN_A_FOLDERS_NAME.sub(" ", cell).split() for cell in cells)
    name = " - ".join(filter(None, (" ".join(each).strip(" ,.") for each in words)))
    repository = re.split(r"[/\\:]", address.rstrip("/\\"))[-1].removesuffix(".git").strip(".")
    return unicodedata.normalize("NFC", name or NOT_IN_A_FOLDERS_NAME.sub("", repository))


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
    except (subprocess.SubprocessError, ValueError):
        message = (
            f"Could not clone the repository of {folder.name}. Check its address and the token."
        )
        print(message, file=sys.stderr)  # which can spell any name, whatever its encoding
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()


def main() -> None:
    if len(sys.argv) != 3 or not shutil.which("git"):
        sys.exit("With git installed, run: python clone.py students.txt FOLDER")
    students, into = read_students(Path(sys.argv[1])), Path(sys.argv[2])
    if into.exists():
        sys.exit(f"{into} exists. Move it away, so that no old clone is graded.")
    into.mkdir(parents=True)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(clone, students.values(), (into / name for name in students)))


if __name__ == "__main__":
    main()
