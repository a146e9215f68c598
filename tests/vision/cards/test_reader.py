"""The card reader, on the emulated table's cards, which no model was trained on."""

from dataclasses import replace

import numpy as np
import pytest

from fistful.emulator.tabletop.cards import DECKS
from fistful_vision import BACK, CardReader
from fistful_vision.common.readings import SURE
from tests.vision import videos
from tests.vision.cards.scenes import NAMES, column, dealt, fan, pictured, row, scattered
from tests.vision.measure_cards import scenes
from tests.vision.row.scripts import Countdown
from vision.training.cards import assets, backs, ink, props
from vision.training.cards.decks import Deck
from vision.training.cards.layouts import JOKER, Laid
from vision.training.cards.scenes import Camera, Tabletop

SMALL = (640, 360)


@pytest.fixture(scope="module")
def read():
    return CardReader().read


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def names(spread):
    return [card.name for card in spread.cards]


@pytest.mark.parametrize("seed", [31, 121, 2126, 2364])
def test_a_spread_of_backs_is_neither_one_big_card_nor_too_many(read, seed):
    film = Countdown(seed).film
    assert names(read(next(film.wait())[0])).count(BACK) == sum(not c.is_up for c in film.cards)


@pytest.mark.parametrize("seed", [0, 3, 4, 13])
def test_two_crossed_backs_with_no_border_are_counted_or_doubted(read, seed):
    rng = np.random.default_rng(seed)
    stage = Tabletop(rng, pictured([], 1, size=SMALL), Camera(SMALL, 120))
    back = ink.inked(backs.lattice(rng, 170, 238), (90, 20, 220)), ink.rounded(170, 238, 5)
    for x, angle in (0, 0), (0.15, 0.45):
        stage.put(back, stage.camera.quad(x, 0, angle, 1, 1.4), lift=0.1)
    spread = read(stage.picture)
    assert names(spread) == [BACK, BACK] or not spread.sure


@pytest.mark.parametrize("suit", range(4))
def test_a_row_of_thirteen_is_read_from_left_to_right(read, rng, suit):
    wanted = NAMES[13 * suit :][:13]
    spread = read(pictured(row(rng, wanted, 80), 80, deck=DECKS[suit]))
    assert names(spread) == wanted
    assert spread.sure


@pytest.mark.parametrize("deck", DECKS)
def test_face_down_cards_are_counted_among_the_others(read, rng, deck):
    wanted = [BACK] * 5 + ["QH"] + [BACK] * 6 + ["AS"]
    spread = read(pictured(row(rng, wanted, 80), 80, deck=deck, table="wood"))
    assert names(spread) == wanted
    assert spread.sure


@pytest.mark.parametrize("table", ["laminate", "gingham", "squares"])
def test_cards_are_read_at_any_turn_and_from_a_slant(read, rng, table):
    wanted = dealt(rng, 8, down=0.2)
    spread = read(pictured(scattered(rng, wanted, 120), 120, table=table, slant=30))
    assert sorted(names(spread)) == sorted(wanted)


@pytest.mark.parametrize("angle", [0, 30, -60, 170])
def test_a_card_is_placed_and_measured(read, angle):
    (card,) = read(pictured([("9C", 400, 150, angle)], 96, size=SMALL)).cards
    assert card.name == "9C"
    assert (card.x, card.y) == pytest.approx((400 / 640, 150 / 360), abs=0.01)
    assert card.size == pytest.approx(96 / 640, rel=0.05)
    assert card.angle == pytest.approx((angle + 90) % 180 - 90, abs=2)


@pytest.mark.parametrize("lay", [fan, column])
@pytest.mark.parametrize("deck", [DECKS[0], DECKS[2]])
def test_overlapping_cards_count_once_each(read, rng, lay, deck):
    wanted = dealt(rng, 5)
    assert sorted(names(read(pictured(lay(rng, wanted, 130), 130, deck=deck)))) == sorted(wanted)


def test_a_card_with_another_across_its_middle_is_one_card(read):
    laid = [("7D", 320, 180, 0), ("KS", 320, 180, 90)]
    assert sorted(names(read(pictured(laid, 120, size=SMALL, deck=DECKS[2])))) == ["7D", "KS"]


@pytest.mark.parametrize("turn", [12, 16])
def test_a_card_that_is_fanned_under_an_index_keeps_its_own_name(read, turn):
    middle = complex(260, 70) + complex(60, 84) * np.exp(1j * np.radians([0, turn]))
    laid = [
        ("QD", middle[0].real, middle[0].imag, 0),
        ("10D", middle[1].real, middle[1].imag, turn),
    ]
    spread = read(pictured(laid, 120, size=SMALL))
    assert (names(spread), spread.sure) == (["10D", "QD"], True)


