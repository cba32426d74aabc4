"""The `[late]` and `[[manual]]` tables of course.toml. A ValueError here is shown to the author."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

MINUTES_IN_A_YEAR = 365 * 24 * 60


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    due: datetime
    grace_minutes: Annotated[float, Meta(ge=0, le=MINUTES_IN_A_YEAR)] = 0
    per_day: float = 0  # of the points earned, for each day begun
    max_days: Annotated[int, Meta(ge=0)] | None = None  # later attempts are not graded

    def __post_init__(self) -> None:
        if not 0 <= self.per_day <= 1:
            raise ValueError("per_day is a share from 0 to 1: write 0.10 for 10%")


class Manual(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    points: Annotated[int, Meta(ge=0, le=10**6)] | Annotated[float, Meta(ge=0, le=1e6)]

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\W\d_]([\w .&'-]{0,38}\w)?", self.name):
            raise ValueError(
                "Its name heads a column of marks.csv: start with a letter, and use up to 40 "
                "letters, digits, spaces, - and _"
            )


def check_names(manual: Sequence[Manual]) -> None:
    """The headings of marks.csv are matched whatever their case and spacing."""
    taken = {"student", "comment"}
    for each in manual:
        heading = re.sub(r"[\s_-]", "", each.name.casefold())
        if heading in taken:
            raise ValueError(
                f"marks.csv already has a column {each.name!r}: rename that [[manual]]"
            )
        taken.add(heading)
