from contextlib import closing
from math import nan
from unittest import mock

import cv2
import numpy as np
import pytest

from fistful_vision import Hint, Watcher, Zone
from fistful_vision.sources import open_file
from tests.programs import SHARED
from tests.vision import videos
from tests.vision.dice.props import SKINS, with_hand
from tests.vision.dice.troubles import TROUBLES, hard_shadow, troubled
from tests.vision.videos import RED, die_style, frames, rendered, rendered_throw
from vision.training.common.paint import vector
from vision.training.dice.scenes import Piece

ROLLS = [[1, 4], [2, 2, 6], [5]]
SMALL = {"size": (400, 300), "edge": 32}
THROWS = [rendered_throw(roll, seed, **SMALL) for seed, roll in enumerate(ROLLS)]
EMPTY = rendered_throw([], 0, **SMALL)


def rolls(throws):
    return [sorted(die.value for die in throw.dice) for throw in throws]


def watch(reader, video):
    return list(Watcher(reader).throws(video))


def laid(*dice, size=(400, 240)):
    """Red dice, each given as its value, x from the middle, turn, and perhaps tip."""
    pieces = [Piece(die_style(RED), value, vector(x, 0), 18, *pose) for value, x, *pose in dice]
    return rendered(pieces, np.random.default_rng(0), size=size)


def freshness(throws):
    return [[(die.value, die.fresh) for die in throw.dice] for throw in throws]


def timed(pictures, rate=30):
    return [(picture, count / rate) for count, picture in enumerate(pictures)]


@pytest.mark.parametrize("motion", videos.MOTIONS)
@pytest.mark.parametrize(("rate", "motion_seconds"), [(5, 1), (30, 0.3), (60, 1)])
def test_each_throw_is_reported_once(reader, motion, rate, motion_seconds):
    video = frames(THROWS, 1.2, motion=motion, motion_seconds=motion_seconds, rate=rate)
    assert rolls(watch(reader, video)) == ROLLS


def test_a_throw_is_reported_soon_after_the_dice_stop(reader):
    throws = watch(reader, frames(THROWS, 1, motion=videos.slide, rate=30))
    assert [throw.at for throw in throws] == pytest.approx([0.1, 1.6, 3.1], abs=0.04)
    assert all(throw.sure for throw in throws)


def test_a_cut_with_no_motion_is_a_throw(reader):
    assert rolls(watch(reader, frames(THROWS, 1, motion_seconds=0))) == ROLLS


def test_a_camera_of_one_frame_a_second(reader):
    assert rolls(watch(reader, frames(THROWS, 2, motion_seconds=1, rate=1))) == ROLLS


def test_a_video_that_stores_each_rest_as_one_frame(reader, tmp_path):
    videos.write_video(tmp_path / "a.mp4", THROWS, 2, motion_seconds=0, rate=0.5)
    with closing(open_file(str(tmp_path / "a.mp4"))) as clip:
        assert rolls(watch(reader, clip.frames())) == ROLLS


def test_a_still_picture_is_one_throw(reader):
    assert rolls(watch(reader, timed(THROWS[:1]))) == ROLLS[:1]


def test_an_empty_tray_is_no_throw(reader):
    assert rolls(watch(reader, frames([EMPTY, THROWS[0], EMPTY], 1))) == ROLLS[:1]


@pytest.mark.parametrize("motion", videos.MOTIONS)
def test_dice_that_are_only_disturbed_are_not_reported_again(reader, motion):
    assert rolls(watch(reader, frames([THROWS[1]] * 3, 1, motion=motion))) == [ROLLS[1]]


@pytest.mark.parametrize("width", [200, 400])
def test_dice_that_are_covered_for_a_while_are_not_reported_again(reader, width):
    covered = THROWS[1].copy()
    covered[:, :width] = (120, 150, 205)
    assert rolls(watch(reader, frames([THROWS[1], covered, THROWS[1]], 1))) == [ROLLS[1]]


