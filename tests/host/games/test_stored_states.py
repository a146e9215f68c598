"""Each game's state, at every version that it has had, still opens and plays on.

The files never change. After adding a game or raising its version, write the missing one with:

    python -m tests.host.games.test_stored_states
"""

import json
from itertools import islice
from random import Random

import pytest

from fistful.engine import rules, simulation
from fistful.games import GAMES, TROUBLES
from tests.programs import ROOT


def sample(game, version):
    return ROOT / f"tests/samples/states/{game.id}-{version}.jsonl"


def test_every_game_loads():
    assert TROUBLES == {}


@pytest.mark.parametrize(
    ("game", "version"),
    [(game.id, version) for game in GAMES.values() for version in range(1, game.version + 1)],
)
def test_a_stored_state_opens_and_plays_on(game, version):
    game = GAMES[game]
    stored = [json.loads(line) for line in sample(game, version).read_text("utf-8").splitlines()]
    assert {each["version"] for each in stored} == {version}
    for sitting in (rules.migrated(game, each) for each in stored):
        played = [after for _, after in islice(simulation.play_out(game, sitting, Random(1)), 20)]
        assert len(played) == 20 or rules.ending(game, played[-1])
        for each in (sitting, played[-1]):
            for seat in each["seats"]:
                json.dumps([game.view(each["state"], seat), game.sheets(each["state"], seat)])
            json.dumps([game.view(each["state"], None), game.recap(each["state"])])


if __name__ == "__main__":
    for game in GAMES.values():
        if not sample(game, game.version).exists():
            first = rules.start(game, simulation.bot_names(game), {}).sitting
            whole = [sitting for _, sitting in simulation.play_out(game, first, Random(1))]
            moments = [whole[len(whole) * tenths // 10] for tenths in (1, 5, 9)]
            lines = [json.dumps(each, separators=(",", ":")) + "\n" for each in moments]
            sample(game, game.version).write_text("".join(lines), "utf-8")
