import pytest

from fistful.engine import Refusal
from fistful.games.atlantis import traits
from tests.host.games.atlantis.island import ANN, BO, GM, Campaign


def degenerations(game):
    return [game.character(seat)["degeneration"] for seat in (ANN, BO)]


def test_a17_founding_needs_no_roll_and_improving_is_against_the_value():
    game = Campaign("situations")
    game.situation("found", name="Far/Haven")
    [(id_, colony)] = game.state["colonies"].items()
    assert (colony["name"], colony["value"]) == ("Far/Haven", 1)
    colony["value"] = 4
    game.situation(f"improve {id_}", 3, BO)
    game.next_year("situations")
    game.situation(f"improve {id_}", 4)
    assert game.state["colonies"][id_]["value"] == 5


def test_a17_delegation_there_has_a_tenth_of_the_value():
    game = Campaign("reflexive")
    game.do(ANN, "move_house", home=game.colony(value=39))
    game.call(2, "alone ")
    assert game.view()["task"]["sides"][0]["skill"] == 3


def test_a17_magic_and_high_technology_stop_at_the_value():
    game = Campaign("aftermath")
    colony = game.colony(ANN, value=0)
    for move, answer in (("learn", {"trait": "Fire"}), ("learn_new_skill", {"name": "airships"})):
        with pytest.raises(Refusal, match="stop at 0: improve it first"):
            game.do(ANN, move, **answer)
    game.do(ANN, "learn_new_skill", name="Pottery")
    game.state["colonies"][colony]["value"] = 11
    game.do(ANN, "learn", trait="")
    assert game.character()["affinities"] == {"War": 20, "Swiftness": 11, "Fire": 11}


def test_only_a_colony_at_0_can_be_abandoned():
    game = Campaign()
    game.colony(BO)
    spent = game.colony(ANN, value=0)
    assert list(game.options(GM, "abandon")) == [spent]
    game.do(GM, "abandon", colony=spent)
    assert (len(game.state["colonies"]), game.state["lines"][ANN]["home"]) == (1, "atlantis")


def test_a18_time_passes_only_without_atlantis():
    game = Campaign()
    near, far = game.colony(), game.colony()
    game.do(GM, "cut_off", colony=far)
    game.next_year()
    assert [game.state["colonies"][each]["time"] for each in (near, far)] == [0, 1]
    game.state["island"] = "sunk"
    game.on_to("aftermath")
    game.make(1)
    game.next_year()
    assert [game.state["colonies"][each]["time"] for each in (near, far)] == [1, 2]


@pytest.mark.parametrize(("total", "value", "gained"), [(2, 4, 1), (8, 5, 0), (9, 4, 1)])
def test_a18_and_a19_the_colony_rolls_against_time_for_all_who_live_there(total, value, gained):
    game = Campaign()
    colony = game.colony(ANN, BO, value=5, time=3, is_cut_off=True)
    game.child(degeneration=2)
    game.on_to("aftermath")
    game.do(BO, "help_out", "0", adds="3")
    game.make(total)
    assert game.state["colonies"][colony]["value"] == 5
    game.next_year()
    assert (game.state["colonies"][colony]["value"], degenerations(game)) == (value, [gained] * 2)
    assert game.state["children"][0]["degeneration"] == 2 + gained


def test_a18_a_colony_rolls_even_when_every_player_sits_out():
    game = Campaign(players=1)
    colony = game.colony(ANN, value=5, time=3, is_cut_off=True)
    game.turning_point(ANN, "lost")
    game.do(GM, "award", "s2 0", die="10 0")
    assert list(game.options(ANN, "take_dice")) == ["best", "0", "none"]
    game.make(1)
    game.next_year()
    assert game.state["colonies"][colony]["value"] == 4


