"""Gives a game, a deal and a view their looks, and loads the drawing code only when asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barbu.engine.display.scene import Scene


class Drawable:
    __slots__ = ()

    def _scene(self) -> Scene:
        raise NotImplementedError

    def __str__(self) -> str:
        from barbu.engine.display import text

        return text.draw(self._scene())

    def _repr_html_(self) -> str:
        from barbu.engine.display import notebook

        return notebook.draw(self._scene())
