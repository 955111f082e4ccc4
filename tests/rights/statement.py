"""Who may do what: one line in `MAY` for each route.

A rule is given the facts, a secret, and the table, pad or club that the path names. It answers
True if the route must let that secret in, False if it must refuse it, and None if it depends on
more than who is who. Whoever is let in is tried only where that changes nothing: on a GET, a
socket, or a line that is `harmless`.
"""

from collections.abc import Callable
from typing import NamedTuple

IGNORED = "ignored"  # a rule's answer where a route may answer anything, but must do nothing


class Line(NamedTuple):
    rule: Callable
    values: dict = {}  # noqa: RUF012 (for the path or the body, in place of made-up ones)
    is_harmless: bool = False
    shows: Callable | None = None  # is given the reply too, and says whether it is the right one
    secret_in: str | None = None  # the key of the body that takes the secret
    refusals: tuple[int, ...] = (401, 403)

    def given(self, **values):
        return self._replace(values=values)

    def harmless(self, **values):
        return self._replace(values=values, is_harmless=True)

    def showing(self, shows):
        return self._replace(shows=shows)


def _at_table(facts, secret, table):
    return facts.person(secret) in (*table.seats.values(), *table.guests)


def _watches(facts, secret, table):
    """A duplicate table is for its own players until the night is over."""
    is_open = table.night not in facts.duplicates
    if secret in facts.cookies:
        return is_open or bool(facts.seats_of(facts.player(secret), table))
    return facts.seat(secret, table) is not None or (is_open and _at_table(facts, secret, table))


def _organises(facts, secret, club):
    return bool(facts.member(secret, club)) and facts.organises(facts.owner[secret], club)


ANYBODY = Line(lambda facts, secret, place: None)  # no secret matters, so none is tried
READER = Line(lambda facts, secret, place: True)  # anybody, but what it shows depends on who asks
NOT_ENDED = Line(lambda facts, secret, place: False if facts.has_ended(secret) else None)
PLAYER = Line(lambda facts, secret, place: bool(facts.player(secret)))
OWN = Line(lambda facts, secret, place: None if facts.player(secret) else IGNORED)
CODE = Line(
    lambda facts, secret, place: bool(facts.linking(secret)), secret_in="code", refusals=(404, 422)
)

VISITOR = Line(lambda facts, secret, at: secret in facts.cookies or _at_table(facts, secret, at))
WATCHER = Line(_watches)
# A socket outlasts its cookie, so in duplicate it takes a token.
FOLLOWER = Line(
    lambda facts, secret, table: (
        _watches(facts, secret, table)
        and not (secret in facts.cookies and table.night in facts.duplicates)
    )
)
SCREEN = Line(lambda facts, secret, table: table.night not in facts.duplicates)
AT_TABLE = Line(_at_table)
GUEST = Line(lambda facts, secret, table: facts.person(secret) in table.guests)
SEATED = Line(lambda facts, secret, table: facts.seat(secret, table) is not None)
SOME_SEATED = Line(lambda *asked: SEATED.rule(*asked) and None)  # such as the host

PEN = Line(lambda facts, secret, pad: facts.writes(facts.person(secret), pad))

MEMBER = Line(lambda facts, secret, club: bool(facts.member(secret, club)))
ORGANISER = Line(_organises)
INVITED = Line(lambda facts, secret, club: bool(facts.opens(secret, club)), secret_in="invitation")


def own_hand(facts, secret, table, reply):
    seat = facts.seat(secret, table)
    return reply["seat"] == seat and (seat is not None or not reply["hand"])


def no_hand(facts, secret, table, reply):
    return reply["state"]["seat"] is None and not reply["state"]["hand"]


def own_seats(facts, secret, table, reply):
    return [each["seat"] for each in reply["seats"]] == facts.seats_of(facts.player(secret), table)


def own_guest(facts, secret, table, reply):
    return len(reply) == len(facts.owned(facts.player(secret), table.guests))


