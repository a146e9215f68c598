from fistful.games.surges import attempts, bestiary, sums


def hidden_foes(state):
    return [foe for foe in state["foes"].values() if foe["hp"] and not foe["is_shown"]]


def change_a_foes_numbers(state, rng):
    for foe in hidden_foes(state):
        foe["defences"] = {name: each + 1 for name, each in foe["defences"].items()}
        foe["is_minion"] = not foe["is_minion"]
        for number, more in {"hp": 1, "hit_points": 2, "attack": 1, "reduction": 1}.items():
            foe[number] += more
        foe["level"] += 1
        state["spoils"] += 100
    return [state["gm"]]


def change_the_hidden_numbers_of_rolls(state, rng):
    for roll in (each["roll"] for each in state["attempts"].values()):
        if roll["number"] is not None and not roll["is_known"]:
            roll["number"] += 1
        if not attempts.is_open(state, roll["who"]):
            roll["bonus"] += 1
    return [state["gm"]]


def roll_in_secret(state, rng):
    """And keep notes, and make up a foe."""
    for seat in list(state["characters"].keys() - state["making"].keys())[:1]:
        state["attempts"][f"secret-check-{seat}"] = {
            "title": "Insight",
            "step": "d20",
            "roll": attempts.d20(seat, 3, "difficulty", 12, is_known=False),
            "blow": None,
            "is_block": False,
            "is_secret": True,
            "paid": 0,
            "serial": 0,
            "unsorted": None,
        }
    state["handful"] = state["handful"] or {"dice": {"d6": 2}, "plus": 0, "is_secret": True}
    state["asides"] = ["The innkeeper did it."]
    state["breeds"].append(bestiary.made("Innkeeper", "caster", 9))
    return [state["gm"]]


def outcomes(state):
    """What the rules tell everyone: success or failure, damage, who is Bloodied, experience."""
    shown = state["verdict"] or {"throws": [], "reasons": []}
    return (
        [each["tone"] for each in shown["reasons"]],
        [each["worth"] for each in shown["throws"] if each["worth"].endswith("damage")],
        {key: each["step"] for key, each in state["attempts"].items() if not each["is_secret"]},
        [sums.foe_condition(each) for each in state["foes"].values()],
        [(each["hp"], each["experience"]) for each in state["characters"].values()],
    )


def is_out(change, before, one, other):
    if change is roll_in_secret:
        return False
    is_newly_shown = any(
        foe["is_shown"] and not before["foes"].get(id_, foe)["is_shown"]
        for id_, foe in one["foes"].items()
    )
    return is_newly_shown or outcomes(one) != outcomes(other)


CHANGES = [change_a_foes_numbers, change_the_hidden_numbers_of_rolls, roll_in_secret]
OPTIONS = {"blocks": True, "minions": True}
POSITIONS = 10
