"""A club whose members each have a browser."""

from support.browsers import Browser
from support.clubs import NAMES, ONE_CONTRACT, bearing, done


class Circle:
    """Members are known by their place in the order of joining; the first is the organiser."""

    def __init__(self, client, count):
        self.client, self.browsers = client, [Browser(client) for _ in range(count)]
        body = {"name": "Le Roi de Cœur", "organiser": NAMES[0], "rules": ONE_CONTRACT}
        founded = done(self.browsers[0].post("/api/clubs", json=body))
        self.path, self.invitation = f"/api/clubs/{founded['id']}", founded["invitation"]
        others = zip(self.browsers[1:], NAMES[1:], strict=False)
        joined = [founded, *(done(self.join(each, self.invitation, name)) for each, name in others)]
        self.members, self.tokens = ([each[key] for each in joined] for key in ("member", "token"))

    def call(self, method, path, by=0, **body):
        return self.browsers[by].request(method, self.path + path, json=body or None)

    def join(self, browser, invitation, name="Max"):
        return browser.post(f"{self.path}/members", json={"name": name, "invitation": invitation})

    def about(self, member, method, end="", by=0, **body):
        return self.call(method, f"/members/{self.members[member]}{end}", by, **body)

    def personal_link(self, member, by=0):
        return done(self.about(member, "POST", "/link", by))["invitation"]

    def draw(self, **body):
        return self.call("POST", "/nights", members=self.members, players=3, **body)

    def seat(self, night, member):
        """Gives the id of the member's table, and the number of their seat."""
        own = self.members[member]
        [table] = (each for each in night["tables"] if own in each["members"])
        return table["id"], table["members"].index(own)


def second_device(browser):
    other = Browser(browser.client)
    done(other.link(browser.code()))
    return other


def device_id(browser):
    return next(each["id"] for each in browser.devices() if each["is_this"])


def through(client, browser):
    """Gives the same browser, at another process."""
    return Browser(client, browser.cookie)


def read(client, table_id, token):
    return client.get(f"/api/tables/{table_id}", headers=bearing(token))
