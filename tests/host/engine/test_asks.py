from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fistful.engine import (
    Cards,
    Choice,
    File,
    Fist,
    Flag,
    Number,
    Option,
    Prompt,
    Refusal,
    Roll,
    Row,
    Several,
    Text,
    bots,
    chance,
)
from fistful.engine.asks import check_answer

OPTIONS = [Option("a", "A"), Option("b", "B")]
CHOICE = Choice("choice", "Choice", OPTIONS)
SEVERAL = Several("several", "Several", OPTIONS, least=1)
FLAG = Flag("flag", "Flag", default=True)
NUMBER = Number("number", "Number", 1, 5)
TEXT = Text("text", "Text", longest=12)
BID = Fist("bid", "Bid", ["black", "red"], "hand", limit={"black": 2})
DRAW = Fist("draw", "Draw", ["black", "red"], "bag", "hand")
NEW = Fist("new", "New", ["black", "red"], into="bag", least=1, one_colour=True)
ROLL = Roll("roll", "Roll", {"d6": 1, "dF": 1})
CARDS = Cards("cards", "Cards", 1, 3)
ROW = Row("row", "Row", ["AS", "back"], 1)
FILE = File("file", "File", ".toml")
ALL = [CHOICE, SEVERAL, FLAG, NUMBER, TEXT, BID, DRAW, NEW, ROLL, CARDS, ROW]
D6, DF = {"kind": "d6", "value": 6, "colour": "red"}, {"kind": "dF", "value": -1}


@pytest.mark.parametrize(
    ("ask", "value", "checked"),
    [
        (CHOICE, "b", "b"),
        (SEVERAL, ["b", "a"], ["a", "b"]),
        (FLAG, None, True),
        (NUMBER, 5, 5),
        (TEXT, " Åsa \r\n李 ", "Åsa 李"),
        (TEXT, None, ""),
        (BID, {"black": 2, "red": 0}, {"black": 2}),
        (BID, None, {}),
        (ROLL, [DF, D6], [DF, D6]),
        (CARDS, ["10H", "back"], ["10H", "back"]),
        (ROW, None, {"cards": ["AS"], "was": [0], "shown": None}),
        (ROW, 0, {"cards": ["back"], "was": [1], "shown": None}),
        (FILE, {"base64": "77u/w6k="}, "é"),
        (FILE, None, ""),
    ],
)
def test_a_good_answer_is_tidied(ask, value, checked):
    assert ask.check(value) == checked


@pytest.mark.parametrize(
    ("ask", "value", "cause"),
    [
        (CHOICE, "c", "one of the choices"),
        (CHOICE, None, "one of the choices"),
        (SEVERAL, ["a", "a"], "each once"),
        (SEVERAL, [], "at least 1 choice"),
        (FLAG, 1, "a yes or a no"),
        (NUMBER, True, "from 1 to 5"),
        (NUMBER, 2.0, "from 1 to 5"),
        (NUMBER, 6, "from 1 to 5"),
        (TEXT, "x" * 13, "at most 12"),
        (TEXT, "\x1b[2J", "control characters"),
        (TEXT, "\ud800", "control characters"),
        (BID, {"black": 3}, "more than there is to pick from: 2 black"),
        (BID, {"black": -1}, "whole numbers"),
        (BID, {"pink": 1}, "these colours: black, red"),
        (NEW, {}, "at least 1 stone"),
        (NEW, {"black": 1, "red": 1}, "a single colour"),
        (ROLL, [D6], "still needs 1dF"),
        (ROLL, [D6, D6, DF], "1d6 too many"),
        (ROLL, [{"kind": "d6", "value": 7}, DF], "A d6 shows 1 to 6"),
        (ROLL, [{"kind": "d1", "value": 1}], "known kind"),
        (CARDS, ["1S"], "like AS"),
        (CARDS, [], "1 to 3 cards"),
        (ROW, 2, "the position of a card"),
        (ROW, {"cards": ["AS"], "was": []}, "where each `was`"),
        (ROW, {"cards": ["AS", "AS"], "was": [0, 0]}, "each at most once"),
        (ROW, {"cards": [], "was": [], "shown": "back"}, "like AS"),
        (FILE, {"base64": "é"}, "its bytes in base 64"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(ask, value, cause):
    with pytest.raises(Refusal, match=cause):
        ask.check(value)


def test_a_value_that_was_not_asked_for_is_refused():
    with pytest.raises(Refusal, match="Nothing called 'flog'"):
        check_answer([FLAG], {"flog": True})


WORDS = st.sampled_from(
    ["a", "black", "kind", "value", "colour", "d6", "host", "back", "cards", "was", "base64"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(JSON)
def test_any_json_is_either_refused_or_becomes_a_value_that_passes_again(value):
    for ask in (*ALL, FILE):
        answer = {ask.name: value}
        try:
            answer |= chance.decide([ask], answer, {"bag": {"red": 3}}, Random(0))
            checked = check_answer([ask], answer)
        except Refusal:
            continue
        assert check_answer([ask], checked) == checked


def test_bots_lean_toward_an_appealing_option_and_screens_are_not_told():
    ask = Choice("way", "Way", [Option("up", "Up", appeal=9), Option("down", "Down")])
    ways = [bots.answer(Prompt("Go", [ask]), Random(seed))["way"] for seed in range(200)]
    assert 5 < ways.count("down") < 40
    assert ask.to_json()["options"][0] == {"value": "up", "label": "Up"}


def test_bots_answer_every_kind_of_ask():
    rng = Random(0)
    for _ in range(100):
        answer = bots.answer(Prompt("All", ALL), rng)
        answer |= chance.decide(ALL, answer, {"bag": {"red": 3}}, rng)
        assert check_answer(ALL, answer).keys() == {ask.name for ask in ALL}


def test_the_host_draws_what_is_there_and_no_more():
    assert chance.draw({"black": 1, "red": 2}, 9, Random(0)) == {"black": 1, "red": 2}


def test_the_host_draws_each_stone_equally_often():
    rng = Random(0)
    reds = sum("red" in chance.draw({"black": 3, "red": 1}, 1, rng) for _ in range(4000))
    assert 900 < reds < 1100
