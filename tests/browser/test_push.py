"""Opting in to notices. The browser's own push service is never reached: see `STAND_IN`."""

import json

import httpx2
import pytest
from playwright.sync_api import expect

from support.api import ONE_DEAL, Seat, eventually
from support.browser.player import reload
from support.push_service import PushService
from support.released import FIXTURES
from support.server import Server
from support.store import sql

# For a page or a worker. It gives the first subscription until that is ended, and then the next.
STAND_IN = """subscriptions => {
    const kept = self.localStorage ?? {};
    const made = () => ({
        toJSON: () => subscriptions[kept.ended ?? 0],
        unsubscribe: async () => (kept.ended = +(kept.ended ?? 0) + 1, kept.has = ""),
    });
    PushManager.prototype.getSubscription = async () => (kept.has ? made() : null);
    PushManager.prototype.subscribe = async (options) => {
        if (self.isCutOff) throw new DOMException("", "AbortError");
        [self.asked, kept.has] = [options, "yes"];
        return made();
    };
    // A browser with no screen refuses them all.
    Object.defineProperty(Notification, "permission", { get: () => kept.may ?? "default" });
    Notification.requestPermission = async () => (kept.may = self.answer ?? "granted");
}"""
SCREEN = """() => {
    self.shown = [];
    registration.getNotifications = async () => [...shown];
    registration.showNotification = async (title, options) => {
        const notice = { title, ...options, close: () => shown.splice(shown.indexOf(notice), 1) };
        shown.push(notice);
    };
    clients.openWindow = async (path) => ({ postMessage() {}, path: (self.opened = path) });
}"""
AN_IPHONE = """
    delete self.PushManager;
    Object.defineProperties(navigator, {
        userAgent: { value: "iPhone" }, maxTouchPoints: { value: 5 },
    });
"""
SEND = """async ([type, more]) => {
    const event = Object.assign(new Event(type), { notification: self.shown?.[0] });
    if (more) Object.assign(event, { notification: null, data: { json: () => more } });
    await new Promise((done) => dispatchEvent(Object.assign(event, { waitUntil: done })));
    return [self.opened, self.shown?.length];
}"""
# Before Declarative Web Push, iOS starts a closed app at its home page, whatever the path.
IGNORING_THE_PATH = """() => void (clients.openWindow = async () =>
    (await clients.matchAll({ includeUncontrolled: true }))[0])"""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    database = tmp_path_factory.mktemp("push") / "barbu.sqlite"
    with Server(database, flags=["--push-service", service.url]) as server:
        yield server


@pytest.fixture(autouse=True)
def _nobody_subscribed(server):
    sql(server.database, "DELETE FROM subscriptions")


def as_json(*inboxes):
    return json.dumps([{"endpoint": each.endpoint, "keys": each.keys} for each in inboxes])


def worker_with(player, ending):
    def find():
        player.page.evaluate("0")  # Playwright hears of workers only while it is being called
        return [each for each in player.context.service_workers if each.url.endswith(ending)]

    return eventually(find)[-1]


