import json
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from fistful_vision import COLOURS, FACES, KINDS, Hint
from fistful_vision.dice.candidates import Candidate, _is_a_cup
from fistful_vision.dice.labels import SHAPES
from fistful_vision.dice.shapes import Shape, Top
from fistful_vision.sources.stills import open_still
from tests.programs import SHARED
from tests.vision.videos import (
    BODIES,
    RED,
    WHITE,
    die_style,
    rendered,
    rendered_set,
    rendered_throw,
)
from vision.training.common.paint import vector
from vision.training.dice.numerals import Lettering
from vision.training.dice.scenes import Piece, random_scene
from vision.training.dice.styles import plain_style

EVERY_FACE = [1, 2, 3, 4, 5, 6]


def values(throw):
    return sorted(die.value for die in throw.dice)


def row_of(styles, pitch, edge=44):
    """Dice square to the picture, in a row through its middle, showing 1, 2, 3 and so on."""
    middle = (len(styles) - 1) / 2
    pieces = [
        Piece(style, i % 6 + 1, vector((i - middle) * pitch, 0), edge / 2, 0)
        for i, style in enumerate(styles)
    ]
    return rendered(pieces, np.random.default_rng(1))


@pytest.mark.parametrize("colour", COLOURS)
def test_every_face_is_read_in_every_colour(reader, colour):
    throw = reader.read(rendered_throw(EVERY_FACE, 1, bodies=[BODIES[colour]]))
    assert values(throw) == EVERY_FACE
    assert {(die.kind, die.colour) for die in throw.dice} == {("d6", colour)}
    assert throw.sure


def test_touching_dice_are_placed_and_listed_from_the_left(reader):
    throw = reader.read(row_of([die_style(WHITE)] * 6, pitch=44))
    assert [die.value for die in throw.dice] == EVERY_FACE
    for i, die in enumerate(throw.dice):
        assert die.x * 640 == pytest.approx(320 + (i - 2.5) * 44, abs=6)
        assert die.y * 480 == pytest.approx(232, abs=6)
        assert die.size * 640 == pytest.approx(44, rel=0.15)


def test_only_top_faces_count_at_a_slant(reader):
    assert values(reader.read(rendered_throw(EVERY_FACE, 2, tilt=0.8, edge=56))) == EVERY_FACE


@pytest.mark.parametrize("edge", [17, 30])
def test_a_pool_of_thirty_in_a_wide_frame(reader, edge):
    throw = reader.read(rendered_throw(EVERY_FACE * 5, 3, edge=edge, size=(1280, 720)))
    assert values(throw) == sorted(EVERY_FACE * 5)


@pytest.mark.parametrize("side", [64, 128, 500])
def test_a_close_crop_of_one_die(reader, side):
    picture = rendered_throw([5], 4, edge=side * 0.55, size=(side, side))
    assert values(reader.read(picture)) == [5]


def test_an_empty_tray_surely_has_no_dice(reader):
    throw = reader.read(rendered_throw([], 5))
    assert throw.dice == ()
    assert throw.sure


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (17, 33), (480, 640)])
def test_static_of_any_shape_has_no_dice(reader, shape):
    assert reader.read(np.random.default_rng(6).integers(0, 256, (*shape, 3), np.uint8)).dice == ()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "coin"])
def test_every_face_of_every_kind_is_read(reader, kind):
    faces = [(kind, value) for value in FACES[kind]]
    picture = rendered_set(faces, 1, size=(800, 600), tilt=0.6 if kind == "d4" else 0.15)
    throw = reader.read(picture, Hint((kind,)))
    rows = sorted(throw.dice, key=lambda die: (round((die.y * 600 - 300) / 65 + 0.3), die.x))
    assert [(die.kind, die.value) for die in rows] == faces


def test_a_small_die_is_found_beside_a_pool_of_big_ones(reader):
    picture = rendered_throw(EVERY_FACE * 3, 3, edge=58, size=(1280, 720))
    picture[:70, :70] = rendered_throw([4], 1, edge=40, size=(70, 70))
    assert values(reader.read(picture)) == sorted([*EVERY_FACE * 3, 4])


