"""The `[late]` and `[[manual]]` tables of course.toml."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    due: datetime
    grace_minutes: Annotated[float, Meta(ge=0)] = 0
    per_day: Annotated[float, Meta(ge=0, le=1)] = 0  # of the points earned, for each day begun
    max_days: Annotated[int, Meta(ge=0)] | None = None  # later attempts are not graded


class Manual(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    points: Annotated[int, Meta(ge=0)] | Annotated[float, Meta(ge=0, le=1e6)]
