"""Odds and the best pick, against taking every die and rolling every face."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

from fistful.games.atlantis import picks, pyramids


@cache
def every_sum(dice):
    return Counter(map(sum, product(*(range(1, sides + 1) for sides in dice))))


def by_brute_force(dice, wins):
    sums = every_sum(tuple(sorted(dice)))
    return Fraction(sum(ways * wins(total) for total, ways in sums.items())) / sums.total()


def every_hand(heaps, held=()):
    """One die at a time, each from any top row."""
    hands = {held}
    for at, rows in enumerate(heaps):
        if rows:
            *below, (sides, count) = rows
            left = (*below, (sides, count - 1)) if count > 1 else tuple(below)
            hands |= every_hand(
                (*heaps[:at], left, *heaps[at + 1 :]), tuple(sorted((*held, sides)))
            )
    return hands


def small_pyramids(rng):
    """Only the tops of some, so that five dice can include d4s and coins."""
    heaps, left = [], 5
    while left and len(heaps) < 3:
        size = rng.randint(1, left)
        rows = pyramids.read(
            rng.choice(["5d10 4d8 3d6 2d4 1d2", "5d10 4d8 3d6 1d4", "3d10 2d8 1d6"])
        )
        pyramids.take(rows, rng.randint(0, min(3, pyramids.size(rows) - size)))
        top = pyramids.from_the_top(rows)[:size]
        heaps.append(tuple((sides, top.count(sides)) for sides in sorted(set(top), reverse=True)))
        left -= size
    return tuple(heaps)


def check(heaps, aim, wins):
    stacks = tuple(map(pyramids.from_the_top, heaps))
    chances = {hand: by_brute_force(hand, wins) for hand in every_hand(heaps)}
    for hand, chance in chances.items():
        assert picks.chance(pyramids.hand(hand), aim) == chance
    best = picks.best(stacks, aim)
    picked = tuple(sorted(d for stack, n in zip(stacks, best.pick, strict=True) for d in stack[:n]))
    assert chances[picked] == best.chance == max(chances.values())
    assert len(picked) == min(len(hand) for hand in chances if chances[hand] == best.chance)


def test_a8_the_best_pick_is_the_best_of_every_legal_one():
    rng = Random(1)
    for _ in range(150):
        low, skill = rng.randint(1, 25), rng.randint(0, 30)

        def wins(total, low=low, skill=skill):
            return total == low if low > skill else low <= total <= skill

        check(small_pyramids(rng), picks.against(low, skill), wins)


def test_a9_so_it_is_against_another_hand():
    rng = Random(2)
    for _ in range(40):
        skill, their_skill = rng.randint(0, 25), rng.randint(0, 15)
        theirs = rng.choices(pyramids.SIDES, k=2)

        def wins(total, skill=skill, their_skill=their_skill, theirs=theirs):
            beats = by_brute_force(theirs, lambda other: other < total or other > their_skill)
            return beats * (0 < total <= skill)

        aim = picks.opposed(skill, picks.ways(pyramids.hand(theirs)), their_skill)
        check(small_pyramids(rng), aim, wins)


def test_a8_from_thirty_dice_no_pick_beats_the_best():
    shapes = "5d10 4d8 3d6 2d4 1d2", "4d10 3d8 2d6", "3d10 2d10 1d8"
    stacks = tuple(pyramids.from_the_top(pyramids.read(each)) for each in shapes)
    for aim in (picks.against(50, 20), picks.against(100, 112), picks.against(10, 400)):
        chances = [
            picks.chance(pyramids.hand(stacks[0][:a] + stacks[1][:b] + stacks[2][:c]), aim)
            for a, b, c in product(*(range(len(each) + 1) for each in stacks))
        ]
        assert picks.best(stacks, aim).chance == max(chances)


def test_the_odds_beside_each_skill_are_those_of_its_best_pick():
    rng, skills = Random(3), (0, 1, 4, 9, 20, 80)
    for difficulty in range(1, 40):
        stacks = tuple(map(pyramids.from_the_top, small_pyramids(rng)))
        bests = [picks.best(stacks, picks.against(difficulty, each)).chance for each in skills]
        assert picks.at_best(stacks, difficulty, skills) == bests


def test_between_equal_picks_the_task_pyramid_is_spent_first():
    assert picks.best(((10,), (10, 10), (10,)), picks.against(5, 10)).pick == (1, 0, 0)


def test_case_4_two_d6_against_5_with_a_skill_of_10():
    assert picks.chance(pyramids.hand([6, 6]), picks.against(5, 10)) == Fraction(27, 36)
