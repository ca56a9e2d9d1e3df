"""A level's keys, dealt anew."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from keymaze import _graphs, _native
from keymaze._error import warn
from keymaze._mazes import Maze
from keymaze._options import MOST, Options, job, whole
from keymaze._results import Origin, Position, Record, _Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class DealtKey(_Result):
    """Where one key lies: on a `cell`, which in a map has an `origin`, or a `room` or `passage`."""

    kind: str
    cell: Position | None = None
    room: str | None = None
    passage: int | None = None
    origin: Origin | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Deal(_Result):
    """What `shuffle` found.

    Attributes:
        status: "dealt"; "impossible" if no deal is sound; or "unknown" at a `limit`.
        level: The new level: text for text or a file, rows for rows, and a dict for a graph in
            memory. An array or an editor's map has none.
        keys: Every key of the new level.
        warnings: What was skipped to read the maze, or is probably not meant.
    """

    status: Literal["dealt", "impossible", "unknown"]
    level: Any
    keys: list[DealtKey] = field(repr=False)
    limit: str | None
    warnings: list[str]


def _key(origin: Record | None = None, **fields: Any) -> DealtKey:
    return DealtKey(**fields, origin=Origin(**origin) if origin else None)


def shuffle(maze: Maze, *, seed: int = 0, **options: Unpack[Options]) -> Deal:
    """Deals the keys anew over the places that have a key or a spot, so that the level is "ok".

    >>> shuffle("0bAaB1", seed=7).level
    '0aAbB1'

    The same seed gives the same level. The maze and the options are those of `solve`.
    """
    record = _native.shuffle(
        job("shuffle", options, level=maze), maze, whole("seed", seed, 0, MOST)
    )
    warn(record["warnings"])
    record["keys"] = [_key(**key) for key in record["keys"]]
    if record["level"] and (_graphs.is_object(maze) or isinstance(maze, list | tuple)):
        record["level"] = json.loads(record["level"])
    return Deal(**record)
