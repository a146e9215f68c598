import pytest

from fistful.engine import Refusal
from fistful.games.atlantis import chronicle
from tests.host.games.atlantis.island import ANN, BO, GM, Campaign


def test_a12_five_phases_and_the_points_come_in_the_aftermath():
    game, seen = Campaign(), []
    for _ in range(6):
        seen.append(
            (game.state["phase"], game.view(ANN)["players"][0]["sheet"]["unspent"]["skills"])
        )
        game.do(GM, "go_on")
    phases = ["vignette", "reflexive", "situations", "turning", "aftermath", "vignette"]
    assert seen == list(zip(phases, [0, 0, 0, 0, 2, 2], strict=True))
    assert game.state["year"] == 2


def test_a12_one_situation_roll_a_character_and_it_may_be_anything():
    game = Campaign("situations")
    game.situation("other")
    assert not game.offered("choose_skill")
    game.do(GM, "set_difficulty", difficulty="5")
    game.make(3)
    assert list(game.offered("choose_situation")) == list(game.offered("attempt_work")) == [BO]


def test_a12_at_most_one_turning_point_with_its_stake_announced_first():
    game = Campaign("turning")
    assert not game.offered("decide_turning_point")
    game.do(GM, "announce_stake", stake="", name="the fleet")
    assert (game.view()["stake"], game.offered("go_on")) == ("the fleet", {})
    assert not game.offered("call_roll")[GM].more
    game.do(GM, "decide_turning_point", end="won")
    assert "A turning point saves the fleet." in game.log
    assert not game.offered("announce_stake")


def test_a13_ice_rises_between_years_and_tracks_stop_at_0():
    game = Campaign("aftermath")
    assert game.state["threats"] == {"ice": 0, "assault": 0, "disintegration": 0}
    game.next_year()
    assert game.state["threats"] == {"ice": 1, "assault": 0, "disintegration": 0}
    game.state["breaks"].append("thaw")
    for _ in range(2):
        game.next_year()
    assert game.state["threats"]["ice"] == 0


@pytest.mark.parametrize(("ice", "assault", "rise"), [(1, 1, 2), (5, 1, 1), (1, 5, 1), (5, 5, 0)])
def test_a14_unmet_ice_and_assault_add_up(ice, assault, rise):
    game = Campaign("situations", ice=3, assault=3)
    game.situation("ice", ice)
    game.situation("assault", assault, BO)
    game.on_to("aftermath")
    assert game.state["threats"]["disintegration"] == 0
    game.next_year()
    assert game.state["threats"]["disintegration"] == rise


@pytest.mark.parametrize(("total", "is_forced"), [(1, True), (2, False)])
def test_a14_unmet_disintegration_brings_a_turning_point(total, is_forced):
    game = Campaign("situations", disintegration=2)
    game.situation("disintegration", total)
    game.on_to("turning")
    assert game.offered("announce_stake")[GM].is_awaited == is_forced
    assert bool(game.offered("go_on")) != is_forced


def test_a14_losing_destroys_the_stake():
    game = Campaign()
    colony = game.colony(BO)
    game.turning_point(colony, "lost")
    assert (game.state["colonies"], game.state["lines"][BO]["home"]) == ({}, "atlantis")
    game.next_year()
    game.turning_point("atlantis", "lost")
    assert (game.state["island"], game.state["lines"][BO]["home"]) == ("fallen", "humans")


def test_a14_delegation_covers_any_of_the_three_once_and_leaves_the_character_free():
    game = Campaign("situations", ice=2, assault=2, disintegration=2)
    for threat, total in {"ice": 2, "assault": 1, "disintegration": 19}.items():
        game.do(ANN, "delegate", threat=threat)
        game.make(total)
    assert (game.view()["unmet"], game.offered("delegate")) == (["assault"], {})
    assert "assault" in game.options(ANN, "choose_situation")


