"""The Castle, the Courting and the Escape (Q8 to Q14)."""

import pytest

from fistful.engine import Refusal
from tests.host.games.ice_queen.night import (
    ANN,
    BO,
    CY,
    NARRATOR,
    at_dawn,
    at_the_gate,
    courting,
    d6,
    in_the_halls,
    on_the_road,
)


def test_q8_turns_go_clockwise_and_those_outside_can_only_try_the_gate():
    night = at_the_gate()
    assert (night.each("tale"), night.each("place")) == ([0, 0, 0], ["gate"] * 3)
    assert list(night.hints(ANN, "pick_roll")) == ["enter/s2", "enter/s3", "enter/s4"]
    for seat in (ANN, BO, CY, ANN):
        assert list(night.offered("pick_roll")) == [seat]
        night.go(seat, f"enter/{seat}", "loss")


def test_q8_a_won_entry_gains_the_roller_alone_fear_and_luck():
    night = at_the_gate()
    night.correct(ANN, fear=5)
    night.do(BO, "help_out")
    night.do(ANN, "pick_roll", plan="enter/s2")
    assert night.sizes == (3, 3)
    night.roll("win")
    assert (night.each("tale"), night.each("place")) == ([7, 0, 0], ["halls", "gate", "gate"])
    assert night[BO]["trust"][ANN] == 1


def test_q8_a_lost_entry_changes_nothing_and_allows_no_luck():
    night = at_the_gate()
    before = night.state["characters"]
    night.go(ANN, "enter/s2", "loss", helpers=[BO])
    assert (night.state["characters"], night.turn) == (before, BO)


def test_q8_a_tied_entry_gives_only_trust():
    night = at_the_gate()
    night.go(ANN, "enter/s2", "tie", helpers=[BO])
    assert (night[ANN]["place"], night[ANN]["trust"][BO], night.turn) == ("gate", 1, BO)


def test_q8_a_player_may_roll_for_one_who_trusts_them_to():
    night = at_the_gate()
    night.correct(ANN, heart=4)
    night.do(CY, "help_out")
    night.do(ANN, "pick_roll", plan="enter/s4")
    assert night.sizes == (5, 3)
    night.roll("win")
    assert (night.each("tale"), night.each("place")) == ([4, 0, 0], ["gate", "gate", "halls"])
    assert (night[CY]["trust"][ANN], night.turn) == (1, BO)


def test_q8_nobody_is_rolled_for_against_their_will():
    night = at_the_gate()
    night.do(ANN, "pick_roll", plan="enter/s4")
    assert (night.sizes, list(night.offered("refuse_entry"))) == ((3, 3), [CY])
    night.do(CY, "refuse_entry")
    assert list(night.hints(ANN, "pick_roll")) == ["enter/s2", "enter/s3"]


def test_q9_inside_only_the_roller_gains_and_loses_tale_points():
    night = in_the_halls()
    night.go(ANN, "work/ice", "win", helpers=[BO])
    assert night.each("tale") == [6, 4, 4]
    night.go(BO, "work/ice", "loss", helpers=[CY])
    night.do(BO, "weigh_luck", luck="try")
    night.roll("loss")
    assert (night.each("tale"), night.each("fear")) == ([6, 2, 4], [2, 3, 3])
    assert (night[BO]["trust"], night.turn) == ({ANN: 1, CY: 1}, CY)


def test_q10_each_point_of_trust_spent_is_a_die_against():
    night = in_the_halls()
    night.trust(BO, ANN, 3)
    night.trust(ANN, BO, 3)
    night.trust(CY, BO, 3)
    assert list(night.offered("betray")) == [BO]
    night.do(BO, "betray", trust="1")
    night.do(ANN, "pick_roll", plan="work/ice")
    with pytest.raises(Refusal, match="one of the choices"):
        night.do(BO, "betray", trust="3")
    night.do(BO, "betray", trust="2")
    assert (night.sizes, night[BO]["trust"][ANN], night[ANN]["trust"][BO]) == ((3, 7), 0, 3)


def test_q10_there_is_no_betrayal_on_the_road_after_a_throw_or_of_luck():
    night = on_the_road()
    night.trust(BO, ANN, 3)
    night.do(ANN, "pick_roll", plan="work/ice")
    assert not night.offered("betray")

    night = in_the_halls()
    night.trust(BO, ANN, 3)
    night.do(ANN, "pick_roll", plan="work/ice")
    night.do(BO, "betray", trust="1")
    night.do(ANN, "roll_pool", dice=d6(6, 6, 6))
    assert not night.offered("betray")
    night.roll("loss")
    night.do(ANN, "weigh_luck", luck="try")
    assert (night.offered("betray"), night.sizes) == ({}, (2, 4))
    night.roll("tie")
    assert night[BO]["trust"][ANN] == 2


def test_q10_trust_spent_on_a_roll_that_never_comes_is_given_back():
    night = in_the_halls()
    night.trust(BO, ANN, 3)
    night.do(BO, "betray", trust="2")
    night.skip(ANN, "pick_roll")
    assert (night[BO]["trust"][ANN], night.turn) == (3, BO)


