"""`tomllib`, kept from its worst case: a dotted key takes time and memory by its length squared."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from barbu.errors import RulesError

# No branch can fail once it has begun, so nothing is gone through twice.
_STRING_OR_COMMENT = re.compile(
    r"""  "{3} (?: [^"\\] | \\. | "(?!"") )* "{0,5}
        | '{3} (?: [^'] | '(?!'') )* '{0,5}
        | " (?: [^"\\\n] | \\. )* "?
        | ' [^'\n]* '?
        | \# [^\n]* """,
    re.VERBOSE | re.DOTALL,
)
_DEEP_KEY = re.compile(r"(?:\.[\w \t-]+){8}")  # those of a rule file have three dots at most


def parse_toml(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("_", text)):
        raise RulesError("file.too_deep")
    return tomllib.loads(text)
