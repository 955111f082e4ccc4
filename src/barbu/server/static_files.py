"""Where the build puts the browser app."""

from pathlib import Path

from barbu.errors import BarbuError

STATIC = Path(__file__).with_name("static")


def require_built() -> None:
    if not (STATIC / "index.html").is_file():
        raise BarbuError("serve.not_built")
