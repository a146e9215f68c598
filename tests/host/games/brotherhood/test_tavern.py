"""B2 to B5."""

from random import Random

import pytest

from fistful.engine import Refusal
from fistful.games.brotherhood import ready_made, strangers
from tests.host.games.brotherhood.delve import ANN, BO, CY, DI, GM, Delve, set_out


def entered(players=4):
    delve = Delve(players)
    for seat in list(delve.state["characters"]):
        delve.do(seat, "make_entrance")
    return delve


def turn(delve, seat, deed, **answer):
    while delve.state["turn"] != seat:
        delve.do(delve.state["turn"], "tavern_turn", deed="pass")
    delve.do(seat, "tavern_turn", deed=deed, **answer)


def perform(delve, seat, net, ability="1 Strong", **answer):
    turn(delve, seat, "perform")
    delve.roll(seat, net)
    delve.do(seat, "name_ability", ability=ability, **answer)


def values(delve, seat):
    return [(each["name"], each["value"]) for each in delve[seat]["abilities"]]


def stranger_counts(delve):
    return sorted(
        sum(not bond["flashbacks"] for bond in each["bonds"].values())
        for each in delve.state["characters"].values()
    )


def test_b2_entrance_comes_first_and_turns_go_clockwise():
    delve = Delve(2)
    assert (list(delve.offered("make_entrance")), delve.offered("tavern_turn")) == ([ANN], {})
    delve.do(ANN, "make_entrance", name="Edda")
    assert delve.heard() == ["Edda (Ann) enters the tavern."]
    assert (list(delve.offered("make_entrance")), delve.offered("tavern_turn")) == ([BO], {})


def test_b3_a_flashback_is_on_both_sheets_and_comes_once_a_pair():
    delve = entered()
    turn(delve, ANN, f"recognise {BO}", words="The ferry")
    assert (
        delve[ANN]["bonds"][BO]["memories"] == delve[BO]["bonds"][ANN]["memories"] == ["The ferry"]
    )
    assert f"recognise {ANN}" not in delve.options(BO, "tavern_turn")


def test_b3_someone_talking_to_a_third_brings_both():
    delve = entered()
    turn(delve, ANN, f"recognise {BO}", third=CY, words="The ferry")
    assert [bond["flashbacks"] for bond in delve[ANN]["bonds"].values()] == [1, 1, 0]
    assert delve[CY]["bonds"][ANN]["memories"] == ["The ferry"]


def test_b3_unless_the_third_is_the_recognisers_stranger():
    delve = entered()
    turn(delve, ANN, f"recognise {CY}")
    turn(delve, ANN, f"recognise {BO}", third=DI)
    assert [bond["flashbacks"] for bond in delve[ANN]["bonds"].values()] == [1, 1, 0]


def test_b3_a_recognition_that_leaves_no_assignment_is_refused_with_what_would_do():
    delve = entered()
    turn(delve, ANN, f"recognise {BO}", third=CY)
    with pytest.raises(Refusal, match=r"a stranger, so not Cy\. Recognise Di\."):
        turn(delve, BO, f"recognise {CY}")


@pytest.mark.parametrize("players", range(1, 9))
def test_b3_any_order_of_recognitions_ends_with_one_stranger_each(players):
    rng = Random(players)
    wanted = [0] * players if players < 3 else [1] * (players - 1) + [1 + players % 2]
    for _ in range(3):
        delve = Delve(players)
        state = delve.state
        while pairs := [
            (a, b) for a in state["characters"] for b in strangers.recognisable(state, a)
        ]:
            strangers.write_flashback(state, *rng.choice(pairs), "")
        assert stranger_counts(delve) == wanted
    assert stranger_counts(set_out(players)) == wanted


@pytest.mark.parametrize(
    ("ability", "own", "given"),
    [("1 Strong", ("Strong", 3), ("Feeble", -3)), ("-1 Strong", ("Feeble", -3), ("Strong", 3))],
)
def test_b4_the_result_is_taken_either_way_and_its_opposite_given(ability, own, given):
    delve = entered()
    perform(delve, ANN, -3, ability, to=CY)
    assert (values(delve, ANN), values(delve, CY)) == ([own], [given])
    assert not any(word in " ".join(delve.heard(BO)) for word in ("Strong", "Feeble"))


def test_b4_oneself_included_and_nobody_has_more_than_six():
    delve = entered(2)
    for _ in range(2):
        perform(delve, ANN, 2, to=ANN, name="Song", opposite="Silence")
    perform(delve, BO, 1, to=ANN)
    assert values(delve, ANN)[:2] == [("Song", 2), ("Silence", -2)]
    turn(delve, ANN, "perform")
    delve.roll(ANN, 1)
    assert delve.options(ANN, "name_ability", 1) == [BO]
    delve.do(ANN, "name_ability", ability="1 Brave")
    turn(delve, BO, "pass")
    assert "perform" not in delve.options(ANN, "tavern_turn")


@pytest.mark.parametrize(("finds", "goods"), [("yes", ["Some gold"]), ("no", [])])
def test_b5_exploration_is_as_the_gm_allows(finds, goods):
    delve = entered()
    turn(delve, ANN, "explore gold")
    delve.do(GM, "allow_find", finds=finds)
    assert ([each["name"] for each in delve[ANN]["goods"]], delve.state["turn"]) == (goods, BO)


@pytest.mark.parametrize("last", range(3))
def test_b5_the_tavern_ends_with_abilities_recognitions_and_declarations(last):
    delve = entered(2)
    steps = [
        lambda: [perform(delve, ANN, 1, to=BO) for _ in range(6)],
        lambda: turn(delve, ANN, f"recognise {BO}"),
        lambda: [turn(delve, seat, "declare") for seat in (ANN, BO)],
    ]
    for step in steps[last + 1 :] + steps[: last + 1]:
        assert delve.state["round"] == 0
        step()
    assert delve.state["round"] == 1


def test_a_ready_made_company_takes_a_press_each_and_keeps_what_was_made():
    delve = Delve(3)
    delve.do(ANN, "make_entrance")
    delve.do(BO, "pick_character", character="Hob Garrow")
    delve.skip(CY, "pick_character")
    perform(delve, ANN, 4, to=ANN)
    delve.do(GM, "ready_company")
    assert [each["name"] for each in delve.state["characters"].values()] == [
        "Ann",
        "Hob Garrow",
        "Oswin Tarr",
    ]
    assert values(delve, ANN)[:2] == [("Strong", 4), ("Feeble", -4)]
    assert (len(values(delve, ANN)), delve.state["round"]) == (6, 1)


def test_ready_made_characters_could_have_been_rolled_and_are_even():
    for each in ready_made.CHARACTERS:
        numbers = list(map(int, each.abilities.split()[1::2]))
        assert (len(numbers), sum(numbers), max(map(abs, numbers)) <= 5) == (6, 0, True)
