"""Python source as mere text. Student code is never parsed or run in the grader's process."""

import re
import tokenize
from collections.abc import Mapping
from functools import lru_cache

from grader.intake.limits import Refusal

UNCLOSED = "$"  # what code_only leaves of a string that never ends

# Every branch matches once it has begun, so no text makes the search start over.
_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*
      | \"\"\" [^"\\]* (?: (?:\\.|"(?!"")) [^"\\]* )* (\"\"\")?
      | ''' [^'\\]* (?: (?:\\.|'(?!'')) [^'\\]* )* (''')?
      | " [^"\\\n]* (?: \\. [^"\\\n]* )* (")?
      | ' [^'\\\n]* (?: \\. [^'\\\n]* )* (')?""",
    re.S | re.X,
)
_TOP_LEVEL = re.compile(r"\n(?=[^\s)\]])")
_FILLER = re.compile(r'""|\.\.\.|pass|return( None| \[\])?|raise NotImplementedError.*|')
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


def decode(data: bytes, path: str) -> str:
    """The text as Python would read it, except that a stray byte is replaced and not fatal."""
    _refuse_a_disguise(data, path)
    head = (line.decode(errors="replace").encode() for line in data.splitlines()[:2])
    try:
        encoding, _ = tokenize.detect_encoding(head.__next__)
        if _ASCII_PROBE.encode().decode(encoding) != _ASCII_PROBE:
            raise LookupError(encoding)
        text = data.decode(encoding, "replace")
    except (SyntaxError, LookupError, ValueError) as error:
        raise Refusal(f"{path} has a coding line that cannot be used. Remove it.") from error
    if "\0" in text:
        raise Refusal(f"{path} is not plain text, or is UTF-16. Save it as UTF-8 text.")
    return unix_newlines(text)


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
    return _STRING_OR_COMMENT.sub(_emptied, text)


def _emptied(match: re.Match[str]) -> str:
    if match[0].startswith("#"):
        return ""
    return "\\\n" * match[0].count("\n") + ('""' if match.lastindex else UNCLOSED)


@lru_cache(maxsize=4)  # a search asks of a file, and then of the program that it is in
def has_work(text: str, functions: tuple[str, ...]) -> bool:
    """Whether the text gives some graded function more than a template's empty body."""
    if not any(function in text for function in functions):
        return False
    names = "|".join(map(re.escape, functions))
    code = code_only(text).replace("\\\n", "")
    definition = re.compile(rf"\bdef[ \t]+(?:{names})\b")
    if re.search(rf"^(?:{names}) *=(?!=)", code, re.M):
        return True
    found = (definition.search(block) for block in _TOP_LEVEL.split(code))
    return any(match and not _is_stub(match.string[match.end() :]) for match in found)


def _is_stub(definition: str) -> bool:
    _, colon, body = definition.partition(")")[2].partition(":")
    return bool(colon) and all(_FILLER.fullmatch(line.strip()) for line in body.split("\n"))


def course_id(text: str) -> str:
    match = _COURSE_LINE.search(text)
    return match[1] if match else ""
