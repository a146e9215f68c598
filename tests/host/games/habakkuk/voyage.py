"""Playing Habakkuk by its rules alone, from any position."""

from fistful.engine.prompts import OPERATOR
from fistful.games.habakkuk import Habakkuk
from tests.playing import Playing, d6

GAME = Habakkuk()
NORA, ANN, BO, CY, DI, ED = SEATS = [f"s{number}" for number in range(1, 7)]
NAMES = ["Nora", "Ann", "Bo", "Cy", "Di", "Ed"]


class Voyage(Playing):
    def __init__(self, size=4, **options):
        super().__init__(GAME, NAMES[:size], **options)

    @property
    def turn(self):
        return self.state["turn"]["seat"]

    @property
    def moved(self):
        """The Destinies that are not at 0."""
        return {name: value for name, value in self.state["destinies"].items() if value}

    @property
    def masters(self):
        return {each["kind"]: each["seat"] for each in self.state["masters"]}

    @property
    def reasons(self):
        return [each["text"] for each in self.state["verdict"]["reasons"]]

    @property
    def board(self):
        return GAME.view(self.state, None)

    @property
    def awaited(self):
        return [(each.seat, each.move) for each in self.prompts if each.prompt.is_awaited]

    def __getitem__(self, seat):
        return self.state["protagonists"][seat]

    def numbers(self, seat):
        return [self[seat]["attributes"][name] for name in ("Post", "Pluck", "Plot")]

    def hints(self, seat, move):
        return {each.value: each.hint for each in self.offered(move)[seat].asks[0].options}

    def correct(self, seat=None, **numbers):
        path = f"protagonists/{seat}/attributes" if seat else "destinies"
        for name, value in numbers.items():
            self.do(OPERATOR, "correct-number", tally=f"{path}/{name}", value=value)

    def make(self, seat, **more):
        self.do(seat, "make_protagonist", **{"spread": "531", "rank": "Non-Com"} | more)

    def cameo(self, *seats):
        for seat in seats:
            self.do(seat, "make_cameo")

    def close(self):
        self.do(*self.offered("close_scene"), "close_scene")

    def roll(self, face):
        """Close the scene, and throw for it."""
        self.close()
        move = "roll_interlude" if self.state["scene"]["is_interlude"] else "roll_challenge"
        self.do(self.turn, move, dice=d6(face))

    def end_turn(self):
        self.do(self.turn, "end_turn")

    def go_to(self, seat):
        """Play on to that seat's turn, leaving the Destinies at 0."""
        while self.turn != seat:
            self.roll(3)
            self.end_turn()
            self.correct(Dawn=0, Defeat=0, Death=0)

    def lose(self):
        """The principal goes on the lost pile, and the Destinies go back to 0."""
        self.correct(Death=2)
        self.roll(1)
        self.do(self.turn, "face_loss", price="lost")
        self.correct(Dawn=0, Defeat=0, Death=0)


def at_sea(size=4, **options):
    """Nora is the Mundane Master, and it is Ann's turn. All are Non-Coms of 5, 3 and 1."""
    voyage = Voyage(size, **options)
    for seat in SEATS[1:size]:
        voyage.make(seat)
    return voyage


def facing(kind, **options):
    """It is Ann's turn under this type of Master, with Bo and Cy to make cameos."""
    voyage = at_sea(6, **options)
    others = [each for each in ("Mundane", "Mission", "Monster") if each != kind]
    for seat in (DI, ED):
        del voyage.state["protagonists"][seat]
    offices = zip((NORA, DI, ED), (kind, *others), strict=True)
    masters = [{"seat": seat, "kind": each} for seat, each in offices]
    voyage.state.update(masters=masters, losses=2, scene=None)
    voyage.correct(Dawn=0)
    return voyage
