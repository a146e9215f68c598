"""The line that a game keeps on a seat's controller."""

from fistful.controllers.pages import Page, Position
from fistful.controllers.screen import lay_out
from fistful.games.open_table import OpenTable
from tests.room import Room
from tests.tables import start


class Numbered(OpenTable):
    def seat_line(self, state, seat):
        return f"Seat {seat}"


def test_each_seat_has_its_own_on_every_page_but_the_pause(tmp_path):
    table = start(Numbered(), tmp_path, "AB")
    room = Room(table, pads=False, bags=())
    assert [room.rows(seat)[1] for seat in ("s1", "s2")] == ["Seat s1", "Seat s2"]
    room.choose("s1", "Set the fate die")
    assert room.rows("s1")[:2] == ["!Set the fate die", "Seat s1"]
    table.pause("once")
    room.settle()
    assert room.rows("s1") == room.rows("s2")
    table.close()


def test_it_takes_one_row_and_gives_way_only_to_what_is_needed():
    page = Page("Title", seat_line="A line that is too long to fit", needed="Pick", aside="a " * 40)
    assert lay_out(page, Position()).rows[1:3] == ("A line that is too..", "Pick")
    assert lay_out(page, Position(), "warning " * 6).rows[1:4] == ("warning warning",) * 3