def own_pen(facts, secret, pad, reply):
    pens = facts.owned(facts.player(secret), pad.pens)
    return not reply["token"] or any(facts.writes(each, pad) for each in pens)


def own_games(facts, secret, place, reply):
    player, listed = facts.player(secret), {(g["id"], g.get("seat")) for g in reply["games"]}
    seats = {(t.id, n) for t in facts.tables.values() for n in facts.seats_of(player, t)}
    pads = {(pad.id, None) for pad in facts.pads.values() if facts.owned(player, pad.pens)}
    return seats <= listed <= seats | pads


def own_devices(facts, secret, place, reply):
    count = len(facts.devices(facts.player(secret)))
    return len(reply["devices"]) in ((0, 1) if count == 1 else (count,))


def own_ending(facts, secret, place, reply):
    return bool(reply["ended"]) == facts.has_ended(secret)


def own_clubs(facts, secret, place, reply):
    own = {id_ for id_, club in facts.clubs.items() if facts.member_for(facts.player(secret), club)}
    return {each["id"] for each in reply if each["is_own"]} == own


def own_member(facts, secret, club, reply):
    own = reply["own"] and (reply["own"]["member"], reply["own"]["is_organiser"])
    member = facts.member(secret, club)
    return own == (member and (member, club.members[member].is_organiser))


NOBODY, TAKEN = "nobody", "Taken"  # no member has that id, and each club has one of that name

