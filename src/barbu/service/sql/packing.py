"""Packs JSON that is written once and seldom read, for a binary column."""

from __future__ import annotations

import json
import zlib
from typing import Any

_CODES = """
    reason.would_take reason.among reason.first reason.sure_or_worse reason.sheds reason.compared
    reason.against_usual reason.all_sure reason.finishes reason.later_it reason.later_some
    reason.still_out reason.takes_it reason.take_it_now reason.takes_some reason.all_alike
    idea.no_cause idea.keep_exit idea.play_low idea.cheap_trick idea.win_high idea.hold_gate
    idea.open_way idea.over_high idea.penalty_out idea.free_trick idea.settled idea.cheap_lead
    idea.shed_penalty idea.shed_high idea.spare_penalty idea.lead_low idea.last_of_suit idea.duck
    idea.equals named.contract taken.trick taken.rank taken.suit thing.card"""
_KEYS = "usual comparison finish target thing later held things suit count key is_sure"
_PRINCIPLES = "spend_contract hold_gate keep_exit open_way win_high empty_suit cheap_trick"
_DRILL = (
    '{"rules":{"version":1,"id":"hungarian","name":{"en":"Hungarian Barb\\u00fc","fr":"Le Barbu",'
    '"hu":"Magyar barb\\u00fc"},"summary":{"en":" cards each, contracts","fr":" cartes chacun, '
    'contrats","hu":""},"deck":52,"players":[4],"default_players":4,"remove":{},"direction":'
    '"clockwise","winner":"lowest","order":"choice","declarer":"each_deal","rounds":1,"play":'
    '["domino","no_king_of_hearts","no_hearts","no_queens","no_tricks","salad"],"doubling":{"who":'
    '"off","back":true,"owed":0},"contracts":{"domino":{"name":"","advice":{"en":"Pick it when you'
    ' have ","fr":"\\u00c0 choisir avec de ","hu":" lapokkal \\u00e9rdemes v\\u00e1lasztani."},'
    '"places":[-40,-20],"start":"J"},"no_king_of_hearts":{"name":{"en":"No king of hearts","fr":'
    '"Sans roi de c\\u0153ur","hu":"K\\u0151r kir\\u00e1ly n\\u00e9lk\\u00fcli"},"points":{"KH":50'
    '}},"no_queens":{"name":{"en":"No queens","fr":"Sans dames","hu":"D\\u00e1ma"}},"no_tricks":'
    '{"name":{"en":"No tricks","fr":"Sans plis","hu":"\\u00dct\\u00e9s"}},"salad":{"name":{"en":'
    '"Salad","fr":"La salade","hu":"Sal\\u00e1ta"},"combines":["no_tricks"]}}},"declarer":0,'
    '"contract":null,"unused":[["salad"]],"owed":[[0,0,0,0],[0,0,0,0]],"deals_left":1,"hand":["AS"'
    '],"moves":["AH"],"advice":{"best":"AS"},"answers":["'
)
# What reviews and drills have in common, which each then need not hold. No pack can be read with
# other words than it was made with, so nothing here may ever change.
_WORDS = "".join(
    [
        _DRILL,
        *(f'{{"code":"{code}","params":{{"' for code in _CODES.split()),
        *(f',"{key}":' for key in _KEYS.split()),
        *(f'"],"principle":"{principle}"}},{{"index":' for principle in _PRINCIPLES.split()),
        '"is_mistake":true,"lapse":"shed_danger","cost":0.0,"is_sure":true},{"move":"',
        '{"code":"reason.likely_to_win","params":{"chance":0,"against":0,"best":',
        '{"code":"named.card","params":{"value":"AS"}},"other":{"code":"named.card","params":',
        '{"value":"AH"}}}},"idea":{"code":"idea.duck_high","params":{"card":"KH","top":"AH"}},',
        '"cards":["KH","AH"],"principle":"duck_high"}],"par":0}',
        '{"decisions":[{"index":0,"seat":0,"move":"QD","cost":0.0,"is_mistake":false,"slip":0,',
        '"slip_error":0,"unit":1,"lapse":null,"rests_on_habits":false,"best":"JC","close":["TC"],',
        '"options":[{"move":"JC","points":-1,"cost":0.0},{"move":"TC","points":-2,"cost":0.0}],',
        '"reason":{"code":"reason.too_close","params":{}},"idea":{"code":"idea.by_habit",',
        '"params":{"habit":{"code":"idea.duck","params":{"card":"9C"}}}},"cards":["9C"],',
        '"principle":null},{"index":',
    ]
).encode()


def pack(data: object) -> bytes:
    packer = zlib.compressobj(zdict=_WORDS)
    return packer.compress(json.dumps(data, separators=(",", ":")).encode()) + packer.flush()


def unpack(packed: bytes | None, plain: object = None) -> Any:
    """Gives None if the pack is damaged. A row from before revision 0023 has only `plain` JSON."""
    if packed is None:
        return plain
    unpacker = zlib.decompressobj(zdict=_WORDS)
    try:
        text = unpacker.decompress(packed)
        return json.loads(text) if unpacker.eof else None
    except (zlib.error, TypeError, ValueError):  # SQLite lets a column hold any kind of value
        return None
