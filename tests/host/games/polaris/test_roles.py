"""P6 to P8, case 4, and people coming and going."""

from random import Random

import pytest

from fistful.engine import Refusal
from fistful.games.polaris import knights
from tests.host.games.polaris.vigil import (
    GAME,
    A,
    B,
    C,
    D,
    E,
    Vigil,
    in_a_scene,
    in_conflict,
    mustered,
)


def test_case_4_and_p6_left_opposite_and_right():
    assert in_a_scene().roles == {"A": "Heart", "B": "New Moon", "C": "Snow Man", "D": "Full Moon"}


@pytest.mark.parametrize(("names", "opposite"), [("ABCDE", "C"), ("ABCDEF", "D"), ("ABCDEFG", "D")])
def test_p6_opposite_is_the_nearer_going_clockwise_and_the_rest_take_extra_parts(names, opposite):
    named = {"A": "Heart", "B": "New Moon", opposite: "Snow Man", names[-1]: "Full Moon"}
    assert in_a_scene(names).roles == dict.fromkeys(names, "Extra parts") | named


def test_p6_each_heart_picks_the_title():
    vigil = mustered()
    vigil.do(A, "pick_title", title="Snow Man")
    vigil.do(D, "open_scene", heart=D)
    assert vigil.roles == {"D": "Heart", "A": "New Moon", "B": "Opposite", "C": "Full Moon"}
    vigil.do(D, "pick_title", title="Frost Maiden")
    assert vigil.roles["B"] == "Frost Maiden"


def test_p6_it_takes_four():
    with pytest.raises(Refusal, match="takes 4 to"):
        Vigil("ABC")


def test_p6_option_a_gm_holds_every_role_but_the_heart_and_the_seating_stands_in_for_one():
    vigil = mustered("GBCDE", gm=True)
    assert vigil.choices(A, "open_scene") == ["Vega", "Deneb", "Mira", "Thuban"]
    assert vigil.choices(B, "open_scene") == ["Vega"]
    vigil.do(A, "open_scene", heart=B)
    extras = dict.fromkeys("CDE", "Extra parts")
    assert vigil.roles == {"G": "Opposite, New Moon, Full Moon", "B": "Heart", **extras}
    assert GAME.seat_line(vigil.state, A) == "All but the Heart"
    vigil.leave(A)
    assert vigil.roles == {"B": "Heart", "C": "New Moon", "D": "Opposite", "E": "Full Moon"}
    vigil.do(E, "take_the_chair")
    assert vigil.log[-2:] == [
        "Thuban rides out of the story.",
        "In this scene, E is the Opposite, New Moon and Full Moon.",
    ]


def test_without_that_option_nobody_is_offered_the_chair():
    assert not mustered().offered("take_the_chair")


def test_p6_roles_follow_a_newcomer_to_wherever_they_sit():
    vigil = in_a_scene()
    vigil.join("E")
    assert (vigil.roles["D"], vigil.roles["E"]) == ("Extra parts", "Full Moon")
    vigil.do(E, "change_seats", right=A)
    assert list(vigil.roles) == ["A", "E", "B", "C", "D"]
    assert (
        vigil.log[-1] == "In this scene, B is the Snow Man; E is the New Moon; D is the Full Moon."
    )


def test_p6_with_fewer_than_four_roles_double_up_and_play_goes_on():
    vigil = in_conflict()
    vigil.leave(C)
    assert vigil.roles == {"A": "Heart", "B": "Snow Man, New Moon", "D": "Full Moon"}
    assert GAME.view(vigil.state, None)["is_short"]
    assert GAME.seat_line(vigil.state, B) == "Snow Man/New Moon"
    assert set(vigil.offered("call_traits")) == {A, B}
    vigil.leave(B)
    assert vigil.roles["D"] == "Snow Man, New Moon, Full Moon"
    vigil.do(A, "propose_result", result="The knight fails")
    vigil.leave(D)
    vigil.do(A, "propose_result", result="The knight prevails")
    assert vigil.log[-1] == "Agreed: The knight prevails."


def test_a_former_opposites_proposal_and_dice_lapse():
    vigil = in_conflict()
    vigil.do(C, "propose_result", result="The knight fails")
    vigil.do(C, "name_dice", kind="d6")
    vigil.do(C, "name_secret_dice", kind="d8")
    vigil.do(C, "change_seats", right=A)
    assert not any(map(vigil.offered, ("agree", "roll_named", "roll_in_secret")))


