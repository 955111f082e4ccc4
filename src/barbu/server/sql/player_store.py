"""The `PlayerStore` port."""

from __future__ import annotations

from barbu.features.players.sql import belongings, players
from barbu.features.players.sql import games as history
from barbu.features.tables.sql.store import Queries, reads, writes


class SqlPlayerStore(Queries):
    find_credential = reads(players.find_credential)
    credentials_of = reads(players.credentials_of)
    add_credential = writes(players.add_credential)
    find_unlisted = reads(belongings.find_unlisted)
    link = writes(players.link)
    cut_off = writes(players.cut_off)
    erase_some_tables = writes(players.erase_some_tables)
    erase = writes(players.erase)
    settings_of = reads(players.settings_of)
    change_settings = writes(players.change_settings)
    mark_seen = writes(players.mark_seen)
    games_of = reads(history.games_of)
    relist_table = writes(history.relist_table)
    relist_pad = writes(history.relist_pad)

    bytes_of = reads(history.bytes_of)
    copied_table = reads(history.copied_table)
    keep_table_copy = writes(history.keep_table_copy)
    keep_pad_copy = writes(history.keep_pad_copy)
