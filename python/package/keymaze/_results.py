"""What the verbs return for one maze. The fields are those of the command's JSON."""

import dataclasses
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from keymaze._error import Error

Position: TypeAlias = tuple[int, int]
Record: TypeAlias = dict[str, Any]

# A maze's moves are a string, and a game's a list. Python has defaults only from 3.13.
if TYPE_CHECKING:
    import typing_extensions

    Moves = typing_extensions.TypeVar("Moves", default=str)
else:
    Moves = TypeVar("Moves")


class _Result:
    def __repr__(self) -> str:
        """Leaves out what is empty, so that what matters is easy to see."""
        names = (entry.name for entry in dataclasses.fields(self) if entry.repr)  # type: ignore[arg-type]
        values = ((name, getattr(self, name)) for name in names)
        fields = ", ".join(f"{name}={value!r}" for name, value in values if value not in (None, []))
        return f"{type(self).__name__}({fields})"


@dataclass(frozen=True, kw_only=True, repr=False)
class Unknown(_Result):
    """What a search had learnt when a limit stopped it. None of it is the exact answer.

    Attributes:
        limit: "time" or "memory"; or "internal-error" if keymaze found a fault in its own result.
        proved_winnable: The maze can be won. False means that nothing is proved either way.
        lower_bound: No route has fewer steps.
        best_steps, best_moves: The best route found, if any. It may not be the shortest.
        best_rooms, best_passages: In a room graph, in place of `best_moves`.
    """

    limit: str
    proved_winnable: bool
    lower_bound: int
    best_steps: int | None
    best_moves: str | None = None
    best_rooms: list[str] | None = None
    best_passages: list[int] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(_Result, Generic[Moves]):
    """What `solve` found.

    Attributes:
        status: "solved", "unsolvable", "unknown" or, in a batch, "error".
        steps: The fewest steps, if solved.
        moves: A shortest route, if solved: U, D, L and R, with `N:` before walker N's moves.
            Of a `Game`, a list of its labels.
        rooms, passages: In a room graph, in place of `moves`: the rooms' names from the start on,
            and the passages' indexes.
        cells: The `(row, column)` where that route begins, then where each move ends.
        answer: What the judge of the `puzzle` expects, if one was named.
        breaks: The walls that the route breaks, if the fewest were sought.
        unknown: What is known, if a limit was reached.
        error: Why the maze was refused, in a batch.
        warnings: What was skipped to read the maze, or is probably not meant.
    """

    status: Literal["solved", "unsolvable", "unknown", "error"]
    steps: int | None
    moves: Moves | None = None
    rooms: list[str] | None = None
    passages: list[int] | None = None
    cells: list[Position] | None = field(default=None, repr=False)
    answer: int | str | None = None
    breaks: int | None = None
    unknown: Unknown | None = None
    error: Error | None = None
    warnings: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class SoftLock(_Result, Generic[Moves]):
    """A route into a soft-lock: its `steps` and `moves`. The last move loses.

    In a room graph, `rooms` and `passages` stand in place of `moves`, which is empty.
    """

    steps: int
    moves: Moves
    rooms: list[str] | None = None
    passages: list[int] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Origin(_Result):
    """Where a cell of an editor's map, or of a joined level, came from.

    Attributes, each but the first `None` where it does not apply:
        file, line: Where the object, or the tile's layer, is written.
        floor: Which of the joined maps, from 0.
        level, layer: Their names in the editor.
        name, id: The object's name, or else its class, and its id.
        cell: The `(row, column)` within its own floor.
    """

    file: str
    line: int | None
    floor: int | None
    level: str | None
    layer: str | None
    name: str | None
    id: str | None
    cell: Position | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Finding(_Result):
    """One thing that is wrong with a level.

    Attributes:
        code: What sort of fault it is, such as "key-behind-own-door". Releases may add codes.
        severity: "error" if it breaks the level, or else "warning" or "note".
        message: The fault in words.
        cells: The `(row, column)` of each cell that it is about.
        rooms, passages: In a room graph, in place of `cells`.
        kinds: The kinds of key that it is about.
        origins: Where each cell came from, in an editor's map or a joined level.
    """

    code: str
    severity: str
    message: str
    cells: list[Position] = field(default_factory=list)
    rooms: list[str] | None = None
    passages: list[int] | None = None
    kinds: list[str]
    origins: list[Origin] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class Measures(_Result):
    """Figures to rank levels by. Each is `None` past a limit, or if it needs a win and has none.

    Attributes:
        unreachable: The empty cells, or the rooms, that no play reaches.
        steps_back: The steps of the shortest route that lead where it has been before.
        spare_keys: The consumable keys left over by a win that spends the fewest.
        traps: The choices that can go wrong.
    """

    unreachable: int | None
    steps_back: int | None
    spare_keys: int | None
    traps: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Report(_Result, Generic[Moves]):
    """What `check` proved.

    Attributes:
        verdict: "ok", "unsolvable", "soft-lock", "unknown" or, in a batch, "error".
        steps, moves: A shortest winning route; `None` if there is none, or it is past a limit.
        soft_lock: A shortest way to lose a winnable level; `None` likewise.
        rooms, passages: In a room graph, in place of `moves`.
        best_steps, best_moves, best_rooms, best_passages, best_soft_lock: A real win or loss,
            where the shortest is past a limit.
        required_keys: The kinds whose doors cannot be avoided; `None` if that is past a limit.
        either_keys: Each pair of kinds of which neither is required, but one is.
        key_order: The kinds, in the stages in which they come into reach.
        findings: The errors, then the warnings and notes about the level's design.
        limit: "time", "memory" or "effort", if that left any of these unknown; or
            "internal-error" if keymaze found a fault in its own report.
        proved_winnable, proved_losable: Only with the verdict "unknown": whether some play is
            proved to win, and whether some play is proved to reach a state that cannot be won.
        measures, traps: With `measure`, and with `all_traps` a shortest route into each trap.
        least_held: With `at`: each least set of kinds that a player can hold on getting there.
        wins_within: With `within`: whether it can be won within so many steps.
        error: Why the maze was refused, in a batch.
        warnings: What was skipped to read the maze, or is probably not meant.
    """

    verdict: Literal["ok", "unsolvable", "soft-lock", "unknown", "error"]
    steps: int | None
    moves: Moves | None = None
    rooms: list[str] | None = None
    passages: list[int] | None = None
    soft_lock: SoftLock[Moves] | None = None
    best_steps: int | None = None
    best_moves: str | None = None
    best_rooms: list[str] | None = None
    best_passages: list[int] | None = None
    best_soft_lock: SoftLock[Moves] | None = None
    required_keys: list[str] | None = field(default_factory=list)
    either_keys: list[tuple[str, str]] = field(default_factory=list)
    key_order: list[list[str]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    limit: str | None = None
    proved_winnable: bool | None = None
    proved_losable: bool | None = None
    measures: Measures | None = None
    traps: list[SoftLock[Moves]] | None = None
    least_held: list[list[str]] | None = None
    wins_within: bool | None = None
    error: Error | None = None
    warnings: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Replay(_Result):
    """What `verify` saw.

    Attributes:
        verdict: "ok", "illegal-move" or "goal-not-met".
        steps: The legal moves made. An illegal move is the one after these.
        message: What is wrong, unless the verdict is "ok".
        position: The `(row, column)` of the last walker to move, or to try to.
        cells: Where the route begins, then where each legal move ends.
        room: In a room graph, in place of those two: where a route fails.
        tricks: Which of the moves are tricks, from 0.
        answer: What the judge of the `puzzle` expects of an "ok" route, if one was named.
        breaks: The walls that the route breaks, if the fewest were sought.
        warnings: What was skipped to read the maze, or is probably not meant.
    """

    verdict: Literal["ok", "illegal-move", "goal-not-met"]
    steps: int
    message: str | None = None
    position: Position = None  # type: ignore[assignment]
    cells: list[Position] = field(default_factory=list, repr=False)
    room: str | None = None
    tricks: list[int] = field(default_factory=list)
    answer: int | str | None = None
    breaks: int | None = None
    warnings: list[str]


def solution(record: Record) -> Solution:
    """Unpacks one of the extension's records."""
    fields = dict(record)
    if "cells" in fields:
        fields["cells"] = list(struct.iter_unpack("<II", fields["cells"]))
    if "unknown" in fields:
        fields["unknown"] = Unknown(**fields["unknown"])
    fields["status"] = fields.pop("word")
    return Solution(**fields)


def _finding(origins: Iterable[Record] = (), **fields: Any) -> Finding:
    return Finding(**fields, origins=[Origin(**origin) for origin in origins])


def report(record: Record) -> Report:
    """Unpacks one of the extension's records."""
    fields = dict(record)
    fields["findings"] = [_finding(**finding) for finding in fields.get("findings", ())]
    for name in "soft_lock", "best_soft_lock":
        if fields.get(name):
            fields[name] = SoftLock(**({"moves": ""} | fields[name]))
    if fields.get("traps"):
        fields["traps"] = [SoftLock(**({"moves": ""} | trap)) for trap in fields["traps"]]
    if "measures" in fields:
        fields["measures"] = Measures(**fields["measures"])
    fields["verdict"] = fields.pop("word")
    return Report(**fields)
