"""Follows one zone's cards from frame to frame."""

from collections.abc import Callable

from ..pictures import Array
from ..stillness import Stillness, moved, thumbnail
from .readings import Card, Change, Spread


class Row:
    """Takes the zone's part of each frame. Its cards are placed in fractions of that."""

    def __init__(self, read: Callable[[Array], Spread]) -> None:
        self.lying: tuple[Card, ...] | None = None
        self._read = read
        self._stillness = Stillness()
        self._seen: Array | None = None

    def interrupt(self) -> None:
        """The next frame does not follow on from the last."""
        self._stillness = Stillness()

    def see(self, picture: Array, at: float) -> Change | None:
        """The change that this frame completes, if any."""
        small = thumbnail(picture)
        if not self._stillness.at_rest(small, at):
            return None
        if self._seen is not None and not moved(self._seen, small):
            return None
        self._seen, before, spread = small, self.lying, self._read(picture)
        self.lying = spread.cards
        free = dict(enumerate(before or ()))
        was = []
        for card in spread.cards:
            near = (i for i, old in free.items() if abs(old.x - card.x) < card.size / 4)
            was.append(next(near, None))
            free = {i: old for i, old in free.items() if i not in was}
        if before is not None and not free and None not in was:
            return None
        return Change(spread.cards, before or (), tuple(was), spread.sure, at, doubt=spread.doubt)
