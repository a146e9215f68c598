import asyncio
from collections import Counter

from fistful.demo.show import Show
from fistful.demo.wiring import Wiring
from fistful.hosting.host import Host
from fistful.kit.tabletop.top import Tabletop


class Witness:
    """Sets what the journal says of dice and cards beside what really lay on the table top."""

    def __init__(self, monkeypatch):
        self.sources, self.misread, self.crops = Counter(), [], set()
        self.unlogged, self.dealt, self.row = Counter(), [], []
        for move in ("throw", "deal", "lift", "lay_row"):
            monkeypatch.setattr(Tabletop, move, self._noting(move, getattr(Tabletop, move)))

    def _noting(self, move, real):
        def noted(tabletop, what):
            done = real(tabletop, what)
            self.unlogged.update(what if move == "throw" else ())
            self.dealt = what if move == "deal" else self.dealt
            self.row = tabletop.row
            return done

        return noted

    def watch(self, table):
        self.table, self.open = table, table.questions
        table.listeners.append(self._hear)

    def _hear(self, entry):
        was_open, self.open = self.open.values(), self.table.questions
        if entry.kind != "action":
            return
        action, source = entry.change["action"], entry.news["source"]
        named = action["seat"], action["move"], action["topic"]
        [question] = [q for q in was_open if (q.seat, q.move, q.prompt.topic) == named]
        for ask in question.sent["asks"]:
            kind, value = ask["kind"], action["answer"][ask["name"]]
            is_dealt = kind == "cards" and question.prompt.is_awaited
            if kind == "row" or is_dealt or (kind == "roll" and not ask["default"]):
                self.sources[kind, source] += 1
                if source == "camera" and not self._is_true(kind, value):
                    self.misread.append((entry.number, value))

    def _is_true(self, kind, value):
        if kind == "row":
            return value["cards"] == self.row
        if kind == "cards":
            return sorted(value) == sorted(self.dealt)
        self.crops |= {die["seen"].partition(".")[0] for die in value}
        read = Counter(piece for die in value for piece in pieces(die))
        imagined = read - self.unlogged
        self.unlogged -= read
        return not imagined


def pieces(die):
    kind, value, colour = die["kind"], die["value"], die["colour"]
    if kind == "d100":
        return [(kind, value // 10 % 10 * 10, colour), ("d10", value % 10 or 10, colour)]
    return [(kind, value, colour)]


def play(game, witness, data, seed=1):
    with Host(data, demo=True) as host:
        show = Show(host, game, pace=0, seed=seed, once=True, watch=witness.watch, wiring=Wiring())
        asyncio.run(show.run(1))
        return all(map(witness.table.journal.crop, witness.crops))
