"""The world, the agents and the mission (T1 to T3)."""

import pytest

from fistful.engine import TABLE, Refusal
from tests.host.games.terra_australis.expedition import (
    ANN,
    BO,
    CY,
    GAME,
    GM,
    NAMES,
    Expedition,
    d6,
    mustering,
)


def test_t1_four_evidences_are_given_and_the_group_adds_four_in_any_order():
    trip = Expedition()
    given = [each["title"] for each in trip.board["evidences"]]
    assert given == ["Terra Australis", "The Bastion", "The World Royal Society", "Robert Hooke"]
    for question in ("theory", "agents", "science"):
        trip.do(TABLE, "agree", question)
    assert (trip.board["phase"], trip.board["open_questions"]) == ("world", ["The first attack"])
    trip.do(TABLE, "agree", "attack", text="Bells.")
    assert (trip.board["phase"], len(trip.board["evidences"])) == ("muster", 8)
    assert trip.board["evidences"][-1]["text"] == "Bells."


def test_t1_a_ready_made_world_answers_only_what_is_still_open():
    trip = Expedition()
    trip.do(TABLE, "agree", "attack", text="Bells.")
    trip.do(TABLE, "take_ready_world")
    texts = [each["text"] for each in trip.board["evidences"]]
    assert (len(texts), texts[4], all(texts)) == (8, "Bells.", True)


def test_t1_what_was_only_spoken_can_be_written_up():
    trip = Expedition()
    trip.do(TABLE, "agree", "theory")
    with pytest.raises(Refusal, match="Type what was said"):
        trip.do(TABLE, "write_up", evidence="4")
    trip.do(TABLE, "write_up", evidence="4", text="Mites.")
    assert (trip.board["evidences"][4]["text"], trip.offered("write_up")) == ("Mites.", {})


def test_t1_the_highest_in_a_dispute_picks_a_question_and_equals_roll_again():
    trip = Expedition()
    trip.do(TABLE, "start_dispute", seats=[GM, ANN, BO])
    assert not trip.offered("agree")
    for seat, faces in {GM: (6, 1), ANN: (4, 4), BO: (3, 5)}.items():
        trip.do(seat, "throw_for_dispute", dice=d6(*faces))
    assert set(trip.offered("throw_for_dispute")) == {ANN, BO}
    trip.do(ANN, "throw_for_dispute", dice=d6(1, 1))
    trip.do(BO, "throw_for_dispute", dice=d6(1, 2))
    assert list(trip.offered("answer_as_winner")) == [BO]
    trip.do(BO, "answer_as_winner", "science", text="Mirrors.")
    assert trip.log[-1] == "Bo adds “The strange science”: Mirrors."
    assert trip.offered("agree")


@pytest.mark.parametrize("kind", ["Item", "NPC"])
def test_t2_a_character_has_5_rp_a_curiosity_and_one_more_resource(kind):
    trip = mustering()
    trip.do(ANN, "make_agent", name="Nell", nationality="Dutch", curiosity="Gills")
    trip.do(ANN, "choose_second", kind=kind, name="Polly")
    assert trip[ANN] == {
        "name": "Nell",
        "nationality": "Dutch",
        "rp": 5,
        "resources": [
            {"kind": "Curiosity", "name": "Gills", "strength": 1},
            {"kind": kind, "name": "Polly", "strength": 1},
        ],
        "is_dead": False,
    }


def test_t2_a_character_takes_no_typing_and_no_name_twice():
    trip = mustering()
    trip.do(ANN, "make_agent")
    trip.do(ANN, "choose_second", kind="NPC")
    assert (trip[ANN]["name"], trip.resources(ANN)) == ("Ann", {"Curiosity": 1, "NPC A": 1})
    with pytest.raises(Refusal, match="an agent called ANN already"):
        trip.do(BO, "make_agent", name="ANN")


def test_t2_a_full_table_finds_a_lawful_agent_each():
    trip = mustering([f"P{number}" for number in range(GAME.most_seats)])
    for seat in trip.offered("pick_agent"):
        trip.skip(seat, "pick_agent")
    agents = trip.state["agents"]
    assert (len({each["name"] for each in agents.values()}), trip.board["phase"]) == (8, "mission")
    assert all([*trip.resources(seat).values(), trip[seat]["rp"]] == [1, 1, 5] for seat in agents)


def test_t2_a_pc_relationship_takes_both():
    trip = mustering()
    trip.make(ANN, BO)
    assert not trip.state["agents"]
    trip.make(BO, ANN)
    assert (trip.resources(ANN), trip.resources(BO)) == (
        {"Gills": 1, "Bo": 1},
        {"Gills": 1, "Ann": 1},
    )


@pytest.mark.parametrize("instead", ["Item", CY])
def test_t2_one_whose_choice_is_not_returned_chooses_again(instead):
    trip = mustering([*NAMES, "Cy"])
    trip.make(ANN, BO)
    assert not trip.offered("choose_second")[ANN].is_awaited
    trip.make(BO, instead)
    assert trip.offered("choose_second")[ANN].is_awaited


def test_t2_a_half_made_agent_can_be_scrapped():
    trip = mustering()
    trip.do(ANN, "make_agent", name="Oyuki")
    assert "Oyuki" not in trip.hints(BO, "pick_agent")
    trip.do(ANN, "scrap_agent")
    assert "Oyuki" in trip.hints(ANN, "pick_agent")


def test_t3_the_mission_waits_for_the_gm_to_set_a_difficulty():
    assert mustering().state["difficulty"] == 10
    trip = Expedition()
    trip.do(TABLE, "take_ready_world")
    trip.make(ANN)
    trip.make(BO)
    assert (list(trip.offered("set_difficulty")), trip.offered("start_roll")) == ([GM], {})
    trip.do(GM, "set_difficulty", difficulty=14)
    assert trip.board["mission"] == {"points": 0, "difficulty": 14, "is_open": False}
    assert trip.offered("start_roll")


@pytest.mark.parametrize(
    ("left", "gain", "rp", "resources"),
    [
        (2, "strength:Lamp", 5, {"Gills": 2, "Lamp": 1}),
        (8, "NPC", 8, {"Gills": 2, "Lamp": 0, "NPC A": 1}),
    ],
)
def test_t3_a_returning_character_gains_once_and_has_at_least_5_rp(left, gain, rp, resources):
    trip = mustering()
    trip.do(ANN, "bring_back", curiosity="Gills", strength=2, rp=left)
    trip.do(ANN, "list_resource", kind="Item", name="Lamp", strength=0)
    trip.do(ANN, "end_list")
    assert "rp" not in trip.hints(ANN, "take_veterans_gain")
    trip.do(ANN, "take_veterans_gain", gain=gain)
    assert (trip[ANN]["rp"], trip.resources(ANN)) == (rp, resources)


@pytest.mark.parametrize(
    ("name", "complaint"), [("gills", "called gills already"), ("Ann", "with another character")]
)
def test_t3_a_resource_that_cannot_be_is_explained(name, complaint):
    trip = mustering()
    trip.do(ANN, "bring_back", curiosity="Gills")
    with pytest.raises(Refusal, match=complaint):
        trip.do(ANN, "list_resource", kind="PC", name=name)
