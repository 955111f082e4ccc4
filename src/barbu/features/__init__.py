"""One folder for each feature. pyproject.toml says which may import which."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules

ON_DEVICE = ("rules", "tables", "pads", "lessons", "drills", "analysis", "reviews", "progress")
FEATURES = (
    *ON_DEVICE,
    "tables.sql",
    "pads.sql",
    "contests",
    "clubs",
    "screens",
    "players",
    "notices",
    "moderation",
)


def load(features: Iterable[str]) -> None:
    """Imports their `use_cases`, a module or a package, which declares those and their hooks."""
    for feature in features:
        found = import_module(f"{__name__}.{feature}.use_cases")
        for module in iter_modules(getattr(found, "__path__", ())):
            import_module(f"{found.__name__}.{module.name}")