@pytest.mark.parametrize(("face", "assault"), [(2, 2), (3, 6), (6, 6), (9, 9)])
def test_a15_a_failed_assault_roll_becomes_next_years_assault(face, assault):
    game = Campaign("aftermath", ice=3, assault=6)
    assert not game.offered("go_on")
    assert game.options(GM, "muster_assault")["1d10"].hint == "40% it stays"
    game.assault(face)
    assert game.state["threats"]["assault"] == 6
    game.next_year()
    assert game.state["threats"]["assault"] == assault


def test_a15_it_may_be_rolled_in_secret():
    game = Campaign("aftermath", ice=3)
    game.assault(8, secret=True)
    assert (game.state["verdict"], game.view(GM)["screen"]["next_assault"]) == (None, 8)


@pytest.mark.parametrize(
    ("work", "difficulty", "island"),
    [("sink", 50, "sunk"), ("seal", 100, "sealed"), ("destroy", 100, "destroyed")],
)
def test_a16_sinking_sealing_and_destroying(work, difficulty, island):
    game = Campaign("situations", ice=5)
    game.work(work, difficulty - 1, BO)
    assert game.state["island"] == "standing"
    game.work(work, difficulty)
    game.next_year()
    assert (game.state["island"], game.state["threats"]["disintegration"]) == (island, 0)


def test_a16_destruction_may_be_divided_over_years():
    game = Campaign("situations")
    game.work("destroy", 60, share=60)
    game.next_year("situations")
    with pytest.raises(Refusal):
        game.work("destroy", 41, share=41)
    game.work("destroy", 40)
    assert game.state["island"] == "destroyed"


def test_a16_the_ice_turns_and_the_assault_ends():
    game = Campaign("situations", ice=5, assault=7)
    game.work("thaw", 200)
    game.work("peace", 200, BO)
    game.on_to("aftermath")
    assert not game.offered("muster_assault")
    game.next_year("situations")
    assert (game.state["threats"]["ice"], game.state["threats"]["assault"]) == (4, 0)
    assert not {"thaw", "peace"} & set(game.options(ANN, "attempt_work"))


def test_a16_a_colony_with_the_islands_magic_gathers_nothing():
    game = Campaign("situations")
    colony = game.colony(ANN, time=4, is_cut_off=True)
    game.work(f"bless {colony}", 200)
    game.next_year()
    assert (game.state["colonies"][colony]["time"], game.character()["degeneration"]) == (4, 0)


def test_a16_degeneration_is_cleansed():
    game = Campaign("situations")
    game.child(degeneration=3)
    game.colony(ANN, time=4)
    game.character()["degeneration"] = 9
    game.work("cleanse", 200)
    game.next_year()
    assert game.character()["degeneration"] == game.state["children"][0]["degeneration"] == 0


def test_a16_the_gms_own_tracks():
    game = Campaign()
    game.do(GM, "add_track", name="Grain", value=3, change=-2)
    with pytest.raises(Refusal, match="already"):
        game.do(GM, "add_track", name="ICE")
    for value in (1, 0):
        game.next_year()
        assert game.view()["tracks"][0]["value"] == value
    game.do(GM, "change_track", "0", change=0)
    assert game.state["tracks"] == []


def test_the_chart_folds_old_years_and_keeps_their_peaks_and_turning_points():
    state = Campaign().state
    for state["year"] in range(1, 1001):
        state["threats"]["assault"] = 99 * (state["year"] == 123)
        state["ledger"]["turning"] = "" if state["year"] % 10 else "lost"
        chronicle.close_the_year(state)
    spans = [chronicle.Span(*each) for each in state["chart"]]
    assert len(spans) == 32
    assert [each.last_year for each in spans[-13:]] == list(range(988, 1001))
    assert next(each for each in spans if each.last_year >= 123).assault == 99
    assert sum(each.lost for each in spans) == 100


def test_the_annals_keep_what_weighs_most():
    game = Campaign()
    game.turning_point("atlantis", "lost")
    for _ in range(15):
        game.next_year()
        game.turning_point("", "won")
    annals = game.view()["annals"]
    assert (len(annals), annals[0]["text"], annals[-1]["year"]) == (12, "Atlantis has fallen.", 16)
