"""What people do in an evening: for each step, who may take it, and what then follows."""

import copy
from collections.abc import Callable
from typing import NamedTuple

from rights.calls import Call
from rights.facts import Link, Member, Pad, Table
from rights.statement import MEMBER, ORGANISER, own_games
from support.api import ONE_DEAL

_SEATS = 5  # at a table that waits


class Step(NamedTuple):
    call: Call
    may: Callable  # is given the facts
    then: Callable  # is given the facts and the reply's data; it gives False if they disagree


def join(pick):
    club, cookie, name, person = pick.club(), pick.cookie(new=0.7), pick.name(), pick.name()
    secret = pick.link("invitation", lambda f, each: f.opens(each, club))
    return secret and joining(club.id, secret, cookie, name, person)


def joining(club_id, secret, cookie, name, person):
    def then(f, reply):
        club = f.clubs[club_id]
        # A player is one member. Anybody else who joins on their device has only a token.
        by = None if f.member_for(f.player(cookie), club) else cookie
        club.members[reply["member"]] = Member(name, person)
        f.owner[reply["member"]] = _arrive(f, person, by, reply["token"])

    call = Call(
        "add_member", {"club_id": club_id, "name": name, "invitation": secret}, None, cookie
    )
    return Step(call, lambda f: not f.has_ended(cookie) and f.opens(secret, f.clubs[club_id]), then)


def invite(pick):
    club, renews = pick.club(), pick.chance(0.3)
    by = pick.secret(ORGANISER, club)

    def then(f, reply):
        f.end(key for key, link in f.links.items() if renews and link.club == club.id)
        f.give(reply["invitation"], f.owner[by], by, link=Link("invitation", club.id))

    return _at_club(pick, "renew_invitation" if renews else "show_invitation", club, by, then)


def make_personal_link(pick, club=None, by=None):
    club = club or pick.club()
    by, member = by or pick.secret(ORGANISER, club), pick.member(club)

    def then(f, reply):
        f.end(key for key, link in f.links.items() if link.member == member)
        link = Link("personal", club.id, member, frozenset(f.duplicates))
        f.give(reply["invitation"], f.owner[by], by, link=link)

    def may(f, club):
        return member in club.present

    return _at_club(pick, "make_personal_link", club, by, then, may, member_id=member)


def open_personal_link(pick):
    secret = pick.link("personal", lambda f, each: f.opens(each, f.clubs[f.links[each].club]))
    if not secret:
        return None
    cookie, person, link = pick.cookie(new=0.5), pick.name(), pick.facts.links[secret]

    def may(f):
        club = f.clubs[link.club]
        old, player = club.members[link.member].person, f.player(cookie)
        nights = {table.night for table in f.tables_of(old)} & f.duplicates
        return (
            f.opens(secret, club)
            and f.member_for(player, club) in (None, link.member)
            and nights <= link.earlier_nights
            and _may_pass_seats(f, old, cookie)
        )

    def then(f, reply):
        member = f.clubs[link.club].members[link.member]
        f.end([secret])
        f.owner[link.member] = _arrive(f, person, cookie, reply["token"])
        _pass_seats(f, member.person, person)
        member.person = person

    values = {"club_id": link.club, "name": person, "invitation": secret}
    return Step(Call("add_member", values, None, cookie), may, then)


def change_role(pick):
    club = pick.club()
    by, member = pick.secret(ORGANISER, club), pick.giver(club)
    return changing_role(pick, club, by, member, not club.members[member].is_organiser)


def changing_role(pick, club, by, member, is_organiser):
    def then(f, reply):
        f.clubs[club.id].members[member].is_organiser = is_organiser

    def may(f, club):
        return member in club.present and _keeps_an_organiser(f, club, then)

    values = {"member_id": member, "is_organiser": is_organiser}
    return _at_club(pick, "change_member", club, by, then, may, **values)


