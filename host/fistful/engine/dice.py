"""Dice, as the rules see them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NotRequired, TypedDict

from fistful.engine.words import listed

MOST_DICE = 1000
MOST_SIDES = 1000
COMMON_KINDS = ("d6", "d4", "d8", "d10", "d12", "d20", "d100", "dF", "d2")
_FUDGE = {-1: "minus", 0: "blank", 1: "plus"}


class Die(TypedDict):
    kind: str
    value: int
    colour: NotRequired[str]
    role: NotRequired[str]
    """Which of its roll's `roles` it has, where a person or the host has said so."""
    seen: NotRequired[str]
    """`CROP.N`: where the camera saw it. It goes wherever the die does, and so keeps its secret."""


@lru_cache(maxsize=64)
def faces(kind: str) -> range:
    """The values that a kind of die can show; none, if there is no such die."""
    if kind == "dF":
        return range(-1, 2)
    if re.fullmatch(r"d[1-9][0-9]{0,3}", kind) and 2 <= int(kind[1:]) <= MOST_SIDES:
        return range(1, int(kind[1:]) + 1)
    return range(0)


def kinds_of(dice: Iterable[Die]) -> Counter[str]:
    return Counter(die["kind"] for die in dice)


def describe_kinds(kinds: Mapping[str, int]) -> str:
    return listed(f"{count}{kind}" for kind, count in kinds.items())


def describe_faces(dice: Iterable[Die]) -> str:
    return listed(_FUDGE[d["value"]] if d["kind"] == "dF" else str(d["value"]) for d in dice)
