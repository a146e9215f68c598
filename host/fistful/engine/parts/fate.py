"""The fate die, which rides on a roll and says how it goes, apart from success (O3, O4)."""

import itertools
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple, TypedDict

from fistful.engine import dice
from fistful.engine.asks import Answer, Ask, Choice, Number, Option
from fistful.engine.dice import Die
from fistful.engine.house import DICE_COLOURS
from fistful.engine.parts.verdict import Reason

Omen = Literal["well", "badly"] | None

DRAGONBLADE = "dragonblade"
_NONE, _ANY = "none", "any"
_OFFERED = ("dF", "2dF", "d4", "d6", "d8", "d10", "d12", "d20", DRAGONBLADE)
_NAMES = {"dF": "Fudge die", "2dF": "two Fudge dice", DRAGONBLADE: "Dragonblade luck"}
_OUTCOMES: dict[tuple[bool, Omen], str] = {
    (True, None): "a success",
    (True, "well"): "a critical success",
    (True, "badly"): "a success that escalates",
    (False, None): "a failure",
    (False, "well"): "a failure that fails forward",
    (False, "badly"): "a disaster",
}


class Fate(TypedDict):
    die: str
    """A kind of die, `2dF` or `dragonblade`."""
    colour: str | None


class _Rule(NamedTuple):
    """All of its dice must show the one face."""

    kind: str
    dice: int
    well: int
    badly: int


def _rule(die: str) -> _Rule:
    if die == DRAGONBLADE:
        return _Rule("d8", 2, 8, 4)
    kind, count = ("dF", 2) if die == "2dF" else (die, 1)
    return _Rule(kind, count, dice.faces(kind)[-1], dice.faces(kind)[0])


def omen(die: str, faces: Collection[int]) -> Omen:
    rule, shown = _rule(die), set(faces)
    return "well" if shown == {rule.well} else "badly" if shown == {rule.badly} else None


@cache
def chance(die: str, of: Omen) -> Fraction:
    rule = _rule(die)
    throws = list(itertools.product(dice.faces(rule.kind), repeat=rule.dice))
    return Fraction(sum(omen(die, faces) == of for faces in throws), len(throws))


def outcome(success: bool, said: Omen) -> str:
    return _OUTCOMES[success, said]


def asks(now: Fate | None = None) -> list[Ask]:
    """The form that picks a fate die, for `chosen` to read."""
    die, colour = (now["die"], now["colour"]) if now else (_NONE, None)
    offered = dict.fromkeys([*_OFFERED, *([die] if now else [])])
    kinds = [
        Option(each, _NAMES.get(each, each), hint=f"1 in {1 / chance(each, 'well')} each way")
        for each in offered
    ]
    colours = [Option(each, each) for each in (_ANY, *DICE_COLOURS)]
    return [
        Choice("fate", "Fate die", [Option(_NONE, "none"), *kinds], die),
        Choice("fate_colour", "The fate die's colour", colours, colour or _ANY, more=True),
        Number("fate_sides", "Or so many sides", 2, dice.MOST_SIDES, optional=True, more=True),
    ]


def chosen(answer: Answer) -> Fate | None:
    die = f"d{answer['fate_sides']}" if answer["fate_sides"] else answer["fate"]
    has_colour = answer["fate_colour"] != _ANY and die != DRAGONBLADE
    colour = answer["fate_colour"] if has_colour else None
    return None if die == _NONE else Fate(die=die, colour=colour)


def describe(fate: Fate) -> str:
    """Such as "red d8", or "two Fudge dice"."""
    name = _NAMES.get(fate["die"], fate["die"])
    if not fate["colour"]:
        return name
    return (
        f"two {fate['colour']} Fudge dice" if fate["die"] == "2dF" else f"{fate['colour']} {name}"
    )


def extra_dice(fate: Fate | None) -> dict[str, int]:
    """What is thrown along with the roll. Dragonblade luck reads the roll's own dice."""
    if not fate or fate["die"] == DRAGONBLADE:
        return {}
    rule = _rule(fate["die"])
    return {rule.kind: rule.dice}


def find(fate: Fate | None, thrown: Sequence[Die], *, is_there: bool) -> list[int] | None:
    """The positions of the fate dice, or `None` if somebody must point them out.

    It `is_there` in a roll that was asked for, and may have been left out of any other throw.
    """
    if not fate or not (wanted := sum(extra_dice(fate).values())):
        return []
    alike = _of_its_kind(fate, thrown)
    # Dice with no colour were entered by hand or rolled by the host, and the fate die comes last.
    if not any("colour" in thrown[at] for at in alike):
        return alike[-wanted:] if len(alike) >= wanted else []
    matching = [at for at in alike if fate["colour"] in (None, thrown[at].get("colour"))]
    if len(matching) == wanted:
        return matching
    if len(matching) < wanted and not is_there:
        return []
    only, *others = candidates(fate, thrown)
    return None if others else only


def candidates(fate: Fate, thrown: Sequence[Die]) -> list[list[int]]:
    """Each way that the fate dice could lie among these, counting like faces once."""
    by_face: dict[int, list[int]] = {}
    for at in _of_its_kind(fate, thrown):
        by_face.setdefault(thrown[at]["value"], []).append(at)
    picks = itertools.combinations_with_replacement(sorted(by_face), _rule(fate["die"]).dice)
    return [
        sorted(at for face, count in wanted.items() for at in by_face[face][-count:])
        for wanted in map(Counter, picks)
        if all(count <= len(by_face[face]) for face, count in wanted.items())
    ]


def _of_its_kind(fate: Fate, thrown: Sequence[Die]) -> list[int]:
    kinds = extra_dice(fate)
    return [at for at, die in enumerate(thrown) if die["kind"] in kinds]


def read(fate: Fate | None, thrown: Sequence[Die], at: Sequence[int]) -> tuple[Omen, Reason | None]:
    """What the dice say, given where `find` put the fate dice, and a sentence for it."""
    if fate and fate["die"] == DRAGONBLADE:
        faces = [die["value"] for die in thrown]
        said = omen(DRAGONBLADE, faces) if dice.kinds_of(thrown) == {"d8": 2} else None
        if not said:
            return None, None
        text = f"Two {faces[0]}s are {'good' if said == 'well' else 'bad'} luck"
    elif fate and at:
        own = [thrown[each] for each in at]
        said = omen(fate["die"], [die["value"] for die in own])
        text = f"The fate {'die shows' if len(at) == 1 else 'dice show'} {dice.describe_faces(own)}"
    else:
        return None, None
    if not said:
        return None, Reason(f"{text}, which says nothing.")
    return said, Reason(f"{text}: it goes {said}.", "good" if said == "well" else "bad")