def test_a_mixed_pool_needs_no_hint(reader):
    faces = [("d20", 17), ("d8", 3), ("d6", 5), ("d12", 11), ("dF", 1), ("d100", 70), ("d10", 4)]
    throw = reader.read(rendered_set(faces, 2, size=(960, 240)))
    assert [(die.kind, die.value) for die in throw.dice] == faces
    assert [die.colour for die in throw.dice[:3]] == ["white", "red", "blue"]
    assert throw.sure


@pytest.mark.parametrize("mark", [".", "_"])
def test_six_is_told_from_nine_whichever_way_up(reader, mark):
    style = replace(die_style(RED, "d12"), lettering=Lettering(mark=mark))
    pieces = [Piece(style, (6, 9)[i % 2], vector(i * 100 - 250, 0), 36, i) for i in range(6)]
    throw = reader.read(rendered(pieces, np.random.default_rng(3), size=(640, 160)))
    assert [die.value for die in throw.dice] == [6, 9] * 3


def test_only_the_top_numeral_counts_at_a_slant(reader):
    faces = [("d6", 2), ("d8", 7), ("d6", 4), ("d8", 5)]
    throw = reader.read(rendered_set(faces, 4, tilt=0.75, size=(640, 240)))
    assert [(die.kind, die.value) for die in throw.dice] == faces


def test_dice_that_differ_from_the_hint_are_reported_as_they_are_and_doubted(reader):
    picture = rendered_throw([3, 4], 7)
    assert reader.read(picture, Hint(("d6", "d20"), 2)).sure
    for hint, doubt in [
        (Hint(("d20",)), "One looks like a d6, which was not asked for."),
        (Hint(count=3), "The camera counts 2, and expected 3."),
        (Hint(count=1), "The camera counts 2, and expected 1."),
    ]:
        throw = reader.read(picture, hint)
        assert (values(throw), throw.sure, throw.doubt) == ([3, 4], False, doubt)


def test_no_dice_where_some_are_expected_is_doubted(reader):
    assert reader.read(rendered_throw([], 5), Hint(("d6",))).doubt == "The camera sees no dice."


@pytest.mark.parametrize("fields", [{"kinds": ("d7",)}, {"count": 0}])
def test_a_senseless_hint_is_refused(fields):
    with pytest.raises(ValueError, match=r"no kind of die|at least 1"):
        Hint(**fields)


def test_a_cocked_die_is_flagged(reader):
    pieces = [
        Piece(die_style(WHITE), i + 1, vector(i * 90 - 180, 0), 24, i, 0.55 * (i == 3))
        for i in range(5)
    ]
    throw = reader.read(rendered(pieces, np.random.default_rng(1), size=(480, 160)))
    assert [die.cocked for die in throw.dice] == [False, False, False, True, False]
    assert throw.doubt == "The white d6 looks cocked."


def test_a_die_half_out_of_the_frame_casts_doubt(reader):
    picture = row_of([die_style(WHITE)] * 4, pitch=100)
    assert reader.read(picture).sure
    assert not reader.read(picture[:, :478].copy()).sure


def test_a_blurred_picture_is_right_or_unsure(reader):
    picture = rendered_throw(EVERY_FACE, 8)
    for blur in (2, 3, 4, 5, 6, 7, 8):
        throw = reader.read(cv2.GaussianBlur(picture, (0, 0), blur))
        assert values(throw) == EVERY_FACE or not throw.sure


def test_sure_readings_of_hard_rendered_scenes_are_right(reader):
    outcomes = []
    for seed in range(60):
        scene = random_scene(np.random.default_rng([99, seed]))
        dice = scene.things[scene.things[:, 3] > 0]
        if (dice[:, 4] == 1).all() and (throw := reader.read(scene.picture)).sure:
            outcomes.append(values(throw) == sorted(dice[:, 6]))
    assert len(outcomes) >= 8
    assert outcomes.count(False) <= 1


