"""Says in which line a file stops being TOML, and why that probably is."""

from __future__ import annotations

import re

from barbu.errors import RulesError, quoted
from barbu.locales import message
from barbu.rules.toml_text import OPEN_STRING, line_of, masked

_LONGEST_LINE = 200  # the patterns would be slow on a longer one

# Each cause has a pattern for the parser's reason and one for the masked line. The first cause
# whose patterns both match is given.
_CAUSES = (
    ("syntax.table_twice", "Cannot declare", ""),
    ("syntax.key_twice", "Cannot|Duplicate", ""),
    ("syntax.backslash", "Unescaped|Invalid hex", ""),
    ("syntax.other_format", "Invalid statement", r"^\{"),
    ("syntax.fence", "", "^```"),
    ("syntax.comment", "", r"^;|//|/\*"),
    ("syntax.heading", "Expected ']'|Invalid initial", r"^\["),
    ("syntax.braces_on_lines", "", r"\{[^}]*$"),
    ("syntax.decimal_comma", "", r"^factor\s*=\s*[-+]?\d+,\d"),
    ("syntax.number", "", r"[=\[,]\s*([-+] \d|[-+]?(0\d|\d+([ ,.'’]0\d\d|/| [^\W\d]++(?!\s*=))))"),
    ("syntax.number", "", r"=\s*[-+]?\d+,\d"),
    ("syntax.key", "Expected '='|Invalid statement|Invalid initial", r"^(?!.*,\s*\})"),
    ("syntax.flag", "", r"=\s*(True|False|TRUE|FALSE|(?i:yes|no|vrai|faux|oui|non|igen|nem))$"),
    ("syntax.unquoted", "", r"(^[^=]*=|(?<=.)\[)\s*(?!true|false)\d*[^\W\d]"),
    ("syntax.quote", "", rf'[{OPEN_STRING}“”„«‘]|"\w'),
    ("syntax.list", "Unclosed|Invalid initial", ""),
    ("syntax.list", "Expected newline", r"=[^[{]*,"),
)


def explain(text: str, reason: str) -> RulesError:
    """The refusal of a text that `tomllib` has refused for this reason."""
    mask = masked(text)
    stop = re.search(r"\(at line (\d+)", reason)
    number = int(stop[1]) if stop else line_of(text, len(text.rstrip()))
    if OPEN_STRING in mask:  # the parser may read a long way past a missing quote
        number = min(number, line_of(text, mask.index(OPEN_STRING)))
    typed = text.split("\n")[number - 1].strip().replace("\t", " ")
    line = masked(typed[:_LONGEST_LINE]).rstrip()
    causes = (code for code, why, how in _CAUSES if re.match(why, reason) and re.search(how, line))
    cause = message(next(causes, "syntax.unknown"))
    refusal = RulesError("file.not_toml", text=quoted(typed), cause=cause.to_data())
    return refusal.at("where.line", line=number)
