"""Short films of a row of cards, through the real reader."""

import functools
import gc
import itertools
import tracemalloc
from dataclasses import replace

import cv2
import numpy as np
import pytest

from fistful_vision import BACK, WHOLE, Card, CardReader, Change, RowWatcher, Zone
from tests.vision.measure_rows import FAULTS, marked, measure
from tests.vision.row.backgrounds import table_top
from tests.vision.row.films import SMALL, Film, Laid
from tests.vision.row.scripts import Deed

UP = ["7H", "AS", "KD", "4C"]
DOWN = ["-" + name for name in UP]
SHORT = 0.6  # Seconds: long enough for a rest and two looks.


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On pictures this small, more threads only spin."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    yield
    cv2.setNumThreads(threads)


real_reader = functools.cache(CardReader)


@functools.lru_cache(16)  # Many films begin with the same frames.
def real_reading(pixels, shape):
    return real_reader().read(np.frombuffer(pixels, np.uint8).reshape(shape))


class Reader:
    """The real one, with its readings counted, and any `fault` that a test gives it."""

    def __init__(self):
        self.count, self.fault = 0, list

    def read(self, picture):
        self.count += 1
        spread = real_reading(picture.tobytes(), picture.shape)
        return replace(spread, cards=tuple(self.fault(spread.cards)))


class Scene:
    """A row that the camera has seen at rest."""

    def __init__(self, names=UP, *, pitch=1.25, table=None):
        self.film, self.reader = Film.of(names, pitch=pitch, table=table), Reader()
        self.watcher = RowWatcher(self.reader)
        (self.first,) = self.after()

    def after(self, *actions, rest=SHORT):
        return list(self.watcher.changes(itertools.chain(*actions, self.film.wait(rest))))


def names(cards):
    return [card.name for card in cards]


def test_the_first_rest_gives_the_row_and_then_each_card_leaves_once():
    row = UP[:2]
    scene = Scene(row)
    first = scene.first
    assert (names(first.cards), first.before, first.sure) == (row, (), True)
    assert [card.x for card in first.cards] == pytest.approx(
        [card.x / SMALL[0] for card in scene.film.cards], abs=0.01
    )
    for position in 1, 0:
        (change,) = scene.after(scene.film.take(position))
        assert (names(change.before), change.left, change.sure) == (row, (position,), True)
        del row[position]
        assert names(change.cards) == names(scene.watcher.lying(WHOLE)) == row
    (change,) = scene.after(scene.film.put(0, Laid("AS", True, 300, 150)))
    assert (names(change.cards), change.was) == (["AS"], (None,))


def test_a_face_down_card_leaves_shows_its_face_and_comes_back():
    scene = Scene(DOWN)
    card = replace(scene.film.cards[1])
    (left,) = scene.after(scene.film.take(1, show=True))
    assert (names(left.cards), left.left, left.shown, left.sure) == ([BACK] * 3, (1,), "AS", True)
    (came,) = scene.after(scene.film.put(1, card))
    assert (came.was, came.shown, came.sure) == ((0, None, 1, 2), None, True)


def test_a_card_that_is_turned_over_keeps_its_position():
    scene = Scene(DOWN)
    (change,) = scene.after(scene.film.turn_over(2))
    assert (names(change.cards), change.was) == ([BACK, BACK, "KD", BACK], (0, 1, 2, 3))


def test_a_back_that_is_slid_into_a_faces_place_does_not_hide_its_leaving():
    scene = Scene(["7H", "AS", "-KD"])
    (change,) = scene.after(scene.film.take(1, close=True))
    assert (names(change.cards), change.left) == (["7H", BACK], (1,))


def test_a_card_leaves_from_between_overlapping_ones():
    scene = Scene(pitch=0.7)
    (change,) = scene.after(scene.film.take(2))
    assert (names(change.cards), change.left, change.sure) == (["7H", "AS", "4C"], (2,), True)


@pytest.mark.parametrize(("row", "sure"), [(UP, True), (DOWN, False)])
def test_closing_the_gap_at_once_is_a_doubt_only_among_backs(row, sure):
    scene = Scene(row)
    (change,) = scene.after(scene.film.take(1, close=True))
    assert (change.left, len(change.cards), change.sure) == ((1,), 3, sure)


def test_cards_that_vanish_together_are_one_change():
    scene = Scene()
    (change,) = scene.after(scene.film.take(1, count=3))
    assert change.left == (1, 2, 3)


def test_they_are_still_one_change_if_the_hand_lingers_over_one_place():
    scene = Scene()
    film = scene.film
    assert scene.after(film.rest_hand(film.cards[3].x, 40)) == []
    del film.cards[1:]
    assert scene.after() == []
    (change,) = scene.after(film.lift_hand())
    assert change.left == (1, 2, 3)


def test_a_card_leaves_while_a_hand_fidgets_elsewhere():
    scene = Scene()
    film = scene.film
    taking = film.rest_hand(film.cards[3].x, 100), film.take(0), film.fidget(2.5)
    (change,) = scene.after(*taking, rest=0)
    assert (change.left, change.sure) == ((0,), True)


