import json
import tomllib

import pytest

from barbu.features.players.use_cases import drafts
from barbu.features.rules import use_cases as rules
from support.api import Seat

RULES = {
    "extends": "classic",
    "name": "Győző",
    "play": ["no_jacks", "trumps"],
    "contracts": {"no_jacks": {"name": "<b>Bubi</b>", "points": {"J": -3}}},
}


def test_a_table_plays_house_rules(client):
    seat = Seat(client, RULES)
    over = seat.finish()
    assert sum(over["totals"]) == 4 * (65 - 12)
    assert any(deal["settlements"] for deal in over["deals"])
    page = client.get(f"{seat.path}/rules?lang=hu").json()
    assert [contract["name"] for contract in page["contracts"]] == ["<b>Bubi</b>", "Adus figura"]


def test_checked_rules_come_back_whole_and_as_a_file_that_uploads(client):
    checked = client.post("/api/rules/check", json={"rules": RULES}).json()
    assert "extends" not in tomllib.loads(checked["file"])
    uploaded = client.post("/api/rules/upload", content=checked["file"].encode("utf-16")).json()
    assert uploaded["rules"] == checked["rules"]


def test_rules_sent_to_the_server_extend_presets_only(client, tmp_path):
    parent = tmp_path / "parent.toml"
    parent.write_text('extends = "dujardin"')
    replies = [
        client.post("/api/rules/check", json={"rules": {"extends": str(parent)}}),
        client.post("/api/rules/upload", content=f"extends = '{parent}'"),
    ]
    assert [reply.json()["code"] for reply in replies] == ["rules.presets_only"] * 2


def test_a_refusal_names_the_key(client):
    reply = client.post("/api/rules/check", json={"rules": RULES | {"deck": 33}})
    assert reply.status_code == 422
    assert reply.json()["where"] == [{"code": "where.key", "params": {"key": "deck"}}]


COPIES = "/api/device/house-rules"


def keep(client, key, draft, changed_at):
    return client.put(f"{COPIES}/{key}", json={"draft": draft, "changed_at": changed_at})


def test_a_device_has_copies_of_its_rules_and_the_later_version_stays(serve, either_database):
    own, other = serve(either_database), serve(either_database)
    assert keep(own, "h1", "{}", 1).status_code == 401
    for client in (own, other):
        client.get("/api/player")
    for change in (("h1", '"ő"', 2), ("h1", '"late"', 1), ("h2", "{}", 3), ("h2", None, 4)):
        assert keep(own, *change).status_code == 204
    assert own.get(COPIES).json() == [
        {"key": "h2", "draft": None, "changed_at": 4},
        {"key": "h1", "draft": '"ő"', "changed_at": 2},
    ]
    assert other.get(COPIES).json() == []


def test_a_device_keeps_only_so_many_copies(client):
    client.get("/api/player")
    assert {keep(client, f"h{n}", "{}", 1).status_code for n in range(100)} == {204}
    assert keep(client, "more", "{}", 1).json()["code"] == "house.too_many"
    assert keep(client, "h0", None, 2).is_success
    assert keep(client, "more", "{}", 1).is_success


@pytest.mark.parametrize(
    ("query", "name", "notes"),
    [("", "Gyõzõ", 1), ("lang=hu", "Győző", 1), ("code_page=1250", "Győző", 0)],
)
def test_an_upload_is_read_in_its_languages_code_page_or_the_one_named(client, query, name, notes):
    content = 'extends = "dujardin"\nname = "Győző"'.encode("cp1250")
    checked = client.post(f"/api/rules/upload?{query}", content=content).json()
    assert (checked["rules"]["name"], len(checked["notes"])) == (name, notes)
    record = {"format": "barbu-game", "version": 1, "rules": "dujardin", "deals": []}
    content = json.dumps(record | {"players": ["Győző", "A", "B"]}, ensure_ascii=False)
    kept = client.post(f"/api/reviews?{query}", content=content.encode("cp1250")).json()
    assert len(kept["notes"]) == notes


@pytest.mark.anyio
@pytest.mark.parametrize("stores", ["sqlite", "postgres"], indirect=True)
async def test_house_rules_are_checked_and_the_later_copy_stays(device):
    zoe = device("zoe")
    checked = await rules.upload_rules(zoe, b'extends = "hungarian"\nname = "Ours"')
    assert await rules.check_rules(zoe, {"rules": checked["rules"]}) == checked
    for draft, at in ((checked["file"], 2), ("older", 1)):
        await drafts.keep_draft(zoe, "h1", {"draft": draft, "changed_at": at})
    assert await drafts.list_drafts(zoe) == [
        {"key": "h1", "draft": checked["file"], "changed_at": 2}
    ]
    assert await drafts.list_drafts(device("lea")) == []
