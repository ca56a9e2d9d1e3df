"""The distance of every state of a level."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from keymaze import _native, _options
from keymaze._error import Error, shown, warn
from keymaze._game import Game
from keymaze._mazes import Maze
from keymaze._options import Limits, Options, job

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class StateValue:
    """How far one state is from the goal.

    Attributes:
        steps: The fewest steps to win, or `None` if the state is lost.
        best_moves: Every move that begins such a win, as "R", or "1:R" among several walkers.
            Of a `Game`, their labels.
    """

    steps: int | None
    best_moves: list[Any]


Table = TypeVar("Table", _native.Table, _native.GameTable)


class _Distances(Generic[Table]):
    def __init__(self, table: Table | None, limit: str | None) -> None:
        self._table: Table | None = table
        self.limit = limit

    @property
    def states(self) -> int:
        """How many states play can reach."""
        return self._known().states

    def _known(self) -> Table:
        if self._table is None:
            raise Error(
                f"the {self.limit} limit was reached, so the distances are unknown",
                "raise max_memory" if self.limit == "memory" else "raise timeout",
            )
        return self._table

    def __repr__(self) -> str:
        size = f"unknown, at the {self.limit} limit" if self.limit else f"{self.states} states"
        return f"<{type(self).__name__}: {size}>"


class Distances(_Distances[_native.Table]):
    """The table that `distances` makes. A state is named by any moves that lead to it.

    Attributes:
        limit: "time" or "memory", if that was reached. Then every question raises `Error`.
        warnings: What was skipped to read the maze, or is probably not meant.
    """

    def __init__(self, table: _native.Table | None, limit: str | None, warnings: list[str]) -> None:
        super().__init__(table, limit)
        self.warnings = warnings

    def after(self, moves: str = "") -> StateValue:
        """The state after these moves from the start. An illegal move raises `Error`."""
        steps, best_moves = self._known().after(_options.text("moves", moves))
        return StateValue(steps=steps, best_moves=best_moves)

    def grid(self, moves: str = "") -> NDArray[np.int64]:
        """For each cell, the fewest steps with the walker there and all else as after the moves.

        It is -1 where that state is lost, and -2 where no play gets to it. Of several walkers, the
        one that varies is the last to move, or else the first.
        """
        return self._known().grid(_options.text("moves", moves))


class GameDistances(_Distances[_native.GameTable]):
    """The table that `distances` makes of a `Game`.

    Attributes:
        limit: "time" or "memory", if that was reached. Then every question raises `Error`.
    """

    def __init__(self, game: Game[Any, Any], search: _native.Job) -> None:
        super().__init__(*_native.game_table(search, game))
        self._game = game

    def at(self, state: object) -> StateValue:
        """The value of a state. One that no play reaches raises `Error`."""
        value = self._known().at(state)
        if value is None:
            raise Error(f"no play reaches the state {shown(state)}")
        return StateValue(steps=value[0], best_moves=value[1])

    def after(self, moves: Iterable[object] = ()) -> StateValue:
        """The state after the moves with these labels. An illegal move raises `Error`."""
        game, state = self._game, self._game.start
        for number, move in enumerate(moves, 1):
            for label, after in () if game.is_won(state) else game.moves(state):
                if label == move:
                    state = after
                    break
            else:
                which = f"move {number} ({shown(move)})"
                raise Error(f"{which} is not legal in the state {shown(state)}")
        return self.at(state)


@overload
def distances(maze: Maze, **options: Unpack[Options]) -> Distances: ...
@overload
def distances(maze: Game[Any, Any], **options: Unpack[Limits]) -> GameDistances: ...
def distances(maze: Maze | Game[Any, Any], **options: Any) -> Distances | GameDistances:
    """Finds the fewest steps to the goal, and all the best moves, from every reachable state.

    >>> distances("a0A1").after("L")
    StateValue(steps=3, best_moves=['R'])

    The maze and the options are those of `solve`. Every state is stored, so a limit comes sooner.
    """
    if isinstance(maze, Game):
        return GameDistances(maze, job("distances", options, Limits))
    table = Distances(*_native.distances(job("distances", options), maze))
    warn(table.warnings)
    return table
