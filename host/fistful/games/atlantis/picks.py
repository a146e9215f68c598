"""The exact odds of a hand of dice, and the best hand that some pyramids allow (A8, A9).

A pyramid gives up its dice in one order, so a pick is a number of dice from each. Many picks make
the same hand, and only the distinct hands are weighed. A hand's small dice give the ways to make
each sum, and its d10s and d8s what each such sum goes on to be worth. Both halves are shared by
many hands, which leaves one short dot product for each. It is all in whole numbers.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import prod
from operator import mul, sub
from typing import NamedTuple

from fistful.games.atlantis.pyramids import SIDES, Hand

_BYTE = {sides: 1 << 8 * at for at, sides in enumerate(SIDES)}
"""While hands are being gathered, each is one number with a byte for each kind of die."""


class Aim(NamedTuple):
    """A sum of `n` succeeds `wins[n]` times `out_of` so many. Any higher sum fails."""

    wins: tuple[int, ...]
    out_of: int = 1


class Best(NamedTuple):
    pick: tuple[int, ...]
    """How many dice to take from each pyramid."""
    chance: Fraction


@lru_cache(maxsize=256)
def against(difficulty: int, skill: int) -> Aim:
    return Aim((0,) * difficulty + (1,) * (max(skill, difficulty) - difficulty + 1))


def opposed(skill: int, their_ways: Sequence[int], their_skill: int) -> Aim:
    """`their_ways[n]` counts the ways in which the other side makes `n`."""
    within = [*their_ways[: their_skill + 1], *[0] * skill]
    overshot = sum(their_ways[their_skill + 1 :])
    beaten = list(accumulate(within[:skill], initial=overshot))
    return Aim((0, *beaten[1:]), sum(their_ways))


@lru_cache(maxsize=512)
def ways(hand: Hand) -> tuple[int, ...]:
    """How many ways there are to make each sum, from 0 up."""
    at = next((at for at, count in enumerate(hand) if count), None)
    if at is None:
        return (1,)
    fewer, sides = ways((*hand[:at], hand[at] - 1, *hand[at + 1 :])), SIDES[at]
    totals = [0] * sides + list(accumulate((*fewer, *[0] * (sides - 1)), initial=0))
    return tuple(map(sub, totals[sides:], totals))


def chance(hand: Hand, aim: Aim) -> Fraction:
    return Fraction(sum(map(mul, ways(hand), aim.wins)), prod(map(pow, SIDES, hand)) * aim.out_of)


@lru_cache(maxsize=1024)
def best(stacks: tuple[tuple[int, ...], ...], aim: Aim) -> Best:
    """Of picks that are as likely, the one with the fewest dice, and then most from the first.

    Each stack is a pyramid's dice from the top. With no chance at all, it picks nothing.
    """

    @cache
    def worth(tens: int, eights: int) -> Sequence[int]:
        """For each sum so far, the ways to win once these dice are added."""
        if not tens and not eights:
            return aim.wins[: sum(map(sum, stacks)) + 1]
        later, sides = (worth(tens - 1, eights), 10) if tens else (worth(0, eights - 1), 8)
        totals = list(accumulate([*later[1:], *[0] * sides], initial=0))
        return list(map(sub, totals[sides:], totals))[: len(later) - 1]

    top_wins, top_out_of, top_pick = 0, 1, (0,) * len(stacks)
    for packed, pick in _hands(stacks, len(aim.wins) - 1).items():
        hand = packed.to_bytes(len(SIDES), "little")
        wins = sum(map(mul, ways((0, 0, *hand[2:])), worth(hand[0], hand[1])))
        out_of = prod(map(pow, SIDES, hand))
        lead = wins * top_out_of - top_wins * out_of
        if lead > 0 or (lead == 0 and (sum(pick), -pick[0]) < (sum(top_pick), -top_pick[0])):
            top_wins, top_out_of, top_pick = wins, out_of, pick
    return Best(top_pick, Fraction(top_wins, top_out_of * aim.out_of))


@lru_cache(maxsize=256)
def at_best(
    stacks: tuple[tuple[int, ...], ...], difficulty: int, skills: tuple[int, ...]
) -> list[Fraction]:
    """The chance of the best pick for each of these skills, in one pass over the hands."""
    highest = [max(skill, difficulty) for skill in skills]
    out_of, wins = prod(map(prod, stacks)), []
    for packed in _hands(stacks, max(highest)):
        counts = ways(tuple(packed.to_bytes(len(SIDES), "little")))
        within, scale = list(accumulate(counts[difficulty:])) or [0], out_of // sum(counts)
        most = len(within) - 1
        wins.append([scale * within[min(most, each - difficulty)] for each in highest])
    return [Fraction(max(each), out_of) for each in zip(*wins, strict=True)]


def _hands(stacks: Sequence[Sequence[int]], highest: int) -> dict[int, tuple[int, ...]]:
    """Each hand of at most `highest` dice, with the pick for it that leans on the first stacks."""
    hands: dict[int, tuple[int, ...]] = {0: ()}
    for stack in reversed(stacks):
        tops = accumulate((_BYTE[sides] for sides in stack[:highest]), initial=0)
        hands = {
            packed + top: (taken, *pick)
            for taken, top in enumerate(tops)
            for packed, pick in hands.items()
            # The bytes of a number add up to its remainder by 255.
            if packed % 255 + taken <= highest
        }
    return hands
