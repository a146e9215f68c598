"""Two tables that differ only in a secret send the same bytes to all who may not know it."""

import itertools
import json
import re
from random import Random

import pytest

from fistful.engine import Refusal, chance, rules, simulation, stones
from fistful.engine.sitting import copied
from fistful.games.frozen_waste import places
from fistful.server.stream import Screen, Viewing
from fistful.table import pad, views
from fistful.table.steps import Step
from tests import vault
from tests.tables import FROZEN_WASTE, NoKit, answerer, bot_move, do, start

FURTHER_ACTIONS = 6


class Watched:
    """A table, with a screen for each viewer."""

    def __init__(self, table):
        self.table = table
        viewers = views.viewers(table.sitting)
        self.screens = {viewer: Screen(NoKit(), "", Viewing(table, viewer)) for viewer in viewers}
        table.listeners += [screen.table_changed for screen in self.screens.values()]

    def sent_to(self, viewer):
        """Ids are random and times are the clock's, so only the pattern of the ids is kept."""
        ids = {}
        text = re.sub(r'"(at|clock)": [\d.]+', "", json.dumps(list(self.screens[viewer]._queue._queue)))
        return re.sub(r"\b[0-9a-f]{16}\b", lambda id_: f"#{ids.setdefault(id_[0], len(ids))}", text)


def table_at(sitting, data):
    table = start(FROZEN_WASTE, data, sitting["seats"].values())
    standing = {**table.state["standing"], "sitting": copied(sitting)}
    table._commit(Step("resume", {**table.state, "standing": standing}, []))
    return Watched(table)


def swap(state, one, other, rng):
    """Trade stones between two places, not always as many each way."""
    for source, into in ((one, other), (other, one)):
        moved = chance.draw(state["piles"][source], rng.randint(1, 2), rng)
        state["piles"][source] = stones.minus(state["piles"][source], moved)
        state["piles"][into] = stones.plus(state["piles"][into], moved)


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


def what_the_rules_show(state):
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


def moments_with_a_twin(change, rng):
    """Positions from whole games, each beside a copy in which the secret is different."""
    while True:
        first = rules.start(FROZEN_WASTE, list("ABCD"), {}).sitting
        for _, sitting in simulation.play_out(FROZEN_WASTE, first, rng):
            if rng.random() > 0.1:
                continue
            twin = copied(sitting)
            knowers = change(twin["state"], rng)
            places.note_fullest(twin["state"])
            is_alike = what_the_rules_show(twin["state"]) == what_the_rules_show(sitting["state"])
            if twin != sitting and is_alike:
                yield sitting, twin, knowers


@pytest.mark.parametrize("change", [change_the_bag, change_his_stones, change_a_sealed_bid])
def test_changing_a_secret_changes_nothing_that_others_are_sent(change, tmp_path):
    rng, actions_compared = Random(7), 0
    for sitting, twin, knowers in itertools.islice(moments_with_a_twin(change, rng), 30):
        one, other = table_at(sitting, tmp_path), table_at(twin, tmp_path)
        alike_so_far = {
            viewer: (one.sent_to(viewer), other.sent_to(viewer)) for viewer in one.screens
        }
        for _ in range(FURTHER_ACTIONS):
            if one.table.is_finished or not same_move(one.table, other.table, rng):
                break
            actions_compared += 1
            alike_so_far = {v: (one.sent_to(v), other.sent_to(v)) for v in one.screens}
        for viewer, (first, second) in alike_so_far.items():
            assert viewer in knowers or first == second, viewer
        one.table.close()
        other.table.close()
    assert actions_compared >= 10


def same_move(one, other, rng):
    """Make one move at both tables. False once the rules themselves have shown the difference."""
    bids_were_sealed = sealed(one)
    question, answer = bot_move(one, rng)
    try:
        other.answer(answerer(question), other.questions[question.key].id, answer)
    except (Refusal, KeyError):
        return False
    if bids_were_sealed - sealed(one):
        return False
    return what_the_rules_show(one.sitting["state"]) == what_the_rules_show(other.sitting["state"])


def sealed(table):
    conflicts = table.sitting["state"]["conflicts"]
    return {conflict["serial"] for conflict in conflicts if conflict["stage"] == "sealed"}


def test_how_a_secret_fist_was_made_up_and_poured_reaches_nobody_else(tmp_path):
    watched = []
    for pours in ([], [["1", "2"], ["3"], ["unknown"]]):
        table = start(FROZEN_WASTE, tmp_path)
        for seat in ("s1", "s2", "s3"):
            do(table, seat, "pick_archetype", archetype="Hero")
        pad.pour(table, "first", pad.showing(table), ["1"], {"1": "red"})
        pad.press(table, "first press", pad.showing(table))
        watched.append(Watched(table))
        for at, tags in enumerate(pours):
            pad.pour(table, f"{at}", pad.showing(table), tags, dict.fromkeys("123", "blue"))
        table.drop_draft("s2", pad.waiting_for(table)[0].id)
        pad.pour(
            table,
            "last",
            pad.showing(table),
            list("456")[: len(pours)],
            dict.fromkeys("456", "red"),
        )
        pad.press(table, "press", pad.showing(table))
    one, other = watched
    assert one.sent_to("s2") != other.sent_to("s2")
    for viewer in ("display", "operator", "s1", "s3"):
        assert one.sent_to(viewer) == other.sent_to(viewer)


def test_even_the_numbering_of_messages_hides_a_move_that_nobody_saw(tmp_path):
    one, other = (Watched(start(vault.Vault(), tmp_path)) for _ in range(2))
    for watched, secret_moves in ((one, 0), (other, 3)):
        for _ in range(2):
            do(watched.table, "s2", "try_lock", **vault.dice(1, 1, 1))
            for target in range(secret_moves):
                do(watched.table, "s1", "set_target", target=60 + target)
    assert one.sent_to("s1") != other.sent_to("s1")
    for viewer in ("display", "operator", "s2", "s3"):
        assert one.sent_to(viewer) == other.sent_to(viewer)
