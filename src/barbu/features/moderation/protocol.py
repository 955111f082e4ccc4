"""What is sent to report a name or a line."""

from typing import Annotated, Literal, NotRequired

from annotated_types import MaxLen
from typing_extensions import TypedDict

from barbu.service.protocol import Natural, request

PlaceKind = Literal["table", "pad", "club", "contest"]


@request
class NewReport(TypedDict):
    """`name` is as it is shown at that place. At a table, `line` is the id of a line of theirs."""

    kind: PlaceKind
    id: Annotated[str, MaxLen(64)]
    name: Annotated[str, MaxLen(100)]
    line: NotRequired[Natural]
