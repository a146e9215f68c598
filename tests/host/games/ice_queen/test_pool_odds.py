"""The odds on the phone, against every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.host.games.ice_queen.night import (
    ANN,
    BO,
    CY,
    at_dawn,
    at_the_gate,
    in_the_halls,
    on_the_road,
)


@cache
def totals(dice):
    falls = product(range(1, 7), repeat=dice)
    return Counter(sum(face for face in fall if face < 5) for fall in falls)


def beats(dice, against):
    pairs = product(totals(dice).items(), totals(against).items())
    wins = sum(ways * theirs for (own, ways), (other, theirs) in pairs if own > other)
    return Fraction(wins, 6 ** (dice + against))


def beats_in_the_end(dice, against):
    return beats(dice, against) / (beats(dice, against) + beats(against, dice))


def said(chance):
    return f"{round(float(chance) * 100, 1):g}%"


def to_win(dice, against):
    return f"{dice} v {against} dice: {said(beats(dice, against))} to win"


def every_way(helpers=0, betrayal=0):
    return {
        f"{statistic}/{challenge}": to_win(dice + helpers, 2 + hardness + betrayal)
        for statistic, dice in {"gear": 2, "work": 3, "heart": 2}.items()
        for challenge, hardness in {"ice": 2, "magic": 1}.items()
    }


def test_each_statistic_against_each_challenge_follows_helpers():
    night = on_the_road()
    assert night.hints(ANN, "pick_roll") == every_way()
    night.do(ANN, "pick_roll", plan="work/ice")
    night.do(BO, "help_out")
    assert night.hints(ANN, "pick_roll") == every_way(helpers=1)
    hint = night.offered("roll_pool")[ANN].hint
    assert hint == f"Work 3 + Trust 1 against Fear 2 + Ice 2 ({to_win(4, 4)})."


def test_they_follow_betrayals_and_a_traitor_sees_what_each_point_buys():
    night = in_the_halls()
    night.trust(BO, ANN, 2)
    night.do(CY, "help_out")
    night.do(ANN, "pick_roll", plan="work/ice")
    assert night.hints(BO, "betray") == {"1": to_win(4, 5), "2": to_win(4, 6)}
    night.do(BO, "betray", trust="2")
    assert night.hints(ANN, "pick_roll") == every_way(helpers=1, betrayal=2)


def test_the_gate_counts_the_die_of_whoever_is_let_in():
    hints = at_the_gate().hints(ANN, "pick_roll")
    assert (hints["enter/s2"], hints["enter/s3"]) == (to_win(2, 3), to_win(3, 3))


def test_luck_has_no_helpers_and_says_how_likely_a_loss_is():
    night = on_the_road()
    night.go(ANN, "work/ice", "loss", helpers=[BO])
    assert night.hints(ANN, "weigh_luck")["try"] == f"{to_win(2, 4)}, {said(beats(4, 2))} to lose"


def test_the_two_ways_at_dawn_allow_for_ties_luck_and_betrayal():
    night = at_dawn()
    night.trust(ANN, CY, 1)
    night.trust(BO, ANN, 1)
    night.do(BO, "betray", trust="1")
    first = beats_in_the_end(3, 3)
    escape = first + (1 - first) * beats_in_the_end(2, 1)
    assert night.hints(ANN, "pick_roll") == {
        "flee": f"3 v 3 dice, then Luck: {said(escape)} to escape",
        "stay": f"3 v 5 dice: {said(beats_in_the_end(3, 5))} to win",
    }


def test_a_vast_pool_is_offered_without_odds():
    night = on_the_road()
    night.state["characters"][ANN]["fear"] = 2000
    assert night.hints(ANN, "pick_roll")["work/ice"] == "3 v 1000 dice"