def remove(pick):
    club = pick.club()
    member = pick.giver(club)
    leaves = pick.chance(0.25) and pick.one(pick.secrets, lambda f, s: f.member(s, club) == member)
    by = leaves or pick.secret(ORGANISER, club)

    def then(f, reply):
        gone = f.clubs[club.id].members[member]
        if f.member(by, f.clubs[club.id]) == member:
            gone.status, gone.person, gone.is_organiser = "left", None, False
            return
        gone.status = "removed"
        for link in f.links.values():
            if (link.kind, link.club) == ("invitation", club.id) and member in f.owner:
                link.removed_since.add(member)

    def may(f):
        now = f.clubs[club.id]
        has_right = f.member(by, now) == member or ORGANISER.rule(f, by, now)
        return has_right and member in now.present and _keeps_an_organiser(f, now, then)

    return Step(pick.call("remove_member", by, club_id=club.id, member_id=member), may, then)


def restore(pick):
    club = pick.club()
    by, member = pick.secret(ORGANISER, club), pick.member(club, "removed")

    def may(f, club):
        status, has_rejoined = club.members[member].status, f.member_for(f.owner.get(member), club)
        return status == "present" or (status == "removed" and not has_rejoined)

    def then(f, reply):
        f.clubs[club.id].members[member].status = "present"
        for link in f.links.values():
            link.removed_since.discard(member)

    return _at_club(pick, "restore_member", club, by, then, may, member_id=member)


def draw(pick):
    club, kind, keeper = pick.club(), pick.among("duplicate", "duplicate", "pads", ""), pick.name()
    by, drawn = pick.secret(ORGANISER, club), sorted({pick.member(club) for _ in range(7)})
    drawn = drawn[:3] if kind == "pads" else drawn

    def may(f, club):
        able = [id_ for id_, each in club.present.items() if each.person or kind == "pads"]
        return len(drawn) >= (3 if kind == "pads" else 2) and set(drawn) <= set(able)

    def then(f, reply):
        members = f.clubs[club.id].members
        for table in reply["tables"]:
            id_, seated = table["id"], table["members"]
            if kind == "pads":
                f.owner[keeper] = f.owner[by]
                f.pads[id_] = Pad(id_, keeper, {keeper: keeper}, club.id, tuple(seated), True)
            else:
                seats = {n: members[each].person for n, each in enumerate(seated) if each}
                f.tables[id_] = Table(id_, seats, reply["id"])
        f.duplicates |= {reply["id"]} if kind == "duplicate" else set()
        pick.nights[reply["id"]] = club.id

    values = {"members": drawn, "players": 3, "bots": "casual"} | ({kind: True} if kind else {})
    return _at_club(pick, "draw_night", club, by, then, may, **values)


def close_night(pick):
    night = pick.one(pick.nights, lambda f, each: each in f.duplicates)
    if not night:
        return None
    club = pick.facts.clubs[pick.nights[night]]

    def then(f, reply):
        f.duplicates.discard(night)

    return _at_club(pick, "close_night", club, pick.secret(ORGANISER, club), then, night_id=night)


def make_code(pick):
    cookie, kind = pick.cookie(new=0.2), pick.among("code", "recovery")

    def then(f, reply):
        earlier = f.links_of(f.player(cookie), kind)
        f.end(each for each in earlier if kind == "recovery" or f.given_to[each] == cookie)
        f.give(reply["code"], f.player(cookie), cookie, link=Link(kind))

    return Step(Call(f"make_{kind}", {}, None, cookie), lambda f: f.player(cookie), then)