def test_a_heart_who_leaves_takes_their_knight_and_scene():
    vigil = in_conflict()
    vigil.leave(A)
    assert vigil.state["scene"] is None
    assert A not in vigil.state["knights"]
    assert not vigil.state["fallen"]


def test_p7_only_the_heart_or_the_opposite_opens_and_only_between_scenes():
    vigil = mustered("ABCDE")
    assert vigil.choices(C, "open_scene") == ["Vega", "Mira"]
    with pytest.raises(Refusal):
        vigil.do(B, "open_scene", heart=A)
    vigil.do(C, "open_scene", heart=A)
    assert not vigil.offered("open_scene")


@pytest.mark.parametrize(
    ("heart", "yields", "has_it"), [(A, C, A), (B, B, D)], ids=["novice", "veteran"]
)
def test_p7_if_both_want_to_it_is_a_novices_heart_or_a_veterans_opposite(heart, yields, has_it):
    for first in (yields, has_it):
        vigil = mustered()
        vigil.do(first, "open_scene", heart=heart)
        assert list(vigil.offered("claim_opening")) == ([has_it] if first == yields else [])
        if first == yields:
            vigil.do(has_it, "claim_opening")
        assert GAME.view(vigil.state, None)["scene"]["opener"] == vigil.state["names"][has_it]


def test_p7_option_strict_rotation_goes_round_the_knights():
    vigil, order = mustered(rotation=True), []
    for _ in range(5):
        [heart] = {o.value for p in vigil.offered("open_scene").values() for o in p.asks[0].options}
        vigil.do(heart, "open_scene", heart=heart)
        vigil.do(heart, "close_scene")
        order.append(heart)
    assert order == [A, B, C, D, A]
    vigil.skip(D, "open_scene")
    vigil.leave(B)
    assert vigil.choices(C, "open_scene") == ["Mira"]


@pytest.mark.parametrize("seat", [A, C])
def test_p8_either_of_the_two_closes_it_at_any_time(seat):
    for vigil, how in ((in_a_scene(), "scene."), (in_conflict(), "its conflict undecided.")):
        assert set(vigil.offered("close_scene")) == {A, C}
        vigil.do(seat, "close_scene")
        assert vigil.log[-1].endswith(how)


def test_p8_a_second_conflict_is_put_off_to_a_new_scene():
    vigil = in_conflict()
    vigil.do(A, "propose_result", result="The knight fails")
    vigil.do(C, "agree")
    assert not vigil.offered("begin_conflict")
    vigil.do(C, "put_off", stakes="The walls")
    for stakes, taken_up in (("A love", "A love"), ("", "The walls"), ("", "")):
        vigil.do(A, "close_scene")
        vigil.do(A, "open_scene", heart=A)
        vigil.do(A, "begin_conflict", stakes=stakes, attribute="")
        assert vigil.conflict["stakes"] == taken_up


def test_the_recap():
    vigil = in_conflict()
    vigil.do(A, "propose_result", result="The knight fails")
    vigil.do(C, "agree")
    vigil.do(C, "put_off")
    vigil.do(B, "fall", fate="dead")
    assert GAME.recap(vigil.state) == [
        "It is spring of year 1, the season of the siege, after 1 scene.",
        "In the story: Vega (A's Novice), Mira (C's Novice) and Thuban (D's Veteran).",
        "The fallen are 1 dead and 0 turned, the latest Deneb.",
        "Vega's latest conflict was settled: The knight fails.",
        "A conflict was put off for Vega.",
        "Vega's scene is open: C is the Snow Man; B is the New Moon; D is the Full Moon.",
    ]


@pytest.mark.parametrize("seed", range(8))
def test_no_joining_leaving_skipping_or_correcting_stalls_it_or_breaks_a_knight(seed):
    vigil, rng = Vigil(gm=seed % 2 == 1, rotation=seed % 4 > 1), Random(seed)
    for _ in range(250):
        if list(vigil.sitting["seats"]) == [vigil.state["gm"]]:
            vigil.join("")
        vigil.upset(rng, lambda tally: rng.randint(1, 8))
        assert sorted(vigil.state["circle"]) == sorted(vigil.sitting["seats"])
        assert 2 <= len(GAME.recap(vigil.state)) <= 6
        assert all(vigil.roles.values()) == bool(vigil.state["scene"])
        for knight in vigil.state["knights"].values():
            assert set(knights.attributes(knight).values()) <= set(range(1, 9))
            assert min(knights.room_in(knight).values()) >= 0
