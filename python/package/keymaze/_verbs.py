"""The verbs that find, check, replay and draw routes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from keymaze import _game, _native, _options, _results
from keymaze._batches import Reports, Solutions
from keymaze._error import Error, warn
from keymaze._game import Game, Label
from keymaze._mazes import Maze, prepare_many
from keymaze._options import CheckOptions, Limits, Options, Rules, job
from keymaze._picture import Picture
from keymaze._results import Replay, Report, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def solve(maze: Maze, **options: Unpack[Options]) -> Solution: ...
@overload
def solve(maze: Game[Any, Label], **options: Unpack[Limits]) -> Solution[list[Label]]: ...
def solve(maze: Maze | Game[Any, Any], **options: Any) -> Solution[Any]:
    """Finds a shortest route, or proves that there is none.

    >>> solve(["0.A1", "a###"]).moves
    'DURRR'

    Args:
        maze: Text, a `Path`, a list of rows or a 2-D array. Without a legend, `0` is
            the start, `1` an exit, `.` floor, `#` wall, `a` to `z` keys and `A` to `Z` doors.
            Or a room graph: a dict with `rooms` and `passages`, a networkx graph or a `Path`.
            Or a `Game`, which takes only the limits among these options.
        goal: "exit", "keys", "keys-and-exit", or "none" to leave it to `win`.
        win: A condition that must hold as well for play to end, such as "all coin".
        start: The `(row, column)` of the only start, in place of the maze's own.
        exits: A list of the same, in place of the maze's own exits. With both, an array of
            booleans is a maze, in which `True` is a wall.
        breaks: How many steps may land on a wall, or "fewest" for the least that wins.
        consumable: The kinds of key that are spent on their doors, as `["a", "b"]`, or "all".
        hold: The keys held at the start. Repeat a consumable kind to hold several.
        split_start: Walls up the start and its neighbours, and puts a walker on each diagonal.
        legend: What the symbols mean: a TOML file's path, "arrows", "sokoban", or a dict like
            the file, such as `{"tiles": {0: "floor", 4: {"key": "k"}}}`.
        puzzle: Reads one case of a published puzzle, such as "boj-2206".
        tricks: Tricks are "possible", "expected" as plain moves, or "none".
        timeout: Seconds for each maze. Past them, the status is "unknown".
        max_memory: Search memory for all threads together: bytes, or as "512M". Default "4G".
        threads: The most threads to use. Default: every core. One maze uses one.

    Raises:
        Error: If the maze or an option's value cannot be used.
        TypeError: If an option is unknown, or of the wrong type.
    """
    if isinstance(maze, Game):
        return _game.solve(maze, options)
    record = job("solve", options, level=maze).solve(maze)
    warn(record["warnings"])
    return _results.solution(record)


@overload
def check(maze: Maze, **options: Unpack[CheckOptions]) -> Report: ...
@overload
def check(maze: Game[Any, Label], **options: Unpack[Limits]) -> Report[list[Label]]: ...
def check(maze: Maze | Game[Any, Any], **options: Any) -> Report[Any]:
    """Proves whether a level can be won and whether it can be lost for good, and says why.

    >>> check(["..A.0.A.1", "####a####"], consumable="all").soft_lock
    SoftLock(steps=4, moves='DULL')

    Args:
        all_traps: Reports each distinct trap, and not only the nearest.
        measure: Gives figures to rank levels by, in `measures`.
        at: A room's name or a `(row, column)`, for which to find `least_held`.
        within: A number of steps, for which to find `wins_within`.

    The maze and the other options are those of `solve`.
    """
    if isinstance(maze, Game):
        return _game.check(maze, options)
    record = job("check", options, CheckOptions, maze).check(maze)
    warn(record["warnings"])
    return _results.report(record)


def solve_many(mazes: Iterable[Maze], **options: Unpack[Options]) -> Solutions:
    """Solves a batch on every core, without the GIL.

    >>> solve_many(["0.1", "0#1", "0?1"]).status.tolist()
    ['solved', 'unsolvable', 'error']

    `mazes` is any iterable of mazes, or an array of shape (mazes, rows, columns). A bad maze has
    the status "error" and raises nothing. The options are those of `solve`.
    """
    records = job("solve_many", options).solve_many(prepare_many(mazes))
    warn(_summary(records))
    return Solutions(records)


def check_many(mazes: Iterable[Maze], **options: Unpack[CheckOptions]) -> Reports:
    """Checks a batch on every core, without the GIL. The options are those of `check`.

    >>> check_many(["0aA1", "0Aa1"]).verdict.tolist()
    ['ok', 'unsolvable']
    """
    records = job("check_many", options, CheckOptions).check_many(prepare_many(mazes))
    warn(_summary(records))
    return Reports(records)


def verify(maze: Maze, moves: str | list[int], **rules: Unpack[Rules]) -> Replay:
    """Replays a route: is it legal, and does it meet the goal?

    >>> verify("0.#1", "RRR").message
    'move 2 (R) walks into a wall'

    `moves` is U, D, L and R, with `N:` before walker N's moves, or a list of a room graph's
    passages. The maze and the rules are those of `solve`; there is no search, so no limits.
    """
    record = job("verify", rules, Rules, maze).verify(maze, _options.moves(moves))
    warn(record["warnings"])
    return Replay(**record)


def draw(
    maze: Maze,
    *,
    moves: str | list[int] | None = None,
    soft_lock: bool = False,
    fix: bool = False,
    chart: bool = False,
    layers: bool = False,
    **options: Unpack[Options],
) -> Picture:
    """Draws a maze with a shortest route or, if it has none, with what is in the way.

    Args:
        moves: Draws this route instead, up to its first bad move.
        soft_lock: Draws a shortest route into a soft-lock, if there is one.
        fix: Draws the level before and after its best repair.
        chart: Draws which key opens the way to which. It can also be written as "dot".
        layers: Draws a panel for each set of keys that the route passes through.

    The maze and the other options are those of `solve`.
    """
    moves = None if moves is None else _options.moves(moves)
    soft_lock, layers = _options.flag("soft_lock", soft_lock), _options.flag("layers", layers)
    fix, chart = _options.flag("fix", fix), _options.flag("chart", chart)
    if soft_lock + fix + chart + (moves is not None) > 1:
        raise Error("a picture shows one route", "give only one of moves, soft_lock, fix and chart")
    search = job("draw", options, level=maze)
    drawing, messages = search.draw(maze, moves, soft_lock, fix, chart, layers)
    warn(messages)
    return Picture(drawing)


def _summary(records: _native.Records) -> list[str]:
    """One warning for a whole batch."""
    warned = records.warned()
    if not warned:
        return []
    more = f" ({len(warned)} mazes have `warnings`)" if len(warned) > 1 else ""
    return [f"maze {warned[0]}: {records[warned[0]]['warnings'][0]}{more}"]
