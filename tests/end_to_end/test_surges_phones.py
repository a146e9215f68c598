"""A weapon and a round of the d20 house rules from phones, in Chromium."""

import re

from playwright.sync_api import expect

from tests.end_to_end.phones import enter, more, press, sit_down
from tests.hosts import running


def throw(phone, move, kind, face):
    press(phone, move, f"{kind} showing {face}", "Enter these dice")


def test_a_weapon_is_built_and_a_surge_saves_its_first_blow(open_page, tmp_path):
    with running("serve", tmp_path) as host:
        gm, ann, display = sit_down(host, open_page, "surges", ["Gus", "<b>"])
        press(ann, "pick_character", re.compile("Brenna"))
        card = display.locator('.sg-hero[data-id="s2"]')
        expect(card).to_contain_text("Fighter 1 · <b>")

        more(ann, "build_weapon", re.compile("^Sword"))
        press(ann, "shape_weapon", "d12 5 of 4")
        expect(ann.locator(".sg-picks .sg-over")).to_have_count(1)
        expect(ann.locator('[data-move="shape_weapon"]')).to_contain_text("It is 1 pick over")
        press(ann, "shape_weapon", "Heavy 5 of 5")
        press(ann, "keep_weapon", "Keep this weapon")

        press(gm, "bring_on_foes", re.compile("Toll Bandit"))
        press(ann, "attack", re.compile("Heavy blade"))
        throw(ann, "roll_d20", "d20", 5)
        press(ann, "spend_surge", "Add a d6 the number is hidden")
        enter(ann, "roll_surge", 3)
        throw(ann, "roll_damage", "d12", 9)
        expect(display.locator(".verdict")).to_contain_text("12 is enough for the hidden Reflex.")
        expect(display.locator(".sg-foe")).to_have_text("Toll BanditBloodied")
        expect(gm.locator(".sg-foe").get_by_label("3 of 12 hit points")).to_be_visible()
        expect(card.get_by_label("Surges: 2")).to_be_visible()

        press(gm, "foe_attack", "Brenna Holt Reflex 11: 65%")
        throw(gm, "roll_d20", "d20", 20)
        enter(gm, "roll_damage", 5)
        expect(card).to_contain_text("Bloodied, Fatigued")
        press(ann, "second_wind", "Second wind: heal 3 for a Surge")
        expect(card.get_by_label("6 of 12 hit points")).to_be_visible()
        expect(display.locator(".sg-stage h1")).to_have_text("Round 2")
