"""Two people and a bot, on one phone."""

from playwright.sync_api import expect

from barbu.locales import Translator
from support.browser.player import attempts, reload

SHORT = {
    "extends": "dujardin",
    "players": [3],
    "remove": [rank + suit for rank in "789TJ" for suit in "SHDC"],
    "play": ["domino", "no_tricks"],
}
NAMES = ["Zoé", "Player 2"]
SHOW = ".handover button"

# Every hand that is ever drawn, however briefly, must follow a tap on that button.
WATCH = """
    let claimed = null;
    addEventListener("click", (tap) => {
        const prompt = tap.target.closest(".handover")?.querySelector("p");
        if (prompt) claimed = prompt.textContent.replace("Pass the phone to ", "");
    }, true);
    new MutationObserver(() => {
        if (document.querySelector("dialog footer")) claimed = null;
        const owner = document.querySelector(".own .seat-name")?.textContent;
        if (document.querySelector("[data-hand] [data-card]") && owner !== claimed)
            throw new Error(`the hand of ${owner} shows to ${claimed}`);
    }).observe(document, { childList: true, subtree: true, characterData: true });
"""

LOOK = """() => {
    const all = (css, key) => [...document.querySelectorAll(css)].map((e) => e.dataset[key]);
    const text = (css) => document.querySelector(css)?.textContent;
    return {
        isOver: !!text("[data-game-over]"), dialog: text("dialog h2"), pass: text(".handover p"),
        hand: all("[data-hand] [data-card]", "card"), moves: all("[data-move]", "move"),
        cards: all("[data-card]", "card"), log: text("[role=log]") ?? "",
    };
}"""


def views(player):
    """What each person may know."""
    table_id, get = player.page.url.rpartition("/")[2], player.context.request.get
    return [
        get(
            f"{player.url}/api/tables/{table_id}",
            headers={"Authorization": f"Bearer {own['token']}"},
        ).json()
        for own in get(f"{player.url}/api/player/tables/{table_id}").json()["seats"]
    ]


def look(player):
    """Waits for something to do, and gives what is on the screen."""
    player.waiting_for()
    player.page.evaluate("window.skippedMs += 1000")
    return player.page.evaluate(LOOK)


def tap(player, css):
    target = player.page.locator(css).first.element_handle()
    target.click(position={"x": 14, "y": 20})
    player.page.wait_for_function(
        "([e, css]) => !e.isConnected || !e.matches(css)", arg=[target, css]
    )


def begin(player):
    page = player.page
    player.context.add_init_script(WATCH)
    page.route(
        "**/api/tables?*",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"rules": SHORT}),
    )
    page.goto(player.url)
    page.locator("[data-action=friends]").click()
    page.get_by_role("radio", name="On this phone").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("radio", name="2 people").check()
    page.get_by_label("Player 1", exact=True).fill("Zoé")
    page.locator("dialog .start").click()


def test_a_whole_game_shows_each_hand_only_to_its_player(sit):
    player = sit(settings={"rules": "dujardin"}).hurry()
    begin(player)
    page, holder, moves, say = player.page, None, 0, Translator("en")
    for _ in attempts():
        if (seen := look(player))["isOver"]:
            break
        if seen["dialog"]:
            assert not seen["hand"]
            holder = None
            tap(player, "dialog [data-action=continue]")
            continue
        states = views(player)
        turn, reader = states[0]["turn"], None if seen["pass"] else holder
        hidden = {card for state in states if state["seat"] != reader for card in state["hand"]}
        assert not hidden & {*seen["cards"], *seen["moves"]}
        if states[0]["deal"]["index"] == 0:  # later, the log still tells of the last deal
            lines = [say("said.card.they", name="", card=card) for card in hidden]
            assert not any(line in seen["log"] for line in lines)
        if seen["pass"]:
            assert (seen["pass"], turn != holder) == (f"Pass the phone to {NAMES[turn]}", True)
            holder = turn
            page.clock.run_for(1000)  # the button cannot be pressed at once
            tap(player, SHOW)
            continue
        assert (holder, set(seen["hand"])) == (turn, set(states[turn]["hand"]))
        moves += 1
        if moves == 2:
            holder = None
            reload(page)
        else:
            tap(player, "[data-move]:not(.open-end)")

    state = views(player)[0]
    names = [each["name"] for each in state["players"]]
    expect(page.locator("h1")).to_contain_text(names[state["winners"][0]])
    page.get_by_role("button", name="Play again").click()
    expect(page.locator(".bar-title")).to_contain_text("Deal 1 of 2")
    assert [each["name"] for each in views(player)[1]["players"]] == names == [*NAMES, "Lancelot"]
