"""Playing Snow Day by its rules alone."""

from fistful.games import GAMES
from tests.playing import Playing

GAME = GAMES["snow-day"]
GM, ANN, BO, CY = "s1", "s2", "s3", "s4"


def d20(face):
    return [{"kind": "d20", "value": face}]


class Day(Playing):
    """Ann is 8 and Bo is 12, and both are outdoors."""

    def __init__(self, at=None, **options):
        super().__init__(GAME, ["Gus", "Ann", "Bo"], **options)
        self.do(ANN, "make_kid", age=8)
        self.do(BO, "make_kid", age=12)
        while at and self.board["clock"]["time"] != at:
            self.gm("set_clock", time=at)
            if self.offered("break_off"):
                self.gm("break_off")

    def __getitem__(self, seat):
        return self.sitting["state"]["kids"][seat]

    @property
    def board(self):
        return GAME.view(self.sitting["state"], None)

    @property
    def peril(self):
        return self.board["peril"]

    @property
    def reasons(self):
        return [each["text"] for each in self.board["verdict"]["reasons"]]

    @property
    def monsters(self):
        return {each["name"]: key for key, each in self.sitting["state"]["monsters"].items()}

    def gm(self, move, topic=None, **answer):
        self.do(GM, move, topic, **answer)

    def hints(self, seat, move):
        return [option.hint for option in self.offered(move)[seat].asks[0].options]

    def roll(self, seat, check, face, move="act"):
        """Whether it succeeded."""
        self.do(seat, move, check=check)
        self.do(seat, "roll", dice=d20(face))
        return self.board["verdict"]["reasons"][0]["tone"] == "good"

    def check(self, seat, check, face):
        return self.roll(seat, check, face, "make_check")

    def sneak(self, seat, check, face):
        return self.roll(seat, check, face, "sneak_out")

    def meet(self, kind="Fantasy", rating=6):
        self.gm("make_up_peril", kind=kind, rating=rating)

    def build(self, maker, shape="Snow Mole", **more):
        self.gm("add_monster", maker=maker, shape=shape, **more)
        return list(self.monsters.values())[-1]


def at_curfew():
    day = Day("20:00")
    day.gm("next_hour")
    return day


def in_bed():
    day = at_curfew()
    day.roll(ANN, "Reality", 20)
    day.roll(BO, "Reality", 20)
    return day
