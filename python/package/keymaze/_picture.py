"""A picture that a notebook shows."""

import os
from pathlib import Path

from keymaze import _native, _options


class Picture:
    """A maze and a route through it, made by `draw`.

    A notebook shows it as SVG, and `print` as text.
    """

    def __init__(self, drawing: _native.Drawing) -> None:
        self._drawing = drawing

    @property
    def limit(self) -> str | None:
        """The limit that left the picture's answer unknown, if any."""
        return self._drawing.limit()

    def render(self, format: str) -> bytes:
        """The picture as "svg", "png", "html", "txt" or "ansi". All but PNG are UTF-8."""
        return self._drawing.render(_options.text("format", format).lstrip("."))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, in the format that its extension names."""
        path = Path(path)
        path.write_bytes(self.render(path.suffix))

    def __repr__(self) -> str:
        return self.render("txt").decode().rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()
