"""Goes through the files of a folder, where one that is bad loses none of the others."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from barbu.bots.parallel import in_parallel
from barbu.cli.output import print_error, progress_bar
from barbu.errors import BarbuError, RecordError, printable

T = TypeVar("T")


def files_in(folder: Path, suffix: str, *, is_deep: bool) -> list[Path]:
    """Lists the files in order. Hidden ones, such as macOS adds, are left out."""

    def refuse(error: OSError) -> None:
        refusal = BarbuError("file.unreadable", reason=error.strerror)
        raise refusal.at("where.file", path=printable(str(error.filename)))

    found = []
    for place, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if is_deep and not name.startswith(".")]
        shown = (name for name in names if not name.startswith("."))
        found += [Path(place, name) for name in shown if name.lower().endswith(suffix)]
    return sorted(file for file in found if not file.is_fifo())  # reading one would never end


class RecordFolder:
    def __init__(self, folder: Path, language: str) -> None:
        self.files = files_in(folder, ".json", is_deep=True)
        self.errors: list[dict[str, Any]] = []
        self._language = language
        if not self.files:
            raise RecordError("record.none_in_folder").at("where.file", path=printable(str(folder)))

    def each(self, work: Callable[[Path], T], title: str, workers: int | None) -> Iterator[T]:
        """Yields what `work` makes of each file. A file that it refuses is named and left out."""
        results = in_parallel(partial(_attempt, work), self.files, workers)
        with closing(results), progress_bar(title, len(self.files)) as advance:
            for file, result in zip(self.files, results, strict=True):
                advance()
                if isinstance(result, BarbuError):
                    print_error(result, self._language)
                    self.errors.append(
                        {"file": str(file), "error": result.describe(self._language)}
                    )
                else:
                    yield result


def _attempt(work: Callable[[Path], T], file: Path) -> T | BarbuError:
    try:
        return work(file)
    except BarbuError as error:
        return error
