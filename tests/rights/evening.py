"""Plays one random evening against real servers, and holds them to the statement.

After a race or a kill it may not be known what came first, or whether it happened at all. So there
is a list of `possible` facts, and each reply strikes out those that it contradicts.
"""

import copy
import http.client
import itertools
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from rights import steps
from rights.calls import ROUTES, SECONDS, Call, Caller
from rights.facts import Club, Facts, Link, Member
from rights.statement import FOLLOWER, IGNORED, MAY, TAKEN, Line
from support.api import ONE_DEAL, eventually
from support.store import sql

# These only read, so they are tried after every step, wherever it may have changed their answer.
_GLANCES = "read_table count_pens read_club change_club add_member check_code list_games"
_PLACES = {"club_id": "clubs", "table_id": "tables", "review_id": "tables", "pad_id": "pads"}
_MOST_SOCKETS = 16
_DAWDLING = """
    CREATE SEQUENCE milliseconds MINVALUE 0;
    CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN PERFORM pg_sleep(random() * last_value / 1000) FROM milliseconds; RETURN NULL; END';
    """ + "".join(
    f"CREATE TRIGGER dawdle AFTER INSERT OR UPDATE OR DELETE ON {name} EXECUTE FUNCTION dawdle();"
    for name in ("players", "devices", "grants", "clubs", "tables", "sittings", "pads", "pens")
)


class Picker:
    """Picks mostly what will work, and mostly what is one player's, so that two steps collide."""

    def __init__(self, evening, seed):
        self._evening, self._random, self._names = evening, random.Random(seed), itertools.count()
        self.cookies, self.nights, self.focus = [], {}, None
        self.untouched = set()  # the members who are there for trying links, and their secrets

    @property
    def facts(self):
        return self._evening.possible[0]

    @property
    def secrets(self):
        given = dict.fromkeys(key for each in self._evening.possible for key in each.given_to)
        return [each for each in (*self.cookies, *given) if each not in self.untouched]

    def chance(self, share):
        return self._random.random() < share

    def among(self, *choices):
        return self._random.choice(choices)

    def step(self, weights):
        while True:
            [make] = self._random.choices(list(weights), weights.values())
            if step := make(self):
                return step

    def name(self):
        return f"P{next(self._names):04}"

    def one(self, keys, is_good, strays=()):
        good = [each for each in keys if is_good(self.facts, each)]
        own = self.facts.owned(self.focus, good)
        if strays and (not good or self.chance(0.12)):
            return self.among(*strays)
        return self.among(*(own if own and self.chance(0.6) else good)) if good else None

    def new_cookie(self):
        cookie = f"cookie-{self.name()}"
        for facts in self._evening.possible:
            facts.cookies.add(cookie)
            facts.owner[cookie] = cookie
        return cookie

    def cookie(self, new, none=0):
        if self.chance(none):
            return None
        if self.chance(new) or not self.cookies:
            self.cookies.append(self.new_cookie())
            return self.cookies[-1]
        return self.one(self.cookies, Facts.player, self.cookies)

    def secret(self, line, place):
        return self.one(self.secrets, lambda f, each: line.rule(f, each, place), self.secrets)

    def link(self, kind, is_good):
        links = [key for key, each in self.facts.links.items() if each.kind == kind]
        return self.one(links, is_good, links if self.chance(0.5) else ())

    def place(self, kind, is_good=lambda place: True):
        good = [each for each in getattr(self.facts, kind).values() if is_good(each)]
        return self.among(*good) if good else None

    def club(self):
        first, *_ = self.facts.clubs.values()
        return first if self.chance(0.6) else self.place("clubs")

    def member(self, club, status="present"):
        ids = [each for each in club.members if each not in self.untouched]
        return self.one(ids, lambda f, each: club.members[each].status == status, ids)

    def giver(self, club):
        """Picks a member, and as often as not one whose invitation or personal link works."""
        facts = self.facts
        givers = [
            facts.member_for(facts.owner[k], club) for k in facts.links if facts.opens(k, club)
        ]
        return self.among(*givers) if givers and self.chance(0.5) else self.member(club)

    def call(self, name, by, /, **values):
        is_cookie = by in self.facts.cookies
        return Call(name, values, None if is_cookie else by, by if is_cookie else None)

    def device_id(self, cookie):
        devices = self._evening.send(self.call("list_devices", cookie)).data["devices"]
        return next((each["id"] for each in devices if each["is_this"]), None)