MAY = {
    # The server, rules and lessons
    "health": ANYBODY,
    "describe_server": ANYBODY,
    "draw_qr_code": ANYBODY,
    "open_wifi": ANYBODY,  # it goes by the computer, and no secret counts
    "list_bots": ANYBODY,
    "list_rules": ANYBODY,
    "read_rules": ANYBODY,
    "check_rules": ANYBODY,
    "upload_rules": ANYBODY,
    "read_lesson": ANYBODY,
    "find_drill": ANYBODY,
    "set_up_analysis": ANYBODY,
    "read_typed_hand": ANYBODY,
    "read_position": ANYBODY,
    "analyse_position": ANYBODY,
    "play_from_position": NOT_ENDED,
    "read_about": ANYBODY,
    "enter": ANYBODY,
    "report": ANYBODY,
    # Players
    "read_player": READER.showing(own_ending),
    "change_settings": PLAYER.harmless(),
    "list_devices": READER.showing(own_devices),
    "make_code": PLAYER,
    "make_recovery": PLAYER,
    "check_code": CODE.harmless(),
    "link_device": (PLAYER, CODE),
    "cut_off_device": PLAYER.harmless(),
    "delete_player": PLAYER,
    "export_player": PLAYER,
    "list_games": READER.given(most=100).showing(own_games),
    "list_seat_requests": OWN,
    "forget_table": OWN,
    "restore_table": PLAYER,
    "forget_pad": OWN,
    "restore_pad": PLAYER,
    "add_finished_table": PLAYER.given(origin="localone"),
    "add_finished_pad": PLAYER.given(origin="localone"),
    "import_game": OWN,
    "list_drafts": OWN,
    "keep_draft": PLAYER,
    "list_mistakes": OWN,
    "read_mistake": OWN,
    "answer_mistake": OWN,
    "read_figures": OWN,
    "read_court": OWN,
    "read_progress": OWN,
    "read_push_key": OWN,
    "subscribe": PLAYER.given(p256dh="A" * 87, auth="A" * 22, site="http://localhost"),
    "unsubscribe": OWN,
    # Tables
    "open_table": NOT_ENDED,
    "find_table": ANYBODY,
    "read_table": WATCHER.showing(own_hand),
    "follow_table": FOLLOWER,
    "follow_seats": VISITOR,
    "read_company": WATCHER,
    "read_aids": WATCHER,
    "read_recap": SEATED,
    "read_known_game": SEATED,
    "read_record": VISITOR,
    "read_shuffles": VISITOR,
    "read_table_rules": VISITOR,
    "find_own_seats": READER.showing(own_seats),
    "find_own_guest": VISITOR.showing(own_guest),
    "take_seat": NOT_ENDED,
    "join_as_guest": NOT_ENDED,
    "ask_for_seat": GUEST.harmless(seat=None),
    "give_seat": SEATED.harmless(guest=999),
    "make_move": SEATED.harmless(seq=999),
    "give_hint": SOME_SEATED._replace(refusals=(401, 403, 409)),
    "finish_deal": SOME_SEATED,
    "arrange_seats": SOME_SEATED,
    "start": SOME_SEATED,
    "hand_on_host": SOME_SEATED,
    "send_away": SOME_SEATED,
    "set_options": SOME_SEATED,
    "leave": SEATED,
    "come_back": SEATED.harmless(),
    "let_a_bot_hold": SEATED.harmless(seat=99),
    "move_seat": SEATED,
    "set_portrait": SEATED.harmless(),
    "say": AT_TABLE,
    "ask_to_take_back": SEATED,
    "answer_take_back": SEATED,
    "ask_for_rematch": SEATED.harmless(),
    # Reviews and contests
    "upload_record": ANYBODY,
    "read_review": ANYBODY,
    "read_reviewed_deal": ANYBODY,
    "read_review_rules": ANYBODY,
    "practise": OWN,
    "make_challenge": SEATED.harmless(),
    "read_daily": ANYBODY,
    "read_contest": OWN,
    "enter_contest": OWN,
    "read_experts_result": OWN,
    # Pads
    "open_pad": NOT_ENDED.given(rules="dujardin", players=["A", "B", "C"]),
    "read_pad": ANYBODY,
    "follow_pad": ANYBODY,
    "read_pad_rules": ANYBODY,
    "export_pad": ANYBODY,
    "copy_pad": ANYBODY,
    "check_pad_copy": ANYBODY,
    "receive_pad": PLAYER,
    "read_statistics": OWN,
    "find_own_pen": READER.showing(own_pen),
    "write_row": PEN.harmless(rev=999),
    "undo_row": PEN.harmless(rev=999),
    "change_pad": PEN.harmless(is_ended=False),
    "count_pens": PEN,
    "take_pen": PEN,
    "take_pens_back": PEN,
    # Shared screens
    "find_code": ANYBODY,
    "show_night": ANYBODY,
    "follow_on_screen": SCREEN.showing(no_hand),
    "give_table_code": SOME_SEATED,
    "give_pad_code": PEN,
    "give_night_code": MEMBER,
    # Clubs
    "found_club": NOT_ENDED,
    "list_clubs": READER.showing(own_clubs),
    "read_club": READER.showing(own_member),
    "change_club": ORGANISER.harmless(),
    "delete_club": ORGANISER,
    "show_invitation": ORGANISER,
    "renew_invitation": ORGANISER,
    "check_invitation": INVITED.harmless(),
    "add_member": (ORGANISER.harmless(name=TAKEN), INVITED.harmless(name=TAKEN)),
    "change_member": ORGANISER.harmless(member_id=NOBODY),
    "remove_member": ORGANISER.harmless(member_id=NOBODY),
    "restore_member": ORGANISER.harmless(member_id=NOBODY),
    "make_personal_link": ORGANISER.harmless(member_id=NOBODY),
    "open_club_table": MEMBER,
    "open_club_pad": MEMBER,
    "take_club_pen": MEMBER.harmless(pad_id=NOBODY),
    "draw_night": ORGANISER.harmless(),
    "close_night": ORGANISER.harmless(night_id=NOBODY),
    "start_season": ORGANISER,
    "rename_season": ORGANISER.harmless(),
    "take_season_back": ORGANISER.harmless(number=1),
    "correct_game": ORGANISER.harmless(),
    "seat_player": ORGANISER.harmless(),
    "read_club_game": ANYBODY,
    "list_nights": ANYBODY,
    "read_night": READER,
    "read_night_deal": ANYBODY,
    "read_standings": ANYBODY,
    "export_standings": ANYBODY,
    "read_member": ANYBODY,
    "list_club_games": ANYBODY,
}
