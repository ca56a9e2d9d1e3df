"""The verbs, with their options given once."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from keymaze import _options, _verbs
from keymaze._batches import Reports, Solutions
from keymaze._distances import Distances, distances
from keymaze._fix import Repairs, fix
from keymaze._mazes import Maze
from keymaze._options import CheckOptions, Options, Rules
from keymaze._picture import Picture
from keymaze._results import Replay, Report, Solution
from keymaze._shuffle import Deal, shuffle

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Solver:
    """The module's verbs, with options and a legend that are read once, here.

    >>> solver = Solver(breaks=1)
    >>> solver.solve("0#1").steps, solver.solve("0#1", breaks=0).steps
    (2, None)

    A call's own options replace the solver's. Threads may share a solver, and it pickles.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = _options.checked("Solver", options)
        _options.job("Solver", self._options)

    def _with(self, options: Any) -> Any:
        return self._options | options

    def solve(self, maze: Maze, **options: Unpack[Options]) -> Solution:
        """As `keymaze.solve`."""
        return _verbs.solve(maze, **self._with(options))

    def check(self, maze: Maze, **options: Unpack[CheckOptions]) -> Report:
        """As `keymaze.check`."""
        return _verbs.check(maze, **self._with(options))

    def solve_many(self, mazes: Iterable[Maze], **options: Unpack[Options]) -> Solutions:
        """As `keymaze.solve_many`."""
        return _verbs.solve_many(mazes, **self._with(options))

    def check_many(self, mazes: Iterable[Maze], **options: Unpack[CheckOptions]) -> Reports:
        """As `keymaze.check_many`."""
        return _verbs.check_many(mazes, **self._with(options))

    def distances(self, maze: Maze, **options: Unpack[Options]) -> Distances:
        """As `keymaze.distances`."""
        return distances(maze, **self._with(options))

    def fix(
        self, maze: Maze, *, edits: str | Iterable[str] | None = None, **options: Unpack[Options]
    ) -> Repairs:
        """As `keymaze.fix`."""
        return fix(maze, edits=edits, **self._with(options))

    def shuffle(self, maze: Maze, *, seed: int = 0, **options: Unpack[Options]) -> Deal:
        """As `keymaze.shuffle`."""
        return shuffle(maze, seed=seed, **self._with(options))

    def verify(self, maze: Maze, moves: str | list[int], **rules: Unpack[Rules]) -> Replay:
        """As `keymaze.verify`, which has no use for the solver's limits."""
        own: Any = {name: self._options.get(name) for name in Rules.__annotations__}
        return _verbs.verify(maze, moves, **(own | rules))

    def draw(
        self,
        maze: Maze,
        *,
        moves: str | list[int] | None = None,
        soft_lock: bool = False,
        fix: bool = False,
        chart: bool = False,
        layers: bool = False,
        **options: Unpack[Options],
    ) -> Picture:
        """As `keymaze.draw`."""
        return _verbs.draw(
            maze,
            moves=moves,
            soft_lock=soft_lock,
            fix=fix,
            chart=chart,
            layers=layers,
            **self._with(options),
        )
