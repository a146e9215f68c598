from fistful.engine import chance, stones
from fistful.games.frozen_waste import places


def swap(state, one, other, rng):
    """Trade stones between two places, not always as many each way."""
    for source, into in ((one, other), (other, one)):
        moved = chance.draw(state["piles"][source], rng.randint(1, 2), rng)
        state["piles"][source] = stones.minus(state["piles"][source], moved)
        state["piles"][into] = stones.plus(state["piles"][into], moved)
    places.note_fullest(state)


def change_the_bag(state, rng):
    swap(state, "bag", "reserve", rng)
    return []


def change_his_stones(state, rng):
    if state["ambassador"] != "him" and not state["proposal"]:
        swap(state, "ambassador", "reserve", rng)
    return [state["ambassador"]]


def change_a_sealed_bid(state, rng):
    for conflict in state["conflicts"]:
        for seat, bid in conflict["bids"].items() if conflict["stage"] == "sealed" else ():
            bid["stones"] = chance.draw(places.free(state, seat), rng.randint(0, 5), rng)
            bid["characters"] = bid["counters"] = []
            bid["sacrifice"] = ""
            return [seat]
    return []


def shown(state):
    """All that they let a secret decide in public: bands, revealed bids, danger, the aftermath."""
    return [
        [places.band(state, bag) for bag in ("bag", "reserve")],
        [conflict["bids"] for conflict in state["conflicts"] if conflict["stage"] != "sealed"],
        {place: pile for place, pile in state["piles"].items() if ":" in place},
        [
            each["in_danger"]
            for each in state["characters"].values()
            if each["archetype"] != "Ambassador"
        ],
        state["outcome"] and state["piles"]["ambassador"],
    ]


def sealed(state):
    return {each["serial"] for each in state["conflicts"] if each["stage"] == "sealed"}


def is_out(change, before, one, other):
    return bool(sealed(before) - sealed(one)) or shown(one) != shown(other)


CHANGES = [change_the_bag, change_his_stones, change_a_sealed_bid]
OPTIONS = {}
POSITIONS = 30
