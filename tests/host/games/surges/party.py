"""Playing the d20 house rules, in tests."""

from fistful.games import GAMES
from tests.playing import Playing
from tests.programs import ROOT

GAME = GAMES["surges"]
GM, ANN, BO = "s1", "s2", "s3"
SAMPLE = (ROOT / "tests/samples/sheet-surges-1.toml").read_text("utf-8")


def dice(kind, *faces):
    return [{"kind": kind, "value": face} for face in faces]


class Party(Playing):
    def __init__(self, names=("Gus", "Ann", "Bo"), **options):
        super().__init__(GAME, names, **options)

    @property
    def public(self):
        return [line["text"] for line in self.lines if "to" not in line]

    @property
    def ann(self):
        return self.state["characters"][ANN]

    @property
    def bo(self):
        return self.state["characters"][BO]

    @property
    def foe(self):
        return next(iter(self.state["foes"].values()))

    def hints(self, seat, move, ask):
        [found] = [each for each in self.offered(move)[seat].asks if each.name == ask]
        return {option.value: option.hint for option in found.options}

    def throw(self, seat, move, *faces):
        [wanted] = self.offered(move)[seat].asks
        kinds = [kind for kind, count in wanted.dice.items() for _ in range(count)]
        thrown = [{"kind": k, "value": face} for k, face in zip(kinds, faces, strict=True)]
        self.do(seat, move, dice=thrown)

    def fight(self, breed="Quarry Ogre", **more):
        """The Ogre: level 4, 45 hit points, Reflex and Will 14, Fortitude 16, stops 2, +6, d10."""
        self.do(GM, "bring_on_foes", breed=breed, **more)
        return self

    def strike(self, d20, *damage, way="weapon 0", seat=ANN, **more):
        self.do(seat, "attack", way=way, **more)
        self.throw(seat, "roll_d20", d20)
        if damage:
            self.throw(seat, "roll_damage", *damage)

    def be_struck(self, d20, *damage, target=ANN, **more):
        self.do(GM, "foe_attack", target=target, **more)
        self.throw(GM, "roll_d20", d20)
        if damage:
            self.throw(GM, "roll_damage", *damage)

    def check(self, *faces, use="lore", difficulty=20, how="told"):
        self.do(GM, "call_for_roll", who=ANN, use=use, exactly=difficulty, how=how)
        self.throw(GM if how == "secret" else ANN, "roll_d20", *faces)

    def wound(self, damage, who=ANN):
        self.do(GM, "harm", who=who, damage=damage, physical=False)

    def choose_powers(self, seat=ANN):
        while owed := self.state["owed"].get(seat):
            move = "move_power_down" if owed == "move down" else "choose_power"
            self.do(seat, move, power=next(iter(self.hints(seat, move, "power"))))


def seated(sheet=SAMPLE, **options):
    """Ann plays the rules' worked example, unhurt and with powers to choose, and Bo a Fighter."""
    party = Party(**options)
    party.do(BO, "pick_character", character="Brenna Holt")
    party.do(ANN, "upload_sheet", sheet=sheet.replace("wounds = 3", ""))
    return party


def making(class_name, **options):
    party = Party(**options)
    party.do(ANN, "pick_character", character="own")
    party.do(ANN, "choose_class", class_name=class_name)
    return party


def finish(party, **answers):
    """Take the default at each step that is left, apart from the answers given."""
    for move in ("settle_class", "set_abilities", "set_training", "set_armour", "keep_weapon"):
        if ANN in party.offered(move):
            party.do(ANN, move, **answers.get(move, {}))
    party.choose_powers()
    return party.ann
