"""Python source as mere text. Student code is never parsed or run in the grader's process."""

import re
import tokenize
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from grader.intake.tree import Refusal

CELL_MARK = re.compile(r"^# %% cell ([0-9]{1,9})$", re.M)  # begins each cell of a notebook
_BEFORE_A_CELL = re.compile(r"^(?=# %% cell [0-9]+$)", re.M)

# Every branch matches once it has begun, so no text makes the search start over.
_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*
      | \"\"\" [^"\\]* (?: (?:\\.|"(?!"")) [^"\\]* )* (?:\"\"\")?
      | ''' [^'\\]* (?: (?:\\.|'(?!'')) [^'\\]* )* (?:''')?
      | " [^"\\\n]* (?: \\. [^"\\\n]* )* "?
      | ' [^'\\\n]* (?: \\. [^'\\\n]* )* '?""",
    re.S | re.X,
)
# The lines under a `def` or `class`, after a pattern whose first group is its indentation.
_BODY = r".*(?:\n(?:\1[ \t)\]].*|[ \t]*$))*"
_CONSTRUCTOR = re.compile(rf"^([ \t]*)def __init__\b{_BODY}", re.M)
_HEADER = re.compile(r"\b(?:def|class) +\w+ *(?:\([^)]{0,500}\))?[^:\n]{0,200}:|^ *@.*", re.M)
_READS = re.compile(r"\binput\b|\bstdin\b|\bfileinput\b|\bopen\(0")
_PRINTS = re.compile(r"\bprint\b|\bstdout\b")
_FILLER = re.compile(r'""|\.\.\.|pass|return( None| \[\])?|raise NotImplementedError.*|')
_REMARKS = ("#", '"""', "'''")
_COURSE_LINE = re.compile(r"^# mazegrade course: ([\w.-]+)[ \t]*$", re.M)
_ASCII_PROBE = "# a+b-c \\u0041\n"
_PASTE = "Copy the code into a code editor and save it as plain text."
# No Python program starts like any of these.
_DISGUISES = (
    (rb"\{\\rtf", "rich text (RTF)", "In TextEdit, choose Format > Make Plain Text and save it."),
    (rb"%PDF-", "a PDF", _PASTE),
    (rb"PK\x03\x04", "a Word document or a zip", _PASTE),
    (rb"\xd0\xcf\x11\xe0", "a Word document", _PASTE),
    (rb"<[!?a-zA-Z]", "a web page (HTML)", _PASTE),
    (rb'\{\s*"(cells|nbformat)"\s*:', "a Jupyter notebook", "Rename it to end in .ipynb."),
)


class Source(Struct, frozen=True):
    text: str
    prose: str = ""  # a notebook's other cells
    garbled_line: int = 0  # the first whose code holds bytes that are not text


def decode(data: bytes, path: str) -> Source:
    """The text as Python would read it, except that a stray byte is not fatal."""
    _refuse_a_disguise(data, path)
    head = (line.decode(errors="replace").encode() for line in data.splitlines()[:2])
    try:
        encoding, _ = tokenize.detect_encoding(head.__next__)
        if _ASCII_PROBE.encode().decode(encoding) != _ASCII_PROBE:
            raise LookupError(encoding)
        text = unix_newlines(data.decode(encoding, "replace"))
    except (SyntaxError, LookupError, ValueError) as error:
        raise Refusal(f"{path} has a coding line that cannot be used. Remove it.") from error
    if "\0" in text:
        raise Refusal(f"{path} is not plain text, or is UTF-16. Save it as UTF-8 text.")
    if line := garbled_line(text):  # escapes keep two strings apart, where U+FFFD would not
        text = unix_newlines(data.decode(encoding, "backslashreplace"))
    return Source(text, garbled_line=line)


def garbled_line(text: str) -> int:
    """The first line with a replaced byte outside comments and docstrings, or 0."""
    if "\ufffd" not in text:
        return 0
    before, found, _ = without_remarks(text).partition("\ufffd")
    return before.count("\n") + 1 if found else 0


def _refuse_a_disguise(data: bytes, path: str) -> None:
    start = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    for signature, kind, remedy in _DISGUISES:
        if re.match(signature, start):
            raise Refusal(f"{path} is {kind}, not Python source. {remedy}")


def same_code(ours: Mapping[str, str], theirs: Mapping[str, str]) -> bool:
    """Whatever the files are called."""
    return list(ours.values()) == list(theirs.values())


def unix_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def code_only(text: str) -> str:
    """The text with no comments and with every string emptied. Each line keeps its number."""
    # A string that one cell leaves open must not swallow the cells after it.
    cells = _BEFORE_A_CELL.split(text) if "%%" in text else [text]
    return "".join(_STRING_OR_COMMENT.sub(_emptied, cell) for cell in cells)


def without_remarks(text: str) -> str:
    """As `code_only`, but strings in single quote marks stay."""
    return _STRING_OR_COMMENT.sub(
        lambda match: _emptied(match) if match[0].startswith(_REMARKS) else match[0], text
    )


def _emptied(match: re.Match[str]) -> str:
    return "" if match[0].startswith("#") else "\\\n" * match[0].count("\n") + '""'


@lru_cache(maxsize=4)  # a search asks of a file, and then of the program that it is in
def has_work(text: str, functions: tuple[str, ...]) -> bool:
    """Whether some graded function or class has more than a template's empty body.

    Where none is graded the work is a program, which reads its input and prints.
    """
    if not functions:
        code = code_only(text)
        return bool(_READS.search(code) and _PRINTS.search(code))
    if not any(function in text for function in functions):
        return False
    names = "|".join(map(re.escape, functions))
    code = code_only(text).replace("\\\n", "")
    if re.search(rf"^(?:{names}) *=(?!=)", code, re.M):
        return True
    definition = rf"^([ \t]*)(?:async +)?(?:def|class)[ \t]+(?:{names})\b{_BODY}"
    return not all(_is_stub(match[0]) for match in re.finditer(definition, code, re.M))


def _is_stub(definition: str) -> bool:
    """A class's template may well come with its `__init__` written."""
    body = _HEADER.sub("", _CONSTRUCTOR.sub("", definition))
    return all(_FILLER.fullmatch(line.strip()) for line in body.split("\n"))


def defines(text: str, name: str) -> bool:
    return bool(re.search(rf"\b(?:def|class)[ \t]+{re.escape(name)}[ \t]*[(:]", text))


def course_id(text: str) -> str:
    match = _COURSE_LINE.search(text)
    return match[1] if match else ""