def link(pick):
    secret = pick.link(pick.among("code", "recovery"), lambda f, each: f.linking(each))
    cookie = pick.cookie(new=0.4)

    def may(f):
        old, new = f.player(cookie), f.linking(secret) and f.owner[secret]
        if not old or not new or old == new:
            return old and new
        is_shared = any(f.seats_of(old, t) and f.seats_of(new, t) for t in f.tables.values())
        return not is_shared and all(len(f.seats_had(n, old, new)) < 2 for n in f.duplicates)

    def then(f, reply):
        old, new = f.player(cookie), f.owner[secret]
        if old == new:
            return
        f.links[secret].opened_by.add(cookie)
        f.end([secret] if f.links[secret].kind == "code" else [])
        f.end(f.links_of(old, "code", *(["recovery"] if f.links_of(new, "recovery") else [])))
        for club in f.clubs.values():
            if (own := f.member_for(old, club)) and (heir := f.member_for(new, club)):
                club.members[heir].is_organiser |= club.members[own].is_organiser
                club.members[own] = Member(club.members[own].name)
                f.end([own])
        for table in f.tables.values():
            if f.seats_of(old, table):
                table.guests -= set(f.owned(new, table.guests))
            elif f.seats_of(new, table) or f.owned(new, table.guests):
                table.guests -= set(f.owned(old, table.guests))
        f.owner |= dict.fromkeys(f.owned(old, f.owner), new)

    return secret and Step(Call("link_device", {"code": secret}, None, cookie), may, then)


def cut_off(pick):
    lost = pick.one(pick.cookies, lambda f, each: len(f.devices(f.player(each))) > 1)
    cookie = pick.one(pick.cookies, lambda f, each: each in f.devices(f.player(lost)))
    if not lost or not (device_id := pick.device_id(lost)):
        return None

    def may(f):
        return lost in (own := f.devices(f.player(cookie))) and len(own) > 1

    def then(f, reply):
        f.end(f.links_of(f.player(cookie), "code"))
        f.end(key for key, link in f.links.items() if lost in link.opened_by)
        f.end([lost, *(key for key, device in f.given_to.items() if device == lost)])

    return Step(Call("cut_off_device", {"device_id": device_id}, None, cookie), may, then)


def delete(pick):
    cookie = pick.cookie(new=0)

    def then(f, reply):
        own = set(f.owned(f.player(cookie), f.owner))
        f.end(own)
        for club in f.clubs.values():
            for member in own & club.members.keys():
                club.members[member] = Member("", status="deleted")
            able = [each for each in club.present.values() if each.person]
            min(able, key=lambda each: (not each.is_organiser, each.name)).is_organiser = True
        for table in f.tables.values():
            had_seat = own & set(table.seats.values())
            table.seats = {n: each for n, each in table.seats.items() if each not in own}
            table.is_gone |= bool(had_seat) and not table.seats
            table.guests -= table.guests if table.is_gone else own
        for pad in f.pads.values():
            pad.pens = {each: by for each, by in pad.pens.items() if not {each, by} & own}
            pad.is_gone = not pad.pens and not pad.club

    return Step(Call("delete_player", {}, None, cookie), lambda f: f.player(cookie), then)


def open_table(pick):
    cookie, person = pick.cookie(new=0.2, none=0.2), pick.name()

    def then(f, reply):
        f.tables[reply["id"]] = Table(reply["id"], {0: person})
        _arrive(f, person, cookie, reply["token"])

    values = {"rules": ONE_DEAL, "seats": ["me", *["open"] * (_SEATS - 1)], "wait_for_host": True}
    return Step(Call("open_table", values, None, cookie), lambda f: not f.has_ended(cookie), then)


def open_club_table(pick):
    club = pick.club()
    by = pick.secret(MEMBER, club)

    def then(f, reply):
        person = f.clubs[club.id].members[f.member(by, f.clubs[club.id])].person
        f.tables[reply["id"]] = Table(reply["id"], {0: person})
        f.give(reply["token"], f.owner[by], by, person)

    return _at_club(pick, "open_club_table", club, by, then, right=MEMBER, players=_SEATS)


