"""The odds and the forecasts that are shown, against playing out each face of the die."""

import re
from copy import deepcopy
from random import Random

import pytest

from fistful.engine import rules
from fistful.engine.rules import Action
from tests.host.games.habakkuk.voyage import ANN, GAME, d6, facing

KINDS = ["Mundane", "Mission", "Monster"]


def positions(kind, **options):
    start, rng = facing(kind, **options), Random(1)
    for _ in range(15):
        voyage = deepcopy(start)
        for numbers, least in ((voyage[ANN]["attributes"], 0), (voyage.state["destinies"], -1)):
            numbers.update({name: rng.randint(least, 7) for name in numbers})
        yield voyage


def each_face(voyage, move):
    actions = [Action(ANN, move, {"dice": d6(face)}) for face in range(1, 7)]
    return [rules.apply(GAME, voyage.sitting, action).sitting["state"] for action in actions]


def sixths(hint):
    exact = {"0": 0, "16.7": 1, "33.3": 2, "50": 3, "66.7": 4, "83.3": 5, "100": 6}
    return [exact[each] for each in re.findall(r"([\d.]+)%", hint)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_challenges_odds_and_its_six_faces_are_what_happens(kind):
    for voyage in positions(kind):
        voyage.close()
        before, successes, losses = voyage.state["destinies"], 0, 0
        outcomes = each_face(voyage, "roll_challenge")
        for shown, after in zip(voyage.board["scene"]["faces"], outcomes, strict=True):
            changes = {name: after["destinies"][name] - before[name] for name in before}
            is_lost = bool(after["dead"] or (after["scene"] or {}).get("stage") == "saving")
            assert {words for words, _ in shown["words"]} == {
                f"{name} {change:+}" for name, change in changes.items() if change
            }
            assert ("Death" in shown["omens"]) == is_lost
            successes, losses = successes + (-1 in changes.values()), losses + is_lost
        assert sixths(voyage.offered("roll_challenge")[ANN].hint) == [successes, losses]


@pytest.mark.parametrize("training", ["usual", "other"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_interlude_on_offer_shows_its_odds(kind, training):
    for voyage in positions("Mundane", training=training):
        hint, before = voyage.hints(ANN, "ask_interlude")[kind], voyage[ANN]["attributes"]
        voyage.do(ANN, "ask_interlude", kind=kind)
        voyage.close()
        outcomes = each_face(voyage, "roll_interlude")
        gains = [after["protagonists"][ANN]["attributes"] != before for after in outcomes]
        assert sixths(hint) == [sum(gains)]
        assert [each["is_good"] for each in voyage.board["scene"]["faces"]] == gains


def test_the_climax_shows_its_odds():
    for voyage in positions("Mundane"):
        voyage.state["scene"] = None
        voyage.correct(Dawn=6)
        finales = [after["finale"] for after in each_face(voyage, "roll_climax")]
        assert sixths(voyage.offered("roll_climax")[ANN].hint) == [
            sum(each[result] for each in finales)
            for result in ("is_mission_won", "are_monsters_destroyed")
        ]
