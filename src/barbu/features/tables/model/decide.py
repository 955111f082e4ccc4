"""What a command comes to."""

from __future__ import annotations

from dataclasses import replace

from barbu.errors import IllegalMove
from barbu.features.tables.model import commands, guests, seating, take_backs, timers
from barbu.features.tables.model.commands import NOBODY, TIMELESS, Presence, Times
from barbu.features.tables.model.dealing import cut_and_deal, salt_for
from barbu.features.tables.model.events import (
    Agent,
    Event,
    GameEnded,
    Logged,
    Moved,
    Opened,
    RoomChanged,
    TookBack,
)
from barbu.features.tables.model.room import Person, Room, read_chat
from barbu.features.tables.model.state import Table
from barbu.refusals import ConflictError, ForbiddenError

_NEED_OWN_DEVICES = (
    commands.Say | commands.SetOptions | commands.Leave | commands.HoldSeat | commands.MoveSeat
)


def first_event(table: Table) -> Logged:
    return cut_and_deal(table.setup, table.key) if table.room.is_ready else Opened()


def decide(
    table: Table, command: commands.Command, presence: Presence = NOBODY, times: Times = TIMELESS
) -> list[Event]:
    """No events if it changes nothing, and never two for the log. A refusal is raised."""
    match command:
        case commands.Move(person, seq, move):
            moved = _move(table, table.room.seat_of(person), seq, move, None)
            return _with_room(table, seating.come_back(table.room, person), moved)
        case commands.AutoMove(seat, seq, move, by):
            is_back = by == "stand_in" and table.room.seats[seat].is_playing
            is_early = by == "timer" and table.room.is_slow and not timers.is_overdue(table, times)
            if is_back or is_early or (by == "finisher" and not table.is_finishing):
                raise ConflictError("table.stale", given=seq, seq=table.seq)
            return _with_room(table, table.room, _move(table, seat, seq, move, by))
    if isinstance(command, _NEED_OWN_DEVICES) and not table.room.permissions.own_devices:
        raise ConflictError("passing.one_device")
    if isinstance(command, commands.SeatCommand):
        room = seating.reseat(table, command, presence)
    elif isinstance(command, commands.GuestCommand):
        room = guests.change(table, command, presence)
    else:
        room = _changed_room(table, command, presence, times)
    room = timers.restarted(table, room, times, isinstance(command, commands.ComeBack))
    return [] if room == table.room else _with_consequences(replace(table, room=room))


def _move(table: Table, seat: int, seq: int, move: str, by: Agent | None) -> list[Event]:
    if seq != table.seq:
        raise ConflictError("table.stale", given=seq, seq=table.seq)
    position = table.require_started()
    if position.game.is_over:
        raise IllegalMove("move.game_over")
    if seat != position.game.turn:
        raise ForbiddenError("table.not_your_turn")
    if asked := table.take_back:
        raise ConflictError("take_back.play_holds", name=table.room.seats[asked.seat].name)
    game = position.game.play(move)
    deals_done = len(game.finished_deals)
    if deals_done == len(position.game.finished_deals):
        return [Moved(game.deal.history[-1][1], seat, by)]
    moved = Moved(game.finished_deals[-1].history[-1][1], seat, by)
    if game.is_over:
        names = tuple(each.name for each in table.room.seats)  # a latecomer's is not the game's
        return [moved, GameEnded(names, game.totals, game.winners)]
    script = position.start.script
    hands = script["hands"][deals_done] if script else game.deal.dealt
    return [replace(moved, hands=hands, salt=salt_for(table.key, deals_done))]


def _with_room(table: Table, room: Room, moved: list[Event]) -> list[Event]:
    """Latecomers sit down with the move that deals the next cards."""
    if room.guests and isinstance(moved[0], Moved) and moved[0].hands:
        room = guests.seat_latecomers(room, len(table.require_started().game.finished_deals) + 1)
    return moved if room is table.room else [RoomChanged(room), *moved]


def _changed_room(
    table: Table, command: commands.RoomCommand, presence: Presence, times: Times
) -> Room:
    room = table.room
    match command:
        case commands.CheckHost():
            return seating.check_host(table, presence)
        case commands.SetOptions(person, options):
            room.require_host(person)
            return _with_options(room, room.seat_of(person), options)
        case commands.Say(person, text):
            if guest := room.find_guest(person):
                return guests.say(room, guest, read_chat(text))
            return room.with_line("said", room.seat_of(person), read_chat(text))
        case commands.AskTakeBack():
            return take_backs.ask(table, command, presence, times.now)
        case commands.EndHold():
            return take_backs.end_hold(table, times.now)
        case commands.AnswerTakeBack(person, seq, agrees):
            return take_backs.answer(table, room.seat_of(person), seq, agrees)
        case commands.FinishDeal(person, deal):
            return _finish_deal(table, person, deal)
        case commands.Rematch(person, table_id):
            name = room.seats[room.seat_of(person)].name
            require_over(table)
            asked = replace(room, rematch=table_id, rematch_by=name if room.is_shared else None)
            return room if room.rematch else asked
        case commands.TakeHint(person):
            return replace(room, hinted=tuple(sorted({*room.hinted, room.seat_of(person)})))
        case commands.SetChallenge(person, contest_id):
            room.seat_of(person)
            require_over(table)
            if not room.is_solo:
                raise ConflictError("contest.bots_only")
            return replace(room, challenge=contest_id)


def _with_options(room: Room, host: int, options: commands.Options) -> Room:
    changed = replace(room, **options)
    if changed.allows_hints and room.club:
        raise ConflictError("club.no_hints")
    if (seconds := changed.turn_seconds) != room.turn_seconds:
        changed = changed.with_line(
            "timer_on" if seconds else "timer_off", host, str(seconds or "")
        )
    if changed.allows_hints != room.allows_hints:
        changed = changed.with_line("hints_on" if changed.allows_hints else "hints_off", host)
    return changed


def _finish_deal(table: Table, person: Person, deal: int) -> Room:
    room = table.room
    room.seat_of(person)
    game = table.require_started().game
    if not room.is_solo:
        raise ConflictError("finish.bots_only")
    if not room.permissions.finishing:
        raise ForbiddenError("finish.contest")
    if deal < len(game.finished_deals):
        return room
    if deal > len(game.finished_deals) or game.is_over:
        raise ConflictError("finish.not_dealt")
    return replace(room, finishing=deal)


def require_over(table: Table) -> None:
    if not table.require_started().game.is_over:
        raise ConflictError("table.not_over")


def _with_consequences(table: Table) -> list[Event]:
    """A room that is full starts the game, and the last answer takes the move back."""
    room, asked = table.room, table.take_back
    if table.position is None and room.is_ready:
        return [
            RoomChanged(replace(room, is_host_away=False)),
            cut_and_deal(table.setup, table.key),
        ]
    if asked and not take_backs.awaited(room, asked):
        return [RoomChanged(take_backs.granted(room, asked)), TookBack(asked.seat, asked.seq)]
    return [RoomChanged(room)]