def sit(pick):
    table = pick.place("tables", lambda each: not each.night)
    cookie, person = pick.cookie(new=0.2, none=0.1), pick.name()

    def may(f):
        now = f.tables[table.id]
        has_room = len(now.seats) < _SEATS or f.seats_of(f.player(cookie), now)
        return not f.has_ended(cookie) and not now.is_gone and has_room

    def then(f, reply):
        now, player = f.tables[table.id], f.player(cookie)
        if own := f.seats_of(player, now):
            f.give(reply["token"], player, cookie, now.seats[own[0]])
            return own == [reply["seat"]]
        now.guests -= set(f.owned(player, now.guests))
        now.seats[reply["seat"]] = person
        return _arrive(f, person, cookie, reply["token"])

    return table and Step(Call("take_seat", {"table_id": table.id}, None, cookie), may, then)


def watch(pick):
    table, cookie, person = pick.place("tables"), pick.cookie(new=0.2), pick.name()

    def may(f):
        now, player = f.tables[table.id], f.player(cookie)
        return player and not now.is_gone and not f.seats_of(player, now)

    def then(f, reply):
        now, player = f.tables[table.id], f.player(cookie)
        if own := f.owned(player, now.guests):
            return f.give(reply["token"], player, cookie, own[0])
        now.guests.add(person)
        return _arrive(f, person, cookie, reply["token"])

    return table and Step(Call("join_as_guest", {"table_id": table.id}, None, cookie), may, then)


def move_seat(pick):
    table, cookie, person = pick.place("tables"), pick.cookie(new=0.4), pick.name()
    token = table and pick.one(pick.secrets, lambda f, each: f.seat(each, table) is not None)

    def may(f):
        old = f.person(token)
        return (
            f.seat(token, f.tables[table.id]) is not None
            and not {each.night for each in f.tables_of(old)} & f.duplicates
            and _may_pass_seats(f, old, cookie)
        )

    def then(f, reply):
        _arrive(f, person, cookie, reply["token"])
        _pass_seats(f, f.person(token), person)

    return token and Step(Call("move_seat", {"table_id": table.id}, token, cookie), may, then)


def collect_tokens(pick):
    cookie = pick.cookie(new=0)

    def then(f, reply):
        if not own_games(f, cookie, None, reply):
            return False
        for game in reply["games"]:
            if "seat" in game:
                own = [f.tables[game["id"]].seats[game["seat"]]]
            else:
                own = f.owned(f.player(cookie), f.pads[game["id"]].pens)
            _give_if_one(f, game["token"], cookie, own)
        return True

    return Step(Call("list_games", {"most": 100}, None, cookie), lambda f: True, then)


def open_pad(pick):
    cookie, person = pick.cookie(new=0.2, none=0.2), pick.name()

    def then(f, reply):
        f.pads[reply["id"]] = Pad(reply["id"], person, {person: None})
        _arrive(f, person, cookie, reply["token"])

    values = {"rules": ONE_DEAL, "players": ["A", "B", "C"]}
    return Step(Call("open_pad", values, None, cookie), lambda f: not f.has_ended(cookie), then)


def open_club_pad(pick):
    club, person = pick.club(), pick.name()
    by, named = pick.secret(MEMBER, club), tuple(sorted({pick.member(club), pick.member(club)}))

    def then(f, reply):
        f.pads[reply["id"]] = Pad(reply["id"], person, {person: person}, club.id, named)
        f.owner[person] = f.owner[by]
        f.give(reply["token"], f.owner[by], by, person)

    def may(f, club):
        return set(named) <= club.present.keys()

    seats = [*({"member": each} for each in named), {"guest": "A"}, {"guest": "B"}]
    return _at_club(pick, "open_club_pad", club, by, then, may, MEMBER, seats=seats)


def take_club_pen(pick):
    if not (pad := pick.place("pads", lambda each: each.club)):
        return None
    club, person = pick.facts.clubs[pad.club], pick.name()
    by = pick.secret(MEMBER, club)

    def may(f, club):
        return f.may_take_pen(f.owner[by], f.pads[pad.id])

    def then(f, reply):
        _take_pen(f, f.pads[pad.id], person, person, by, reply["token"])

    return _at_club(pick, "take_club_pen", club, by, then, may, MEMBER, pad_id=pad.id)


