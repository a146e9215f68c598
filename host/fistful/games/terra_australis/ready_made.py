"""The setting's first Evidences, and answers and agents for a table that wants to start at once."""

from typing import NamedTuple

from fistful.games.terra_australis import characters
from fistful.games.terra_australis.characters import Character, Kind

SETTING = {
    "Terra Australis": "The charts promised a continent. There are only islands, all ice.",
    "The Bastion": "Humanity's stronghold stands among them.",
    "The World Royal Society": "Its Fellows lead the fight against the invasion.",
    "Robert Hooke": "He leads the Society.",
}


class Question(NamedTuple):
    title: str
    cue: str
    answers: tuple[str, ...]


QUESTIONS = {
    "agents": Question(
        "The agents",
        "say what the agents are called, and how they came to be",
        (
            "The Specimens: born under the comet of 1680, and born wrong.",
            "The Salvaged: drowned sailors, mended with whatever was to hand.",
        ),
    ),
    "attack": Question(
        "The first attack",
        "say how the enemy first struck the whole world",
        (
            "Every bell on Earth rang at once, and those who counted the strokes vanished.",
            "The tide went out for nine days, and something walked in.",
        ),
    ),
    "theory": Question(
        "Hooke's theory",
        "say what Hooke thinks the invaders are",
        (
            "They are the mites under his microscope, and they have looked back.",
            "They are fossils, waking in the order in which they were buried.",
        ),
    ),
    "science": Question(
        "The strange science",
        "say what strange science links the world",
        (
            "Paired pendulums: step past one as it swings, and step out beside its twin.",
            "Letters written on mirrors can be read in any other mirror.",
        ),
    ),
}

NATIONALITIES = ("English", "Dutch", "French", "Ottoman", "Mughal", "Japanese", "Asante")
CURIOSITIES = ("Iron skin", "Second shadow", "Gills", "Eyes in the palms")


class Agent(NamedTuple):
    nationality: str
    curiosity: str
    kind: Kind
    second: str


AGENTS = {
    "Mercy Tallow": Agent("English", "Body of living wax", "Item", "Undying lantern"),
    "Joost Halfdrowned": Agent("Dutch", "Lungs full of eels", "NPC", "Widowed pilot"),
    "Sister Vespertine": Agent("French", "Bat's wings", "Item", "Reliquary pistol"),
    "Kemal the Wound-Up": Agent("Ottoman", "Clockwork heart", "NPC", "Faithful key-keeper"),
    "Oyuki": Agent("Japanese", "Breath of hard frost", "Item", "Heirloom blade"),
    "Kwaku Eight-Hands": Agent("Asante", "Spider's limbs", "NPC", "Honest gold-weigher"),
    "Zeb the Unseen": Agent("Mughal", "Flesh of clear glass", "Item", "Lying astrolabe"),
    "Old Quispe": Agent("Quechua", "Unresting mummy", "NPC", "Great-grandchild"),
}


def character(name: str) -> Character:
    agent = AGENTS[name]
    made = characters.new(name, agent.nationality, agent.curiosity)
    characters.add(made, agent.kind, agent.second)
    return made
