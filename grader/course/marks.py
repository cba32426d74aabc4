"""The keys of a group that say how its points are earned. docs/marks.md explains them."""

from typing import Annotated

from msgspec import Meta, Struct

Share = Annotated[float, Meta(ge=0, le=1)]


class Tier(Struct, frozen=True, forbid_unknown_fields=True):
    """What a right answer keeps if it asks for at most `times` the reference's successors."""

    times: Annotated[float, Meta(ge=1)]
    keeps: Share


class GroupMarks(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    about: Annotated[str, Meta(max_length=200)] = ""  # what it tests, in a beginner's words
    other_route: Annotated[float, Meta(ge=0, lt=1)] = 0  # kept by a legal path in another order
    gate: Share | None = None  # kept by the other groups, unless most cases here earn something
    effort: tuple[Tier, ...] = ()

    def __post_init__(self) -> None:
        if self.effort and max(tier.keeps for tier in self.effort) < 1:
            raise ValueError("No tier of `effort` gives full marks: add one with keeps = 1")

    def marks(self) -> "GroupMarks":
        """These keys alone, out of a group's settings."""
        return GroupMarks(**{key: getattr(self, key) for key in GroupMarks.__struct_fields__})


NO_MARKS = GroupMarks()
