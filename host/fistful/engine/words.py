"""Small pieces of English for log lines and labels."""

from collections.abc import Iterable

_RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = [*words] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def card_name(card: str) -> str:
    """`AS` is the "Ace of Spades"."""
    return f"{_RANKS.get(card[:-1], card[:-1])} of {_SUITS[card[-1]]}"


def sentence(phrase: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in the phrase alone."""
    return phrase[:1].upper() + phrase[1:]