@pytest.mark.parametrize("slant", [50, 60])
def test_a_slant_may_make_a_card_wider_than_it_is_long(read, slant):
    laid = [("6C", 200, 180, 0), ("2H", 440, 180, 0)]
    assert names(read(pictured(laid, 150, size=SMALL, table="wood", slant=slant))) == ["6C", "2H"]


def test_two_of_the_same_card_are_two(read):
    laid = [("5H", 300, 180, 0), ("5H", 345, 180, 0)]
    assert names(read(pictured(laid, 120, size=SMALL))) == ["5H", "5H"]


def test_a_card_that_fills_the_picture_is_read(read):
    assert names(read(pictured([("JD", 360, 480, 2)], 620, size=(720, 960)))) == ["JD"]


@pytest.mark.parametrize("width", [48, 60])
def test_small_cards_in_a_big_picture_are_read(read, rng, width):
    wanted, size = dealt(rng, 6), (1920, 1080)
    assert names(read(pictured(row(rng, wanted, width, size), width, size=size))) == wanted


def test_golden_cards_are_read(read, rng):
    wanted, deck = dealt(rng, 4), replace(DECKS[0], paper=(150, 215, 235))
    assert names(read(pictured(row(rng, wanted, 110, SMALL), 110, size=SMALL, deck=deck))) == wanted


def test_black_cards_are_read(read, rng):
    wanted = dealt(rng, 4)
    picture = ink.on_black(pictured(row(rng, wanted, 110, SMALL), 110, size=SMALL))
    assert names(read(picture)) == wanted


def test_a_joker_is_doubted(read, rng):
    stage = Tabletop(rng, pictured([], 1, size=SMALL), Camera(SMALL, 120))
    stage.deal(Deck(rng, assets.built_in(), 170), [Laid(JOKER, 0, 0)])
    assert not read(stage.picture).sure


def test_dice_are_no_cards(read):
    spread = read(videos.rendered_throw([1, 2, 3, 4, 5, 6], 0))
    assert (spread.cards, spread.sure) == ((), True)


def test_chips_sheets_and_phones_are_no_cards(read, rng):
    stage = Tabletop(rng, pictured([("4S", 1100, 360, 10)], 110), Camera((1280, 720), 110))
    stage.put(props.paper(rng), stage.camera.quad(-3.5, 0, 0.1, 3.3, 4.6))
    stage.put(props.phone(rng), stage.camera.quad(-0.5, -1, 0.4, 1.15, 2.4))
    for x in (0, 1, 2):
        stage.put(props.chip(rng), stage.camera.quad(x, 2, x, 0.6, 0.6))
    assert names(read(stage.picture)) == ["4S"]


def test_cards_too_small_to_read_are_doubted(read, rng):
    spread = read(pictured(row(rng, dealt(rng, 6), 28, SMALL), 28, size=SMALL))
    assert not spread.sure
    assert "closer" in spread.doubt


def test_suits_are_doubted_in_a_picture_with_no_colour(read):
    picture = pictured([("9D", 320, 180, 0)], 120, size=SMALL)
    assert "no colour" in read(picture[..., [1, 1, 1]]).doubt


def test_a_card_with_no_index_is_read_by_its_pips(read):
    picture = pictured([("8S", 320, 180, 0)], 120, size=SMALL)
    picture[100:150, 263:284] = picture[210:260, 356:377] = picture[180, 372]
    assert names(read(picture)) == ["8S"]


def test_a_card_whose_ends_disagree_is_doubted(read):
    picture, other = (pictured([(name, 320, 180, 0)], 120, size=SMALL) for name in ("8S", "5C"))
    picture[180:] = other[180:]
    spread = read(picture)
    assert not spread.sure
    assert all(card.confidence < SURE for card in spread.cards)


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (90, 60)])
def test_a_blank_picture_of_any_shape_has_no_cards(read, shape):
    assert read(np.full((*shape, 3), 128, np.uint8)).cards == ()


@pytest.mark.parametrize("deck", DECKS)
def test_a_count_of_backs_stacked_as_in_patience_is_never_sure(read, deck):
    laid = [(name, 320, 110 + 22 * i, 0) for i, name in enumerate([BACK] * 4 + ["7H"])]
    spread = read(pictured(laid, 96, size=SMALL, deck=deck))
    assert "7H" in names(spread)
    assert not spread.sure


def test_a_small_back_by_itself_may_be_a_die(read):
    spread = read(pictured([(BACK, 320, 180, 0)], 48, size=SMALL))
    assert (names(spread), spread.sure) == ([BACK], False)


def test_no_card_of_a_column_is_lost_in_the_one_above(read):
    for picture, wanted in scenes("A column of 6", 20):
        assert sorted(names(read(picture))) == sorted(wanted)


def test_cards_that_are_too_small_are_never_taken_for_an_empty_table(read):
    assert not any(read(picture).sure for picture, _ in scenes("8 scattered, 32 pixels", 8))
