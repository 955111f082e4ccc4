"""Wakes everybody who is waiting for something to change."""

from __future__ import annotations

import asyncio


class Signal:
    def __init__(self) -> None:
        self._listeners: set[asyncio.Event] = set()

    def __len__(self) -> int:
        return len(self._listeners)

    def add(self, listener: asyncio.Event) -> None:
        self._listeners.add(listener)

    def remove(self, listener: asyncio.Event) -> None:
        self._listeners.discard(listener)

    def send(self) -> None:
        for listener in self._listeners:
            listener.set()
