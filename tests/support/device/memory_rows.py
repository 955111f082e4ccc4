"""A device's `Rows` in a dictionary, in place of IndexedDB."""

import asyncio


class MemoryRows:
    def __init__(self, texts=()):
        self.texts = dict(texts)

    async def get(self, key):
        await asyncio.sleep(0)  # other tabs get their turn between any two calls
        return self.texts.get(key)

    async def between(self, first, last):
        await asyncio.sleep(0)
        return {key: self.texts[key] for key in sorted(self.texts) if first <= key <= last}

    async def write(self, changes, expected):
        await asyncio.sleep(0)
        if any(self.texts.get(key) != text for key, text in expected.items()):
            return False
        self.texts = {key: text for key, text in (self.texts | changes).items() if text is not None}
        return True