def test_a_knock_to_the_camera_is_no_throw(reader):
    knocked = np.roll(THROWS[1], (14, -20), (0, 1))
    assert rolls(watch(reader, frames([THROWS[1], knocked], 1))) == [ROLLS[1]]


def test_the_same_values_thrown_again_are_a_new_throw(reader):
    again = rendered_throw(ROLLS[0], 9, **SMALL)
    assert rolls(watch(reader, frames([THROWS[0], again], 1))) == [ROLLS[0]] * 2


def test_a_die_that_lands_on_the_same_spot_and_value_is_a_new_throw(reader):
    def landed(yaw):
        piece = Piece(die_style(RED), 3, vector(0, 0), 20, yaw)
        return rendered([piece], np.random.default_rng(0), size=(200, 200))

    assert rolls(watch(reader, frames([landed(0), landed(0.7)], 1))) == [[3], [3]]


def test_dice_that_are_not_rerolled_are_kept_and_not_counted(reader):
    watcher, first = Watcher(reader), laid((6, -120, 0), (2, 0, 1), (1, 90, 2))
    list(watcher.throws(frames([first], 1)))
    watcher.expect("tray", Hint(("d6",), 1))
    (throw,) = watcher.throws(frames([first, laid((6, -120, 0), (2, 0, 1), (5, 140, 0.4))], 1))
    assert freshness([throw]) == [[(6, False), (2, False), (5, True)]]
    assert throw.sure


@pytest.mark.parametrize(("x", "turn"), [(8, 1), (28, 1), (-15, 1.25)])
def test_a_nudge_is_no_throw(reader, x, turn):
    video = frames([laid((6, -120, 0), (2, 0, 1)), laid((6, -120, 0), (2, x, turn))], 1)
    assert rolls(watch(reader, video)) == [[2, 6]]


def test_a_nudge_that_tips_a_die_over_is_a_throw(reader):
    video = frames([laid((6, -120, 0), (2, 0, 1)), laid((6, -120, 0), (3, 25, 1))], 1)
    assert freshness(watch(reader, video))[1] == [(6, False), (3, True)]


@pytest.mark.parametrize("skin", SKINS)
def test_a_hand_that_lingers_over_the_dice_is_waited_for(reader, skin):
    empty, dice = laid(), laid((6, -90, 0), (2, 110, 1))
    video = frames([empty, with_hand(dice, (100, 120), skin), dice], 1, motion=videos.fade)
    (throw,) = watch(reader, video)
    assert (rolls([throw]), throw.sure) == ([[2, 6]], True)


def test_a_hand_that_stays_casts_doubt(reader):
    video = frames([laid(), with_hand(laid((6, -90, 0), (2, 110, 1)), (100, 120))], 2)
    assert [throw.doubt for throw in watch(reader, video)] == ["A hand may be hiding dice."]


def test_a_lone_cocked_die_is_told_by_earlier_throws(reader):
    flat = laid(*[(i + 1, i * 70 - 140, i) for i in range(5)])
    throws = watch(reader, frames([flat, laid((4, 30, 0.3, 0.55))], 1))
    assert [[die.cocked for die in throw.dice] for throw in throws] == [[False] * 5, [True]]
    assert not throws[1].sure


def test_a_face_seen_in_one_frame_only_is_outvoted(reader):
    watcher, real = Watcher(reader), reader.read
    glitch = iter([laid((5, 0, 1))])
    with mock.patch.object(reader, "read", lambda p, *a, **k: real(next(glitch, p), *a, **k)):
        throws = list(watcher.throws(frames([laid((4, 0, 1))], 2)))
    assert rolls(throws) == [[4]]


