"""Small helpers for words that people read."""

import re
from collections.abc import Iterable, Sequence

# Control characters, lone surrogates, and the marks that reorder or break a line.
UNPRINTABLE = "[\0-\b\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
PLAIN = b"\t\n" + bytes(range(32, 127))


def printable(text: str, *, keep_colour: bool = False) -> str:
    """Spells out whatever a terminal would obey or XML would refuse. Tabs and newlines stay."""
    unusual = text.encode(errors="surrogatepass").translate(None, PLAIN)
    if not re.search(UNPRINTABLE, unusual.decode(errors="surrogatepass")):  # quick for a long page
        return text
    pattern = f"(?!\x1b\\[[0-9;]*m){UNPRINTABLE}" if keep_colour else UNPRINTABLE
    return re.sub(pattern, lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, most: int = 400) -> str:
    line = printable(text[: most + 1]).replace("\n", " ").replace("\t", " ")
    return line if len(line) <= most else line[: most - 3] + "..."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(items: Sequence[str], most: int, total: int | None = None) -> str:
    """The first few, and how many more there are."""
    shown = items[:most]
    more = (len(items) if total is None else total) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more else "")


def points(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[matches[0]]!r}?" if matches else ""


def defuse(text: str) -> str:
    """Breaks up what a CI runner would take for a command in its log."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)|#(?=#(?:vso)?\[)", lambda match: f"{match[0]} ", text)
