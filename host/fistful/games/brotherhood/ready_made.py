"""Characters, abilities and memories for those who would rather not think any up."""

from typing import NamedTuple


class ReadyMade(NamedTuple):
    name: str
    about: str
    declaration: str
    abilities: str
    """Names and values in turn."""


CHARACTERS = (
    ReadyMade(
        "Oswin Tarr",
        "a dismissed gate warden",
        "I let him through my gate once. Not twice.",
        "Swordplay 4 Steadfast 2 Watchful 1 Tactful -1 Nimble -2 Lettered -4",
    ),
    ReadyMade(
        "Ilka Fenn",
        "a poacher from the marsh",
        "He froze the marsh, and I mean to see it thaw.",
        "Tracking 3 Archery 3 Quiet 1 Trusting -2 Strong -2 Courtly -3",
    ),
    ReadyMade(
        "Brother Maun",
        "the last monk of his house",
        "He has our bell. I will ring it over him.",
        "Lore 4 Calm 3 Hardy 0 Swift -1 Lying -2 Brawling -4",
    ),
    ReadyMade(
        "Dessa Quill",
        "a forger of wills",
        "His name is the one that I could never copy.",
        "Lying 4 Locks 2 Nimble 2 Brave -2 Hardy -3 Strong -3",
    ),
    ReadyMade(
        "Hob Garrow",
        "a quarryman",
        "My brothers dug his halls, and never came up.",
        "Strong 5 Stonecraft 2 Hardy 1 Swift -2 Quiet -3 Charming -3",
    ),
    ReadyMade(
        "Lady Verrin",
        "heir to a ruined hall",
        "He will kneel, and then he will pay for the roof.",
        "Commanding 3 Duelling 3 Courtly 2 Climbing -1 Patient -3 Humble -4",
    ),
    ReadyMade(
        "Pim Sallow",
        "the wizard's runaway servant",
        "I know where he sleeps.",
        "Hiding 4 Wayfinding 2 Lucky 1 Commanding -2 Brawling -2 Brave -3",
    ),
    ReadyMade(
        "Old Marrec",
        "a ferrywoman",
        "I rowed him across. I shall row him back.",
        "Wayfinding 3 Shrewd 3 Hardy 2 Charming -2 Keen-eyed -3 Swift -3",
    ),
)

OPPOSITES = {
    "Strong": "Feeble",
    "Nimble": "Clumsy",
    "Brave": "Timid",
    "Hardy": "Sickly",
    "Charming": "Surly",
    "Learned": "Unschooled",
    "Watchful": "Dreamy",
    "Stealthy": "Noisy",
    "Fighting": "Flinching",
    "Wayfinding": "Straying",
    "Cunning": "Gullible",
    "Lucky": "Luckless",
}
"""Each ability is good to have, and its opposite names the same thing below 0."""

NAMES = ("Aldith", "Corvin", "Edda", "Jory", "Maud", "Renn", "Sabeth", "Wystan")
DECLARATION = "I will see the wizard fall."
MEMORIES = (
    "The winter in the salt mine",
    "A ferry that sank",
    "The siege of Harrow Gate",
    "One horse between two",
    "A debt never called in",
    "The night the mill burned",
    "A wedding gone wrong",
)
