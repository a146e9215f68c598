"""What was stored in each released format still opens, and plays on.

The files in `tests/samples` never change. Their keys were made for them, and open nothing else.
"""

import shutil
from random import Random

import pytest

from fistful.hosting import store, zones
from fistful.hosting.host import Host
from fistful.journal import journal
from fistful.table import pad
from tests.programs import ROOT
from tests.tables import bot_move, do, heard, piles

SAMPLES = ROOT / "tests/samples"
WASTE, OPEN = "261225-041810-1421a5", "261225-041810-717c04"


@pytest.fixture
def host(tmp_path):
    shutil.copytree(SAMPLES / "format-1", tmp_path, dirs_exist_ok=True)
    with Host(tmp_path) as host:
        assert ([table.id for table in host.resume()], host.troubles) == ([OPEN, WASTE], [])
        yield host


def test_the_present_formats_have_a_sample():
    assert (SAMPLES / f"format-{max(journal.VERSION, store.VERSION)}").is_dir()


def test_format_1_keeps_its_tokens_and_stones(host):
    assert host.admit(f"{WASTE}.s2.HS9SOikJkb8vbvNcYpeQ79ez") == (WASTE, "s2")
    assert host.stations[0].stones == {"E004015000000001": "black"}


def test_format_1_keeps_its_zones_and_crops(host):
    assert [(zone.seat, zone.height) for zone in zones.load(host.store)] == [("s2", 0.4)]
    assert host.tables[OPEN].journal.crop("70af1ead2e06a5ba").marks[0]["value"] == 1


def test_format_1_frozen_waste_goes_on_from_a_half_poured_bid_to_its_end(host):
    table, rng = host.tables[WASTE], Random(1)
    assert "You bid 1 white." in heard(table, "s3")
    pad.press(table, "bag:boot:2", pad.showing(table))
    assert heard(table, "s1")[-1] == "You bid 1 black."
    for _ in range(5):
        do(table, "operator", "undo-move")
    assert piles(table)["free:s2"] == {"black": 1, "white": 2, "red": 1}
    while not table.is_finished:
        bot_move(table, rng)
    table.journal.verify()


def test_format_1_open_table_goes_on_from_its_snapshot(host):
    table = host.tables[OPEN]
    do(table, "s2", "roll", dice=[{"kind": "d6", "value": 3}] * 2)
    board = table.view("display")["board"]
    assert [thrown["total"] for thrown in board["throws"].values()] == [4, 6]
    assert [card["name"] for card in board["countdown"]["row"]] == ["AS", "back"]
    assert board["counters"][0]["name"] == "Doom"
    assert piles(table)["bag:1"] == {"red": 3}
    table.journal.verify()