class TestZones:
    LEFT, RIGHT = Zone("left", 0, 0, 0.5, 1), Zone("right", 0.5, 0.25, 0.5, 0.5)

    def test_one_zone_is_read_while_another_is_in_motion(self, reader):
        video = timed([laid((2, -100, 0), (6, 100, 0.2 * step)) for step in range(12)])
        (throw,) = Watcher(reader, [self.LEFT, self.RIGHT]).throws(video)
        assert (throw.zone, rolls([throw])) == (self.LEFT, [[2]])

    def test_dice_are_placed_in_the_frame_and_the_crop_is_the_zone_alone(self, reader):
        watcher = Watcher(reader, [self.RIGHT])
        (throw,) = watcher.throws(frames([laid((2, -100, 0), (6, 100, 0))], 1))
        (die,) = throw.dice
        assert (die.x, die.y, die.size) == pytest.approx((0.75, 0.475, 0.09), abs=0.015)
        assert self.RIGHT.within(die) == pytest.approx((0.5, 0.45, 0.18), abs=0.03)
        assert cv2.imdecode(np.frombuffer(throw.crop, np.uint8), 1).shape == (120, 200, 3)
        assert watcher.lying("right") == throw.dice

    def test_zones_and_hints_change_while_it_runs(self, reader):
        watcher, seen = Watcher(reader, [self.LEFT]), []
        for frame, at in frames([laid((2, -100, 0), (6, 100, 0))], 2.5):
            if at == 1:
                watcher.watch([self.LEFT, self.RIGHT])
                watcher.expect("left", Hint(count=1))
                watcher.expect("right", Hint(("d20",)))
            seen += watcher.see(frame, at)
        assert [(throw.zone.name, throw.sure) for throw in seen] == [
            ("left", True),
            ("right", False),
        ]

    def test_a_zone_too_small_to_see_in_is_harmless(self, reader):
        speck = Zone("speck", 0.9999, 0.9999, 0.0001, 0.0001)
        assert list(Watcher(reader, [speck]).throws(frames(THROWS[:2], 0.5))) == []

    @pytest.mark.parametrize("box", [(-0.1, 0, 1, 1), (0.5, 0, 0.6, 1), (0, 0, 1, 0), (nan,) * 4])
    def test_a_zone_must_lie_in_the_picture(self, box):
        with pytest.raises(ValueError, match="inside the picture"):
            Zone("bad", *box)

    def test_names_must_differ(self, reader):
        with pytest.raises(ValueError, match="name of its own"):
            Watcher(reader, [self.LEFT, Zone("left")])


def test_dice_are_forgotten_once_the_tray_is_cleared(reader):
    assert rolls(watch(reader, frames([THROWS[0], EMPTY, THROWS[0]], 1))) == [ROLLS[0]] * 2


