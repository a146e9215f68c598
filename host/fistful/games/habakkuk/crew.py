"""Ready-made protagonists, and lines for a Reputation when nobody cares to type one."""

from typing import NamedTuple

from fistful.games.habakkuk.kinds import ATTRIBUTES
from fistful.games.habakkuk.state import Protagonist


class Recruit(NamedTuple):
    name: str
    role: str
    rank: str
    spread: str
    """Post, Pluck and Plot, a digit each."""
    reputation: str

    def signed_on(self, seniority: int) -> Protagonist:
        return Protagonist(
            name=self.name,
            role=self.role,
            rank=self.rank,
            seniority=seniority,
            attributes=attributes_of(self.spread),
            reputation=[self.reputation] if self.reputation else [],
            rewordings=[],
        )


def attributes_of(spread: str) -> dict[str, int]:
    return dict(zip(ATTRIBUTES, map(int, spread), strict=True))


CREW = (
    Recruit("Mabel Quill", "Wireless operator", "Non-Com", "531", "Logs calls from sunken ships"),
    Recruit("Dunstan Pike", "Stoker", "Enlisted", "351", "The only warm man aboard"),
    Recruit("Lt Ashgrove", "Fighter pilot", "Officer", "153", "Three wrecks, and not a scratch"),
    Recruit("Dr Okafor", "Surgeon", "Officer", "315", "Counts the morgue twice a night"),
    Recruit("Chief Solberg", "Ice engineer", "Non-Com", "513", "Hears a crack before it opens"),
    Recruit("Wee Tam", "Galley hand", "Enlisted", "135", "Lied about his age, and much else"),
    Recruit("Cdr Thorne", "Navigator", "Officer", "531", "Has never been seen to shiver"),
    Recruit("Sgt Lavoie", "Marine", "Non-Com", "351", "Sleeps facing the wall, eyes open"),
    Recruit("Ida Marsh", "Cipher clerk", "Enlisted", "315", "Read the sealed orders first"),
    Recruit("Padre Wynn", "Chaplain", "Officer", "135", "Won't say why he stopped praying"),
    Recruit("Bosun Teague", "Deck boss", "Non-Com", "153", "Sunk three times, and still owed pay"),
    Recruit("Noor Haddad", "Lookout", "Enlisted", "513", "Sees one more on deck than there is"),
)

# By the attribute that an interlude trained, and whether it went well.
LINES = {
    ("Post", True): ("Knows the ship blindfold", "First to every station", "Asked for by name"),
    ("Post", False): ("Was missed at roll call", "Left a hatch open", "Is on a charge"),
    ("Pluck", True): ("Went back for the others", "Steady in the dark", "Laughs at the cold"),
    ("Pluck", False): ("Froze when it counted", "Cries out at night", "Won't go below alone"),
    ("Plot", True): ("Knows more than they say", "Is owed a favour", "Turns up at the right time"),
    ("Plot", False): ("Was caught at a keyhole", "Is thought a Jonah", "Trusted the wrong friend"),
}