@pytest.mark.skipif(not (SHARED / "data/dice").is_dir(), reason="needs the photographs")
def test_real_photographs(reader):
    folder = SHARED / "data/dice"
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    right, silently_wrong = [], 0
    for label in [label for label in labels if label["group"] != "poly"][::10]:
        throw = reader.read(open_still(folder / label["file"]).picture)
        right.append(values(throw) == sorted(die["value"] for die in label["dice"]))
        silently_wrong += throw.sure and not right[-1]
    assert np.mean(right) >= 0.9
    assert silently_wrong <= 1


@pytest.mark.skipif(not (SHARED / "data/dice").is_dir(), reason="needs the photographs")
def test_real_photographs_of_numerals(reader):
    folder = SHARED / "data/dice"
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    right, silently_wrong = [], 0
    for label in [label for label in labels if label["group"] == "poly"][::14]:
        hint = Hint((label["dice"][0]["kind"],))
        throw = reader.read(open_still(folder / label["file"]).picture, hint)
        right.append(values(throw) == sorted(die["value"] for die in label["dice"]))
        silently_wrong += throw.sure and not right[-1]
    assert np.mean(right) >= 0.75
    assert silently_wrong <= 1


def test_the_types_and_the_command_line_load_without_opencv():
    check = "import sys, fistful_vision, fistful.cli.read; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert not {"cv2", "numpy"} & set(loaded)


def test_big_pips_do_not_lend_a_six_their_colour(reader):
    style = replace(die_style(WHITE), pip_radius=0.28, six_spread=(0.42, 0.58))
    piece = Piece(style, 6, np.zeros(2, np.float32), 24, 0.3)
    (die,) = reader.read(rendered([piece], np.random.default_rng(1), size=(120, 120))).dice
    assert (die.value, die.colour) == (6, "white")


def test_a_close_colour_is_doubted_only_where_it_matters(reader):
    vermilion = rendered_throw([3], 1, bodies=[(0.05, 0.25, 0.9)], size=(160, 160))
    assert reader.read(vermilion, Hint(colours=("white", "black"))).sure
    doubt = reader.read(vermilion, Hint(colours=("red",))).doubt
    assert doubt in ("The red d6 may be orange.", "The orange d6 may be red.")


@pytest.mark.parametrize(("tilt", "is_steep"), [(0.3, False), (0.6, True)])
def test_a_d20_at_a_steep_slant_is_doubted(reader, tilt, is_steep):
    throw = reader.read(rendered_set([("d20", 17)], 2, tilt=tilt, size=(240, 240)))
    assert (throw.sure, "from the side" in throw.doubt) == (not is_steep, is_steep)


def test_gold_numerals_on_orange_are_read(reader):
    orange, gold = vector(0.12, 0.36, 0.93), vector(0.16, 0.47, 0.9)
    style = plain_style(orange, gold, "d8", numbered=True)
    pieces = [
        Piece(style, i + 1, vector(110 * (i % 4) - 165, 110 * (i // 4) - 55), 26, i)
        for i in range(8)
    ]
    throw = reader.read(rendered(pieces, np.random.default_rng(1)))
    assert (values(throw), throw.sure) == ([*range(1, 9)], True)


@pytest.mark.parametrize(("inside", "is_a_cup"), [(1, False), (2, True)])
def test_what_holds_several_plain_dice_is_no_die(inside, is_a_cup):
    def plain(x, edge):
        shape = Shape(np.eye(len(SHAPES))[1], (x, 0, edge), [Top(1, complex(x), edge, 0j)])
        return Candidate(x, 0, edge, 1, 1, shapes=[shape], presence=1, shapely=1)

    cup, dice = plain(0, 450), [plain(x, 150) for x in (-120, 120)[:inside]]
    found = [cup, *dice, plain(600, 150)]
    assert [_is_a_cup(each, found) for each in found] == [is_a_cup] + [False] * (inside + 1)
