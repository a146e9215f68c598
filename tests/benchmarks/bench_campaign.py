"""What a long campaign costs: python -m tests.benchmarks.bench_campaign [ACTIONS [GAME...]]

Bots play at a hosted table with a real journal, passing over any move that would end the game.
An action is timed from its answer to its commit, with every view and prompt rebuilt. One action
is too noisy to compare, so each figure is the median of the hundred around it. The machine's
speed drifts over the minutes that this takes, so the last hundred are played turn about with
actions 51 to 150 of the same game, at a second table.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from fistful.engine import TABLE, rules, simulation
from fistful.engine.prompts import OPERATOR
from fistful.hosting.host import Host
from fistful.table.questions import key_of

CAMPAIGNS = ("brotherhood", "atlantis", "polaris", "surges")
WINDOW = 100


def seconds_each(table):
    rng, game = Random(1), table.game
    while True:
        for _ in range(1000):
            action, outcome = simulation.step(game, table.sitting, rng)
            if not rules.ending(game, outcome.sitting):
                break
        else:
            sys.exit(f"{game.id} can only end, after {table.journal.length} actions")
        question = table.questions[key_of(action.seat, action.move, action.topic)]
        began = time.perf_counter()
        table.answer(OPERATOR if action.seat == TABLE else action.seat, question.id, action.answer)
        yield time.perf_counter() - began


def measure(game_id, actions, data):
    with Host(data) as host:
        old, young = (host.start(game_id, "ABCDE", {}) for _ in range(2))
        late, early = seconds_each(old), seconds_each(young)
        for costs, count in ((late, actions - WINDOW), (early, 100 - WINDOW // 2)):
            for _ in range(count):
                next(costs)
        pairs = [(next(early), next(late)) for _ in range(WINDOW)]
        host.put_away(young)
        host.put_away(old)
    began = time.perf_counter()
    with Host(data) as host:
        host.take_up(old.id)
        resumed = time.perf_counter() - began
    first, last = (1000 * statistics.median(each) for each in zip(*pairs, strict=True))
    print(
        f"{game_id}: {actions:,} actions resume in {resumed:.2f} s (target 1); "
        f"the latest costs {last:.1f} ms and the hundredth {first:.1f}, "
        f"{last / first:.2f} times (target 2); {old.journal.path.stat().st_size / 1e6:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    for each in sys.argv[2:] or CAMPAIGNS:
        with tempfile.TemporaryDirectory() as folder:
            measure(each, int(sys.argv[1]) if sys.argv[1:] else 50_000, Path(folder))
