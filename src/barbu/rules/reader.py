"""Turns the content of a rule file into checked `Rules`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from barbu.errors import RulesError, quoted
from barbu.locales import Message, message
from barbu.rules import limits
from barbu.rules.cards import DECK_SIZES, Card, full_deck, read_card, sort_cards
from barbu.rules.checks import check_playable
from barbu.rules.contract_reader import read_contract, read_contract_id, read_text
from barbu.rules.fields import Field
from barbu.rules.model import (
    RULES_VERSION,
    Contract,
    DeclarerChange,
    Direction,
    Doubling,
    DoublingScope,
    LayoutContract,
    Order,
    Rules,
    TrickContract,
    Winner,
)
from barbu.rules.salads import weigh_parts

HOUSE_ID = "house"
_DEFAULTS: dict[str, Any] = {
    "version": RULES_VERSION,
    "id": HOUSE_ID,
    "name": "",
    "summary": "",
    "deck": 52,
    "players": 4,
    "default_players": None,
    "remove": {},
    "direction": "clockwise",
    "winner": "highest",
    "order": "fixed",
    "declarer": "each_deal",
    "rounds": 1,
    "play": [],
    "doubling": {},
    "contracts": {},
}
_NOT_INHERITED = ("id", "name", "summary")
_RULES_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_USUAL_PLAYER_COUNT = 4


class Reading(NamedTuple):
    """Rules, with what their author should know about how they were understood."""

    rules: Rules
    notes: tuple[Message, ...] = ()


def check_shape(data: object) -> dict[str, Any]:
    """One file's own keys, sound enough to be laid over those of its parent."""
    root = Field(data, "", RulesError)
    if "version" in root.mapping():
        version = root.child("version", root.value["version"]).integer(1, 10**9)
        if version > RULES_VERSION:
            raise RulesError("rules.newer", version=version, known=RULES_VERSION)
    fields = root.table(["extends", *_DEFAULTS])
    if "extends" in fields:
        fields["extends"].string()
    if "doubling" in fields:
        fields["doubling"].mapping()
    if "contracts" in fields:
        for contract in _contract_tables(fields["contracts"]).values():
            contract.mapping()
    return {key: field.value for key, field in fields.items()}


def inherit(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    merged = {key: value for key, value in parent.items() if key not in _NOT_INHERITED}
    if "players" in child:
        merged.pop("default_players", None)
    if "players" in child or "deck" in child:
        merged.pop("remove", None)
    merged |= child
    merged["doubling"] = {**parent.get("doubling", {}), **child.get("doubling", {})}
    merged["contracts"] = dict(parent.get("contracts", {}))
    for name, contract in child.get("contracts", {}).items():
        merged["contracts"][name] = {**merged["contracts"].get(name, {}), **contract}
    return merged


def read_rules(data: dict[str, Any], *, players_inherited: bool = False) -> Reading:
    """Read complete rule data. An inherited player count that no longer works is dropped."""
    given = {key: value for key, value in data.items() if key != "extends"}
    rules = _build(Field(_DEFAULTS | given, "", RulesError).table())
    check_playable(rules, rules.default_players)
    notes = []
    for count in [count for count in rules.players if count != rules.default_players]:
        try:
            check_playable(rules, count)
        except RulesError as error:
            if not players_inherited:
                raise
            key = error.where[0].params["key"]
            notes.append(message("note.players_dropped", players=count, key=key))
            players = tuple(other for other in rules.players if other != count)
            remove = tuple(entry for entry in rules.remove if entry[0] != count)
            rules = replace(rules, players=players, remove=remove)
    return Reading(rules, tuple(notes))


def unused_contracts(rules: Rules) -> list[str]:
    used = {*rules.play, *weigh_parts(rules, rules.play)}
    return [contract.id for contract in rules.contracts if contract.id not in used]


def _build(fields: dict[str, Field]) -> Rules:
    if not _RULES_ID.fullmatch(fields["id"].string()):
        raise fields["id"].fault("rules.bad_id", value=quoted(fields["id"].value))
    deck = fields["deck"].choice(DECK_SIZES)
    players = _player_counts(fields["players"])
    contracts = _contracts(fields["contracts"])
    play = fields["play"].each(lambda item: read_contract_id(item, contracts))
    if not play:
        raise fields["play"].fault("rules.nothing_to_play")
    return Rules(
        id=fields["id"].value,
        name=read_text(fields["name"], limits.NAME_LENGTH),
        summary=read_text(fields["summary"], limits.SENTENCE_LENGTH),
        deck=deck,
        players=players,
        default_players=_default_players(fields["default_players"], players),
        remove=_remove(fields["remove"], deck, players),
        direction=fields["direction"].choice(get_args(Direction)),
        winner=fields["winner"].choice(get_args(Winner)),
        order=fields["order"].choice(get_args(Order)),
        declarer=fields["declarer"].choice(get_args(DeclarerChange)),
        rounds=fields["rounds"].integer(1, limits.DEALS),
        play=play,
        doubling=_doubling(fields["doubling"]),
        contracts=tuple(contracts.values()),
    )


def _player_counts(field: Field) -> tuple[int, ...]:
    listed = field if isinstance(field.value, list | tuple) else field.holding([field.value])
    least, most = limits.PLAYER_COUNTS[0], limits.PLAYER_COUNTS[-1]
    counts = listed.distinct(lambda item: item.integer(least, most))
    if not counts:
        raise field.fault("field.empty")
    return tuple(sorted(counts))


def _default_players(field: Field, players: tuple[int, ...]) -> int:
    if field.value is not None:
        return field.choice(players)
    return _USUAL_PLAYER_COUNT if _USUAL_PLAYER_COUNT in players else players[0]


def _remove(
    field: Field, deck: int, players: tuple[int, ...]
) -> tuple[tuple[int, tuple[Card, ...]], ...]:
    def card_in_deck(item: Field) -> Card:
        card = read_card(item.value)
        if card is None:
            raise item.fault("field.not_card", value=quoted(item.value))
        if card not in full_deck(deck):
            raise item.fault("rules.not_in_deck", value=card, cards=deck)
        return card

    if isinstance(field.value, dict):
        lists = {int(count): cards for count, cards in field.table([*map(str, players)]).items()}
    else:
        lists = dict.fromkeys(players, field) if field.items() else {}
    return tuple(
        (count, sort_cards(lists[count].distinct(card_in_deck))) for count in sorted(lists)
    )


def _contract_tables(field: Field) -> dict[str, Field]:
    count = len(field.mapping())
    if count > limits.CONTRACTS:
        raise field.fault("rules.too_many_contracts", given=count, most=limits.CONTRACTS)
    return field.table()


def _contracts(field: Field) -> dict[str, Contract]:
    tables = _contract_tables(field)
    if not tables:
        raise field.fault("rules.nothing_to_play")
    contracts = {name: read_contract(name, table, tables) for name, table in tables.items()}
    for name, contract in contracts.items():
        for part in contract.combines if isinstance(contract, TrickContract) else ():
            if isinstance(contracts[part], LayoutContract):
                raise tables[name].child("combines").fault("rules.layout_in_salad", value=part)
    return contracts


def _doubling(field: Field) -> Doubling:
    defaults = Doubling()
    given = {"who": defaults.who, "back": defaults.back, "owed": defaults.owed}
    fields = field.holding(given | field.value).table(given)
    return Doubling(
        who=fields["who"].choice(get_args(DoublingScope)),
        back=fields["back"].flag(),
        owed=fields["owed"].integer(0, limits.DEALS),
    )
