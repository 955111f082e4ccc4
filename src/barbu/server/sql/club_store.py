"""The `ClubStore` port."""

from __future__ import annotations

from barbu.features.clubs.sql import clubs, memberships, nights, seasons
from barbu.features.clubs.sql import games as club_games
from barbu.features.tables.sql.store import Queries, reads, writes


class SqlClubStore(Queries):
    create_club = writes(clubs.create)
    load_club = reads(clubs.load)
    change_club = writes(clubs.change)
    clubs_for = reads(clubs.for_player)
    memberships_of = reads(memberships.of_player)

    create_club_pad = writes(nights.create_pad)
    find_game = reads(club_games.find)
    games_in_play = reads(club_games.in_play)
    uncounted_games = reads(club_games.uncounted)
    count_games = writes(club_games.count)
    strike_game = writes(club_games.strike)
    finished_games = reads(club_games.finished)

    add_season = writes(seasons.add)
    seasons_of = reads(seasons.of_club)
    load_season = reads(seasons.load)
    load_tally = reads(seasons.load_tally)
    keep_tally = writes(seasons.keep_tally)

    create_night = writes(nights.create)
    night_progress = reads(nights.progress)
    latest_nights = reads(nights.latest)
    close_night = writes(nights.close)
    earlier_draws = reads(nights.earlier_draws)
