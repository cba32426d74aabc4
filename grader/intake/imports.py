"""The modules that a text may import, told from its words."""

import re
from collections.abc import Iterator

from grader.intake.source import code_only

_IMPORT = re.compile(
    r"(?:\bfrom\b([\w. \t]{1,200}?))?\bimport\b[ \t]*(?:\(([\w\s,]*)|([\w., \t*]*))",
)
_IMPORTS_BY_STRING = re.compile(r"import_module|__import__|spec_from_file_location")
_QUOTED_MODULE = re.compile(r"""["'](\.*\w[\w.]*)["']""")

Module = tuple[str, ...]  # ("pkg", "stack") for pkg.stack; ("pkg", "*") for all that is in pkg


def imported(text: str, package: Module = ()) -> Iterator[Module]:
    """Errs towards too many: `from a import b` gives a.b, though b may be a function."""
    if "import" not in text:
        return
    for source, bracketed, bare in _IMPORT.findall(code_only(text).replace("\\\n", " ")):
        base = _absolute("".join(source.split()), package)
        for words in map(str.split, (bracketed or bare).split(",")):
            if words:
                yield (*base, *words[0].split("."))
    if _IMPORTS_BY_STRING.search(text):
        yield from (_absolute(name, package) for name in _QUOTED_MODULE.findall(text))


def _absolute(dotted: str, package: Module) -> Module:
    name = dotted.lstrip(".")
    dots = len(dotted) - len(name)
    base = package[: max(0, len(package) - dots + 1)] if dots else ()
    return (*base, *filter(None, name.split(".")))
