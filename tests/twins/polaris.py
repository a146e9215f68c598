from fistful.games.polaris import roles


def change_the_secret_dice(state, rng):
    """Or whether there are any."""
    if not (scene := state["scene"]):
        return []
    scene["keeper"] = roles.player(state, "Demonic")
    scene["secret"] = {"d8": rng.randint(1, 9)}
    return [scene["keeper"]]


def is_out(change, before, one, other):
    """Nothing ever shows them."""
    return False


CHANGES = [change_the_secret_dice]
OPTIONS = {}
POSITIONS = 6
