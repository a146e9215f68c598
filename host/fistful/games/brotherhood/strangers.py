"""Who can still recognise whom, so that each is left with a stranger (B3)."""

from functools import lru_cache
from itertools import combinations

from fistful.games.brotherhood.state import Bond, State

MOST_MEMORIES = 2

Pairs = frozenset[frozenset[str]]


def new_bond() -> Bond:
    return Bond(flashbacks=0, memories=[], ice=None, is_live=False)


def shared(state: State, one: str, other: str) -> int:
    return state["characters"][one]["bonds"][other]["flashbacks"]


def write_flashback(state: State, one: str, other: str, words: str) -> None:
    for owner, toward in ((one, other), (other, one)):
        bond = state["characters"][owner]["bonds"][toward]
        bond["flashbacks"] += 1
        bond["memories"] = [*bond["memories"], *filter(None, [words])][-MOST_MEMORIES:]


def give_up_flashbacks(state: State, one: str, other: str, count: int) -> None:
    for owner, toward in ((one, other), (other, one)):
        bond = state["characters"][owner]["bonds"][toward]
        bond["flashbacks"] -= count
        bond["memories"] = bond["memories"][: bond["flashbacks"]]


def _unacquainted(state: State) -> Pairs:
    pairs = combinations(state["characters"], 2)
    return frozenset(frozenset(pair) for pair in pairs if not shared(state, *pair))


def may_recognise(state: State, seat: str, *others: str) -> bool:
    """Whether a legal assignment of strangers would remain."""
    met = frozenset(frozenset((seat, other)) for other in others)
    return _allows(_unacquainted(state), met, len(state["characters"]))


def recognisable(state: State, seat: str) -> list[str]:
    pairs, size = _unacquainted(state), len(state["characters"])
    others = (other for other in state["characters"] if other != seat)
    return [o for o in others if _allows(pairs, frozenset([frozenset((seat, o))]), size)]


@lru_cache(maxsize=1024)
def _allows(pairs: Pairs, met: Pairs, size: int) -> bool:
    if not met <= pairs:
        return False
    if size == 2:
        return True
    people, left = frozenset[str]().union(*pairs), pairs - met
    if _can_assign(people, pairs):
        return _can_assign(people, left)
    # Someone's leaving has spoilt every assignment, so it is enough that each keeps a stranger.
    return people == frozenset[str]().union(*left)


def _can_assign(people: frozenset[str], pairs: Pairs) -> bool:
    if len(people) % 2:  # The odd one out is somebody's second stranger.
        spare = (one for one in people if any(one in pair for pair in pairs))
        return any(_can_assign(people - {one}, pairs) for one in spare)
    if not people:
        return True
    first = min(people)
    fitting = (pair for pair in pairs if first in pair and pair <= people)
    return any(_can_assign(people - pair, pairs) for pair in fitting)
