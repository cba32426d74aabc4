"""The share of the points that a mistake's file says it should earn: `# Band: 75-90%`."""

import re
from collections.abc import Iterator, Mapping

_LINE = re.compile(r"^# *Band *:(.*)$", re.MULTILINE | re.IGNORECASE)
_BAND = re.compile(r"(\d+)%? *(?:[-–] *(\d+))? *%?(?: +in +(\w+))?")


def band_problems(source: str, shares: Mapping[str, float]) -> Iterator[str]:
    """`shares` holds, for each function that the file defines, the share of its exercise earned.

    Each problem is a sentence that lacks only its subject, the file's name.
    """
    bands: dict[str | None, tuple[int, int]] = {}
    for line in map(str.strip, _LINE.findall(source)):
        if band := _BAND.fullmatch(line):
            bands[band[3]] = int(band[1]), int(band[2] or band[1])
        else:
            yield (
                f"has a band that cannot be read: {line!r}. "
                "Write `# Band: 75-90%`, or `# Band: 75-90% in FUNCTION`."
            )
    for function in bands:
        if function and not re.search(rf"\b{function}\b", _LINE.sub("", source)):
            yield f"has a band for {function}, which it does not define. Correct that name."
    for function, share in shares.items():
        low, high = bands.get(function) or bands.get(None) or (0, 100)
        if not low <= round(100 * share, 6) <= high:
            yield (
                f"earns {share:.1%} of the points for {function}, outside its band of "
                f"{low}-{high}%. Change the groups' points or cases, or its `# Band:` line."
            )
