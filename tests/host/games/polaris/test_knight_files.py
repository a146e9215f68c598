"""Sheets, on paper and as files."""

from pathlib import Path
from random import Random

import pytest

from fistful.engine import Refusal, simulation
from fistful.games.polaris import knights
from tests.host.games.polaris.vigil import GAME, A, B, Vigil, mustered

SAMPLE = (Path(__file__).parents[3] / "samples" / "sheet-polaris-1.toml").read_text("utf-8")


def test_the_first_versions_sample_opens_whole():
    vigil = Vigil()
    vigil.do(A, "use_sheet", sheet=SAMPLE)
    [sheet] = GAME.sheets(vigil.state, A)
    assert sheet.name == "Mérope 7"
    assert [value for _, value in sheet.printed.pop("Novice")] == list("331444242")
    assert sheet.printed == {
        "Snow traits": [("Soft-footed", "Heroic"), ("Won't ask for help", "Demonic")],
        "Glacier traits": [("Keeps her sisters' seal", "Heroic"), ("Unassigned", "")],
        "Star traits": [("Wayfinder", "Heroic"), ("Hears whispers", "Demonic")],
        "Dawn traits": [("Naïve, and proud of it", "Demonic"), ("Unassigned", "")],
    }


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("snow = 3", "snow = 2", "line 8: glacier .* may lower only one of Snow and Glacier"),
        ("light = 4", "light = 6", "line 8: glacier .* A Veteran may only raise Glacier"),
        ("ice = 3", "ice = 9", "line 6: ice should be less than or equal to 8"),
        ('"dawn"', '"snow"', "line 38: trait 6 .* Snow is full"),
        ('"dawn"', '"dusk"', "line 40: trait 6, category should be snow, glacier, star or dawn"),
        ("Wayfinder", "soft-footed", "line 28: trait 4 .* already has"),
        ('"Mérope"', '" "', "line 4: name"),
        ('"polaris"', '"surges"', "another game's sheet"),
    ],
)
def test_a_broken_sheet_is_refused_with_its_line(old, new, complaint):
    with pytest.raises(Refusal, match=complaint):
        Vigil().do(A, "use_sheet", sheet=SAMPLE.replace(old, new))


def test_a_knight_short_of_traits_takes_them_before_coming_into_play():
    vigil = Vigil()
    vigil.do(A, "use_sheet", sheet='name = "Maia"\nice = 5\nlight = 6')
    assert not vigil.state["knights"]
    assert vigil.offered("take_traits")[A].cue == "take 11 traits"


def test_p5_no_veteran_follows_a_fallen_knight_by_file():
    vigil = mustered()
    [sheet] = GAME.sheets(vigil.state, B)
    vigil.do(B, "fall", fate="dead")
    with pytest.raises(Refusal, match="A Novice follows"):
        vigil.do(B, "use_sheet", sheet=sheet.file)


def test_a_seat_has_its_own_sheet_and_a_gm_all():
    state = mustered(gm=True).state
    assert [each.name for each in GAME.sheets(state, A)] == ["Vega", "Deneb", "Mira"]
    assert [each.name for each in GAME.sheets(state, B)] == ["Vega"]


def test_every_knight_of_the_bots_games_comes_back_the_same_from_its_file():
    seen = {}
    for seed in range(6):
        for _, sitting in simulation.play_out(GAME, Vigil().sitting, Random(seed)):
            state = sitting["state"]
            seen |= {repr(knight): (state, seat) for seat, knight in state["knights"].items()}
    assert any(knights.owed(state["knights"][seat]) for state, seat in seen.values())
    for state, seat in seen.values():
        vigil = Vigil()
        vigil.do(A, "use_sheet", sheet=GAME.sheets(state, seat)[0].file)
        back = vigil.state["knights"].get(A) or vigil.state["making"][A]["knight"]
        assert back == state["knights"][seat]
