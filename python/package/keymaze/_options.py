"""The keywords that the verbs share, and their checks."""

import difflib
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from keymaze import _graphs, _legends, _native
from keymaze._error import Error, shown

MOST = 2**64 - 1
Pair: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]


class Rules(TypedDict, total=False):
    """How a maze is read, and by which rules it is played."""

    goal: Literal["exit", "keys", "keys-and-exit", "none"] | None
    win: str | None
    start: Pair | None
    exits: Iterable[Pair] | None
    breaks: int | Literal["fewest"] | None
    consumable: str | Iterable[str] | None
    hold: str | Iterable[str] | None
    split_start: bool | None
    legend: str | os.PathLike[str] | Mapping[str, Any] | None
    puzzle: str | None
    tricks: Literal["possible", "expected", "none"] | None


class Limits(TypedDict, total=False):
    """The bounds on a search."""

    timeout: float | None
    max_memory: int | str | None
    threads: int | None


class Options(Rules, Limits, total=False):
    """The rules, and the bounds on a search."""


class CheckOptions(Options, total=False):
    """Those, and what a check is to find out besides its verdict."""

    all_traps: bool | None
    measure: bool | None
    at: str | Pair | None
    within: int | None


def job(
    verb: str, options: Mapping[str, object], known: type = Options, level: object = None
) -> _native.Job:
    """A verb's keywords, ready for the extension."""
    values = checked(verb, options, known)
    if "win" in values and _graphs.may_be_graph(level):
        values["has_graphs"] = True
    return _job(*values.items())


@lru_cache(64)
def _job(*items: tuple[str, Any]) -> _native.Job:
    values = dict(items)
    legend = values.pop("legend", None)
    if legend is not None and "puzzle" in values:
        raise Error("a puzzle has its own legend", "give either puzzle or legend")
    parsed = legend and _legends.parse(legend)
    try:
        return _native.Job(values, parsed)
    except Error as error:
        # Only a condition has places in it.
        if error.line is None or error.column is None:
            raise
        line = re.sub(r"[^\w -~]", " ", values["win"].split("\n")[error.line - 1])
        help = f"{error.help}\n    {line}\n    {'^':>{error.column}}"
        raise Error(f"win: {error.message}", help, None, error.line, error.column) from None


def checked(verb: str, options: Mapping[str, object], known: type = Options) -> dict[str, Any]:
    """Checks a verb's keywords, and copies their values. `None` stands for the default."""
    values = {}
    for name, value in options.items():
        if name not in known.__annotations__:
            near = difflib.get_close_matches(name, known.__annotations__, 1)
            names = ", ".join(known.__annotations__)
            hint = f"did you mean {near[0]!r}?" if near else f"the options are {names}"
            raise TypeError(f"{verb}() got an unexpected keyword argument {name!r}; {hint}")
        if value is not None:
            values[name] = _CHECKS[name](name, value)
    return values


def text(name: str, value: object) -> str:
    """A string."""
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value


def moves(value: object) -> str | list[int]:
    """A grid's letters, or the indexes of a room graph's passages."""
    if isinstance(value, list | tuple) and not any(isinstance(it, str) for it in value):
        return [whole("each of moves", index, 0, sys.maxsize) for index in value]
    return text("moves", value)


def flag(name: str, value: object) -> bool:
    """A bool, and nothing that is merely true."""
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def whole(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """An integer, Python's or numpy's, and no bool."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise wrong_type(name, "an integer", value)
    number = int(value)
    if number < least or (most is not None and number > most):
        bounds = f"{least} or more" if number < least else f"at most {most}"
        raise Error(f"{name} must be {bounds}, not {shown(number)}")
    return number


def pair(name: str, value: object, least: int = 0, form: str = "(row, column)") -> tuple[int, int]:
    """Two integers, in a tuple, a list or an array."""
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise wrong_type(name, form, value)
    each = f"a number in {name}"
    return whole(each, value[0], least, sys.maxsize), whole(each, value[1], least, sys.maxsize)


def thread_count(name: str, value: object) -> int:
    """One or more."""
    return min(whole(name, value, 1), sys.maxsize)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for an argument that is not what is wanted."""
    return TypeError(f"{name} must be {wanted}, not {shown(value)}")


def _kinds(name: str, value: object) -> tuple[str, ...]:
    wanted = 'kinds of key, such as ["a", "b"]' + (' or "all"' if name == "consumable" else "")
    if isinstance(value, str):
        value = [kind.strip() for kind in value.split(",")]
    # A dict's counts would be lost.
    if isinstance(value, Mapping) or not isinstance(value, Iterable):
        raise wrong_type(name, wanted, value)
    kinds = list(value)
    if not all(isinstance(kind, str) for kind in kinds):
        raise wrong_type(name, wanted, kinds)
    if "" in kinds:
        raise Error(f"{name} names an empty kind", f"it takes {wanted}")
    return tuple(kinds)


def _positions(name: str, value: object) -> tuple[tuple[int, int], ...]:
    wanted = "a list of (row, column)"
    if not isinstance(value, Iterable) or isinstance(value, str | Mapping):
        raise wrong_type(name, wanted, value)
    return tuple(pair(f"each of {name}", position) for position in value)


def _breaks(name: str, value: object) -> int | str:
    is_fewest = isinstance(value, str) and value == "fewest"
    return "fewest" if is_fewest else min(whole(name, value), MOST)


def _seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type(name, "a number of seconds", value)
    if value < 0 or value != value:
        raise Error(f"{name} must be 0 or more seconds, not {shown(value)}")
    return float(value) if value < MOST else float("inf")


def _size(name: str, value: object) -> int:
    wanted = 'a number of bytes, or a size such as "512M" or "4G"'
    if isinstance(value, bool) or not isinstance(value, str | Real):
        raise wrong_type(name, wanted, value)
    size: Any = _native.size(value) if isinstance(value, str) else value
    if not size >= 1:
        raise Error(f"{name} must be {wanted}, not {shown(value)}")
    return int(min(size, MOST))


# A count too large to hold is as good as endless.
_CHECKS: dict[str, Callable[[str, object], Any]] = {
    "goal": text,
    "win": text,
    "start": pair,
    "exits": _positions,
    "breaks": _breaks,
    "consumable": _kinds,
    "hold": _kinds,
    "split_start": flag,
    "legend": lambda _, value: _legends.toml(value),
    "puzzle": text,
    "tricks": text,
    "all_traps": flag,
    "measure": flag,
    "at": lambda name, value: (
        value if isinstance(value, str) else "{},{}".format(*pair(name, value))
    ),
    "within": lambda name, value: min(whole(name, value), MOST),
    "timeout": _seconds,
    "max_memory": _size,
    "threads": thread_count,
}
