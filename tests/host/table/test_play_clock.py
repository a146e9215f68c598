import pytest

from fistful.journal.journal import Journal
from fistful.table.table import Table
from tests.host.games.horror.story import ANN, GAME, GM
from tests.tables import do, start


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("fistful.table.table.time.monotonic", lambda: now[0])
    return now


def test_it_stands_still_in_a_pause_and_while_the_host_is_off(clock, tmp_path):
    table = start(GAME, tmp_path)
    clock[0] += 10
    table.pause("first")
    clock[0] += 500
    table.pause("second")
    assert table.play_clock == 10
    table.play_on(table.state["paused"])
    clock[0] += 5
    do(table, ANN, "pick_character", character="0")
    table.close()

    clock[0] += 86_400
    table = Table.resume(GAME, Journal(table.journal.path, write=True))
    clock[0] += 1
    do(table, GM, "begin", minutes=60)
    assert table.play_clock == 16
    assert table.view(GM)["board"]["screen"]["due"] == 16 + 25 * 60
    table.close()
