"""Each feature's store on a device. Tabs are like a server's processes: the first to write wins."""

from barbu.device.rows import Rows
from barbu.device.stores.grants import DeviceGrants
from barbu.device.stores.mistakes import DeviceMistakes
from barbu.device.stores.pads import DevicePads
from barbu.device.stores.progress import DeviceProgress
from barbu.device.stores.reviews import DeviceReviews
from barbu.device.stores.tables import DeviceTables
from barbu.features.drills.store import MistakeStore
from barbu.features.pads.store import PadStore
from barbu.features.progress.store import ProgressStore
from barbu.features.reviews.store import ReviewStore
from barbu.features.tables.store import TableStore
from barbu.service.people import Grants


def device_stores(rows: Rows) -> dict[type, object]:
    return {
        Rows: rows,
        Grants: DeviceGrants(),
        TableStore: DeviceTables(rows),
        PadStore: DevicePads(rows),
        ReviewStore: DeviceReviews(rows),
        MistakeStore: DeviceMistakes(rows),
        ProgressStore: DeviceProgress(rows),
    }
