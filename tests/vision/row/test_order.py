import numpy as np
import pytest

from fistful_vision import BACK, Card
from fistful_vision.row.order import in_order, of_one_deck, pair

LAYOUTS = {
    "a row": [(1.2 * i, 0.1 * (i % 2)) for i in range(6)],
    "a row that climbs": [(0.4 * i, -0.2 * i) for i in range(6)],
    "a column": [(0.1 * (i % 2), 1.6 * i) for i in range(5)],
    "an arch": [(1.1 * i, 0.3 * (i - 3) ** 2) for i in range(7)],
    "two lines": [(1.2 * (i % 5), 1.8 * (i // 5)) for i in range(9)],
    "three short lines": [(1.2 * (i % 3), 1.8 * (i // 3)) for i in range(9)],
    "one card": [(0, 0)],
    "none": [],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cards_are_in_the_order_that_one_would_read_them(layout):
    cards = [Card(BACK, 80 * x, 80 * y, 80, 0, 1) for x, y in LAYOUTS[layout]]
    shuffled = [cards[i] for i in np.random.default_rng(0).permutation(len(cards))]
    assert [shuffled[i] for i in in_order(shuffled)] == cards


def test_a_card_seen_twice_is_one_and_a_tight_fan_is_two():
    ace, king = Card("AS", 0, 0, 80, 0, 0.99), Card("KD", 15, 0, 80, 10, 0.95)
    echoes = [Card("AS", 2, 1, 80, 0, 0.97), Card("10H", 5, 0, 170, 0, 0.3)]
    assert of_one_deck([*echoes, king, ace]) == [ace, king]
    assert of_one_deck([*echoes, king, ace], known=echoes)[2].name == "10H"
    assert of_one_deck([Card("back", 1, 15, 80, 0, 1), ace]) == [ace]


def test_pairs_keep_their_order_and_leave_out_what_left_or_came():
    old, new = "ABCDB", "AXCB"
    pairs = pair(range(5), range(4), lambda i, j: 0 if old[i] == new[j] else 9)
    assert pairs == {0: 0, 2: 2, 4: 3}
