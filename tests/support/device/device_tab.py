import asyncio
import json

from barbu.device.calls import Device
from support.pads import NAMES
from support.use_cases import TWO_DEALS, PlainThinker


class Refused(Exception):  # noqa: N818
    pass


class Tab:
    """Calls a `Device` as the page does."""

    def __init__(self, rows):
        self.rows = rows
        self.device = Device(rows, PlainThinker())

    async def call(self, name, content=None, **request):
        reply = await self.device.call(name, json.dumps(request), content)
        if reply.status >= 400:
            raise Refused(json.loads(reply.data)["code"])
        return reply.file or json.loads(reply.data)

    async def open_table(self):
        body = {"rules": TWO_DEALS, "seats": ["me", "casual", "strong"], "name": "Zoé"}
        return (await self.call("open_table", body=body))["id"]

    async def open_pad(self):
        return (await self.call("open_pad", body={"rules": "dujardin", "players": NAMES[:4]}))["id"]

    def tables(self):
        """The page reads its lists straight from the rows."""
        return self._ids("table/")

    def pads(self):
        return self._ids("pad/")

    def _ids(self, prefix):
        return [key.removeprefix(prefix) for key in self.rows.texts if key.startswith(prefix)]

    async def token(self, game):
        if game in self.pads():
            return (await self.call("find_own_pen", pad_id=game))["token"]
        return (await self.call("find_own_seats", table_id=game))["seats"][0]["token"]

    async def turn(self, table_id):
        seat = {"table_id": table_id, "token": await self.token(table_id)}
        async with asyncio.timeout(30):
            while True:
                state = await self.call("read_table", **seat)
                if state["legal_moves"] or state["is_over"]:
                    return state

    async def move(self, table_id, which=0):
        state = await self.turn(table_id)
        body = {"seq": state["seq"], "move": state["legal_moves"][which]}
        await self.call("make_move", table_id=table_id, token=await self.token(table_id), body=body)
        return await self.turn(table_id)

    async def write(self, pad_id, n, entry):
        token = await self.token(pad_id)
        return await self.call("write_row", pad_id=pad_id, n=n, token=token, body=entry)

    def exported(self):
        rows = {key: json.loads(text) for key, text in self.rows.texts.items()}
        file = {"format": "barbu-device", "version": 1, "house_rules": [], "rows": rows}
        return json.dumps(file, ensure_ascii=False).encode()

    async def take_in(self, content):
        return (await self.call("import_file", content))["counts"]
