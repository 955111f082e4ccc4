"""Random steps, races and kills, after which every secret is tried on every route.

BARBU_RIGHTS_EVENINGS=20 plays that many longer evenings on each database, and BARBU_RIGHTS_SEED
says which comes first.
"""

import os
from contextlib import ExitStack

import pytest

from rights.calls import ROUTES
from rights.evening import Evening
from rights.statement import MAY
from support.server import Server

EVENINGS = int(os.environ.get("BARBU_RIGHTS_EVENINGS", "0"))
FIRST = int(os.environ.get("BARBU_RIGHTS_SEED", "0"))
LIFTED = "requests_per_second new_games_per_hour wrong_codes_per_hour messages_per_minute"


def test_the_statement_has_a_line_for_every_route():
    missing = "".join(f'\n    "{name}": …,  # {ROUTES[name].route}' for name in ROUTES.keys() - MAY)
    assert not missing, (
        "Say who may call these in MAY, in tests/rights/statement.py. Put ANYBODY, PLAYER, OWN, "
        f"WATCHER, SEATED, PEN, MEMBER, ORGANISER or another of its rules for the dots:{missing}"
    )
    assert MAY.keys() - ROUTES == set(), "delete these lines from tests/rights/statement.py"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FIRST, FIRST + max(EVENINGS, 1)))
def test_every_secret_opens_only_what_the_statement_says(either_database, seed):
    flags = [f"--limit={name}=1000000" for name in LIFTED.split()]
    with ExitStack() as stack:
        count = 2 if "://" in either_database else 1
        servers = [stack.enter_context(Server(either_database, flags=flags)) for _ in range(count)]
        evening = Evening(servers, f"{seed} on {count}")
        evening.play(length=120 if EVENINGS else 40, kills=2 if EVENINGS else 1)
    print(f"{len(evening.pick.secrets)} secrets, {evening.tries} tries")
    assert evening.tries > 20 * len(evening.pick.secrets)
