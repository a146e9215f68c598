"""The three types of Master, and what a roll means in a scene of each (K3, K5, K7)."""

from collections.abc import Mapping
from typing import NamedTuple

ATTRIBUTES = ("Post", "Pluck", "Plot")
DESTINIES = ("Dawn", "Defeat", "Death")
FACES = range(1, 7)


class Kind(NamedTuple):
    risks: dict[str, str]
    """The two answering attributes, and the Destiny that each risks."""
    destiny: str
    """A success or this Master's complication lowers it, and a cameo raises it."""
    price: str
    """The Destiny that rises when this Master is asked for an interlude."""

    @property
    def spare(self) -> str:
        """The attribute that doesn't answer, which a cameo gains."""
        return next(each for each in ATTRIBUTES if each not in self.risks)

    def succeeding(self, attributes: Mapping[str, int], face: int) -> list[str]:
        return [each for each in self.risks if face < attributes[each]]

    def changes(self, attributes: Mapping[str, int], face: int) -> dict[str, int]:
        """What a challenge roll does to the Destinies."""
        fall = {self.destiny: -1} if self.succeeding(attributes, face) else {}
        return fall | {risked: 1 for each, risked in self.risks.items() if face > attributes[each]}


KINDS = {
    "Mundane": Kind({"Post": "Defeat", "Pluck": "Death"}, destiny="Dawn", price="Death"),
    "Mission": Kind({"Post": "Dawn", "Plot": "Death"}, destiny="Defeat", price="Dawn"),
    "Monster": Kind({"Pluck": "Dawn", "Plot": "Defeat"}, destiny="Death", price="Defeat"),
}
TRAINING = {
    "usual": {name: kind.spare for name, kind in KINDS.items()},
    "other": {"Mundane": "Plot", "Mission": "Post", "Monster": "Pluck"},
}


def omens(destinies: Mapping[str, int], face: int) -> list[str]:
    """The Destinies that a challenge roll is below."""
    return [each for each in ("Defeat", "Dawn", "Death") if face < destinies[each]]


def signed(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {change:+}" for name, change in changes.items())
