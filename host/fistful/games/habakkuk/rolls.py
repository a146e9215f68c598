"""The game's one d6: asking for it, showing it, and its odds."""

from collections.abc import Callable

from fistful.engine import Answer, Prompt, Roll
from fistful.engine.parts import odds, verdict
from fistful.games.habakkuk.kinds import FACES
from fistful.games.habakkuk.state import Play


def prompt(purpose: str, hint: str) -> Prompt:
    asks = [Roll("dice", "One die", {"d6": 1})]
    return Prompt(f"Roll for {purpose}", asks, cue=f"roll for {purpose}", hint=hint)


def show(play: Play, answer: Answer, title: str, who: str) -> int:
    """Begin a verdict with the die that was thrown, and give its face."""
    play.state["compared"] = None
    verdict.begin(play, title)
    verdict.show(play, verdict.throw(who, answer["dice"]))
    face: int = answer["dice"][0]["value"]
    return face


def chance(happens: Callable[[int], bool]) -> str:
    return odds.percent(odds.of_one_die(FACES, happens))