@pytest.mark.parametrize(
    ("helps", "skill", "gained"),
    [(False, "own Ritual", [0, 1]), (True, "own War", [0, 0]), (False, "colony ", [0, 0])],
)
def test_a19_a_ritual_covers_those_who_took_part_for_one_year(helps, skill, gained):
    game = Campaign("situations")
    game.character()["skills"]["Ritual"] = 3
    game.situation(f"ritual {game.colony(ANN, BO, time=2)}")
    if helps:
        game.do(BO, "help_out", "0", adds="1")
    game.make(2, skill=skill)
    game.next_year()
    assert degenerations(game) == gained
    game.next_year()
    assert degenerations(game) == [each + 1 for each in gained]


def test_a19_a_time_of_0_needs_no_roll():
    game = Campaign()
    game.colony(ANN)
    game.next_year()
    assert degenerations(game) == [0, 0]


@pytest.mark.parametrize(
    ("partner", "total", "child"),
    [(BO, 5, []), (BO, 6, [(64, 5)]), ("human", 4, [(32, 2)]), ("kin", 4, [(64, 4)])],
)
def test_a19_conceiving_outside_atlantis(partner, total, child):
    game = Campaign()
    game.colony(ANN, BO)
    game.character()["degeneration"], game.character(BO)["degeneration"] = 4, 6
    game.do(ANN, "conceive", partner=partner)
    game.make(total)
    assert [(each["blood"], each["degeneration"]) for each in game.state["children"]] == child
    assert ANN not in game.offered("conceive")


def test_a19_in_atlantis_it_takes_no_roll_and_the_temple_removes_degeneration():
    game = Campaign()
    game.character()["degeneration"] = 8
    assert game.child()["degeneration"] == 4
    game.state["island"] = "fallen"
    assert not game.offered("open_the_temple")
    game.state["island"] = "standing"
    game.do(GM, "open_the_temple", who=ANN)
    assert degenerations(game)[0] == game.state["children"][0]["degeneration"] == 0


@pytest.mark.parametrize(
    ("age", "degeneration", "difficulty"),
    [(62, 3, 15), (50, 0, None), (51, 0, 1), (15, 40, None), (16, 40, 6)],
)
def test_a20_and_case_5_the_ageing_roll(age, degeneration, difficulty):
    game = Campaign("turning")
    game.character().update(age=age - 1, degeneration=degeneration)
    game.on_to("aftermath")
    task = game.view()["task"]
    assert (task and task["difficulty"]) == difficulty
    assert not task or task["sides"][0]["working"] == "Delegation 20"


@pytest.mark.parametrize(("total", "is_frail"), [(4, True), (5, False)])
def test_a20_only_after_a_failure_may_the_gm_let_them_die(total, is_frail):
    game = Campaign("turning")
    game.character()["age"] = 54
    game.on_to("aftermath")
    assert not game.offered("let_die")
    game.make(total, skill="own War")
    game.next_year("reflexive")
    assert bool(game.offered("let_die")) == is_frail
    if is_frail:
        game.call(5)
        game.do(GM, "let_die", who=ANN)
        assert (game.log[-1], game.state["task"]) == ("Azaes dies, aged 55.", None)


def test_a20_and_a21_death_as_a_stake_costs_a_year():
    game = Campaign()
    child = game.child(age=18)
    game.on_to("turning")
    game.do(GM, "announce_stake", stake=ANN)
    assert ANN not in game.offered("pick_character")
    game.do(GM, "decide_turning_point", end="lost")
    assert list(game.options(ANN, "pick_character")) == [f"child {child['id']}"]
    game.go_on_with(child)
    game.next_year("situations")
    game.finish_making()
    assert list(game.offered("choose_situation")) == [BO]
    game.next_year("situations")
    assert (game.character()["name"], game.character()["age"]) == ("Kymo", 20)
    assert ANN in game.offered("choose_situation")


