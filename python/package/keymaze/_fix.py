"""Repairs for a level that fails."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from keymaze import _native
from keymaze._error import warn
from keymaze._mazes import Maze
from keymaze._options import Options, job, text
from keymaze._results import Origin, Position, Record, _Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Edit(_Result):
    """One change to a level.

    Attributes:
        action: "move-key", "add-key", "move-switch", "move-teleport", "open-wall", "remove-arrow",
            "wall-off", "remove-crate", "remove-door", "remove-gate", "add-ladder" or
            "add-platform".
        cells: Each `(row, column)`. What is moved goes from the first to the second.
        rooms, passages: In a room graph, in place of `cells`. A key goes to the last room.
        kind: The kind of the key or door, if it is about one.
        thing: What it adds, moves or takes away, as a legend writes it.
        origins: Where each cell came from, in an editor's map or a joined level.
    """

    action: str
    cells: list[Position] = field(default_factory=list)
    rooms: list[str] | None = None
    passages: list[int] | None = None
    kind: str | None
    thing: str = field(repr=False)
    origins: list[Origin] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class Fix(_Result):
    """Some edits that are proved to make a level "ok".

    Attributes:
        message: The repair in one sentence.
        steps, required_keys: Those of the repaired level, or `None` past a limit.
        edits: In the order in which they are made.
        is_smallest: It is proved that no repair has fewer edits.
        pointless_keys, pointless_switches: Those that the level can then be won without.
    """

    message: str
    steps: int | None
    edits: list[Edit]
    required_keys: list[str] | None
    is_smallest: bool
    pointless_keys: list[str]
    pointless_switches: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Repairs(_Result):
    """What `fix` found.

    Attributes:
        verdict: That of the level as it is.
        fixes: Up to three that differ in their actions, best first. A sound level has none.
        limit: "time", "memory" or "effort", if that ended the search early.
        warnings: What was skipped to read the maze, or is probably not meant.
    """

    verdict: Literal["ok", "unsolvable", "soft-lock", "unknown"]
    fixes: list[Fix]
    limit: str | None
    warnings: list[str]


def _edit(record: Record) -> Edit:
    record["origins"] = [Origin(**origin) for origin in record.get("origins", ())]
    return Edit(**record)


def fix(
    maze: Maze, *, edits: str | Iterable[str] | None = None, **options: Unpack[Options]
) -> Repairs:
    """Finds up to three repairs, each proved to make a failing level sound.

    >>> fix("0.A.a.1").fixes[0].edits
    [Edit(action='move-key', cells=[(0, 4), (0, 1)], kind='a')]

    `edits` allows only those actions, such as `["move-key"]`. The maze and the other options are
    those of `solve`. At a limit it gives what it has.
    """
    names = edits.split(",") if isinstance(edits, str) else edits
    actions = None if names is None else [text("each of edits", name) for name in names]
    record = _native.fix(job("fix", options, level=maze), maze, actions)
    warn(record["warnings"])
    record["fixes"] = [
        Fix(**(it | {"edits": list(map(_edit, it["edits"]))})) for it in record["fixes"]
    ]
    return Repairs(**record)
