"""Keeps score in a browser, by what is on the screen."""

from playwright.sync_api import expect

from support.pads import DUJARDIN, NAMES


def open_pad(player, rules="dujardin", names=NAMES[:4]):
    page = player.page
    page.goto(player.url)
    page.locator("[data-action=pad]").click()
    page.locator(".rules-choice summary").click()
    page.locator(f".rule-option:has(a[href$='/{rules}']) input").check()
    for count in page.get_by_role("radio", name=str(len(names)), exact=True).all():
        count.check()  # unless the rules leave no choice
    for seat, name in enumerate(names):
        page.get_by_label(f"Player {seat + 1}").fill(name)
    page.locator("dialog .start").click()
    page.locator(".next-deal").wait_for(timeout=120_000)  # on a device, Python has to start
    return page


def fill_in(form, entry):
    """Taps only what does not fill itself in, and says how many taps that was."""
    taps = 0
    for item, counts in entry.get("counts", {}).items():
        cells = form.locator(f"[data-question='{item}'] .cell")
        if sum(counts) == 1:
            cells.nth(counts.index(1)).click()
            taps += 1
            continue
        for seat, count in enumerate(counts[:-1]):
            if sum(counts[:seat]) < sum(counts):
                expect(cells.nth(seat)).to_have_attribute("aria-current", "true")
                form.locator(".keypad button").nth(count).click()
                taps += 1
    for place, seat in enumerate(entry.get("order", []), 1):
        form.locator(f"[data-question='place.{place}'] .cell").nth(seat).click()
        taps += 1
    return taps


def enter(page, index, entry=None):
    form = page.locator(f".next-deal[data-deal='{index}']")
    taps = fill_in(form, entry or DUJARDIN[index])
    form.locator(".save").click()
    expect(form).to_be_hidden()
    return taps + 1


def retype(form, item, seat, *counts):
    form.locator(f"[data-question='{item}'] .cell").nth(seat).click()
    for count in counts:
        form.locator(".keypad button").nth(count).click()


def totals(page):
    return page.locator(".pad-board tfoot td")
