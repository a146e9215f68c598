"""Secrets under the powers, which bots seldom reach. `tests/twins` covers the rest."""

import pytest

from fistful.engine import rules
from tests.host.games.brotherhood.delve import ANN, BO, CY, GAME, GM, set_out

ROLLED = ["Sharing", "Teleport", "Greater Sharing", "Contact", "Drawing", "Open Mind"]


def known_to(delve, viewer):
    offered = list(rules.game_prompts(GAME, delve.sitting))
    return (
        GAME.view(delve.state, viewer if viewer in delve.sitting["seats"] else None),
        delve.heard(viewer),
        [each for each in offered if each.seat == viewer],
        [(e.seat, e.prompt.cue) for e in offered if e.prompt.is_awaited and not e.prompt.hush],
        GAME.recap(delve.state),
    )


def steps_of(delve, power, roll):
    yield delve.do(ANN, "use_power", power=f"{BO} {power}")
    yield delve.roll(ANN, roll)
    if power != "Heal":
        yield delve.do(BO, "answer_ice", how="roll")
        yield delve.roll(BO, 0)


@pytest.mark.parametrize("power", [*ROLLED, "Heal"])
def test_to_the_table_a_power_is_nothing_or_else_a_pass(power):
    plain, magic = set_out(), set_out()
    magic.warm(ANN, BO, -4, back=0 if power != "Teleport" else 20)
    magic.give(BO, "wound", 2)
    if power in ("Heal", "Teleport", "Open Mind"):
        plain.act(ANN, "pass")
    for _ in steps_of(magic, power, 4):
        for viewer in ("display", CY):
            assert known_to(magic, viewer) == known_to(plain, viewer)


@pytest.mark.parametrize("power", ROLLED)
@pytest.mark.parametrize(("roll", "theirs"), [(4, (-3, 2)), (-4, (3, 9))])
def test_an_ice_roll_tells_its_user_only_whether_it_worked(power, roll, theirs):
    seen = []
    for ice in theirs:
        delve = set_out()
        delve.warm(ANN, BO, -4, back=ice)
        seen.append([known_to(delve, ANN) for _ in steps_of(delve, power, roll)])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("power", ROLLED)
def test_and_tells_its_target_no_more(power):
    seen = []
    for ice in (-3, -9):
        delve = set_out()
        delve.warm(ANN, BO, ice, back=0)
        seen.append([known_to(delve, BO) for _ in steps_of(delve, power, 4)])
    assert seen[0] == seen[1]


def test_a_saves_death_roll_tells_nothing_of_the_others_ice():
    seen = []
    for ice in (-2, 1):
        delve = set_out()
        delve.warm(ANN, BO, 0, back=ice)
        delve.state["mercy"][BO] = "gm"
        delve.reach(ANN, BO, "Save")
        seen.append([known_to(delve, ANN)])
        delve.reckon(ANN, -4)
        seen[-1].append(known_to(delve, ANN))
    assert seen[0] == seen[1]


def test_camaraderie_looks_like_any_other_roll():
    seen = []
    for how in ("roll", f"protect {BO}"):
        delve = set_out()
        delve.warm(ANN, BO, 3)
        delve.fight("Horde", 1, who=[ANN, BO])
        delve.stand(ANN, 0, how=how)
        delve.roll(GM, 0)
        seen.append([known_to(delve, viewer) for viewer in (BO, "display")])
    assert seen[0] == seen[1]


def test_a_sender_learns_nothing_from_whether_a_thought_arrives():
    seen = []
    for ice in (4, 5):
        delve = set_out()
        delve.warm(BO, ANN, ice)
        delve.do(ANN, "send_thought", to=BO, words="Run")
        seen.append([known_to(delve, viewer) for viewer in (ANN, CY, "display")])
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("why", "said"), [("plain", "= +7"), ("monster", "quiet"), ("find", "unexpected")]
)
def test_a_secret_roll_shows_nowhere_else(why, said):
    delve = set_out()
    before = known_to(delve, ANN)
    delve.do(GM, "roll_in_secret", why=why)
    assert known_to(delve, ANN) == before
    delve.roll(GM, 5, 2)
    assert known_to(delve, ANN) == before
    assert said in delve.heard(GM)[-1]


def test_a_roll_that_the_gm_takes_over_shows_only_its_outcome():
    delve = set_out()
    delve.act(ANN, "rest")
    delve.do(GM, "modify", by="screen")
    delve.roll(GM, 3)
    assert delve.heard(ANN) == ["Ann rests.", "Nothing disturbs Ann."]
    assert delve.state["verdict"]["throws"] == []


def test_foes_can_roll_in_secret():
    delve = set_out()
    delve.do(GM, "set_rolling", screens_foes=True)
    delve.fight("Horde")
    delve.stand(ANN, 0)
    before = known_to(delve, BO)
    delve.roll(GM, 5)
    assert known_to(delve, BO) == before
    delve.roll(GM, 1)
    assert [each["who"] for each in delve.state["verdict"]["throws"]] == ["Ann"]
