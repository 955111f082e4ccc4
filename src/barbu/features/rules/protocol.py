"""The requests and replies of checking rules, and of listing the bots."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from barbu.rules.page import RulesPage
from barbu.service.protocol import BotStatus, Message, RuleFile, RulesSource, request


@request
class RulesToCheck(TypedDict):
    """A preset's id, or a rule file's content.

    With `is_stored`, rules that an earlier version accepted pass, even if a new game refuses them.
    """

    rules: RulesSource
    is_stored: NotRequired[bool]


class CheckedRules(TypedDict):
    """The rules whole: as data, as a file and as a page."""

    rules: RuleFile
    file: str
    page: RulesPage
    notes: Sequence[Message]


class Bots(TypedDict):
    """The bots that can take a seat, weakest first, and whether the strongest are ready."""

    levels: Sequence[str]
    court: Sequence[str]
    status: BotStatus
