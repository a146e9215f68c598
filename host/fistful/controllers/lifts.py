"""Following the stones on a seat's own pad, to count them and see which has been picked up."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping

from fistful.engine import Option, Stones


class Lifts:
    def __init__(self) -> None:
        self.prompt = f"watch.{secrets.token_hex(4)}"
        """A new one makes the pad report afresh all that lies on it."""
        self._lying: set[str] = set()
        self._lifted: list[str] = []

    @property
    def count(self) -> int:
        return len(self._lying)

    def lay(self, tags: Iterable[str]) -> None:
        self._lying.update(tags)
        self._lifted = [tag for tag in self._lifted if tag not in self._lying]

    def lift(self, tags: Iterable[str]) -> None:
        self._lifted += [tag for tag in tags if tag in self._lying]
        self._lying.difference_update(self._lifted)

    def forget_lifted(self) -> None:
        self._lifted = []

    def has_any(self, options: Iterable[Option], colours: Mapping[str, str]) -> bool:
        lying = {colours.get(tag) for tag in self._lying}
        return any(option.colour in lying for option in options)

    def proposed(
        self, options: Iterable[Option], piles: Mapping[str, Stones], colours: Mapping[str, str]
    ) -> str | None:
        """The colour last lifted, unless the game has taken that stone already."""
        due: Counter[str | None] = Counter()
        for place, colour in {(option.place, option.colour) for option in options}:
            due[colour] += piles.get(place or "", {}).get(colour or "", 0)
        short = due - Counter(colours.get(tag) for tag in self._lying)
        lifted = (colours.get(tag) for tag in reversed(self._lifted))
        return next((colour for colour in lifted if colour in short), None)
