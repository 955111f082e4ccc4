"""Who is who, as the manual tells it. Nothing here looks at the server or its code."""

from dataclasses import dataclass, field


@dataclass
class Member:
    name: str
    person: str | None = None  # None if they have no device
    is_organiser: bool = False
    status: str = "present"  # or "removed", "left" or "deleted"


@dataclass
class Club:
    id: str
    members: dict[str, Member] = field(default_factory=dict)

    @property
    def present(self):
        return {id_: each for id_, each in self.members.items() if each.status == "present"}


@dataclass
class Table:
    id: str
    seats: dict[int, str]  # each person's, by number
    night: str | None = None
    guests: set[str] = field(default_factory=set)
    past_seats: set[tuple[str, int]] = field(default_factory=set)
    is_gone: bool = False


@dataclass
class Pad:
    id: str
    keeper: str
    pens: dict[str, str | None]  # each person's sponsor, at a club
    club: str | None = None
    named: tuple[str, ...] = ()
    is_of_a_night: bool = False
    is_gone: bool = False


@dataclass
class Link:
    kind: str  # "invitation", "personal", "code" or "recovery"
    club: str | None = None
    member: str | None = None
    earlier_nights: frozenset[str] = frozenset()
    removed_since: set[str] = field(default_factory=set)
    opened_by: set[str] = field(default_factory=set)


@dataclass
class Facts:
    """A cookie, a token, a link, a person, a member or a sponsor counts while it has an `owner`."""

    owner: dict[str, str] = field(default_factory=dict)
    cookies: set[str] = field(default_factory=set)
    given_to: dict[str, str | None] = field(default_factory=dict)  # each other secret's device
    tokens: dict[str, str] = field(default_factory=dict)  # each one's person
    links: dict[str, Link] = field(default_factory=dict)
    clubs: dict[str, Club] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    pads: dict[str, Pad] = field(default_factory=dict)
    duplicates: set[str] = field(default_factory=set)  # the duplicate nights that are running

    def player(self, cookie):
        return self.owner.get(cookie) if cookie in self.cookies else None

    def has_ended(self, cookie):
        return cookie in self.cookies and cookie not in self.owner

    def devices(self, player):
        return [each for each in self.cookies if player and self.player(each) == player]

    def person(self, token):
        return self.tokens.get(token) if token in self.owner else None

    def give(self, secret, player, by, person=None, link=None):
        """Notes a secret that `by` asked for. One that has ended stays so if it is given again."""
        if secret not in self.given_to:
            self.owner[secret] = player
            self.given_to[secret] = by if by in self.cookies else self.given_to.get(by)
            (self.tokens if person else self.links)[secret] = person or link

    def end(self, keys):
        for key in list(keys):
            self.owner.pop(key, None)

    def owned(self, player, keys):
        return [key for key in keys if player and self.owner.get(key) == player]

    def links_of(self, player, *kinds):
        return [key for key in self.owned(player, self.links) if self.links[key].kind in kinds]

    def seat(self, secret, table):
        """Gives the number of the seat that a token holds."""
        return next((n for n, each in table.seats.items() if each == self.person(secret)), None)

    def seats_of(self, player, table):
        return [n for n, each in table.seats.items() if self.owned(player, [each])]

    def tables_of(self, person):
        return [table for table in self.tables.values() if person in table.seats.values()]

    def seats_had(self, night, *players):
        return {
            (table.id, number)
            for table in self.tables.values()
            for person, number in (*table.past_seats, *((p, n) for n, p in table.seats.items()))
            if table.night == night and not table.is_gone and self.owner.get(person) in players
        }

    def member_for(self, player, club):
        return next(iter(self.owned(player, club.present)), None)

    def member(self, secret, club):
        """Gives the id of the member whose cookie or token this is."""
        own = self.member_for(self.owner.get(secret), club)
        is_own_token = own and self.person(secret) == club.members[own].person
        return own if secret in self.cookies or is_own_token else None

    def organises(self, player, club):
        own = self.member_for(player, club)
        return bool(own) and club.members[own].is_organiser

    def may_take_pen(self, player, pad):
        """At a club, a pad is for organisers, for its players and for whoever opened it."""
        club = self.clubs[pad.club]
        own = self.member_for(player, club)
        has_opened = not pad.is_of_a_night and self.owner.get(pad.keeper) == player
        return bool(own) and (club.members[own].is_organiser or own in pad.named or has_opened)

    def may_hold_pen(self, player, pad):
        """Anybody may borrow a pen, but for somebody who is no longer in the pad's club."""
        club = self.clubs.get(pad.club)
        return not club or bool(
            self.member_for(player, club) or not self.owned(player, club.members)
        )

    def writes(self, person, pad):
        if person not in pad.pens or not self.may_hold_pen(self.owner[person], pad):
            return False
        return not pad.club or self.may_take_pen(self.owner.get(pad.pens[person]), pad)

    def opens(self, secret, club):
        """Gives an invitation or a personal link that works at this club."""
        link = self.links.get(secret)
        if not link or link.club != club.id or not self.organises(self.owner.get(secret), club):
            return None
        is_good = link.member in club.present if link.member else not link.removed_since
        return link if is_good else None

    def linking(self, secret):
        """Gives a code or a recovery link that works."""
        link = self.links.get(secret)
        return link if link and not link.club and secret in self.owner else None