def test_a21_switching_while_the_parent_lives_costs_no_year_and_grows_the_tree():
    game = Campaign("situations")
    for _ in range(7):
        child = game.child(age=20)
        game.state["ledger"]["courted"].clear()
        game.do(ANN, "conceive", partner="human", name="Belos")
        game.state["ledger"]["courted"].clear()
        game.go_on_with(child)
        game.finish_making()
        assert ANN in game.offered("choose_situation")
    shown = game.view()["players"][0]
    assert [each["name"] for each in shown["forebears"]] == ["Azaes", "Kymo", "Kymo", "Kymo"]
    assert (shown["folded"], shown["forebears"][0]["others"]) == (3, ["Belos"])


def test_a21_anyone_else_needs_the_gms_leave():
    game = Campaign()
    game.turning_point(ANN, "lost")
    assert not game.offered("pick_character")
    assert not game.offered("use_sheet")
    game.do(GM, "give_leave", who=ANN)
    game.do(ANN, "pick_character", who="Mestor")
    assert game.view()["players"][0]["back_in"] == 3


def test_a21_a_full_atlantean_has_one_affinity_from_each_parent_and_one_free():
    game = Campaign()
    game.character(BO)["physical"] = ["Wind"]
    game.go_on_with(game.child(BO))
    assert BO not in game.offered("pick_character")
    for inherited in (["War", "Swiftness", "Fire"], ["Sea", "Wind", "Stars"]):
        assert list(game.options(ANN, "choose_affinity")) == inherited
        game.do(ANN, "choose_affinity", affinity=inherited[1])
    game.do(ANN, "choose_affinity", affinity="Law")
    game.finish_making()
    assert list(game.character()["affinities"]) == ["Swiftness", "Wind", "Law"]
    assert game.character()["physical"] == ["Wind"]


@pytest.mark.parametrize(
    ("blood", "affinities"), [(48, ["War", "Sea"]), (32, ["War", "Sea"]), (16, ["Sea"]), (15, [])]
)
def test_a21_thinner_blood_has_fewer(blood, affinities):
    game = Campaign()
    game.go_on_with(game.child("human", blood=blood))
    game.finish_making()
    assert list(game.character()["affinities"]) == affinities


@pytest.mark.parametrize(
    ("known", "degeneration", "difficulty"), [("yes", 4, None), ("no", 0, 200)]
)
def test_a21_below_a_quarter_magic_may_not_know_them(known, degeneration, difficulty):
    game = Campaign()
    game.go_on_with(game.child("human", blood=8, degeneration=3, age=20))
    game.do(ANN, "choose_magic", known=known)
    game.finish_making()
    game.colony(ANN, time=1)
    game.next_year("situations")
    assert game.character()["degeneration"] == degeneration
    game.do(BO, "attempt_work", deed=f"awaken {ANN}")
    assert game.state["task"]["difficulty"] == difficulty
    if not difficulty:
        game.do(GM, "set_difficulty", difficulty="10")
    game.make(difficulty or 10, BO)
    game.do(ANN, "name_affinity", affinity="Song")
    assert traits.unspent(game.character())["affinities"] == 21


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ({}, (42, 42)),
        ({"schooling": 14}, (21, 21)),
        ({"blood": 32}, (21, 21)),
        ({"schooling": 0, "born_among_humans": True}, (21, 10)),
        ({"schooling": 0, "born_among_humans": True, "blood": 0}, (0, 10)),
    ],
)
def test_a22_points_from_birth_by_upbringing(changes, points):
    assert tuple(traits.earned(traits.founder("", 21) | changes).values()) == points


def test_a22_schooling_takes_the_situation_roll_and_mends_an_upbringing():
    game = Campaign("situations")
    assert "school" not in game.options(ANN, "choose_situation")
    game.go_on_with(game.child(age=20, schooling=14))
    game.finish_making()
    game.next_year("situations")
    game.child()
    assert traits.earned(game.character())["skills"] == 21
    game.situation("school")
    assert traits.earned(game.character())["skills"] == 42
    assert game.state["children"][0]["schooling"] == 1
    assert ANN not in game.offered("choose_situation")
    game.next_year("situations")
    game.do(ANN, "move_house", home=game.colony())
    assert "school" not in game.options(ANN, "choose_situation")
