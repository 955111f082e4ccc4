"""Which use case answers at which address. Those tagged "app" are its own, and may change."""

from functools import partial

from fastapi import APIRouter

from barbu.features.clubs.use_cases import clubs, games, members, night_pages, nights, standings
from barbu.features.contests import use_cases as contests
from barbu.features.drills import use_cases as drills
from barbu.features.lessons import use_cases as lessons
from barbu.features.notices import use_cases as push
from barbu.features.pads.use_cases import copies as pad_copies
from barbu.features.pads.use_cases import pads
from barbu.features.players import imports
from barbu.features.players.use_cases import drafts as devices
from barbu.features.players.use_cases import games as history
from barbu.features.players.use_cases import players
from barbu.features.progress import use_cases as progress
from barbu.features.reviews import use_cases as coach
from barbu.features.rules import use_cases as rules
from barbu.features.tables.protocol import GameRecord
from barbu.features.tables.use_cases import aids, guests, recap, seats, tables
from barbu.server.http.endpoints import add_route
from barbu.server.http.refusals import DOCUMENTED

router = APIRouter(prefix="/api", responses=DOCUMENTED)

add = partial(add_route, router, "tables")
add("POST /tables/{table_id}/moves", tables.make_move, reads_cookie=False)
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
add("PUT /tables/{table_id}/seats/mine/portrait", seats.set_portrait)
add("PUT /tables/{table_id}/host", seats.hand_on_host)
add("POST /tables/{table_id}/guests", guests.join_as_guest, 201)
add("PUT /tables/{table_id}/guests/mine/request", guests.ask_for_seat)
add("PUT /tables/{table_id}/guests/{guest}/seat", guests.give_seat)
add("GET /tables/{table_id}/company", seats.read_company)
add("PATCH /tables/{table_id}/company", seats.set_options)
add("POST /tables/{table_id}/chat", seats.say)
add("GET /tables/{table_id}/recap", recap.read_recap)
add("POST /tables/{table_id}/take-back", seats.ask_to_take_back)
add("POST /tables/{table_id}/take-back/answer", seats.answer_take_back)

add = partial(add_route, router, "rules", reads_cookie=False)
add("GET /rules", rules.list_rules)
add("POST /rules/check", rules.check_rules)
add("POST /rules/upload", rules.upload_rules)
add("GET /rules/{preset_id}", rules.read_rules)
add("POST /lessons", lessons.read_lesson)
add("GET /bots", rules.list_bots)

add = partial(add_route, router, "coach")
add("GET /tables/{table_id}/hint", coach.give_hint)
add("POST /drills/{principle}", drills.find_drill)
add("GET /mistakes", drills.list_mistakes)
add("GET /mistakes/{key}", drills.read_mistake)
add("POST /mistakes/{key}/answer", drills.answer_mistake)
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

add = partial(add_route, router, "clubs")
add("POST /clubs", clubs.found_club, 201)
add("GET /clubs", clubs.list_clubs)
add("GET /clubs/{club_id}", clubs.read_club)
add("PATCH /clubs/{club_id}", clubs.change_club)
add("PUT /clubs/{club_id}/invitation", clubs.show_invitation)
add("POST /clubs/{club_id}/invitation", clubs.renew_invitation)
add("POST /clubs/{club_id}/members", members.add_member, 201)
add("GET /clubs/{club_id}/members/{member_id}", standings.read_member)
add("PATCH /clubs/{club_id}/members/{member_id}", members.change_member)
add("DELETE /clubs/{club_id}/members/{member_id}", members.remove_member)
add("POST /clubs/{club_id}/members/{member_id}/return", members.restore_member)
add("POST /clubs/{club_id}/members/{member_id}/link", members.make_personal_link, 201)
add("POST /clubs/{club_id}/tables", games.open_club_table, 201)
add("POST /clubs/{club_id}/pads", games.open_club_pad, 201)
add("POST /clubs/{club_id}/pads/{pad_id}/pens", games.take_club_pen)
add("GET /clubs/{club_id}/standings", standings.read_standings)
add("GET /clubs/{club_id}/csv", standings.export_standings, file="text/csv")
add("POST /clubs/{club_id}/seasons", standings.start_season)
add("GET /clubs/{club_id}/games", standings.list_club_games)
add("PATCH /clubs/{club_id}/games/{game_id}", standings.strike_game)
add("POST /clubs/{club_id}/nights", nights.draw_night, 201)
add("GET /clubs/{club_id}/nights/{night_id}", night_pages.read_night)
add("POST /clubs/{club_id}/nights/{night_id}/close", nights.close_night)
add("GET /clubs/{club_id}/nights/{night_id}/deals/{number}", night_pages.read_night_deal)

add = partial(add_route, router, "app")
add("GET /pads/{pad_id}/pens", pads.count_pens)
add("POST /pads/{pad_id}/pens", pads.take_pen)
add("DELETE /pads/{pad_id}/pens", pads.take_pens_back)
add("GET /pads/{pad_id}/statistics", pads.read_statistics)
add("GET /reviews/{review_id}/rules", coach.read_review_rules)
add("POST /reviews/{review_id}/practice", coach.practise, 201)
add("GET /daily/{preset_id}", contests.read_daily)
add("GET /tables/{table_id}/aids", aids.read_aids)
add("POST /tables/{table_id}/challenge", contests.make_challenge)
add("GET /contests/{contest_id}", contests.read_contest)
add("POST /contests/{contest_id}/entries", contests.enter_contest)
add("GET /contests/{contest_id}/expert", contests.read_experts_result)
add("DELETE /device/tables/{table_id}", devices.forget_table)
add("GET /device/tables/{table_id}/guest", guests.find_own_guest)
add("DELETE /device/pads/{pad_id}", devices.forget_pad)
add("GET /device/house-rules", devices.list_drafts)
add("PUT /device/house-rules/{key}", devices.keep_draft)
add("GET /player/tables/{table_id}", devices.find_own_seats)
add("GET /player/pads/{pad_id}", devices.find_own_pen)
add("PUT /player/tables/{table_id}", devices.restore_table)
add("PUT /player/pads/{pad_id}", devices.restore_pad)
add("GET /player/progress", progress.read_progress)
add("GET /player/games", history.list_games)
add("PUT /player/finished-tables/{origin}", history.add_finished_table)
add("PUT /player/finished-pads/{origin}", history.add_finished_pad)
add("POST /player/imports", imports.import_game)
add("PATCH /player", players.change_settings)
add("DELETE /player", players.delete_player)
add("POST /player/code", players.make_code, 201)
add("POST /player/recovery", players.make_recovery, 201)
add("POST /player/code/check", players.check_code)
add("GET /player/devices", players.list_devices)
add("POST /player/devices", players.link_device)
add("DELETE /player/devices/{device_id}", players.cut_off_device)
add("GET /push/key", push.read_push_key)
add("PUT /push/subscription", push.subscribe)
add("DELETE /push/subscription", push.unsubscribe)
