"""A picture that a notebook shows."""

import os
from dataclasses import dataclass
from pathlib import Path

from keymaze import _files, _native, _options
from keymaze._error import Error, shown

_FORMATS = ("svg", "png", "html", "txt", "ansi", "dot")


@dataclass
class _Rendered:
    """A drawing as it is pickled: in every format, so that no search is run again."""

    limit: str | None
    files: dict[str, bytes | Error]

    def render(self, format: str) -> bytes:
        file = self.files.get(format.lower())
        if isinstance(file, bytes):
            return file
        known = f"the formats are {', '.join(self.files)}"
        raise file or Error(f"unknown picture format {shown(format)}", known)


class Picture:
    """A maze and a route through it, made by `draw`.

    A notebook shows it as SVG, and `print` as text.
    """

    def __init__(self, drawing: _native.Drawing | _Rendered) -> None:
        self._drawing = drawing

    @property
    def limit(self) -> str | None:
        """The limit that left some part of the picture unknown, if any."""
        return self._drawing.limit

    def render(self, format: str) -> bytes:
        """The picture as "svg", "png", "html", "txt", "ansi" or, for a chart, "dot"."""
        return self._drawing.render(_options.text("format", format).lstrip("."))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, whole or not at all, in the format that its extension names."""
        path = Path(path)
        _files.save(path, self.render(path.suffix))

    def __reduce__(self) -> tuple[type["Picture"], tuple[_Rendered]]:
        files: dict[str, bytes | Error] = {}
        for format in _FORMATS:
            try:
                files[format] = self.render(format)
            except Error as too_large:
                files[format] = too_large
        return type(self), (_Rendered(self.limit, files),)

    def __repr__(self) -> str:
        return self.render("txt").decode().rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()