def test_q11_the_first_to_25_finds_her_with_those_in_the_scene():
    night = in_the_halls()
    night.correct(ANN, tale=22)
    night.correct(BO, tale=23)
    night.go(ANN, "work/ice", "win")
    night.go(BO, "work/ice", "win", helpers=[CY])
    night.do(NARRATOR, "name_company")
    assert (night.each("place"), night.turn) == (["halls", "throne", "throne"], BO)


def test_q11_somebody_outside_with_25_finds_her_once_inside():
    night = at_the_gate()
    night.correct(BO, tale=25)
    assert night.state["phase"] == "castle"
    night.go(ANN, "enter/s3", "win")
    assert (night.state["phase"], night.turn) == ("courting", BO)


def test_q12_the_finder_goes_at_once_and_turns_reverse():
    night = courting()
    assert night.turn == ANN
    night.roll("loss")
    for seat in (CY, BO):
        night.go(seat, "work/ice", "tie")
    assert night.turn == ANN


def test_q12_a_won_courting_ends_the_game():
    night = courting()
    night.roll("win")
    assert night.ending == ("courted", "Ann wins the Queen's heart, and Ann wins the game.")


@pytest.mark.parametrize("result", ["loss", "tie"])
def test_q12_any_other_courting_changes_nothing_and_allows_no_luck(result):
    night = courting()
    before = night.state["characters"]
    night.roll(result)
    assert (night.state["characters"], night.turn) == (before, CY)


def test_q12_courting_can_be_betrayed_but_not_helped():
    night = courting()
    night.trust(BO, ANN, 2)
    assert (night.sizes, night.offered("help_out")) == ((3, 6), {})
    night.do(BO, "betray", trust="2")
    assert night.sizes == (3, 8)


def test_case_4_q12_the_third_to_arrive_after_two_who_came_together():
    night = courting(CY)
    night.roll("loss")
    night.roll("loss")
    night.go(BO, "work/ice", "win")
    assert night.each("earlier") == [0, 2, 0]
    night.roll("loss")
    night.roll("loss")
    night.correct(BO, fear=4, luck=1)
    night.trust(BO, ANN, 1)
    night.trust(BO, CY, 2)
    assert (night.turn, night.sizes) == (BO, (6, 9))


def test_q13_a_won_roll_or_luck_roll_arrives_and_then_each_has_one_more_turn():
    night = courting()
    night.roll("loss")
    night.go(CY, "work/ice", "win", helpers=[BO])
    assert night.each("place") == ["throne", "halls", "throne"]
    night.go(BO, "work/ice", "loss")
    night.do(BO, "weigh_luck", luck="try")
    night.roll("win")
    assert night.each("earlier") == [0, 2, 1]
    for seat in (ANN, CY, BO):
        assert (night.state["phase"], night.turn) == ("courting", seat)
        night.roll("loss")
    assert (night.state["phase"], night.turn) == ("dawn", ANN)


def test_q13_somebody_still_outside_must_enter_first():
    night = at_the_gate()
    night.correct(ANN, fear=23)
    night.go(ANN, "enter/s2", "win")
    night.roll("loss")
    night.go(CY, "enter/s4", "win")
    assert (night.state["phase"], night.each("place")) == ("courting", ["throne", "gate", "halls"])


def test_q14_the_best_statistic_against_ice_then_luck_against_magic():
    night = at_dawn()
    night.do(ANN, "pick_roll", plan="flee")
    assert (night.sizes, night.offered("help_out")) == ((3, 2), {})
    night.roll("win")
    for seat, result in ((CY, "win"), (BO, "loss")):
        night.go(seat, "flee", "loss")
        assert night.sizes == (2, 1)
        night.roll(result)
    assert night.each("place") == ["escaped", "trapped", "escaped"]
    assert night.ending == ("parted", "The village welcomes back Ann and Cy. The ice keeps Bo.")


@pytest.mark.parametrize(
    ("plan", "result", "ending"), [("flee", "win", "escaped"), ("stay", "loss", "trapped")]
)
def test_q14_all_may_share_one_fate(plan, result, ending):
    night = at_dawn()
    for seat in (ANN, CY, BO):
        night.go(seat, plan, result)
    assert night.ending.name == ending


def test_q14_the_last_courting_is_heart_and_trust_against_fear_and_luck():
    night = at_dawn()
    night.trust(ANN, BO, 3)
    night.do(ANN, "pick_roll", plan="stay")
    assert night.sizes == (5, 4)
    night.roll("win")
    assert night.ending.name == "courted"


def test_q14_an_empty_opposition_needs_no_throw():
    night = at_dawn()
    night.correct(ANN, fear=0, luck=0)
    night.do(ANN, "pick_roll", plan="stay")
    night.do(ANN, "roll_pool", dice=d6(1, 6))
    assert night.ending.name == "courted"


def test_q14_a_tie_is_rolled_again_with_the_same_dice_and_no_second_thoughts():
    night = at_dawn()
    night.trust(BO, ANN, 2)
    night.do(BO, "betray", trust="1")
    night.go(ANN, "flee", "tie")
    assert (night.sizes, night.offered("pick_roll"), night.offered("betray")) == ((3, 3), {}, {})
    night.roll("loss")
    night.roll("tie")
    assert (night.turn, night.sizes) == (ANN, (2, 1))
