"""Playing The Ice Queen by its rules alone, from any position."""

from fistful.engine.prompts import OPERATOR
from fistful.games.ice_queen import IceQueen
from tests.playing import Playing, d6

GAME = IceQueen()
NARRATOR, ANN, BO, CY, DI = "s1", "s2", "s3", "s4", "s5"
NAMES = ["Nora", "Ann", "Bo", "Cy"]
RESULTS = {"win": ([4], []), "loss": ([], [4]), "tie": ([], [])}


class Night(Playing):
    def __init__(self, names=NAMES):
        super().__init__(GAME, names)

    @property
    def turn(self):
        return self.state["attempt"]["seat"]

    def __getitem__(self, seat):
        return self.state["characters"][seat]

    def each(self, number):
        return [character[number] for character in self.state["characters"].values()]

    def hints(self, seat, move):
        return {each.value: each.hint for each in self.offered(move)[seat].asks[0].options}

    def size(self, move):
        return sum(prompt.asks[0].dice["d6"] for prompt in self.offered(move).values())

    @property
    def sizes(self):
        return self.size("roll_pool"), self.size("roll_against")

    def correct(self, seat, **numbers):
        for name, value in numbers.items():
            path = f"statistics/{name}" if name in self[seat]["statistics"] else name
            self.do(OPERATOR, "correct-number", tally=f"characters/{seat}/{path}", value=value)

    def trust(self, seat, toward, value):
        self.correct(seat, **{f"trust/{toward}": value})

    def throw(self, own, against):
        """Dice that aren't given are sixes."""
        throws = [
            (seat, move, d6(*faces, *[6] * (self.size(move) - len(faces))))
            for move, faces in (("roll_pool", own), ("roll_against", against))
            for seat in self.offered(move)
        ]
        for seat, move, dice in throws:
            self.do(seat, move, dice=dice)

    def roll(self, result):
        self.throw(*RESULTS[result])

    def go(self, seat, plan, result, helpers=()):
        self.do(seat, "pick_roll", plan=plan)
        for helper in helpers:
            self.do(helper, "help_out")
        self.roll(result)

    def make(self, seat):
        self.do(seat, "make_layabout", gear=2, work=3, heart=2, fear=2)


def on_the_road():
    """Ice 2 and Magic 1. Everyone has Gear 2, Work 3, Heart 2, Fear 2 and Luck 2."""
    night = Night()
    night.do(NARRATOR, "set_challenges", ice=2, magic=1)
    for seat in (ANN, BO, CY):
        night.make(seat)
    return night


def at_the_gate():
    """It is Ann's turn."""
    night = on_the_road()
    night.do(OPERATOR, "correct-number", tally="tale", value=38)
    night.go(ANN, "work/ice", "win")
    return night


def in_the_halls():
    """Everyone is inside with 4 Tale Points, and it is Ann's turn."""
    night = at_the_gate()
    night.go(ANN, f"enter/{ANN}", "win")
    night.go(BO, f"enter/{BO}", "win")
    night.roll("win")
    return night


def courting(*company):
    """Ann has found the Queen, and is about to court her."""
    night = in_the_halls()
    night.correct(ANN, tale=23)
    night.go(ANN, "work/ice", "win")
    night.do(NARRATOR, "name_company", **{"with": list(company)})
    return night


def at_dawn():
    """The turns go Ann, Cy, Bo."""
    night = courting(BO, CY)
    for _ in range(3):
        night.roll("loss")
    return night
