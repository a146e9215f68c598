from fractions import Fraction
from itertools import product

import pytest

from fistful.engine.parts import odds


@pytest.mark.parametrize("scores", [(1, 2, 3, 4, 0, 0), (0, 0, 1), (-1, 0, 7)])
def test_a_contest_agrees_with_every_way_that_the_dice_can_fall(scores):
    for dice, against in product(range(4), range(3)):
        falls = list(product(scores, repeat=dice + against))
        leads = [sum(fall[:dice]) - sum(fall[dice:]) for fall in falls]
        ways = (sum(lead > 0 for lead in leads), leads.count(0), sum(lead < 0 for lead in leads))
        assert odds.contest(scores, dice, against) == tuple(Fraction(n, len(falls)) for n in ways)