UPSETS = {
    "a passing hand": lambda film: [film.pass_over()],
    "a hand for five seconds": lambda film: [
        film.rest_hand(film.cards[1].x, 0, 30),
        film.wait(5),
        film.lift_hand(),
    ],
    "a sheet over it all": lambda film: [film.cover(-50, 700), film.wait(3), film.uncover()],
    "a nudge": lambda film: [film.nudge(2, 0.1, 0.3, 12)],
    "a knock": lambda film: [film.bump(30, -20, 2)],
    "dim, warm, uneven light": lambda film: [film.relight((0.4, 0.5, 0.6), 0.3)],
    "a blackout": lambda film: [film.relight((0.03,) * 3), film.wait(3), film.relight((1, 1, 1))],
}


def test_no_upset_is_a_change_and_the_next_removal_is_seen():
    scene = Scene(["-7H", "-AS", "-KD", "4C"])
    for name, upset in UPSETS.items():
        assert scene.after(*upset(scene.film)) == [], name
    (change,) = scene.after(scene.film.take(1))
    assert (change.was, change.sure) == ((0, 2, 3), True)


def test_a_sheet_the_colour_of_the_table_is_not_remembered_as_the_table():
    colour = 140, 180, 210
    scene = Scene(table=table_top(np.random.default_rng(0), SMALL, "wood", colour))
    film = scene.film
    assert scene.after(film.cover(-50, 700, colour), film.wait(3), film.uncover()) == []
    (change,) = scene.after(film.take(3))
    assert (change.left, change.sure) == ((3,), True)


def test_an_untouched_card_stays_whatever_the_reader_says():
    scene = Scene()
    scene.reader.fault = lambda cards: [replace(cards[0], name="2S", confidence=0.6), cards[-1]]
    (change,) = scene.after(scene.film.take(2))
    assert (names(change.cards), change.left, change.sure) == (["7H", "AS", "4C"], (2,), True)


def test_a_card_that_leaves_something_strange_in_its_place_is_waited_for_and_doubted():
    scene = Scene()
    film = scene.film
    cv2.circle(film.table, (round(film.cards[1].x), round(film.cards[1].y)), 32, (200, 60, 30), -1)
    assert scene.after(film.take(1)) == []
    (change,) = scene.after(rest=3)
    assert (change.left, change.sure) == ((1,), False)


def test_a_hand_that_rested_for_long_is_forgotten_when_it_goes():
    table = table_top(np.random.default_rng(0), SMALL, "squares")
    scene = Scene(UP[:3], table=table)
    film = scene.film
    assert scene.after(film.rest_hand(540, 60), film.wait(11), film.lift_hand()) == []
    assert scene.after(film.cover(260, 560, (150, 200, 222)), film.wait(1), film.uncover()) == []


def test_a_card_taken_while_the_stream_was_down_is_seen_when_it_returns():
    scene = Scene()
    scene.watcher.interrupt()
    del scene.film.cards[0]
    (change,) = scene.after()
    assert change.left == (0,)


def test_each_zone_has_its_own_row_and_a_picture_of_it():
    scene, half = Scene(), Zone("right", 0.5, 0, 0.5, 1)
    scene.watcher.watch([WHOLE, half])
    assert scene.watcher.lying(half) is None
    (change,) = scene.after()
    assert (change.zone, names(change.cards)) == (half, ["KD", "4C"])
    assert cv2.imdecode(np.frombuffer(change.crop, np.uint8), 1).shape == (288, 320, 3)
    changes = scene.after(scene.film.take(3))
    assert [(change.zone, change.left) for change in changes] == [(WHOLE, (3,)), (half, (1,))]


def test_a_row_at_rest_and_a_passing_hand_cost_no_reading_and_no_memory():
    scene = Scene(DOWN)
    readings, kept = scene.reader.count, []
    tracemalloc.start()
    for _ in range(3):
        assert scene.after(scene.film.pass_over(), rest=5) == []
        gc.collect()
        kept.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert scene.reader.count == readings
    assert kept[2] - kept[1] < 30_000  # Less than one thumbnail.


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(131, id="a row slid along a bare table is no knock to the camera"),
        pytest.param(534, id="a hand is noticed where the row lies close to the zone's edge"),
        pytest.param(608, id="a resting sleeve is no back"),
        pytest.param(832, id="no back is imagined astride two others"),
    ],
)
def test_a_countdown_is_followed(seed):
    totals, _ = measure([seed], CardReader())
    assert (totals["all"]["removals"], totals["all"]["videos without a fault"]) == (3, 1)


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_resting_hand_does_not_excuse_a_back_that_is_unseen_elsewhere(is_seen):
    scene = Scene(["7H", "-AS", "KD", "4C", "9S"], pitch=1.1)
    film = scene.film
    scene.reader.fault = lambda cards: [card for card in cards if is_seen or card.name != BACK]
    assert scene.after(film.rest_hand(film.cards[4].x - 15, 40)) == []
    (change,) = scene.after(film.take(0))
    assert (change.left, change.sure) == ((0,), is_seen)


def test_the_measure_counts_a_removal_that_is_missed_doubled_misplaced_or_invented():
    row = tuple(Card(name, i / 4, 0.5, 0.2, 0, 1) for i, name in enumerate(UP))
    change = Change(row[:1] + row[2:], row, (0, 2, 3), True, 0)

    def faults(left, *changes):
        return [mark for mark in marked(Deed("take", UP, 0, left=left), changes) if mark in FAULTS]

    assert faults(1, change) == []
    assert faults(1) == ["removals missed"]
    assert faults(1, change, change) == faults(None, change) == ["removals invented, sure"]
    assert faults(2, change) == ["removals misplaced, sure"]
