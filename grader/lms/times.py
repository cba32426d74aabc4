"""A date and time as an LMS writes them for people, in the language of whoever is logged in."""

import re
import unicodedata
from datetime import datetime

# How each month begins, without accents, in the Germanic and Romance languages.
_MONTHS = (
    *("jan|ene|gen", "fe[bv]", "mar(?!r)|maar|mrt", "a[pvb]r", "ma[yijg]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|aou|ago", "se[pt]", "o[ckut]t", "nov", "de[czs]|dic"),
)
_GAP = r"[\s,._]{1,3}"
_WORD = r"[^\W\d_]{3,12}"
_MONTH_AND_DAY = rf"{_WORD}{_GAP}\d\d?|\d\d?{_GAP}(?:de +)?{_WORD}\.?(?: de)?"
_CJK_WEEKDAY = r" +(?:星期.|\(.\)|.曜日|.요일)"
_DATE = (
    rf"(?:(?P<words>{_MONTH_AND_DAY}){_GAP}(?P<year>20\d\d)"
    rf"|(?P<year_first>20\d\d[-./年년] ?\d\d?[-./月월] ?\d\d?)[日일]?(?:{_CJK_WEEKDAY})?"
    r"|(?P<year_last>\d\d?[-./]\d\d?[-./]20\d\d))"
)
_TIME = (
    r"(?:(?P<before>[上下]午|午[前後]|오[전후]) ?)?"
    r"(?P<hour>\d\d?)(?:[:._]|\s?h\s?)?(?P<minute>\d\d)(?:[\s_]?(?P<after>[AP]\.?\s?M)\.?)?"
)
WHEN = rf"{_DATE}{_GAP}{_TIME}"  # to be matched in any letter case
_AFTERNOON = ("p", "下午", "午後", "오후")


def iso_time(text: str) -> str:
    """Empty where the month is in another language, or the day and month could be swapped."""
    match = re.search(rf"(?<!\d){WHEN}$", text[:200], re.I)
    if not match:
        return ""
    hour = int(match["hour"])
    if half := match["before"] or match["after"]:
        hour = hour % 12 + (12 if half.lower().startswith(_AFTERNOON) else 0)
    try:
        return datetime(*_day(match), hour, int(match["minute"])).isoformat()
    except ValueError:
        return ""


def _day(match: re.Match[str]) -> tuple[int, int, int]:
    """The year, month and day. A month that is not known is 0."""
    if words := match["words"]:
        name = unicodedata.normalize("NFD", re.findall(_WORD, words)[0].lower())
        name = name.encode("ascii", "ignore").decode()
        month = next((n for n, start in enumerate(_MONTHS, 1) if re.match(start, name)), 0)
        return int(match["year"]), month, int(re.findall(r"\d+", words)[0])
    first, month, last = map(int, re.findall(r"\d+", match["year_first"] or match["year_last"]))
    if match["year_first"]:
        return first, month, last
    return last, month if "." in match["year_last"] else 0, first  # with dots, the day is first
