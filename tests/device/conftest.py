import pytest

from support.device.device_tab import Tab
from support.device.memory_rows import MemoryRows


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def open_tab():
    """On a new device, unless it is given another tab's rows."""
    tabs = []

    def new(rows=None):
        tabs.append(Tab(rows or MemoryRows()))
        return tabs[-1]

    yield new
    for tab in tabs:
        tab.device.app.close()
