"""Hints, reviews, and trying a position again."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query, Request

from barbu.coach.summary import summarise
from barbu.engine.deal import Deal, positions
from barbu.engine.record import parse_record, read_record, write_record
from barbu.rules.fields import Field
from barbu.rules.model import Rules
from barbu.rules.page import rules_page
from barbu.server import tokens
from barbu.server.coaching.reviewer import review_keys
from barbu.server.errors import BusyError, ForbiddenError, NotFoundError, RequestError
from barbu.server.limits import HEAVY
from barbu.server.replies import Reply, worked_out
from barbu.server.routes.common import Body, Caller, Language, TheCaller, TheVisit, Visit
from barbu.server.routes.seats import new_person
from barbu.server.storage import documents, schema
from barbu.server.storage.damage import decoding
from barbu.server.tables import log
from barbu.server.tables.company import Company, Occasion, Seat
from barbu.server.tables.state import deal_state

router = APIRouter(prefix="/api", tags=["coach"])

Data = dict[str, Any]
Number = Annotated[int, Query(ge=0)]

_PRACTICE_BOTS = "expert"


class Reviewed(NamedTuple):
    """A table's finished deals, or all of an uploaded record's."""

    rules: Rules
    names: tuple[str, ...]
    deals: tuple[Deal, ...]
    company: Company | None = None

    def seat(self, given: int | None, device: str | None) -> int:
        """By default the reader's own, or else the first person's."""
        if given is not None:
            return Field(given, "seat", RequestError).integer(0, len(self.names) - 1)
        seats = self.company.seats if self.company else ()
        own = tokens.fingerprint(device or "")
        order = sorted(
            range(len(seats)), key=lambda n: (seats[n].device_hash != own, bool(seats[n].bot))
        )
        return next(iter(order), 0)

    def deal(self, number: int) -> Deal:
        if not 0 <= number < len(self.deals):
            raise NotFoundError("review.no_such_deal")
        return self.deals[number]


class Practice(Body):
    deal: int
    index: int


@router.get("/tables/{table_id}/hint")
async def give_hint(visit: TheVisit) -> Reply:
    table, bots = visit.table, visit.caller.context.lobby.bots
    step, seat = table.latest, table.company.seat_of(visit.player)
    if not table.company.has_hints:
        raise ForbiddenError("hint.off")
    if seat != step.game.turn:
        raise ForbiddenError("table.not_your_turn")
    if "hint" not in step.memo:
        bots.require_kernel()
        if bots.kernel_status != "ready":
            raise BusyError("hint.warming")
        visit.caller.spend(3 * HEAVY)
        bots.require_room()

        def think() -> Data:
            from barbu.coach.analysis import hint

            return hint(step.game.view(seat), step.game.players).to_data()

        step.memo["hint"] = await bots.think(think)
    return Reply({"seq": step.seq} | step.memo["hint"])


@router.post("/reviews", status_code=201)
async def upload_record(request: Request, caller: TheCaller) -> Data:
    """The body is a record's file, however it was saved. A table's own id needs no upload."""
    content = await request.body()
    caller.spend(HEAVY + len(content) // 2000)

    def read() -> tuple[Data, list[Data]]:
        record, notes = parse_record(content)
        setup, names, deals = read_record(record)
        return write_record(setup.rules, names, deals), [note.to_data() for note in notes]

    record, notes = await asyncio.to_thread(read)
    caller.context.meters.new_games.spend(caller.address)
    record_id = tokens.new_id()
    await caller.context.database.write(documents.keep, schema.records, record_id, record)
    return {"id": record_id, "notes": notes}


@router.get("/reviews/{review_id}")
async def read_review(
    review_id: str, caller: TheCaller, seat: int | None = None, first: Number = 0, wait: bool = True
) -> Reply:
    """Works out one more deal, from `first` on, and gives all so far. Ask until `is_done`."""
    game, reviewer = await _find(review_id, caller), caller.context.reviewer
    seat = game.seat(seat, caller.device)
    keys = await asyncio.to_thread(review_keys, game.deals, seat, game.names)
    reviews = await reviewer.stored(keys)
    missing = sorted((n for n, done in enumerate(reviews) if not done), key=lambda n: n < first)
    for n in missing[:1] if wait else ():
        reviews[n] = await reviewer.review(keys[n], game.deals[n], seat, game.names)
    seats = game.company.seats if game.company else [Seat(name) for name in game.names]
    return await worked_out(
        lambda: {
            "id": review_id,
            "seat": seat,
            "players": [{"name": each.name, "bot": each.bot} for each in seats],
            "winner": game.rules.winner,
            "is_table": game.company is not None,
            "is_done": all(reviews),
            "deals": [_overview(*pair, seat) for pair in zip(game.deals, reviews, strict=True)],
            "summary": summarise(game.deals, reviews, seat),
        }
    )


@router.get("/reviews/{review_id}/deals/{number}")
async def read_deal(review_id: str, number: int, caller: TheCaller, seat: Number = 0) -> Reply:
    """Every position, with all hands open. `decisions` is null until the deal has been reviewed."""
    game = await _find(review_id, caller)
    deal, seat = game.deal(number), game.seat(seat, None)

    def describe() -> tuple[list[str], list[Data]]:
        states = [deal_state(each.view(None)) for each in positions(deal)]
        return review_keys(game.deals[: number + 1], seat, game.names)[-1:], states

    keys, states = await asyncio.to_thread(describe)
    (review,) = await caller.context.reviewer.stored(keys)
    moves = [{"seat": mover, "move": move} for mover, move in deal.history]
    decisions = review and review["decisions"]
    return await worked_out(
        lambda: {"hands": deal.dealt, "moves": moves, "positions": states, "decisions": decisions}
    )


@router.get("/reviews/{review_id}/rules", include_in_schema=False)
async def read_rules_page(review_id: str, caller: TheCaller, lang: Language = "en") -> Reply:
    game = await _find(review_id, caller)
    return await worked_out(lambda: rules_page(game.rules, lang, len(game.names)))


@router.post("/reviews/{review_id}/practice", status_code=201, include_in_schema=False)
async def practise(review_id: str, body: Practice, caller: TheCaller) -> dict[str, str]:
    """A table of one's own at that position, in the seat that was to move."""
    game = await _find(review_id, caller)
    deal = game.deal(body.deal)
    index = Field(body.index, "index", RequestError).integer(0, len(deal.history) - 1)
    seat = deal.history[index][0]
    person, token = new_person(game.names[seat], caller.device)
    seats = [
        person if n == seat else Seat(name, _PRACTICE_BOTS) for n, name in enumerate(game.names)
    ]
    before = (game.company and game.company.occasion) or Occasion("practice")
    occasion = before._replace(
        kind="practice",
        origin={
            "review": review_id,
            "deal": body.deal,
            "index": index,
            "score": deal.scores[seat] if deal.is_over else None,
        },
    )
    caller.context.meters.new_games.spend(caller.address)
    events = await asyncio.to_thread(log.events_up_to, game.deals[: body.deal + 1], index)
    company = Company(tuple(seats), host=seat).on(occasion)
    return {"id": (await caller.context.lobby.open(game.rules, company, events)).id, "token": token}


async def _find(review_id: str, caller: Caller) -> Reviewed:
    caller.spend_heavily()
    is_possible, database = tokens.could_be_id(review_id), caller.context.database
    ids = [review_id] if is_possible else []
    if found := await database.read(documents.find_all, schema.records, ids):
        with decoding("record", review_id):
            setup, names, deals = await asyncio.to_thread(read_record, found[review_id])
        return Reviewed(setup.rules, names, tuple(deal for deal in deals if deal.history))
    try:
        visit = await Visit.to(review_id, caller, None, fresh=True)
    except NotFoundError:
        raise NotFoundError("review.unknown") from None
    game = visit.table.latest.game
    return Reviewed(game.rules, game.players, await visit.open_deals(), visit.table.company)


def _overview(deal: Deal, review: Data | None, seat: int) -> Data:
    decisions = review["decisions"] if review else []
    return {
        "contract": deal.contract,
        "score": deal.scores[seat] if deal.is_over else None,
        "lost": round(sum(each["cost"] for each in decisions), 2) if review else None,
        "mistakes": sum(each["is_mistake"] for each in decisions),
    }
