from support.browser.player import attempts

# One step of a learner who takes the card that is pointed at, or else a move not yet tried.
STEP = """until => {
    const all = (css) => [...document.querySelectorAll(css)];
    const [table] = all(".learning");
    const said = all(".speech")[0]?.textContent ?? "";
    const isThere = until ? said.includes(until) : all("[data-action=play]").length > 0;
    if (isThere) return { isThere };
    const place = `${all("h1")[0]?.textContent} ${table?.dataset.seq}`;
    const moves = all(".hand [data-move], .choices [data-move]");
    const [next] = all("[data-action=continue]");
    if (!table || window.answered === place) return null;
    if (!next && table.dataset.ready === "false") return { isPausing: true };
    if (!next && !moves.length) return null;
    const [rival] = all(".rival input:not(:checked)");
    if (rival && window.hasPassed && !all(".rival :checked").length) return void rival.click();
    window.hasPassed ||= Boolean(rival);
    window.answered = place;
    window.tried = (window.tried ?? 0) + (next ? 0 : 1);
    const shown = moves.find((move) => move.matches("[data-pointed]"));
    (next ?? shown ?? moves[window.tried % moves.length]).click();
    return { isThere };
}"""


def follow_lesson(page, until=None):
    """Follows the lesson to a sentence, or to its end. The page's player must be in a hurry."""
    for _ in attempts():
        step = page.wait_for_function(STEP, arg=until, polling=20, timeout=90_000).json_value()
        if step.get("isThere"):
            break
        if step.get("isPausing"):
            page.clock.run_for(100)
