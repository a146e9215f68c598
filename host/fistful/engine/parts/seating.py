"""Going round the table."""

from collections.abc import Iterable


def starting_at(seats: Iterable[str], first: str, *, clockwise: bool = True) -> list[str]:
    """All the seats, which are given clockwise, once round from one of them."""
    circle = list(seats)[:: 1 if clockwise else -1]
    at = circle.index(first)
    return circle[at:] + circle[:at]


def after(seats: Iterable[str], seat: str, *, clockwise: bool = True) -> list[str]:
    """Once round from the next seat, ending with this one."""
    return [*starting_at(seats, seat, clockwise=clockwise)[1:], seat]