def borrow_pen(pick):
    pad, cookie, person = pick.place("pads"), pick.cookie(new=0.3), pick.name()
    token = pad and pick.one(pick.secrets, lambda f, each: f.person(each) in pad.pens)

    def may(f):
        now, player = f.pads[pad.id], f.player(cookie)
        return player and f.writes(f.person(token), now) and f.may_hold_pen(player, now)

    def then(f, reply):
        now = f.pads[pad.id]
        _take_pen(f, now, person, now.pens[f.person(token)], cookie, reply["token"])

    return token and Step(Call("take_pen", {"pad_id": pad.id}, token, cookie), may, then)


def take_pens_back(pick):
    pad, person = pick.place("pads"), pick.name()
    token = pad and pick.one(pick.secrets, lambda f, each: f.person(each) in pad.pens)
    cookie = pad and pick.one(pick.cookies, lambda f, each: f.owned(f.player(each), [pad.keeper]))

    def may(f):
        now, player = f.pads[pad.id], f.player(cookie)
        is_keeper = f.owned(player, [now.keeper]) and (not now.club or f.may_take_pen(player, now))
        return is_keeper and f.writes(f.person(token), now)

    def then(f, reply):
        now = f.pads[pad.id]
        now.keeper, now.pens = person, {person: now.club and person}
        _arrive(f, person, cookie, reply["token"])

    call = pad and Call("take_pens_back", {"pad_id": pad.id}, token, cookie)
    return token and cookie and Step(call, may, then)


# Each with its weight. Those that take rights away are the ones that races and kills pick first.
TAKING = {link: 5, cut_off: 5, delete: 2, remove: 3, change_role: 3, open_personal_link: 4}
GIVING = {
    **dict.fromkeys([join, make_code, collect_tokens, make_personal_link, draw], 4),
    **dict.fromkeys([invite, restore, open_club_pad, take_club_pen, borrow_pen, sit, move_seat], 2),
    **dict.fromkeys([close_night, open_table, open_club_table, open_pad, watch, take_pens_back], 1),
}


def _at_club(pick, name, club, by, then, may=lambda f, club: True, right=ORGANISER, **values):
    def is_allowed(f):
        return right.rule(f, by, f.clubs[club.id]) and may(f, f.clubs[club.id])

    return Step(pick.call(name, by, club_id=club.id, **values), is_allowed, then)


def _arrive(f, person, cookie, token):
    """Makes a person of the cookie's player. A program that has no cookie is a new player."""
    player = f.owner[person] = f.player(cookie) or person
    f.give(token, player, cookie, person)
    return player


def _keeps_an_organiser(f, club, then):
    then(after := copy.deepcopy(f), None)
    return any(m.is_organiser and m.person for m in after.clubs[club.id].present.values())


def _may_pass_seats(f, old, cookie):
    """Nobody gets a second seat at a table, nor at a duplicate night."""
    player = f.player(cookie)
    for table in f.tables_of(old):
        had = {(table.id, n) for n in f.seats_of(player, table)}
        had |= f.seats_had(table.night, player) if table.night in f.duplicates else set()
        if had - {(table.id, n) for n, each in table.seats.items() if each == old}:
            return False
    return bool(player)


def _pass_seats(f, old, new):
    for table in f.tables_of(old):
        [number] = (n for n, each in table.seats.items() if each == old)
        table.seats[number] = new
        table.past_seats.add((old, number))
        table.guests -= set(f.owned(f.owner[new], table.guests))


def _take_pen(f, pad, person, sponsor, by, token):
    """A player who has a pen that writes gets that one again."""
    own = [each for each in f.owned(f.owner[by], pad.pens) if f.writes(each, pad)]
    if not own:
        f.owner[person], pad.pens[person] = f.owner[by], sponsor
    _give_if_one(f, token, by, own or [person])


def _give_if_one(f, token, by, persons):
    """Linking can leave a player with two pens, and the manual does not say which one they get."""
    if len(persons) == 1:
        f.give(token, f.owner[by], by, persons[0])
