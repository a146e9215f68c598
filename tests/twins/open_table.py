from fistful.engine import stones


def change_a_bag(state, rng):
    for bag in state["bags"]:
        state["piles"][bag] = stones.plus(state["piles"][bag], {"red": rng.randint(1, 9)})
    return []


def is_out(change, before, one, other):
    """Anyone can see that a bag is empty."""
    return any(bool(one["piles"][bag]) != bool(other["piles"][bag]) for bag in one["bags"])


CHANGES = [change_a_bag]
OPTIONS = {}
POSITIONS = 10