def test_a_player_opts_in_is_told_of_their_turn_and_taps_it(sit, server, service):
    with httpx2.Client(base_url=server.url) as client:
        player, inbox, asked = sit(), service.new_inbox(), []
        page, context = player.page, player.context
        context.add_init_script(f"({STAND_IN})({as_json(inbox)})")
        context.on("request", lambda request: asked.append(request.url))
        seats = ["me", "open", "casual"]
        host = Seat(client, ONE_DEAL, seats, turn_seconds=86_400, wait_for_host=True)
        page.goto(f"{server.url}/table/{host.id}")
        player.sit_down("Léa")
        switch, box = page.get_by_label("Notify me"), page.locator(".turn-notices")
        page.evaluate("window.answer = 'default'")
        switch.click()
        expect(box.get_by_role("alert")).to_contain_text("were not allowed")
        page.evaluate("window.answer = 'granted'")
        with page.expect_response("**/push/subscription"):
            switch.click()
        expect(switch).to_be_checked()
        key = client.get("/api/push/key").json()["key"]
        assert page.evaluate("asked") == {"userVisibleOnly": True, "applicationServerKey": key}

        page.goto(server.url)
        page.get_by_role("button", name="Settings").click()
        with page.expect_response(lambda reply: '"fr","site' in (reply.request.post_data or "")):
            page.get_by_role("radio", name="Français").check()
        host.call("POST", "/start", bots="casual")

        def is_told():
            if (state := host.state())["legal_moves"]:
                host.move(state["seq"], state["legal_moves"][0])
            return inbox.pushes

        eventually(is_told)

        worker = worker_with(player, "language=fr")
        eventually(lambda: worker.evaluate("registration.active.scriptURL == location"))
        tools, registrations = context.new_cdp_session(page), []
        worker.evaluate(SCREEN)
        tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
        tools.send("ServiceWorker.enable")
        eventually(lambda: page.evaluate("0") or registrations)
        address = {
            "origin": server.url,
            "registrationId": registrations[0]["registrations"][0]["registrationId"],
        }
        notice = inbox.pushes[0].notice
        for each in (notice | {"seq": -1}, notice):
            tools.send("ServiceWorker.deliverPushMessage", address | {"data": json.dumps(each)})
            tag = f"{host.id}:{each['seq']}"
            eventually(lambda tag=tag: worker.evaluate("shown.map((n) => n.tag)") == [tag])
        assert worker.evaluate("shown[0].body") == "Manche 1 sur 1, avec Zoé"
        table = notice["notification"]["navigate"]
        assert table == f"{server.url}/table/{host.id}"
        assert page.request.get(notice["notification"]["icon"]).ok
        worker.evaluate(IGNORING_THE_PATH)
        worker.evaluate(SEND, ["notificationclick"])
        expect(page).to_have_url(table)
        page.goto(server.url)

        # Phones keep the release's worker until Barbu is next opened.
        old = (FIXTURES / "browser/push-worker-v1.js").read_text(encoding="utf-8")
        context.route(
            "**/old-worker.js", lambda r: r.fulfill(body=old, content_type="text/javascript")
        )
        page.evaluate("void navigator.serviceWorker.register('/old/old-worker.js')")
        for each in (worker, worker_with(player, "old-worker.js")):
            each.evaluate(SCREEN)
            assert each.evaluate(SEND, ["push", notice])[1] == 1
            assert each.evaluate("shown[0].body") == notice["body"]
            assert each.evaluate(SEND, ["notificationclick"]) == [f"/table/{host.id}", 0]

        page.goto(server.url)
        page.get_by_role("button", name="Réglages").click()

        switch = page.get_by_label("Me prévenir")
        with page.expect_response(lambda reply: reply.request.method == "DELETE"):
            switch.click()
        expect(switch).not_to_be_checked()
        assert sql(server.database, "SELECT * FROM subscriptions") == []
        assert page.evaluate("navigator.serviceWorker.getRegistration('/assets/push/')") is None
        assert [url for url in asked if url.endswith(("site.json", ".bin"))] == []

        for cause, reason in [
            ("localStorage.may = 'denied'", "bloquées"),
            (AN_IPHONE, "écran d’accueil"),
            ("Object.defineProperty(self, 'isSecureContext', { value: false })", "HTTPS"),
        ]:
            page.add_init_script(cause)
            reload(page)
            page.get_by_role("button", name="Réglages").click()
            expect(box).to_contain_text(reason)
            expect(switch).to_be_disabled()


def test_a_subscription_that_changes_or_dies_is_replaced(sit, server, service):
    player, inboxes = sit(locale="fr-FR"), [service.new_inbox() for _ in range(4)]
    page, (first, changed, fresh, by_worker) = player.page, inboxes
    player.context.add_init_script(f"({STAND_IN})({as_json(first, changed, fresh)})")

    def wait_for(inbox):
        wanted = [(inbox.endpoint, "fr", server.url)]
        query = "SELECT endpoint, language, site FROM subscriptions"
        eventually(lambda: page.evaluate("0") or sql(server.database, query) == wanted)

    def come_back():
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    page.goto(server.url)
    page.get_by_role("button", name="Réglages").click()
    page.get_by_label("Me prévenir").click()
    wait_for(first)

    page.evaluate("localStorage.ended = 1")  # the browser has changed it, with no event
    come_back()
    wait_for(changed)

    sql(server.database, "DELETE FROM subscriptions")  # as a 410 does, unknown to the browser
    page.evaluate("self.isCutOff = true")
    come_back()
    problem = page.locator(".turn-notices [role=alert]")
    expect(problem).to_contain_text("service de notification")
    page.evaluate("self.isCutOff = false")
    problem.get_by_role("button").click()
    wait_for(fresh)
    expect(problem).to_have_count(0)

    worker, closing = worker_with(player, "language=fr"), page
    page = player.new_tab()
    closing.close()
    sql(server.database, "DELETE FROM subscriptions")
    worker.evaluate(f"({STAND_IN})({as_json(by_worker)})")
    worker.evaluate(SEND, ["pushsubscriptionchange"])
    wait_for(by_worker)