def test_grain_flicker_and_drift_are_rest(reader):
    rng = np.random.default_rng(1)
    video = [
        cv2.convertScaleAbs(
            np.roll(THROWS[1], step // 2, 0) * rng.uniform(0.96, 1.04)
            + rng.normal(0, 8, EMPTY.shape)
        )
        for step in range(45)
    ]
    assert rolls(watch(reader, timed(video))) == [ROLLS[1]]


@pytest.mark.parametrize("trouble", TROUBLES)
def test_no_throw_is_lost_or_repeated_in_a_restless_picture(reader, trouble):
    throws = watch(reader, troubled(frames(THROWS[:2], 1.2), trouble))
    assert rolls(throws) == ROLLS[:2]
    assert all(throw.sure for throw in throws)


def test_dice_that_are_swept_up_before_they_are_sure_are_still_asked_about(reader):
    watcher = Watcher(reader)
    watcher.expect("tray", Hint(count=3))
    (throw,) = watcher.throws(timed([EMPTY] * 6 + [THROWS[0]] * 6 + [EMPTY] * 6))
    assert (rolls([throw]), throw.sure) == (ROLLS[:1], False)
    shown = cv2.imdecode(np.frombuffer(throw.crop, np.uint8), 1)
    assert cv2.norm(shown, THROWS[0]) < cv2.norm(shown, EMPTY)


def test_a_die_that_is_shown_in_a_hand_is_no_throw(reader):
    held, die = with_hand(laid(), (150, 120)), laid((6, -50, 0))
    held[95:145, 130:170] = die[95:145, 130:170]
    assert [die.value for die in reader.read(held).dice] == [6]
    assert watch(reader, frames([laid(), held, laid()], 0.6, motion_seconds=0)) == []


@pytest.mark.parametrize("trouble", [lambda frame, at: frame, hard_shadow])
def test_a_blur_that_is_still_rolling_is_waited_for(reader, trouble):
    def rolling(step):
        return cv2.circle(laid((2, -150, 0)), (200 + 9 * step, 60), 18, (235, 235, 235), -1)

    video = timed([*map(rolling, range(16)), *[laid((2, -150, 0), (6, 150, 0))] * 15], 15)
    assert rolls(watch(reader, troubled(video, trouble))) == [[2, 6]]


def test_nothing_is_reported_while_one_die_still_spins(reader):
    def scene(yaw):
        pieces = [
            Piece(die_style(RED), 2, vector(-50, 0), 18, 0),
            Piece(die_style(RED), 6, vector(50, 0), 18, yaw),
        ]
        return rendered(pieces, np.random.default_rng(0), size=(240, 160))

    (throw,) = watch(reader, timed([scene(0.1 * min(step, 20)) for step in range(35)]))
    assert throw.at > 20 / 30


def test_an_unsure_throw_is_tried_again_and_then_reported_as_unsure(reader):
    watcher = Watcher(reader)
    watcher.expect("tray", Hint(count=3))
    (throw,) = watcher.throws(frames(THROWS[:1], 2))
    assert rolls([throw]) == ROLLS[:1]
    assert not throw.sure
    assert 0.25 < throw.at < 0.45


def test_a_resting_scene_is_read_only_once(reader, monkeypatch):
    reads, read = [], reader.read
    monkeypatch.setattr(
        reader, "read", lambda *args, **more: reads.append(1) or read(*args, **more)
    )
    watch(reader, frames(THROWS[:1], 20))
    assert len(reads) == 1


def test_a_camera_that_comes_back_at_another_size_repeats_nothing(reader):
    watcher = Watcher(reader)
    assert rolls(watcher.throws(frames(THROWS[:1], 1))) == ROLLS[:1]
    larger = [cv2.resize(picture, (640, 480)) for picture in THROWS[:2]]
    assert rolls(watcher.throws(frames(larger, 1))) == [ROLLS[1]]


@pytest.mark.skipif(not (SHARED / "data/dice").is_dir(), reason="needs the photographs")
class TestRealPictures:
    def test_short_rests_in_a_drifting_picture(self, reader):
        with closing(open_file(str(SHARED / "data/dice/video/wetzler_two_d6_rolls.mp4"))) as clip:
            seen = rolls(watch(reader, clip.frames()))
        assert seen[:-5] in ([], [[1, 4]])
        assert seen[-5:] == [[3, 5], [1, 5], [1, 2], [2, 4], [1, 1]]

    @pytest.mark.parametrize(
        ("clip", "roll"), [("shadow.mp4", [1, 1, 2, 3, 4]), ("flicker.avi", [2, 2, 2, 3, 5])]
    )
    def test_an_arms_shadow_and_a_lamps_flicker(self, reader, clip, roll):
        with closing(open_file(str(SHARED / f"data/dice/video/fontana_{clip}"))) as video:
            assert rolls(watch(reader, video.frames())) == [roll]

    def test_a_camera_that_is_carried_round_resting_dice(self, reader):
        with closing(open_file(str(SHARED / "data/dice/video/davis_poly_handheld.avi"))) as clip:
            assert len(watch(reader, clip.frames())) == 1

    def test_a_dozen_photographs_are_a_dozen_throws(self, reader):
        folders = ["byler-d6", "penlington-webcam", "rune55-cup", "tomi-crops"]
        paths = [path for f in folders for path in sorted((SHARED / "data/dice" / f).iterdir())[:3]]
        photographs = [videos.letterbox(cv2.imread(str(path)), (960, 720)) for path in paths]
        assert len(watch(reader, frames(photographs, motion=videos.fade, rate=10))) == 12
