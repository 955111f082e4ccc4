"""Loads the kernel when first wanted: at once for a library, in the background for a server."""

from __future__ import annotations

import logging
import os
import subprocess
import sys
import threading
from functools import cache
from importlib.util import find_spec
from subprocess import PIPE
from typing import Literal

from barbu.errors import BotError, printable

Status = Literal["warming", "ready", "unavailable"]

logger = logging.getLogger("barbu.kernel")
_compilers: set[subprocess.Popen[bytes]] = set()


@cache
def load() -> None:
    """Returns once the bots' code is compiled, or read from the cache. Raises `BotError`."""
    try:
        if sys.platform == "emscripten":
            from barbu.kernel.browser import start
        else:
            from barbu.kernel.warm_up import compile_all as start
        start()
    except ImportError as error:
        raise no_kernel(error) from error


def no_kernel(reason: object) -> BotError:
    return BotError("bot.no_kernel", reason=printable(str(reason)))


def run_apart(module: str) -> subprocess.CompletedProcess[bytes]:
    """Runs a module in another process: compiling here would block every thread for seconds."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", module]
    with subprocess.Popen(command, env=environment, stdout=PIPE, stderr=PIPE) as compiler:  # noqa: S603
        _compilers.add(compiler)
        try:
            output, errors = compiler.communicate()
        finally:
            compiler.kill()
            _compilers.remove(compiler)
    return subprocess.CompletedProcess(command, compiler.returncode, output, errors)


def stop_compilers() -> None:
    """Ends the processes of `run_apart`, which would otherwise outlive this one."""
    for compiler in list(_compilers):
        compiler.kill()


def must_compile() -> bool:
    if not find_spec("numba"):
        return False
    from barbu.kernel.cache import is_filled

    return not is_filled()


class BackgroundLoader:
    def __init__(self) -> None:
        self._status: Status | None = None

    def status(self) -> Status:
        """Whether the kernel is ready. The first call starts loading it."""
        if self._status is None:
            self._status = "warming" if find_spec("numba") else "unavailable"
            if self._status == "warming":
                threading.Thread(target=self._load, daemon=True).start()
        return self._status

    def _load(self) -> None:
        try:
            if must_compile():
                run_apart("barbu.kernel.warm_up")
            load()
        except Exception as error:
            logger.warning("%s", str(error))  # its words are shown, since no game is involved
            self._status = "unavailable"
        else:
            self._status = "ready"
