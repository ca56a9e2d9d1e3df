"""A legend in any of its forms, as the TOML that the library reads."""

import json
import os
import pickle
import re
from collections.abc import Mapping
from functools import lru_cache
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from keymaze import _files, _native
from keymaze._error import Error, shown

_FORMS = 'a dict such as {"tiles": {0: "floor"}}, a TOML file\'s path, "arrows" or "sokoban"'
# No legend nests this deep. The bound stops a dict that holds itself.
_DEEPEST = 8
_CACHED = 64
# By a dict's pickle, which is quick to make, shows any change, and tells `True` from 1.
_SPELT: dict[bytes, "Toml"] = {}


class Toml(NamedTuple):
    """A legend's text. One that was a dict has an entry a line, and `paths` names each."""

    data: bytes
    file: str | None = None
    paths: tuple[str, ...] = ()


@lru_cache(_CACHED)
def parse(legend: Toml) -> _native.Legend:
    """Parses a legend. An error names a dict's entry, since the caller never saw the TOML."""
    try:
        return _native.Legend(legend.data, legend.file)
    except Error as error:
        if legend.file is not None or error.line is None:
            raise
        path = legend.paths[error.line - 1] if legend.paths else "legend"
        raise Error(f"{path}: {error.message}", error.help and _as_python(error.help)) from None


def toml(legend: object) -> Toml:
    """Reads a legend's file, or spells its dict."""
    if type(legend) is dict:
        return _spell_once(legend)
    if isinstance(legend, Toml):
        return legend
    if isinstance(legend, str) and legend in ("arrows", "sokoban"):
        return Toml(legend.encode())
    if isinstance(legend, str | os.PathLike):
        return Toml(*_files.load(legend, f"a legend is {_FORMS}"))
    if not isinstance(legend, Mapping):
        raise TypeError(f"legend must be {_FORMS}, not {shown(legend)}")
    return _spell(legend)


def _spell_once(legend: dict[object, object]) -> Toml:
    try:
        key = pickle.dumps(legend)
    except (pickle.PickleError, AttributeError, RecursionError, TypeError):
        return _spell(legend)
    if (spelt := _SPELT.get(key)) is None:
        if len(_SPELT) >= _CACHED:
            _SPELT.clear()
        spelt = _SPELT[key] = _spell(legend)
    return spelt


def _spell(legend: Mapping[object, object]) -> Toml:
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
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real):
        return repr(float(value))
    if isinstance(value, list | tuple) and depth < _DEEPEST:
        items = (_value(item, f"{path}[{at}]", depth + 1) for at, item in enumerate(value))
        return "[" + ", ".join(items) + "]"
    if isinstance(value, Mapping) and depth < _DEEPEST:
        entries = _entries(value, path).items()
        fields = (f"{key} = {_value(inner, at, depth + 1)}" for key, (at, inner) in entries)
        return "{" + ", ".join(fields) + "}"
    raise Error(
        f"{path}: expected a string, a number, a bool, a list or a dict, not {shown(value)}"
    )


def _string(text: str) -> str:
    # JSON's strings are TOML's, but for this one character.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _as_python(help: str) -> str:
    """Respells the TOML in a hint as a dict."""
    help = re.sub(r"\b([a-z_]+) = ", r'"\1": ', help)
    help = help.replace("[tiles]", '"tiles"').replace("[keys.NAME]", '"keys": {NAME: ...}')
    return help.replace(": true", ": True").replace("{ ", "{").replace(" }", "}")
