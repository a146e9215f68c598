"""Playing Polaris by its rules alone, from any position."""

from fistful.engine import TABLE
from fistful.games.polaris import Polaris, knights
from tests.playing import Playing

GAME = Polaris()
A, B, C, D, E = "s1", "s2", "s3", "s4", "s5"
STARS = ("Vega", "Deneb", "Mira", "Thuban", "Altair", "Spica", "Kochab")


class Vigil(Playing):
    def __init__(self, names="ABCD", **options):
        super().__init__(GAME, list(names), **options)

    def __getitem__(self, seat):
        return self.state["knights"][seat]

    @property
    def conflict(self):
        return self.state["scene"]["conflict"]

    @property
    def roles(self):
        """As the display has them."""
        seats = GAME.view(self.state, None)["seats"]
        return {each["player"]: ", ".join(each["roles"]) for each in seats}

    def numbers(self, seat):
        return knights.attributes(self[seat])

    def choices(self, seat, move):
        return [each.label for each in self.offered(move)[seat].asks[0].options]

    def start_making(self, seat, ice, light, snow="", star="", name="Rigel"):
        self.do(seat, "name_knight", star=name)
        self.do(seat, "set_numbers", ice=ice, light=light)
        self.do(seat, "set_under", under=snow)
        self.do(seat, "set_under", under=star)

    def make(self, seat, *numbers, **more):
        self.start_making(seat, *numbers, **more)
        self.do(seat, "fill_traits")

    def turn_seasons(self, count):
        for _ in range(count):
            self.do(TABLE, "turn_season")


def mustered(names="ABCD", **options):
    """The first and third knights are Novices, and the second and fourth Veterans."""
    vigil = Vigil(names, **options)
    for seat, star in zip(vigil.offered("pick_knight"), STARS, strict=False):
        vigil.do(seat, "pick_knight", knight=star)
    return vigil


def in_a_scene(names="ABCD"):
    vigil = mustered(names)
    vigil.do(A, "pick_title", title="Snow Man")
    vigil.do(A, "open_scene", heart=A)
    return vigil


def in_conflict():
    vigil = in_a_scene()
    vigil.do(C, "begin_conflict", stakes="A life", attribute="Light 4")
    return vigil
