"""The exact odds of a formula, where they can be worked out without holding up the table."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from fistful.engine import dice
from fistful.games.open_table.formula import BRACKET, NEGATE, Formula, Term, Test

MOST_WORK = 350_000
"""Roughly, in pairs of outcomes to combine. It is enough for 100d6."""


class Spread(NamedTuple):
    least: int
    mean: Fraction
    most: int


class _Cost(NamedTuple):
    outcomes: int
    span: int
    """From the least outcome to the most."""
    work: int


@lru_cache(maxsize=256)
def chance(formula: Formula, goal: Test) -> Fraction | None:
    if (totals := _totals(formula)) is None:
        return None
    return Fraction(sum(ways for n, ways in totals.items() if goal.passes(n)), totals.denominator())


@lru_cache(maxsize=256)
def spread(formula: Formula) -> Spread | None:
    if (totals := _totals(formula)) is None:
        return None
    return Spread(totals.min_outcome(), Fraction(totals.mean()), totals.max_outcome())


@lru_cache(maxsize=32)
def _totals(formula: Formula) -> Any:
    terms = formula.terms
    # Dice stop repeating once a roll has its fill, and these sums know nothing of that.
    if sum(term.dice * (1 + term.repeats) for term in terms) > dice.MOST_DICE - 2:
        return None
    cost = formula.work_out(map(_cost, terms), lambda _: _Cost(1, 0, 0), _COSTS)
    return formula.work_out(map(_term, terms), int) if cost.work <= MOST_WORK else None


def _term(term: Term) -> Any:
    import icepool  # It takes a tenth of a second to load, which most commands can do without.

    faces, is_kept = dice.faces(term.kind), term.kept < term.dice
    # Dice are kept by their faces, and only then tested.
    value = term.limited if is_kept else term.worth
    die = icepool.Die([value(face) for face in faces])
    again = [face for face in faces if term.calls_for_another(face, 1)]
    rest = [value(face) for face in faces if face not in again]
    for _ in range(term.repeats):
        # Only one face explodes, so all that roll again add the same.
        next_die = die + value(again[0]) if term.explodes else die
        die = icepool.Die([next_die, *rest], times=[len(again)] + [1] * len(rest))
    if not is_kept:
        return term.dice @ die
    pool = die.pool(term.dice)
    kept = pool.highest(term.kept) if term.keeps_highest else pool.lowest(term.kept)
    if term.test:
        return kept.keep_outcomes([face for face in die if term.test.passes(face)]).size()
    return kept.sum()


def _cost(term: Term) -> _Cost:
    faces = dice.faces(term.kind)
    is_kept = term.kept < term.dice
    blasts = term.explodes * term.repeats
    one = 3 + blasts if term.test and not is_kept else len(faces) * (1 + blasts)
    outcomes = term.kept * (one - 1) + 1
    repeating = 4 * term.repeats * (len(faces) + one)
    adding = outcomes * one * (term.dice * term.kept if is_kept else term.dice - 1)
    return _Cost(outcomes, outcomes, repeating + adding // (2 if blasts else 1))


def _joined(is_a_sum: bool) -> Callable[[_Cost, _Cost], _Cost]:
    def join(one: _Cost, other: _Cost) -> _Cost:
        pairs = one.outcomes * other.outcomes
        # A product's outcomes have gaps between them, so its span says nothing of their number.
        span = one.span + other.span if is_a_sum else MOST_WORK
        return _Cost(min(pairs, span + 1), span, one.work + other.work + pairs)

    return join


_COSTS: dict[str, Callable[..., _Cost]] = {
    **{sign: _joined(sign in "+-") for sign in "+-*/"},
    NEGATE: lambda cost: cost,
    BRACKET: lambda cost: cost,
}
