"""A round of Snow Day from phones, in Chromium."""

import re

from playwright.sync_api import expect

from tests.end_to_end.phones import press, sit_down
from tests.hosts import running


def roll(phone, move, check, face):
    press(phone, move, check)
    press(phone, "roll", f"d20 showing {face}", "Enter these dice")


def test_parents_put_a_kid_to_bed_who_sneaks_out_again(open_page, tmp_path):
    with running("serve", tmp_path) as host:
        gm, ann, display = sit_down(host, open_page, "snow-day", ["Gus", "<b>"], start="20:00")
        press(ann, "pick_kid", re.compile("Wendell, 8"))
        expect(display.locator(".played-by")).to_have_text("<b>")
        press(gm, "next_hour", "On to 21:00")
        expect(display.locator(".time")).to_have_text("21:00")

        roll(ann, "act", "Reality Check 40% for 3 Slush", 8)
        expect(display.locator(".verdict")).to_contain_text("8 is exactly age 8: Reality succeeds.")
        expect(display.locator(".peril .hit")).to_have_count(3)
        expect(ann.get_by_label("Gold Stars: 1")).to_be_visible()

        roll(ann, "act", "Fantasy Check 65% for 1 Slush", 2)
        expect(display.locator(".peril")).to_contain_text("Off to bed!")
        expect(display.locator(".kid .tag")).to_have_text("Indoors")

        roll(ann, "sneak_out", "Reality Check 40% for 3 Slush; 40% to get out", 3)
        expect(display.locator(".verdict")).to_contain_text("Wendell slips out into the night.")
        expect(display.locator(".kid.indoors")).to_have_count(0)
