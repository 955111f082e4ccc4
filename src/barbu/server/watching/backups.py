"""Makes each scheduled backup when it is due.

The copying is done by this module in a process of its own. It then takes no time from the moves,
gives its memory back, and can be stopped at once.
"""

from __future__ import annotations

import asyncio
import json
import logging
import os
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from barbu.server.database.backup_folder import Schedule
from barbu.server.watching.wording import describe
from barbu.service.ports import Clock

_LOOK_SECONDS = 60
_RETRY_SECONDS = 600

logger = logging.getLogger("barbu.backups")


class ScheduledBackups:
    def __init__(self, location: str, schedule: Schedule, clock: Clock) -> None:
        schedule.require_folder()
        self.schedule = schedule
        self.failures = 0
        self._location = location
        self._clock = clock

    async def run(self) -> None:
        """Goes on until it is cancelled."""
        while True:
            began = self._clock.monotonic()
            try:
                is_due = await asyncio.to_thread(self.schedule.is_due, self._clock.now())
                fault = await self._back_up() if is_due else None
            except Exception as error:
                fault = describe(error)
            if fault:
                self.failures += 1
                logger.error("The backup has failed, and will be tried again: %s", fault)
            pause = min(_RETRY_SECONDS if fault else _LOOK_SECONDS, self.schedule.hours * 3600)
            await self._clock.sleep(max(began + pause - self._clock.monotonic(), 0))

    async def _back_up(self) -> str | None:
        """Gives the words for whatever went wrong."""
        # On its standard input, since other users can read a command's arguments.
        order = asdict(self.schedule) | {"location": self._location, "now": self._clock.now()}
        began = time.monotonic()
        copier = subprocess.Popen(  # noqa: S603
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        try:
            said, _ = await asyncio.to_thread(copier.communicate, json.dumps(order, default=str))
        finally:
            copier.kill()
        outcome = json.loads(said or "{}") or {"fault": f"exit status {copier.returncode}"}
        if "fault" in outcome:
            return str(outcome["fault"])
        if outcome["file"]:
            size, seconds = outcome["bytes"] / 10**6, time.monotonic() - began
            logger.info("Backed up to %s (%.1f MB in %.1f s)", outcome["file"], size, seconds)
        return None


def _copy(location: str, now: float, folder: str, hours: float, kept: int) -> dict[str, Any]:
    try:
        file = Schedule(Path(folder), hours, kept).back_up(location, now)
        return {"file": file and str(file), "bytes": file and file.stat().st_size}
    except Exception as error:
        return {"fault": describe(error)}


if __name__ == "__main__":
    print(json.dumps(_copy(**json.load(sys.stdin))))
