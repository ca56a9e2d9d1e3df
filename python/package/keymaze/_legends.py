"""A legend in any of its forms, as the TOML that the library reads."""

import json
import os
from collections.abc import Mapping
from numbers import Integral
from typing import NamedTuple

import numpy as np

from keymaze import _files
from keymaze._error import Error, shown

_FORMS = 'a dict such as {"tiles": {0: "floor"}}, the path of a TOML file, or "arrows"'
# A legend nests three deep. The bound stops a dict that holds itself.
_DEEPEST = 4


class Toml(NamedTuple):
    """A legend's text. One that was a dict has an entry a line, and `paths` names each."""

    data: bytes
    file: str | None = None
    paths: tuple[str, ...] = ()

    def locate(self, error: Error) -> Error:
        """Points an error at the dict's entry, since the caller never saw the TOML."""
        if self.file is not None or error.line is None:
            return error
        path = self.paths[error.line - 1] if self.paths else "legend"
        return Error(f"{path}: {error.message}", error.help and _as_python(error.help))


def toml(legend: object) -> Toml:
    """Reads a legend's file, or spells its dict."""
    if isinstance(legend, str) and legend == "arrows":
        return Toml(b"arrows")
    if isinstance(legend, str | os.PathLike):
        return Toml(*_files.load(legend, f"a legend is {_FORMS}"))
    if not isinstance(legend, Mapping):
        raise TypeError(f"legend must be {_FORMS}, not {shown(legend)}")
    lines: dict[str, str] = {}
    for key, (path, value) in _entries(legend, "legend").items():
        if isinstance(value, Mapping) and value:
            for inner_key, (inner_path, inner) in _entries(value, path).items():
                lines[inner_path] = f"{key}.{inner_key} = {_value(inner, inner_path, 2)}"
        else:
            lines[path] = f"{key} = {_value(value, path, 1)}"
    return Toml("\n".join(lines.values()).encode(errors="replace"), None, tuple(lines))


def _entries(table: Mapping[object, object], path: str) -> dict[str, tuple[str, object]]:
    """Each value with its path, by its key in TOML."""
    entries = {}
    for key, value in table.items():
        if isinstance(key, bool) or not isinstance(key, str | int | Integral):
            raise Error(f"{path}: the key {shown(key)} is neither a string nor an integer")
        name = key if isinstance(key, str) else int(key)
        spelt, inner = _string(f"{name}"), f"{path}[{name!r}]"
        if spelt in entries:
            raise Error(f"{inner}: this symbol is defined twice")
        entries[spelt] = (inner, value)
    return entries


def _value(value: object, path: str, depth: int) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, Mapping) and depth < _DEEPEST:
        entries = _entries(value, path).items()
        fields = (f"{key} = {_value(inner, at, depth + 1)}" for key, (at, inner) in entries)
        return "{" + ", ".join(fields) + "}"
    raise Error(f"{path}: expected a string, a bool or a dict, not {shown(value)}")


def _string(text: str) -> str:
    # JSON's strings are TOML's, but for this one character.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _as_python(help: str) -> str:
    """Respells the TOML in a hint as a dict."""
    for name in ("key", "door", "exit", "one_way", "portal", "inherit"):
        help = help.replace(f"{name} = ", f'"{name}": ')
    help = help.replace("[tiles]", '"tiles"').replace("[keys.NAME]", '"keys": {NAME: ...}')
    return help.replace(": true", ": True").replace("{ ", "{").replace(" }", "}")