class Evening:
    def __init__(self, servers, seed):
        self.servers, self.possible, self.pick = servers, [Facts()], Picker(self, seed)
        self.tries, self._open = 0, ExitStack()
        self._caller, self._turns = Caller(servers[0].port), itertools.cycle(servers)
        self._story, self._sockets, self._witnesses = [f"Evening {seed}"], {}, {}
        self._answers, self._haunts, self._faults = {}, {}, {}

    def play(self, length, kills):
        pick, everything = self.pick, steps.TAKING | steps.GIVING
        with self._open:
            self._begin()
            for number in range(1, length + 1):
                pick.focus = pick.facts.player(pick.cookie(new=0))
                if kills and number % (length // (kills + 1) + 1) == 0:
                    self._kill(pick.step({steps.delete: 2, steps.link: 1, steps.cut_off: 1}))
                elif pick.chance(0.4):
                    self._take(pick.step(steps.TAKING), pick.step(everything))
                else:
                    self._take(pick.step(everything))
            self._sweep()

    def send(self, call, server=None):
        return self._caller.send((server or next(self._turns)).port, call)

    def _begin(self):
        """Two clubs share some members. Each has two organisers, and a witness to try links on."""
        pick = self.pick
        if self.servers[1:]:
            sql(self.servers[0].database, _DAWDLING)
        cookies = [pick.cookie(new=1) for _ in range(5)]
        for founder, *others in (cookies, cookies[2::-1]):
            name, witness = pick.name(), pick.new_cookie()
            values = {"organiser": name, "rules": ONE_DEAL}
            made = self.send(pick.call("found_club", founder, **values)).data
            club_id, facts = made["id"], pick.facts
            facts.clubs[club_id] = Club(club_id, {made["member"]: Member(name, name, True)})
            facts.owner |= {made["member"]: founder, name: founder}
            facts.give(made["token"], founder, founder, name)
            facts.give(made["invitation"], founder, founder, link=Link("invitation", club_id))
            self.send(pick.call("add_member", founder, club_id=club_id, name=TAKEN))
            for cookie in (*others, witness):
                name = "Zed" if cookie == witness else pick.name()
                self._take(steps.joining(club_id, made["invitation"], cookie, name, pick.name()))
            pick.untouched |= set(pick.facts.owned(witness, pick.facts.owner))
            self._witnesses[club_id], club = witness, pick.facts.clubs[club_id]
            second = pick.facts.member(others[0], club)
            self._take(steps.changing_role(pick, club, founder, second, True))
            self._take(steps.make_personal_link(pick, club, others[0]))
        for make in (steps.open_table, steps.open_club_pad, steps.make_code, steps.link):
            self._take(pick.step({make: 1, steps.make_code: 0.01}))

    @contextmanager
    def _slowly(self, is_wanted):
        """Has PostgreSQL dawdle after each statement that writes, so that two writes interleave."""
        location = self.servers[0].database
        if is_wanted := is_wanted and self.servers[1:]:
            sql(location, "SELECT setval('milliseconds', 12)")
        yield
        if is_wanted:
            sql(location, "SELECT setval('milliseconds', 0)")

    def _take(self, *together):
        with self._slowly(together[1:]), ThreadPoolExecutor() as pool:
            sent = [pool.submit(self.send, each.call, next(self._turns)) for each in together]
        done = [(step, each.result()) for step, each in zip(together, sent, strict=True)]
        self._tell(" RACING ".join(f"{step.call} -> {reply}" for step, reply in done))
        orders = itertools.product(self.possible, itertools.permutations(done))
        self._keep([_after(facts, order) for facts, order in orders], "That was not allowed")
        self._glance()

    def _kill(self, step):
        server, before = next(self._turns), self.possible
        with self._slowly(True), ThreadPoolExecutor() as pool:
            sent = pool.submit(self.send, step.call, server)
            time.sleep(self.pick.among(*range(100 if self.servers[1:] else 30)) / 1000)
            server.kill()
        outcomes = [*before, *(_after(facts, [(step, None)]) for facts in before)]
        with suppress(OSError, http.client.HTTPException):
            outcomes = [_after(facts, [(step, sent.result())]) for facts in before]
        self._tell(f"KILLED DURING {step.call} -> {sent.exception() or sent.result()}")
        for key in [key for key in self._sockets if key[2] is server]:
            self._sockets.pop(key).close()
        server.start()
        eventually(lambda: not sql(server.database, "SELECT id FROM players WHERE is_deleted"))
        self._keep(outcomes, "That was not allowed")
        self._glance()

    def _glance(self):
        for name, line in _lines(_GLANCES.split()):
            for secret, place in itertools.product(self.pick.secrets, self._places(name)):
                answers = [_gist(facts, name, line, secret, place) for facts in self.possible]
                known = self._answers.get(key := (name, line.rule, secret, place), [None])
                self._answers[key] = answers
                if any(answers):
                    self._haunts.setdefault(secret, set()).add(place)
                if any(each != answers[0] for each in (*answers, *known)):
                    for server in self.servers:
                        self._try(name, line, secret, place, server)
        self._check_sockets()

    def _sweep(self):
        """Tries every secret on every route, if possible at a place where it has ever counted."""
        for name, line in _lines([*ROUTES, *_GLANCES.split()]):
            places = self._places(name)
            for secret in self.pick.secrets:
                own = [each for each in places if each in self._haunts.get(secret, ())]
                for place in own if name in _GLANCES.split() else ():
                    self._try(name, line, secret, place)
                if places:
                    self._try(name, line, secret, self.pick.among(*own or places))
        self._check_sockets()
        for key, socket in self._sockets.items():
            socket.send("ping")
            self._require(_last_word(socket) == "pong", f"A socket was closed: {key[:2]}")

    def _places(self, name):
        key = next((key for key in _PLACES if f"{{{key}}}" in ROUTES[name].route), None)
        return (
            [(_PLACES[key], id_) for id_ in getattr(self.pick.facts, _PLACES[key])] if key else [()]
        )

    def _try(self, name, line, secret, place, server=None):
        answers = [_answer(facts, line, secret, place) for facts in self.possible]
        is_harmless = line.is_harmless or ROUTES[name].route.startswith(("GET", "SOCKET"))
        if None in answers or (True in answers and not is_harmless):
            return
        values = {key: place[1] for key, kind in _PLACES.items() if place and kind == place[0]}
        if place and place[1] in self.pick.nights.values():
            values["night_id"] = next(k for k, id_ in self.pick.nights.items() if id_ == place[1])
        call = self.pick.call(name, secret, **values | line.values)
        if line.secret_in:
            cookie = self._witnesses.get(place and place[1], "cookie-of-a-stranger")
            call = Call(name, call.values | {line.secret_in: secret}, None, cookie)
        reply, self.tries = self.send(call, server), self.tries + 1
        agreeing = [
            facts
            for facts, answer in zip(self.possible, answers, strict=True)
            if _agrees(facts, line, secret, place, answer, reply)
        ]
        self.possible = agreeing or self.possible
        if not agreeing:  # it goes on, so that one run names every route that is at fault
            self._faults.setdefault(name, f"{call} got {reply}; the statement says {answers}")

    def _check_sockets(self):
        """Waits for those sockets to be closed that must be, and opens one for each new token."""
        self._require(not self._faults, "\n".join(self._faults.values()))
        for token, place in itertools.product(self.pick.facts.tokens, self._places("follow_table")):
            answers = {_answer(facts, FOLLOWER, token, place) for facts in self.possible}
            keys = [key for key in self._sockets if key[:2] == (token, place)]
            if keys and True not in answers:
                with self._sockets.pop(keys[0]) as socket:
                    self._require(_last_word(socket) == "error", f"{token} still follows {place}")
            elif not keys and answers == {True} and len(self._sockets) < _MOST_SOCKETS:
                server, call = (
                    next(self._turns),
                    Call("follow_table", {"table_id": place[1]}, token),
                )
                socket = self._open.enter_context(self._caller.socket(server.port, call))
                self._sockets[token, place, server] = socket
                self._require(json.loads(socket.recv(SECONDS))["type"] == "state", call)

    def _keep(self, outcomes, fault):
        kept = [each for n, each in enumerate(outcomes) if each and each not in outcomes[:n]]
        self._require(kept, fault)
        self.possible = kept

    def _tell(self, line):
        self._story.append(line)

    def _require(self, holds, fault):
        assert holds, "\n".join(map(str, [*self._story, fault]))


def _lines(names):
    for name in names:
        lines = MAY.get(name, ())
        yield from ((name, each) for each in ([lines] if isinstance(lines, Line) else lines))


def _place(facts, place):
    return getattr(facts, place[0])[place[1]] if place else None


def _answer(facts, line, secret, place):
    found = _place(facts, place)
    answer = line.rule(facts, secret, found)
    return IGNORED if getattr(found, "is_gone", False) and answer is not None else answer


def _gist(facts, name, line, secret, place):
    """Gives something that changes whenever the right reply does, or None if it is a stranger's."""
    found, player = _place(facts, place), facts.player(secret)
    if name == "list_games":
        return player and [(t.id, facts.seats_of(player, t)) for t in facts.tables.values()]
    if name == "read_club":
        return facts.member(secret, found)
    if name == "read_table" and secret in facts.cookies:
        return facts.seats_of(player, found) or None
    return line.rule(facts, secret, found) or None


def _agrees(facts, line, secret, place, answer, reply):
    code = reply.data["code"] if reply.status >= 400 and isinstance(reply.data, dict) else ""
    if reply.status >= 500 or code == "request.malformed":  # the line needs `.given(key=value)`
        return False
    if getattr(_place(facts, place), "is_gone", False):
        return not reply.is_success or line.rule(facts, secret, _place(facts, place)) == IGNORED
    if answer == IGNORED:
        return True
    if answer and line.shows:
        return reply.is_success and line.shows(facts, secret, _place(facts, place), reply.data)
    return (reply.status in line.refusals) != answer


def _after(facts, order):
    """Gives the facts after those steps in that order, or None if a reply contradicts them."""
    facts = copy.deepcopy(facts)
    for step, reply in order:
        is_allowed = bool(step.may(facts))
        if reply and (reply.status >= 500 or reply.is_success != is_allowed):
            return None
        if is_allowed and step.then(facts, reply and reply.data) is False:
            return None
    return facts


def _last_word(socket):
    with suppress(TimeoutError):
        while (kind := json.loads(socket.recv(SECONDS / 3))["type"]) not in ("error", "pong"):
            pass
        return kind
    return None
