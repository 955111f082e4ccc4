"""Which use case answers at which address. Those tagged "app" are its own, and may change."""

from functools import partial

from fastapi import APIRouter

from barbu.app import coach, contests, devices, pad_copies, pads, rules, seats, tables
from barbu.protocol.tables import GameRecord
from barbu.server.http.endpoints import add_route
from barbu.server.http.refusals import DOCUMENTED

router = APIRouter(prefix="/api", responses=DOCUMENTED)

add = partial(add_route, router, "tables")
add("POST /tables/{table_id}/moves", tables.make_move)
add("POST /tables", tables.open_table, 201)
add("GET /codes/{code}", tables.find_table)
add("GET /tables/{table_id}", tables.read_table)
add("GET /tables/{table_id}/record", tables.read_record, file=GameRecord)
add("GET /tables/{table_id}/shuffles", tables.read_shuffles)
add("GET /tables/{table_id}/rules", tables.read_table_rules)
add("POST /tables/{table_id}/finish-deal", tables.finish_deal)
add("POST /tables/{table_id}/rematch", tables.ask_for_rematch)
add("POST /tables/{table_id}/seats", seats.take_seat, 201)
add("PUT /tables/{table_id}/seats", seats.arrange_seats)
add("POST /tables/{table_id}/start", seats.start)
add("POST /tables/{table_id}/seats/mine/move", seats.move_seat)
add("DELETE /tables/{table_id}/seats/mine", seats.leave)
add("POST /tables/{table_id}/seats/mine/return", seats.come_back)
add("PUT /tables/{table_id}/seats/{seat}/stand-in", seats.let_a_bot_hold)
add("GET /tables/{table_id}/company", seats.read_company)
add("PATCH /tables/{table_id}/company", seats.set_options)
add("POST /tables/{table_id}/chat", seats.say)
add("POST /tables/{table_id}/take-back", seats.ask_to_take_back)
add("POST /tables/{table_id}/take-back/answer", seats.answer_take_back)

add = partial(add_route, router, "rules")
add("GET /rules", rules.list_rules)
add("POST /rules/check", rules.check_rules)
add("POST /rules/upload", rules.upload_rules)
add("GET /rules/{preset_id}", rules.read_rules)
add("GET /bots", rules.list_bots)

add = partial(add_route, router, "coach")
add("GET /tables/{table_id}/hint", coach.give_hint)
add("POST /reviews", coach.upload_record, 201)
add("GET /reviews/{review_id}", coach.read_review)
add("GET /reviews/{review_id}/deals/{number}", coach.read_reviewed_deal)

add = partial(add_route, router, "pads")
add("POST /pads", pads.open_pad, 201)
add("GET /pads/{pad_id}", pads.read_pad)
add("PATCH /pads/{pad_id}", pads.change_pad)
add("PUT /pads/{pad_id}/deals/{n}", pads.write_row)
add("DELETE /pads/{pad_id}/deals/{n}", pads.undo_row)
add("GET /pads/{pad_id}/rules", pads.read_pad_rules)
add("GET /pads/{pad_id}/csv", pads.export_pad, file="text/csv")
add("GET /pads/{pad_id}/copy", pad_copies.copy_pad)
add("POST /pad-copies/check", pad_copies.check_pad_copy)
add("POST /pad-copies", pad_copies.receive_pad, 201)

add = partial(add_route, router, "app")
add("GET /pads/{pad_id}/pens", pads.count_pens)
add("POST /pads/{pad_id}/pens", pads.take_pen)
add("DELETE /pads/{pad_id}/pens", pads.take_pens_back)
add("GET /pads/{pad_id}/statistics", pads.read_statistics)
add("GET /reviews/{review_id}/rules", coach.read_review_rules)
add("POST /reviews/{review_id}/practice", coach.practise, 201)
add("GET /daily/{preset_id}", contests.read_daily)
add("POST /tables/{table_id}/challenge", contests.make_challenge)
add("GET /contests/{contest_id}", contests.read_contest)
add("POST /contests/{contest_id}/entries", contests.enter_contest)
add("GET /contests/{contest_id}/expert", contests.read_experts_result)
add("DELETE /device/tables/{table_id}", devices.forget_table)
add("GET /device/tables/{table_id}/seats", seats.list_own_seats)
add("GET /device/pads", devices.list_pads)
add("DELETE /device/pads/{pad_id}", devices.forget_pad)
add("GET /device/house-rules", devices.list_drafts)
add("PUT /device/house-rules/{key}", devices.keep_draft)
