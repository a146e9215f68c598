"""Joining, leaving and being skipped never stop the story."""

from random import Random

import pytest

from fistful.engine import rules, simulation
from fistful.engine.prompts import OPERATOR
from tests.host.games.horror.story import ANN, BO, CY, GAME, GM, Story, begun


def test_a_latecomer_picks_a_character_and_is_in_the_story():
    story = Story(["Gus", "Ann"])
    story.do(ANN, "pick_character", character="0")
    story.do(GM, "begin")
    story.do(OPERATOR, "add-player", name="Bo")
    assert "0" not in story.options(BO, "pick_character")
    story.do(BO, "pick_character", character="1")
    assert f"{BO} might" in story.options(GM, "call_test")


def test_leaving_calls_off_what_waited_on_them():
    story = begun()
    story.do(ANN, "start_contest", rival=BO)
    story.call(CY, "might")
    story.do(BO, "remove-player")
    story.do(CY, "remove-player")
    assert story.offered("seal") == story.offered("record_test") == {}
    assert f"{ANN} might" in story.options(GM, "call_test")


def test_when_the_gm_leaves_the_screen_goes_only_to_whoever_takes_the_chair():
    story = begun()
    story.do(GM, "remove-player")
    assert [story.view(seat)["screen"] for seat in (None, ANN, BO)] == [None] * 3
    story.do(BO, "take_the_chair")
    assert story.view(BO)["meaning"] == "The rope is fraying."
    assert [each["name"] for each in story.view(None)["players"]] == ["Ann", "Cy"]


def test_a_skipped_player_gets_a_character_and_commits_nothing():
    story = Story()
    story.skip(ANN, "pick_character")
    story.do(GM, "begin")
    story.call(ANN, "precision")
    story.skip(ANN, "commit")
    assert story.verdict == ["Marnie Voss makes 4.", "Success."]


@pytest.mark.parametrize("players", [2, 4, 9])
@pytest.mark.parametrize("options", [{}, {"improvise": True, "free_attributes": True}])
def test_bots_reach_an_ending_and_no_number_leaves_its_bounds(players, options):
    for seed in range(4):
        first = rules.start(GAME, simulation.bot_names(GAME, players), options).sitting
        for _, sitting in simulation.play_out(GAME, first, Random(seed)):
            for each in sitting["state"]["characters"].values():
                assert min(each["adrenaline"], each["virtue"], each["fear"], each["pain"]) >= 0
                assert max(each["fear"], each["pain"]) <= 4
        assert rules.ending(GAME, sitting)
