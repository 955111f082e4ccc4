"""Web Push: how a browser asks to be told of its player's turns."""

from typing import Annotated

from annotated_types import MaxLen
from typing_extensions import TypedDict

from barbu.service.protocol import Language, Matching, request


class PushKey(TypedDict):
    """`key` is the `applicationServerKey` to subscribe with, in base64url.

    `is_subscribed` is false once this device's push service has called its subscription dead."""

    key: str
    is_subscribed: bool


@request
class PushSubscription(TypedDict):
    """`endpoint` and the two keys are as the browser gives them. `site` is the origin that the
    browser knows this server by, which a tap on a notice opens."""

    endpoint: Annotated[str, MaxLen(2000)]
    p256dh: Annotated[str, Matching(r"[A-Za-z0-9_-]{87}=?")]
    auth: Annotated[str, Matching(r"[A-Za-z0-9_-]{22}(==)?")]
    language: Language
    site: Annotated[str, Matching(r"https?://[A-Za-z0-9_.:\[\]-]{1,253}")]
