"""A form that one player is filling in, while others move."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.end_to_end.phones import more, opened, press
from tests.hosts import eventually, running

WHICH = [("0", "Axe"), ("1", "Bow"), ("2", "Cup")]
D6, D8 = {"kind": "d6", "value": 3}, {"kind": "d8", "value": 7}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with running("serve", tmp_path_factory.mktemp("data")) as host:
        yield host


@pytest.fixture
def phones(host, open_page):
    return lambda table, *seats: [
        open_page(host.origin + table["seats"][seat]["link"]) for seat in seats
    ]


def key(prompt, label):
    return prompt.get_by_role("button", name=label, exact=True)


def test_a_chosen_foe_stays_chosen_and_no_other_takes_its_place(host, phones):
    table = host.start("surges", "GA")
    host.do(table, "s2", "pick_character", character="Brenna Holt").raise_for_status()
    host.do(table, "s1", "bring_on_foes", breed="Ditch Wolf", count="5").raise_for_status()
    gm, ann = phones(table, 0, 1)
    attack = opened(ann, "attack")
    key(attack, "Ditch Wolf 3").tap()
    more(gm, "change_foe", "Ditch Wolf 1", "It leaves the fight")
    expect(key(attack, "Ditch Wolf 1")).to_have_count(0)
    expect(attack.locator("[aria-pressed=true]")).to_have_text("Ditch Wolf 3")

    more(gm, "change_foe", "Ditch Wolf 3", "It leaves the fight")
    expect(attack.get_by_role("alert")).to_contain_text("“Ditch Wolf 3” can no longer be chosen.")
    expect(attack.locator("[aria-pressed=true]")).to_have_count(0)
    attack.locator(".sends").first.tap()
    expect(ann.locator(".toast")).to_contain_text("Choose again.")
    key(attack, "Ditch Wolf 5").tap()
    attack.locator(".sends").first.tap()
    expect(opened(ann, "roll_d20")).to_contain_text("Ditch Wolf 5")


def test_ticked_abilities_outlast_a_companions_move_and_count(host, phones):
    table = host.start("brotherhood", "GAB")
    for seat, move in ("s1", "ready_company"), ("s2", "set_ice"), ("s3", "set_ice"):
        host.do(table, seat, move).raise_for_status()
    gm, ann = phones(table, 0, 1)
    asked = host.prompt(table, "s2", "take_action")["id"]
    key(opened(ann, "take_action"), "Swordplay +4").tap()
    more(gm, "open_sheet", "Oswin Tarr")
    host.do(table, "s1", "amend", gain="boon", size=1).raise_for_status()
    assert host.prompt(table, "s2", "take_action")["id"] != asked
    expect(key(opened(ann, "take_action"), re.compile("Boon"))).to_be_visible()
    press(ann, "take_action", "Move")
    stored = host.call("GET", f"/recordings/{table['id']}/export?format=jsonl").text
    assert re.search(r'"abilities": ?\["base 0"\]', stored)


def test_a_name_being_typed_keeps_its_keyboard_and_tapped_dice_stay(host, phones):
    table = host.start("open-table", "AB")
    ann, bo = phones(table, 0, 1)
    key(opened(ann, "throw"), "d6 showing 5").tap()
    key(ann, "More").tap()
    opened(ann, "add_clock").get_by_role("textbox").tap()
    ann.keyboard.type("The fl")
    more(bo, "add_clock", "Add a clock")
    host.do(table, "s1", "claim-dice", claim="colour:red").raise_for_status()
    expect(ann.locator("#log")).to_contain_text("red dice")
    ann.keyboard.type("ood")
    press(ann, "add_clock", "Add a clock")
    expect(bo.locator("#log")).to_contain_text("The flood")
    key(ann, "More").tap()
    expect(opened(ann, "add_clock").get_by_role("textbox")).to_have_value("")

    # An answer from elsewhere empties the form, since it was the seat's own.
    key(ann, "Play").tap()
    expect(opened(ann, "throw").locator(".entered button")).to_have_count(1)
    host.do(table, "s1", "throw", dice=[D8]).raise_for_status()
    expect(ann.locator('[data-move="throw"] .entered button')).to_have_count(0)


def test_a_phone_that_was_away_sends_its_choices_unless_they_were_used(host, open_page):
    table = host.start("open-table", "AB")
    ann = open_page(host.origin + table["seats"][0]["link"], sockets=False)
    box = opened(ann, "ask_for_roll").get_by_role("textbox")
    path = f"/tables/{table['id']}/choices/{host.prompt(table, 's1', 'ask_for_roll')['id']}"

    @contextmanager
    def away():
        ann.route("**/api/**", lambda route: route.abort())
        expect(ann.get_by_text("Reconnecting…")).to_be_visible()
        yield
        ann.unroute("**/api/**")
        expect(ann.get_by_text("Reconnecting…")).to_be_hidden()

    with away():
        box.fill("3d8")
    held = eventually(lambda: host.get(path, table["seats"][0]["token"])["answer"])
    assert held == {"notation": "3d8", "who": "s1"}
    with away():
        host.do(table, "s1", "ask_for_roll", **held).raise_for_status()
    expect(ann.locator('[data-move="ask_for_roll"] [type=text]').first).to_have_value("")


@pytest.mark.parametrize(("again", "is_held"), [("3d8", True), ("2d6", False)])
def test_a_phone_knows_what_the_host_holds_after_a_failed_send(host, open_page, again, is_held):
    table = host.start("open-table", "AB")
    seat = {"token": table["seats"][0]["token"], "table": table["id"]}
    prompt = host.prompt(table, "s1", "ask_for_roll")["id"]
    page = open_page(f"{host.origin}/overlay")
    make = "async seat => (await import('/static/parts/choices.js')).hostsChoices(seat)"
    choices = page.evaluate_handle(make, seat)
    send = "async (choices, [id, answer]) => (await choices.put(id, answer), choices.told.has(id))"
    assert choices.evaluate(send, [prompt, {"notation": "3d8"}])
    page.route("**/api/**", lambda route: route.abort())
    assert choices.evaluate(send, [prompt, {"notation": again}]) == is_held


def options(pairs, kind="choice"):
    return {"kind": kind, "options": [{"value": value, "label": label} for value, label in pairs]}


def test_what_is_left_of_each_kind_of_entry(host, open_page):
    page = open_page(f"{host.origin}/overlay")

    def carried(entry, before, now):
        script = "async given => (await import('/static/parts/carry.js')).carry(...given)"
        left = page.evaluate(script, [entry, before, now])
        return left["value"], left.get("lost") or None

    shifted, reworded = [("0", "Bow"), ("1", "Cup")], [*WHICH[:2], ("2", "Cup, cracked")]
    assert carried("1", options(WHICH), options(shifted)) == ("0", None)
    assert carried("2", options(WHICH), options(reworded)) == ("2", None)
    gone = "“Axe” can no longer be chosen."
    assert carried("0", options(WHICH), options(shifted)) == (False, f"{gone} Choose again.")
    assert carried(["0", "2"], options(WHICH), options(shifted, "several")) == (["1"], gone)

    level = {"kind": "number", "label": "Level", "least": 1, "most": 3}
    assert carried(3, {}, level) == (3, None)
    assert carried(4, {}, level) == (4, "“Level” must now be from 1 to 3.")
    bid = {"kind": "fist", "colours": ["red", "blue"], "limit": {"red": 1, "blue": 2}}
    left = {"red": 1, "blue": 2}, "You can now pick only 1 red."
    assert carried({"red": 3, "blue": 2}, {}, bid) == left
    roll = {"kind": "roll", "dice": {"d6": 2}, "roles": []}
    assert carried([D6, D8], {}, roll) == ([D6], "The roll no longer takes the d8 showing 7.")
    assert carried([D6, D8], {}, roll | {"dice": {}}) == ([D6, D8], None)
    hand = {"kind": "cards", "label": "Hand", "most": 1}
    assert carried(["AS", "2H"], {}, hand) == (["AS"], "“Hand” now takes at most 1.")
