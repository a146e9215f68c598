import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fistful.engine import Refusal
from fistful.games.open_table import notation
from tests.tables import OPEN_TABLE, do, heard, piles, sent, start


@pytest.fixture
def table(tmp_path):
    table = start(OPEN_TABLE, tmp_path)
    yield table
    table.close()


def dice(kind, *values):
    return [{"kind": kind, "value": value} for value in values]


def board(table):
    return table.view("display")["board"]


@pytest.mark.parametrize(
    ("text", "thrown", "total"),
    [
        ("2d6+3", dice("d6", 4, 5), 12),
        ("4dF", dice("dF", -1, 0, 1, 1), 1),
        ("2d20kh1", dice("d20", 7, 18), 18),
        ("2d20kl1", dice("d20", 7, 18), 7),
        ("4d6dl1", dice("d6", 3, 1, 6, 2), 11),
        ("d%", dice("d100", 100), 100),
        ("6d6>=5", dice("d6", 1, 5, 4, 6, 6, 2), 3),
        (" 1D8 \u2212 1d4 + 2 ", dice("d4", 3) + dice("d8", 8), 7),
        ("2d6-1d6", dice("d6", 6, 5, 2), 9),
        ("3d6 ≥ 4", dice("d6", 3, 4, 5), 2),
    ],
)
def test_o1_notation_scores_the_dice_that_were_thrown(text, thrown, total):
    assert notation.parse(text).score(thrown).total == total


def test_o1_keeping_agrees_with_enumeration():
    best_two = notation.parse("3d4kh2")
    for values in itertools.product(range(1, 5), repeat=3):
        assert best_two.score(dice("d4", *values)).total == sum(values) - min(values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("3", "no dice"),
        ("2d6+", "“\\+” makes no sense"),
        ("2d6 3", "“3” makes no sense"),
        ("2x6", "“x6” makes no sense"),
        ("d1", "2 to 1,000 sides"),
        ("0d6", "at least one die"),
        ("2d6kh3", "no more than it rolls"),
        ("1001d6", "at most 1,000 dice"),
        ("600d6+600d8", "at most 1,000 dice"),
        ("9" * 50 + "d6", "at most 1,000 dice"),
        ("d6+" + "9" * 50, "bonus is at most"),
    ],
)
def test_o1_bad_notation_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        notation.parse(text)


@given(st.text("0126dfkhl%+-<>= ", max_size=9))
def test_o1_any_text_is_refused_or_can_be_rolled(text):
    try:
        parsed = notation.parse(text)
    except Refusal:
        return
    thrown = [die for kind, count in parsed.kinds().items() for die in dice(kind, *[1] * count)]
    assert len(parsed.score(thrown).dropped) < len(thrown) <= 1000


def test_o1_a_throw_needs_no_prompt(table):
    assert table.view("display")["waiting"] == []
    do(table, "s2", "throw", dice=dice("d6", 3, 4))
    assert heard(table)[-1] == "B throws 3 and 4: 7."


def test_o1_the_next_throw_goes_to_whoever_pressed_and_only_the_next(table):
    do(table, "s3", "claim_next_throw")
    do(table, "operator", "table_throw", dice=dice("d6", 2))
    do(table, "operator", "table_throw", dice=dice("d6", 5))
    assert heard(table)[-2:] == ["C throws 2.", "Someone throws 5."]


@pytest.mark.parametrize(("face", "result"), [(12, "a failure"), (13, "a success")])
def test_o1_meeting_the_target_succeeds(table, face, result):
    do(table, "s1", "ask_for_roll", notation="1d20+2", target=15, who="s2")
    assert table.view("display")["waiting"][0]["cue"] == "roll 1d20+2 against 15"
    do(table, "s2", "roll", dice=dice("d20", face))
    assert heard(table)[-1] == f"B throws {face} for 1d20+2: {face + 2} against 15, {result}."


def test_o1_everyone_can_be_asked_and_anyone_can_decline(table):
    do(table, "s1", "ask_for_roll", notation="4dF", who="all")
    do(table, "s1", "roll", dice="host")
    assert table.recent_news("display")[-1]["source"] == "host"
    do(table, "s2", "decline_roll")
    assert table.view("display")["waiting"][0]["seats"] == ["s3"]


def test_o2_bags_are_named_drawn_from_and_returned_to(table):
    do(table, "s1", "add_bag", name="Fate", stones={"red": 2, "blue": 1})
    do(table, "s1", "add_bag", stones={"green": 1})
    assert [each["title"] for each in sent(table, "s2", "draw")] == [
        "Draw from Fate",
        "Draw from Bag 1",
    ]
    do(table, "s2", "draw", stones={"red": 2})
    do(table, "s2", "put_back", stones={"red": 1})
    assert board(table)["players"][1]["stones"] == {"red": 1}
    assert piles(table)["bag:1"] == {"blue": 1, "red": 1}
    with pytest.raises(Refusal, match="Fate can't have held those stones"):
        do(table, "s2", "draw", stones={"green": 1})


def test_o2_what_goes_into_a_bag_is_told_to_nobody(table):
    do(table, "s1", "add_bag", stones={"purple": 2})
    do(table, "s1", "add_stones", stones={"purple": 1})
    assert piles(table)["bag:1"] == {"purple": 3}
    assert "purple" not in str([board(table), table.recent_news("s2")])
    do(table, "s1", "remove_bag")
    assert board(table)["bags"] == []


def test_o2_a_counter_goes_either_way_and_a_clock_stops_when_full(table):
    do(table, "s1", "add_clock", name="Doom", segments=2)
    do(table, "s2", "change_counter", way="up", by=2)
    assert heard(table)[-1] == "Doom is at 2 of 2: it is full."
    with pytest.raises(Refusal, match="Doom runs from 0 to 2"):
        do(table, "s2", "change_counter", way="up")
    with pytest.raises(Refusal, match="already one called doom"):
        do(table, "s1", "add_counter", name="doom")
    do(table, "s1", "remove_counter")
    do(table, "s1", "add_counter", name="Gold")
    do(table, "s2", "change_counter", way="down")
    assert board(table)["counters"] == [{"name": "Gold", "value": -1, "segments": None}]


def row(table):
    return [card["name"] for card in board(table)["countdown"]["row"]]


def test_o2_the_countdown_loses_cards_and_gets_them_back(table):
    do(table, "s1", "lay_countdown", cards=["AS", "back", "10H"])
    do(table, "s1", "take_card")
    do(table, "s1", "take_card", card=0)
    assert row(table) == ["back"]
    do(table, "s1", "return_card")
    assert row(table) == ["back", "AS"]
