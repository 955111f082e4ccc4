"""Whatever Barbu stores needs a fixture, so that later versions can be shown to read it."""

import json
import re
from pathlib import Path

from barbu import features
from barbu.server.database.opening import REVISION
from barbu.service.sql.schema import metadata

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"


def found_in(pattern, *globs):
    files = [file for glob in globs for file in ROOT.glob(glob)]
    return {each for file in files for each in re.findall(pattern, file.read_text("utf-8"))}


def browsers():
    return [json.loads(file.read_bytes()) for file in FIXTURES.glob("browser/browser-*.json")]


def test_every_key_of_local_storage_has_a_fixture():
    used = found_in(r'(?s)new SavedStore\b.*?\(\s*"([^"]+)"', "web/src/**/*.ts*")
    kept = {key for each in browsers() for key in each.get("localStorage", each)}
    assert "barbu.device" in used
    assert used - kept == set(), (
        "capture it from a browser, as tests/fixtures/browser/browser-*.json"
    )


def test_every_kind_of_row_on_a_device_has_a_fixture():
    page = (ROOT / "docs/develop/formats.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"`([a-z]+)/[A-Z]{2,}[A-Z/]*`", page))
    kept = {key.partition("/")[0] for each in browsers() for key in each.get("rows", ())}
    assert "table" in documented
    assert documented - kept == set(), (
        "capture it from a browser, as tests/fixtures/browser/browser-*.json"
    )


def test_every_table_of_the_database_has_rows_in_a_fixture():
    features.load(features.FEATURES)
    filled = found_in(r'INSERT INTO "?(\w+)', "tests/fixtures/databases/database-*.sql")
    assert set(metadata.tables) - filled == set(), f"add a dump of revision {REVISION}"
