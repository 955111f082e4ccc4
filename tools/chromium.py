"""Finds an installed Chromium, for the tests, the benchmarks and `./run test`."""

from __future__ import annotations

import os
import shutil

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium() -> str | None:
    """None leaves it to Playwright to find a build of its own."""
    return os.environ.get("BARBU_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
