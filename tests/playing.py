"""Playing any game by its rules alone, in tests."""

from fistful.engine import TABLE, chance, rules, simulation
from fistful.engine.play import as_told_to
from fistful.engine.prompts import OPERATOR
from fistful.engine.rules import Action


def d6(*faces):
    return [{"kind": "d6", "value": face} for face in faces]


class Playing:
    def __init__(self, game, names, **options):
        self.game, self.lines, self.now = game, [], 0
        self.sitting = rules.start(game, names, options).sitting

    @property
    def log(self):
        """Whispers and all."""
        return [line["text"] for line in self.lines]

    def heard(self, viewer="display"):
        return [told["text"] for line in self.lines if (told := as_told_to(line, viewer))]

    @property
    def state(self):
        return self.sitting["state"]

    @property
    def ending(self):
        return rules.ending(self.game, self.sitting)

    @property
    def prompts(self):
        return list(rules.game_prompts(self.game, self.sitting))

    def do(self, seat, move, topic=None, /, skipped=False, **answer):
        """With no topic, it answers the seat's first prompt for the move."""
        if topic is None:
            topic = getattr(self.offered(move).get(seat), "topic", "")
        self.apply(Action(seat, move, answer, topic, skipped, at=self.now))

    def apply(self, action):
        self.outcome = rules.apply(self.game, self.sitting, action)
        self.sitting = self.outcome.sitting
        self.lines += self.outcome.lines

    def offered(self, move):
        """Each seat's first prompt for it."""
        if self.ending or not (known := self.game.moves.get(move)):
            return {}
        seats = [TABLE] if known.for_table else self.sitting["seats"]
        return {seat: own[0] for seat in seats if (own := known.prompts(self.state, seat))}

    def skip(self, seat, move, rng=None):
        prompt = self.offered(move)[seat]
        assert prompt.is_awaited
        assert prompt.skippable
        blank = {ask.name: ask.blank() for ask in prompt.asks}
        blank |= chance.decide(prompt.asks, blank, {}, rng)
        self.do(seat, move, prompt.topic, skipped=True, **blank)

    def join(self, name):
        self.do(OPERATOR, "add-player", name=name)

    def leave(self, seat):
        self.do(seat, "remove-player")

    def upset(self, rng, corrected):
        """Join, leave, skip, set a tally to `corrected(tally)`, or else make a bot's move."""
        seats, tallies = list(self.sitting["seats"]), self.game.tallies(self.state)
        awaited = [each for each in self.prompts if each.prompt.is_awaited]
        assert awaited
        skippable = [each for each in awaited if each.prompt.skippable and each.seat != TABLE]
        what = rng.random()
        if what < 0.04 and len(seats) < 6:
            self.join("")
        elif 0.04 < what < 0.08 and len(seats) > 1:
            self.leave(rng.choice(seats))
        elif 0.1 < what < 0.2 and tallies:
            tally = rng.choice(tallies)
            key = "/".join(map(str, tally.path))
            self.do(OPERATOR, "correct-number", tally=key, value=corrected(tally))
        elif 0.2 < what < 0.3 and skippable:
            seat, move, _ = rng.choice(skippable)
            self.skip(seat, move, rng)
        else:
            self.sitting = simulation.step(self.game, self.sitting, rng)[1].sitting
